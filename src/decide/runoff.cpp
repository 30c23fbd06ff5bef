#include "decide/runoff.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "decide/study_race.hpp"
#include "report/compute/statistics.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {

Runoff plan_runoff(const Scorecard& card) {
    if (card.winner)
        fail("{} has won, so there is nothing for a run-off to settle.", card.shown(*card.winner));
    if (card.race && card.race->decided)
        fail("The study is decided, so there is nothing for a run-off to settle.");
    if (!card.ranked() || card.contenders.size() < 2) {
        fail(
            "A run-off needs two or more ranked models. Finish scoring at least one prompt first.");
    }
    // A run-off stops at a safe choice, which usually comes before a winner.
    Runoff runoff{.more_prompts = card.more_prompts};
    const auto to_be_safe = card.choice ? card.choice->more_prompts : std::nullopt;
    if (to_be_safe && (!runoff.more_prompts || to_be_safe < runoff.more_prompts))
        runoff.more_prompts = to_be_safe;
    for (const ModelResult& model : card.models) {
        // A model that cannot be the choice rules no other out.
        const bool stays =
            std::ranges::count(card.contenders, model.name) > 0 ||
            (!card.race && model.unmet.empty() && !card.models.front().unmet.empty());
        if (stays) {
            runoff.contenders.push_back(model.display_name);
        } else {
            runoff.ruled_out.push_back(model);
        }
    }
    if (!card.race && card.prompts.size() >= fewest_prompts_for_interval) {
        for (const PromptText& prompt : card.prompts) runoff.first_look.push_back(prompt.id);
    }
    return runoff;
}

void withdraw_ruled_out(const StudyPaths& paths, const Runoff& runoff) {
    std::vector<std::string> names;
    names.reserve(runoff.ruled_out.size());
    for (const ModelResult& model : runoff.ruled_out) names.push_back(model.name);
    if (!names.empty()) withdraw_in_manifest(paths.manifest, names);
    if (!runoff.first_look.empty())
        announce_run_off(Study::load(paths.manifest), runoff.first_look);
}

std::string describe_runoff(const Runoff& runoff, bool started) {
    std::string text = fmt::format("The run-off is between {}. ", join_words(runoff.contenders));
    std::vector<std::string> out;
    out.reserve(runoff.ruled_out.size());
    for (const ModelResult& model : runoff.ruled_out) out.push_back(model.display_name);
    if (out.empty()) {
        text += "No model is ruled out, so none is withdrawn.";
    } else {
        const std::string_view now = out.size() > 1 ? "are now" : "is now";
        text += fmt::format("{} {} withdrawn; the scores are kept.", join_words(out),
                            started ? now : "would be");
    }
    const std::string prompts =
        runoff.more_prompts
            ? "about " + counted(static_cast<std::size_t>(*runoff.more_prompts), "more prompt")
            : "more prompts (the scores so far cannot say how many)";
    return text + fmt::format(
                      "\nAdd the contenders' clips for {}. They are scored as a race, which looks "
                      "after every three prompts and stops once there is a choice.",
                      prompts);
}

}  // namespace clipjury
