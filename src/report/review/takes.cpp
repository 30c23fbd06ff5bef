#include "report/review/takes.hpp"

#include "report/compute/statistics.hpp"

namespace clipjury {

std::map<ClipName, TakeScore> score_takes(const Scorecard& card) {
    std::map<std::string_view, const ScorecardAxis*> axes;
    double weights = 0;
    int shared = 0;
    for (const ScorecardAxis& each : card.axes) {
        if (each.axis.scope != Scope::clip) continue;
        axes[each.axis.id] = &each;
        if (!each.shared) continue;
        weights += each.axis.weight;
        ++shared;
    }
    std::map<ClipName, std::map<std::string_view, std::vector<double>>> given;
    for (const Rating& rating : card.scores) {
        if (axes.contains(rating.subject.axis))
            given[clip_of(rating.subject.whole())][rating.subject.axis].push_back(rating.score);
    }
    std::map<ClipName, TakeScore> takes;
    for (const auto& [clip, by_axis] : given) {
        TakeScore take;
        int scored = 0;
        for (const auto& [id, scores] : by_axis) {
            const double mean = mean_of(scores);
            take.usable = take.usable && mean >= axes[id]->axis.usable - tie_tolerance;
            if (!axes[id]->shared) continue;
            take.score += mean * axes[id]->axis.weight / weights;
            ++scored;
        }
        if (scored > 0 && scored == shared) takes[clip] = take;
    }
    return takes;
}

}  // namespace clipjury
