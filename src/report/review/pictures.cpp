#include "report/review/pictures.hpp"

#include <algorithm>

#include "report/review/leaders.hpp"

namespace clipjury {

std::vector<LeaderComparison> leader_comparisons(const Scorecard& card) {
    constexpr std::size_t most_comparisons = 3;
    std::vector<LeaderComparison> comparisons;
    for (const std::size_t prompt : separating_prompts(card, most_comparisons)) {
        LeaderComparison& comparison = comparisons.emplace_back(prompt, leading_models(card));
        for (const std::size_t model : comparison.models) {
            comparison.clips.push_back(pick_clip(card, model, prompt, SeedPick::middle));
        }
    }
    return comparisons;
}

std::vector<FrameName> wanted_stills(const Scorecard& card) {
    std::vector<FrameName> stills;
    for (const ModelProfile& profile : model_profiles(card)) {
        for (const ProfileShot& shot : profile.best) stills.push_back({shot.clip});
        for (const ProfileShot& shot : profile.worst) stills.push_back({shot.clip});
        for (std::size_t i = 0; i < std::min(profile.marks.size(), most_pictured_marks); ++i) {
            const MarkedFrame& mark = card.marks[profile.marks[i]];
            stills.push_back({clip_of(mark.subject), mark.frame});
        }
    }
    return stills;
}

}  // namespace clipjury
