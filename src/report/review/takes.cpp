#include "report/review/takes.hpp"

#include "report/compute/statistics.hpp"

namespace clipjury {

std::map<ClipName, TakeScore> score_takes(const Scorecard& card) {
    std::map<std::string_view, const Axis*> axes;
    double weights = 0;
    for (const ScorecardAxis& each : card.axes) {
        if (!each.shared || each.axis.scope != Scope::clip) continue;
        axes[each.axis.id] = &each.axis;
        weights += each.axis.weight;
    }
    std::map<ClipName, std::map<std::string_view, std::vector<double>>> given;
    for (const Rating& rating : card.scores) {
        if (axes.contains(rating.subject.axis))
            given[clip_of(rating.subject)][rating.subject.axis].push_back(rating.score);
    }
    std::map<ClipName, TakeScore> takes;
    for (const auto& [clip, by_axis] : given) {
        if (by_axis.size() < axes.size()) continue;
        TakeScore& take = takes[clip];
        for (const auto& [id, scores] : by_axis) {
            const double mean = mean_of(scores);
            take.score += mean * axes[id]->weight / weights;
            take.usable = take.usable && mean >= axes[id]->usable - tie_tolerance;
        }
    }
    return takes;
}

}  // namespace clipjury
