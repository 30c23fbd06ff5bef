// init: what it says while it works, and afterwards.
#include <fmt/core.h>

#include <functional>

#include "cli/making_commands.hpp"
#include "cli/reveal_gate.hpp"
#include "cli/terminal.hpp"
#include "core/study_file.hpp"
#include "core/text.hpp"
#include "platform/shell.hpp"

namespace clipjury {
namespace {

InitOutcome init_with_progress(const InitRequest& request) {
    StatusLine line;
    return init_study(request, std::ref(line));
}

}  // namespace

void init_command(const InitRequest& request, const std::string& rater) {
    const std::optional<std::string> blind =
        study_file_at(request.out)
            ? blind_viewer(Snapshot::load(request.out, Certainty::quick), rater)
            : std::nullopt;
    const InitOutcome outcome = init_with_progress(request);
    if (blind) {
        print_aside(
            fmt::format("{} is scoring blind, so no model or file is named ({} held back). Someone "
                        "who has no scores here gets the details with --rater NAME.",
                        *blind, counted(outcome.warnings.size(), "warning")));
    } else {
        for (const std::string& warning : outcome.warnings) print_aside(warning);
        for (const std::string& assumption : outcome.assumptions) print_line(assumption);
    }
    const std::string study = request.out.string();
    if (!outcome.created && !outcome.added_anything()) {
        print_line(fmt::format("{} is a study already, and there is no clip to add to it.", study));
        return;
    }
    const std::string names =
        blind || outcome.new_models.empty() ? "" : " (" + join_words(outcome.new_models) + ")";
    print_line(fmt::format("{} {}: {}{}, {}, {}.", outcome.created ? "Made the study" : "Added to",
                           study, counted(outcome.new_models.size(), "model"), names,
                           counted(outcome.new_prompts, "prompt"),
                           counted(outcome.new_clips, "clip")));
    if (outcome.advice) print_line(*outcome.advice);
    print_line(fmt::format(
        fmt::runtime(outcome.has_clips ? "Next: `clipjury check {0}`, then `clipjury score {0}`."
                                       : "Next: drop clips on `clipjury setup {0}`, or give each "
                                         "model a `command` and run `clipjury generate {0}`."),
        platform::shell_word(study)));
}

}  // namespace clipjury
