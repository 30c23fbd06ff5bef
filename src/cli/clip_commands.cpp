// The commands that look into one clip.
#include "cli/clip_commands.hpp"

#include <nlohmann/json.hpp>

#include "analysis/analyse.hpp"
#include "cli/commands.hpp"
#include "cli/listings.hpp"
#include "cli/terminal.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "media/decode/clip_reader.hpp"
#include "media/decode/single_frame.hpp"
#include "media/encode/still.hpp"

namespace clipjury {
namespace {

// The media layer leaves the name out of its errors, because a blind rater may read them.
template <typename Read>
auto read_named_clip(const Path& clip, Read read) {
    try {
        return read(ClipFile{.path = clip});
    } catch (const Error& reason) {
        fail("Cannot read {}: {}.", clip.string(), reason.what());
    }
}

void warn_of_damage(const Path& clip) {
    print_aside(fmt::format("{} is damaged or cut short. This is the part that can be decoded.",
                            clip.string()));
}

void print_suspects_as_json(const std::vector<Suspect>& suspects, const FrameTimes& times) {
    auto list = nlohmann::ordered_json::array();
    for (const Suspect& suspect : suspects) {
        list.push_back({{"frame", suspect.frame.value},
                        {"kind", name_of(suspect.kind)},
                        {"strength", suspect.strength},
                        {"time", to_seconds(times.start(suspect.frame))}});
    }
    print_line(nlohmann::ordered_json{{"suspects", list}, {"frames", times.frames()}}.dump(2));
}

void print_suspects(const std::vector<Suspect>& suspects, const FrameTimes& times) {
    if (suspects.empty()) {
        print_line("No frame stands out from its neighbours. That does not make the clip good.");
        return;
    }
    print_line(" Frame   Seconds  Kind      Strength");
    for (const Suspect& suspect : suspects) {
        print_line(fmt::format("{:6}  {:8.3f}  {:8}  {:8.2f}", suspect.frame.value,
                               to_seconds(times.start(suspect.frame)), name_of(suspect.kind),
                               suspect.strength));
    }
}

}  // namespace

void analyse_command(const Path& clip, bool json) {
    const auto [suspects, times] = read_named_clip(clip, [&](ClipFile file) {
        file.on_all_cores = true;
        ClipReader reader(std::move(file));
        std::vector<Suspect> found = analyse_clip(reader, show_progress);
        if (reader.damaged()) warn_of_damage(clip);
        return std::pair(std::move(found), reader.times());
    });
    (json ? print_suspects_as_json : print_suspects)(suspects, *times);
}

void probe_command(const Path& clip, bool json) {
    const ClipFacts facts = read_named_clip(clip, [](ClipFile file) {
        file.on_all_cores = true;
        return probe_clip(file, ProbeDepth::exact, user_index_folder(), show_progress);
    });
    if (facts.damaged) warn_of_damage(clip);
    print_clip_facts(facts, json);
}

void still_command(const Path& clip, int frame, const Path& output) {
    std::error_code ignored;
    if (std::filesystem::equivalent(clip, output, ignored)) {
        fail("{} is the clip itself. Give -o another name.", output.string());
    }
    const auto [picture, sure, damaged, frames] = read_named_clip(clip, [&](const ClipFile& file) {
        return read_single_frame(file, Frame{frame}, user_index_folder(), show_progress);
    });
    if (damaged) warn_of_damage(clip);
    if (!picture) {
        fail("{} has no frame {}. It has {}, from 0 to {}.", clip.string(), frame,
             counted(static_cast<std::size_t>(frames), "frame"), frames - 1);
    }
    write_file(output, encode_png(to_rgba(*picture, picture->display)));
    if (sure) return;
    print_aside(
        fmt::format("Frame {} was found from the file's index, which can be wrong. To be sure of "
                    "its number, run `clipjury probe` "
                    "on the clip first, which counts every frame once.",
                    frame));
}

}  // namespace clipjury
