#include "scoring/pace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace clipjury {
namespace {

constexpr double a_break = 300;       // Seconds. A longer gap is not time spent scoring.
constexpr double prior_seconds = 30;  // The typical pace counts for this much of the rater's own.
constexpr double team_prior_seconds = 120;  // And the team's pace, on each axis.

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

Pace Pace::starting_from(const Pace& team) {
    Pace pace;
    for (const auto& [axis, spent] : team.axes_) {
        // Scaled down, so that the rater's own scores soon outweigh it.
        const double scale = std::min(1.0, team_prior_seconds / spent.typical);
        pace.axes_[axis] = {spent.seconds * scale, spent.typical * scale};
        pace.all_.seconds += spent.seconds * scale;
        pace.all_.typical += spent.typical * scale;
    }
    return pace;
}

void Pace::add(const Pace& other) {
    for (const auto& [axis, spent] : other.axes_) {
        for (Spent* own : {&axes_[axis], &all_}) {
            own->seconds += spent.seconds;
            own->typical += spent.typical;
        }
    }
}

double Pace::seconds_per_clip(const Design& design, AxisId axis) const {
    const auto blend = [](Spent spent, double prior) {
        return (spent.seconds + prior * prior_seconds) / (spent.typical + prior_seconds);
    };
    const auto own = axes_.find(axis);
    return blend(own == axes_.end() ? Spent{} : own->second, blend(all_, 1)) *
           typical_seconds_per_clip(design.axis(axis));
}

double Pace::seconds_left(const Design& design, const Ledger& ledger) const {
    double seconds = 0;
    for (ItemId id; id < design.end_item(); ++id) {
        const Item& item = design.item(id);
        if (!item.active || ledger.standing(id)) continue;
        const std::size_t clips = design.axis(item.axis).scope == Scope::seeds ? seeds_shown : 1;
        seconds += seconds_per_clip(design, item.axis) * static_cast<double>(clips);
    }
    return seconds * (1 + design.options.repeats);
}

double Pace::seconds_for(const Design& design, const Trial& trial) const {
    return seconds_per_clip(design, trial.axis) * static_cast<double>(trial.panes.size());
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
