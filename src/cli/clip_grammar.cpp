// The grammar of the commands that take clips.
#include <fmt/core.h>

#include <cmath>
#include <memory>

#include "cli/clip_commands.hpp"
#include "cli/grammar.hpp"
#include "cli/terminal.hpp"
#include "comparison/keeping.hpp"
#include "comparison/wall.hpp"
#include "core/pane_letter.hpp"
#include "core/study_file.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

void add_offsets(CLI::App* command, std::vector<std::string>& offsets) {
    command
        ->add_option("--offset", offsets,
                     "Start a clip later or earlier, such as B=12f or C=-0.5s; A is the first")
        ->type_name("CLIP=TIME")
        ->allow_extra_args(false);
}

void apply_offsets(const std::vector<std::string>& offsets, std::vector<ComparedClip>& clips) {
    for (const std::string& given : offsets) {
        const std::size_t sign = given.find('=');
        const std::optional<std::size_t> clip = pane_lettered(given.substr(0, sign), clips.size());
        if (sign == std::string::npos || !clip) {
            throw CLI::ValidationError(
                "--offset", fmt::format("start with a clip's letter, from A to {}, as in A=12f",
                                        pane_letter(clips.size() - 1)));
        }
        const std::optional<Offset> offset = parse_offset(given.substr(sign + 1));
        if (!offset) {
            throw CLI::ValidationError(
                "--offset",
                fmt::format("give whole frames or seconds, such as 12f or -0.5s, up to {}f or {}s",
                            max_offset_frames, max_offset_seconds));
        }
        clips[*clip].offset = *offset;
    }
}

void require_room_for(const std::vector<Path>& clips, std::string_view command) {
    if (with_frames_as_sequence(clips).size() <= max_compared_clips) return;
    throw CLI::ValidationError(fmt::format("{} takes 1 to {} clips, and was given {}", command,
                                           max_compared_clips, clips.size()));
}

void add_compare(CLI::App& app, const WindowOpeners& windows) {
    struct Arguments {
        std::vector<std::string> clips;
        std::vector<std::string> offsets;
        WallRequest wall;
        WindowOptions window;
    };
    const auto given = std::make_shared<Arguments>();
    CLI::App* command = app.add_subcommand(
        "compare", "Step through 1 to 48 clips, or a study's models, side by side and named");
    command
        ->add_option("CLIP", given->clips,
                     "A video, an animated image or a folder of numbered images; or else one saved "
                     "comparison, study or folder of clips")
        ->required()
        ->type_name("PATH");
    add_offsets(command, given->offsets);
    add_viewer(command, given->wall.rater);
    add_reveal(command, given->wall.reveal);
    add_window_options(command, given->window);
    command->callback([given, &windows] {
        std::vector<Path> clips(given->clips.begin(), given->clips.end());
        if (clips.size() == 1) {
            WallSource source = look_into(clips.front(), show_progress);
            show_progress({});
            if (source.draft) {
                if (!given->offsets.empty())
                    throw CLI::ValidationError("--offset", "a study's clips start together");
                return wall_command(source.draft, given->wall, windows, given->window);
            }
            clips = std::move(source.clips);
        }
        require_room_for(clips, "compare");
        Comparison comparison = reopen_comparison(clips);
        apply_offsets(given->offsets, comparison.clips);
        windows.open_compare(comparison, given->window);
    });
}

void add_measure(CLI::App& app) {
    struct Arguments {
        Path reference;
        std::vector<std::string> clips;
        std::vector<std::string> offsets;
        std::string format = "text";
    };
    const auto given = std::make_shared<Arguments>();
    CLI::App* command =
        app.add_subcommand("measure", "Give the PSNR and SSIM of clips against a reference");
    add_path(command, "REFERENCE", given->reference, "The clip to measure against")->required();
    command->add_option("CLIP", given->clips, "The clips to measure")
        ->required()
        ->type_name("PATH");
    command->add_option("--format", given->format, "By default, text")
        ->check(CLI::IsMember({"text", "json", "csv"}));
    add_offsets(command, given->offsets);
    command->callback([given] {
        std::vector<ComparedClip> clips{{given->reference}};
        for (const std::string& clip : given->clips) clips.push_back({clip});
        apply_offsets(given->offsets, clips);
        measure_command(clips, given->format);
    });
}

// A command that lists what it finds in one clip.
void add_clip_listing(CLI::App& app, const char* name, const char* help,
                      void (*list)(const Path& clip, bool json)) {
    struct Arguments {
        Path clip;
        bool json = false;
    };
    const auto given = std::make_shared<Arguments>();
    CLI::App* command = app.add_subcommand(name, help);
    add_clip(command, given->clip);
    add_listing_format(command, given->json);
    command->callback([given, list] { list(given->clip, given->json); });
}

