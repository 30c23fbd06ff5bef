#include "scoring/pace.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace clipjury {
namespace {

constexpr double a_break = 300;       // Seconds. A longer gap is not time spent scoring.
constexpr double prior_seconds = 30;  // The typical pace counts for this much of the rater's own.

// Assumed, so that 250 trials of the standard rubric come to between two and three hours.
double typical_seconds_per_clip(const Axis& axis) {
    if (axis.stepping) return 25;
    return axis.scope == Scope::seeds ? 5 : 10;
}

}  // namespace

void Pace::apply(const Design& design, const Event& event) {
    if (event.kind != EventKind::score || !event.item) return;
    const double gap = event.at - last_score_at_;
    last_score_at_ = event.at;
    if (gap < 0 || gap > a_break) return;
    const Item& item = design.item(*event.item);
    for (Spent* spent : {&axes_[item.axis], &all_}) {
        spent->seconds += gap;
        spent->typical += typical_seconds_per_clip(design.axis(item.axis)) *
                          static_cast<double>(item.clips.size());
    }
}

double Pace::seconds_for(const Design& design, const Trial& trial) const {
    const auto blend = [](Spent spent, double prior) {
        return (spent.seconds + prior * prior_seconds) / (spent.typical + prior_seconds);
    };
    const auto own = axes_.find(trial.axis);
    const double ratio = blend(own == axes_.end() ? Spent{} : own->second, blend(all_, 1));
    return ratio * typical_seconds_per_clip(design.axis(trial.axis)) *
           static_cast<double>(trial.panes.size());
}

double Pace::seconds_for(const Design& design, std::span<const Trial> trials) const {
    double seconds = 0;
    for (const Trial& trial : trials) seconds += seconds_for(design, trial);
    return seconds;
}

std::string rough_duration(double seconds) {
    if (seconds < 50) return "under a minute";
    if (seconds < 90 * 60) return "about " + counted(nearest(seconds / 60), "minute");
    return fmt::format("about {} hours", nearest(seconds / 1800) / 2.0);
}

}  // namespace clipjury
