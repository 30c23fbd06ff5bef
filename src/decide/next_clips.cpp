#include "decide/next_clips.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "decide/study_race.hpp"

namespace clipjury {

std::string NextClips::describe() const {
    if (decided) return "The study is decided, so it needs no more clips.";
    if (!checkpoint) return "The race has used all of its prompts. Add more for a run-off.";
    return fmt::format(
        "The race needs clips only as far as its next checkpoint, at {} prompts, from the {} still "
        "in.",
        *checkpoint, counted(models.size(), "model"));
}

std::optional<NextClips> next_clips(const Snapshot& snapshot) {
    const Study& study = snapshot.study;
    const auto race = current_race(snapshot, NewPrompts::listed);
    if (!race) return std::nullopt;
    NextClips next{.models = models_named(study, race->still_in()),
                   .checkpoint = race->next(),
                   .decided = race->decided};
    for (const std::string& id : race->order) {
        if (std::ssize(next.prompts) >= next.checkpoint.value_or(0)) break;
        next.prompts.push_back(study.find_prompt(id).value());
    }
    return next;
}

std::vector<LackingClips> lacking_clips(const Study& study, const NextClips& next) {
    std::vector<LackingClips> lacking;
    for (const PromptId prompt : next.prompts) {
        if (has_its_clips(study, prompt, next.models)) continue;
        LackingClips clips{prompt};
        for (const ModelId model : next.models) {
            if (study.clips_of(model, prompt).delivered.empty()) clips.models.push_back(model);
        }
        lacking.push_back(std::move(clips));
    }
    return lacking;
}

std::string describe_shot(const Study& study, PromptId prompt) {
    const ManifestPrompt& entry = study.manifest().prompt(prompt);
    std::vector<std::string> seeds;
    if (const auto baseline = study.design().baseline) {
        for (const ClipId clip : study.clips_of(*baseline, prompt).delivered)
            seeds.push_back(study.manifest().clip(clip).seed);
    }
    std::erase(seeds, "");
    return fmt::format(
        "{}{}{}{}", entry.id,
        seeds.empty() ? ""
                      : fmt::format(" (seed{} {})", seeds.size() > 1 ? "s" : "", join_some(seeds)),
        entry.text.empty() ? "" : ": ", entry.text);
}

}  // namespace clipjury