void add_still(CLI::App& app) {
    struct Arguments {
        Path clip;
        std::string frame;
        Path output;
    };
    const auto given = std::make_shared<Arguments>();
    CLI::App* command = app.add_subcommand("still", "Save one frame as a PNG");
    add_clip(command, given->clip);
    command->add_option("--frame", given->frame, "Frames count from 0")->required()->type_name("N");
    add_path(command, "-o,--output", given->output, "The PNG file")->required();
    command->callback([given] {
        // Not CLI11's conversion, which reads "010" as eight.
        const auto number = parse_number(given->frame);
        if (!number || *number < 0 || *number > 1e9 || *number != std::floor(*number)) {
            throw CLI::ValidationError("--frame", "give a whole number, from 0");
        }
        still_command(given->clip, static_cast<int>(*number), given->output);
    });
}

ReelSound parse_reel_sound(const std::string& text) {
    const std::string word = fold(text);
    if (word == "turns") return {};
    if (word == "none") return {.from = ReelSound::From::none};
    const std::optional<std::size_t> pane = pane_lettered(word, max_compared_clips);
    if (!pane) throw CLI::ValidationError("--sound", "give turns, none, or a pane's letter");
    return {.from = ReelSound::From::one_pane, .pane = *pane};
}

void add_reel(CLI::App& app) {
    struct Arguments {
        std::vector<std::string> inputs;
        std::vector<std::string> offsets;
        ReelOptions options;
        StudyReel study;
        std::optional<std::string> title;
    };
    const auto given = std::make_shared<Arguments>();
    CLI::App* command = app.add_subcommand("reel", "Export a study, or 1 to 48 clips, as one MP4");
    command->add_option("INPUT", given->inputs, "A study, a saved comparison, or the clips")
        ->required()
        ->type_name("PATH");
    add_path(command, "-o,--output", given->options.output, "The MP4 file")->required();
    const auto take_layout = [given](const std::string& name) {
        given->options.layout = name == "strip"  ? ReelLayout::strip
                                : name == "grid" ? ReelLayout::grid
                                                 : ReelLayout::sequence;
    };
    command->add_option_function<std::string>("--layout", take_layout, "By default, strip")
        ->check(CLI::IsMember({"strip", "grid", "sequence"}));
    command->add_flag("--preview", given->options.preview, "480 lines high, and quick");
    const auto take_sound = [given](const std::string& text) {
        given->options.sound = parse_reel_sound(text);
    };
    command
        ->add_option_function<std::string>("--sound", take_sound,
                                           "Whose sound plays: turns, none, or a pane's letter")
        ->type_name("WHOSE");
    add_text(command, "--title", given->title, "Shown above clips; a study shows its prompts");
    add_offsets(command, given->offsets);
    CLI::Option* named =
        command->add_flag("--named", given->study.named, "Show a study's model names");
    command
        ->add_flag("--short", given->study.short_version,
                   "With --named: only the prompts that separate the leaders")
        ->needs(named);
    add_viewer(command, given->study.rater);
    add_reveal(command, given->study.reveal);
    command->get_option("--reveal")->needs(named);
    command->callback([given] {
        const std::vector<Path> inputs(given->inputs.begin(), given->inputs.end());
        if (std::ranges::none_of(
                inputs, [](const Path& path) { return study_file_at(path).has_value(); })) {
            require_room_for(inputs, "reel");
            Comparison comparison = comparison_of(inputs);
            apply_offsets(given->offsets, comparison.clips);
            clip_reel_command(comparison.clips, given->title.value_or(""), given->options);
            return;
        }
        if (inputs.size() > 1) throw CLI::ValidationError("reel takes one study, or else clips");
        if (given->title) throw CLI::ValidationError("--title", "a study's titles are its prompts");
        if (!given->offsets.empty())
            throw CLI::ValidationError("--offset", "a study's clips start together");
        given->study.study = inputs.front();
        study_reel_command(given->study, given->options);
    });
}

}  // namespace

void add_clip_commands(CLI::App& app, const WindowOpeners& windows) {
    add_compare(app, windows);
    add_clip_listing(app, "probe", "Show a clip's size, length, frame rate, sound and colour",
                     probe_command);
    add_still(app);
    add_clip_listing(app, "analyse",
                     "List a clip's suspect frames, which stand out from their neighbours",
                     analyse_command);
    add_measure(app);
    add_reel(app);
}

}  // namespace clipjury
