// What follows a result: the next study, and the takes to hand over.
#include <algorithm>
#include <functional>
#include <memory>

#include "cli/grammar.hpp"
#include "cli/reveal_gate.hpp"
#include "cli/terminal.hpp"
#include "core/text.hpp"
#include "decide/evidence/build_evidence.hpp"
#include "decide/next_clips.hpp"
#include "exchange/selects.hpp"
#include "platform/shell.hpp"
#include "setup/repeat.hpp"

namespace clipjury {
namespace {

void print_needed_clips(const Study& study) {
    constexpr std::size_t most_listed = 50;
    const Manifest& manifest = study.manifest();
    std::vector<std::string> models;
    for (const ModelId id : study.active_models()) {
        if (std::ranges::count(manifest.clips, id, &ManifestClip::model) == 0)
            models.push_back(manifest.model(id).name);
    }
    print_line(printable_line(fmt::format(
        "It needs clips from {} for {}:", models.empty() ? "the new model" : join_words(models),
        counted(manifest.prompts.size(), "prompt"))));
    for (PromptId id; id < manifest.end_prompt() && id.index() < most_listed; ++id) {
        print_line(printable_line("  " + describe_shot(study, id)));
    }
    if (manifest.prompts.size() > most_listed) print_line("  study.toml has the rest.");
}

void repeat_command(const Path& old, const RepeatRequest& request) {
    const Snapshot snapshot = Snapshot::load(old, Certainty::exact, show_progress);
    const CancelOnInterrupt cancel;
    repeat_study(snapshot, request, std::ref(cancel));
    const std::string folder = platform::shell_word(request.out.string());
    print_line(fmt::format("Made the study {}, with no scores.", request.out.string()));
    print_needed_clips(Study::load(request.out));
    print_line(fmt::format(
        "Put the clips in that folder, named as in the old study, and run `clipjury init {0}`. Or "
        "drop them on `clipjury setup {0}`, or make them with `clipjury generate {0}`.",
        folder));
}

void selects_command(const StudyArguments& arguments, bool reveal, const Path& out) {
    require_empty_place(out);
    const Snapshot snapshot = Snapshot::load(arguments.study, Certainty::exact, show_progress);
    RevealGate gate(arguments.rater, reveal);
    gate.admit(snapshot);
    const Scorecard card = make_scorecard(
        build_evidence(snapshot, {.controls = false, .trend = false}, show_progress));
    const Manifest& manifest = snapshot.study.manifest();
    const std::vector<Select> selects = selects_of(manifest, card);
    if (!selects.empty()) gate.open();
    const CancelOnInterrupt cancel;
    const std::size_t count = export_selects(snapshot.study, card, out, std::ref(cancel));
    print_line(fmt::format("Copied {} to {}, with selects.csv and the timeline selects.otio.",
                           counted(count, "take"), out.string()));
    if (const std::string gaps = prompts_without_selects(manifest, selects); !gaps.empty())
        print_line(gaps);
}

void add_repeat(CLI::App& app) {
    struct Options {
        Path study;
        RepeatRequest request;
    };
    const auto given = std::make_shared<Options>();
    CLI::App* command =
        app.add_subcommand("repeat", "Start a new study with an old one's prompts and settings");
    add_study(command, given->study)->required();
    add_path(command, "--out", given->request.out, "A new or empty folder")->required();
    command
        ->add_option("--keep", given->request.keep,
                     "A model to keep, with its clips; the first is the baseline")
        ->allow_extra_args(false)
        ->type_name("MODEL");
    command->add_option("--add", given->request.add, "A new model, whose clips are still to come")
        ->allow_extra_args(false)
        ->type_name("MODEL");
    command->callback([given] { repeat_command(given->study, given->request); });
}

void add_selects(CLI::App& app) {
    struct Options {
        StudyArguments subject;
        bool reveal = false;
        Path out;
    };
    const auto given = std::make_shared<Options>();
    CLI::App* command =
        app.add_subcommand("selects", "Copy the best take of each prompt, with a timeline");
    add_study(command, given->subject.study)->required();
    add_path(command, "--out", given->out, "A new or empty folder")->required();
    add_viewer(command, given->subject.rater);
    add_reveal(command, given->reveal);
    command->callback([given] { selects_command(given->subject, given->reveal, given->out); });
}

}  // namespace

void add_next_study_commands(CLI::App& app) {
    add_repeat(app);
    add_selects(app);
}

}  // namespace clipjury
