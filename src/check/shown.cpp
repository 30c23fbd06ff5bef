#include "check/shown.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"

namespace clipjury {
namespace {

// Gives whether the two differed.
bool keep_common(Presentation& kept, const Presentation& other) {
    if (kept == other) return false;
    if (!other.length) kept.length.reset();
    if (!other.shape) kept.shape.reset();
    std::erase_if(kept.masks,
                  [&](Region mask) { return std::ranges::count(other.masks, mask) == 0; });
    return true;
}

}  // namespace

ShownClips shown_now(const Study& study, const Presenter& presenter) {
    ShownClips shown;
    for (ClipId id; id < study.manifest().end_clip(); ++id)
        shown[id] = presenter.of(study.manifest().clip(id).prompt);
    return shown;
}

ShownRecord shown_when_scored(const Snapshot& snapshot) {
    const Study& study = snapshot.study;
    ShownRecord found;
    std::optional<Presenter> settings;  // They are all that is known of the oldest scores.
    std::map<PromptId, Presentation> by_prompt;
    std::set<PromptId> changed;
    for (const RaterRecord& record : snapshot.records) {
        for (const StoredEvent& stored : record.events) {
            for (const ItemId judged : items_judged(stored.event)) {
                const Item& item = study.design().item(judged);
                auto shown = parse_presentation(stored.shown.empty() ? "" : stored.shown.front());
                if (!shown && !settings) settings.emplace(study);
                if (!shown) shown = settings->of(item.prompt);
                for (const ClipId clip : item.clips)
                    keep_common(found.clips.try_emplace(clip, *shown).first->second, *shown);
                if (keep_common(by_prompt.try_emplace(item.prompt, *shown).first->second, *shown))
                    changed.insert(item.prompt);
            }
        }
    }
    std::map<std::string, std::size_t> prompts_with;
    for (const auto& [prompt, shown] : by_prompt) {
        if (shown.length) ++prompts_with["trimmed to one length"];
        if (shown.shape) ++prompts_with["cropped to one shape"];
        if (!shown.masks.empty()) ++prompts_with["masked alike"];
    }
    for (const auto& [how, count] : prompts_with) {
        found.notes.push_back(fmt::format(
            "{} the clips {} on {}.",
            settings ? "If the settings have not changed since scoring, raters saw" : "Raters saw",
            how, count == by_prompt.size() ? "every prompt" : counted(count, "prompt")));
    }
    if (!changed.empty()) {
        found.notes.push_back(
            fmt::format("The trimming, cropping or masks of {} changed during the scoring.",
                        counted(changed.size(), "prompt")));
    }
    return found;
}

}  // namespace clipjury
