#include "decide/runoff.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "report/compute/statistics.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {

Runoff plan_runoff(const Scorecard& card) {
    if (card.picks) fail("Picks need no run-off. Add prompts or seeds, and go on picking.");
    if (card.winner)
        fail("{} has won, so there is nothing for a run-off to settle.", card.shown(*card.winner));
    if (card.race && card.race->decided)
        fail("The study is decided, so there is nothing for a run-off to settle.");
    if (!card.ranked() || card.contenders.size() < 2) {
        fail(
            "A run-off needs two or more ranked models. Finish scoring at least one prompt first.");
    }
    Runoff runoff{.more_prompts = card.choice ? card.choice->more_prompts : std::nullopt};
    for (const ModelResult& model : card.models) {
        if (model.beaten_by) {
            runoff.ruled_out.push_back(model);
        } else {
            runoff.contenders.push_back(model.display_name);
        }
    }
    if (!card.race && card.prompts.size() >= fewest_prompts_for_interval) {
        for (const PromptText& prompt : card.prompts) runoff.first_look.push_back(prompt.id);
    }
    return runoff;
}

void withdraw_ruled_out(const StudyPaths& paths, const Runoff& runoff) {
    edit_manifest(paths.manifest, [&](Manifest& edited) {
        for (ManifestModel& model : edited.models) {
            if (std::ranges::count(runoff.ruled_out, model.name, &ModelResult::name) > 0)
                model.withdrawn = true;
        }
        if (!runoff.first_look.empty()) edited.plan.first_look = runoff.first_look;
    });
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
                      "\nAdd the contenders' clips for {}. They are scored as a race, which checks "
                      "the result after every three prompts and stops once there is a choice.",
                      prompts);
}

}  // namespace clipjury
