// How long scoring takes.
#pragma once

#include <map>
#include <span>

#include "scoring/plan.hpp"

namespace clipjury {

// Past this, rounds are worth suggesting.
inline constexpr double long_study_seconds = 45 * 60;

// Starts from a typical pace, and moves to the rater's own as their scores come in.
class Pace {
public:
    void apply(const Design& design, const Event& event);
    [[nodiscard]] double seconds_for(const Design& design, const Trial& trial) const;
    [[nodiscard]] double seconds_for(const Design& design, std::span<const Trial> trials) const;

private:
    struct Spent {
        double seconds = 0;
        double typical = 0;  // What the same scores would typically have taken.
    };
    std::map<AxisId, Spent> axes_;
    Spent all_;
    double last_score_at_ = 0;
};

// "under a minute", "about 12 minutes", "about 2.5 hours".
std::string rough_duration(double seconds);

}  // namespace clipjury
