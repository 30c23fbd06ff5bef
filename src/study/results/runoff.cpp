#include "study/results/runoff.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {

Runoff plan_runoff(const Scorecard& card) {
    if (card.winner) fail("{} has won, so there is nothing for a run-off to settle.", *card.winner);
    if (!card.ranked() || card.contenders.size() < 2) {
        fail(
            "A run-off needs two or more ranked models. Finish scoring at least one prompt first.");
    }
    Runoff runoff{.contenders = card.contenders, .more_prompts = card.more_prompts};
    for (const ModelResult& model : card.models) {
        if (std::ranges::count(card.contenders, model.name) == 0)
            runoff.ruled_out.push_back(model.name);
    }
    return runoff;
}

void withdraw_ruled_out(const StudyPaths& paths, const Runoff& runoff) {
    if (!runoff.ruled_out.empty()) withdraw_in_manifest(paths.manifest, runoff.ruled_out);
}

std::string describe_runoff(const Runoff& runoff, bool started) {
    std::string text = fmt::format("The run-off is between {}. ", join_words(runoff.contenders));
    if (runoff.ruled_out.empty()) {
        text += "No model is ruled out, so none is withdrawn.";
    } else {
        const std::string_view now = runoff.ruled_out.size() > 1 ? "are now" : "is now";
        text += fmt::format("{} {} withdrawn in study.toml; the scores are kept.",
                            join_words(runoff.ruled_out), started ? now : "would be");
    }
    const std::string prompts =
        runoff.more_prompts
            ? "about " + counted(static_cast<std::size_t>(*runoff.more_prompts), "more prompt")
            : "more prompts (the scores so far cannot say how many)";
    return text +
           fmt::format(
               "\nMake the contenders' clips for {} and put them beside the others. Then run "
               "`clipjury init` on that folder again, and `clipjury score`.",
               prompts);
}

}  // namespace clipjury
