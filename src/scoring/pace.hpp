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
    // For a rater in a study where others have scored: their pace stands in for the typical one.
    static Pace starting_from(const Pace& team);

    void apply(const Design& design, const Event& event);
    // Takes in another rater's time.
    void add(const Pace& other);
    [[nodiscard]] bool learnt() const { return all_.typical > 0; }

    // For the design's active items that have no score, with their repeats.
    [[nodiscard]] double seconds_left(const Design& design, const Ledger& ledger) const;
    [[nodiscard]] double seconds_for(const Design& design, const Trial& trial) const;
    [[nodiscard]] double seconds_for(const Design& design, std::span<const Trial> trials) const;

private:
    struct Spent {
        double seconds = 0;
        double typical = 0;  // What the same scores would typically have taken.
    };
    [[nodiscard]] double seconds_per_clip(const Design& design, AxisId axis) const;

    std::map<AxisId, Spent> axes_;
    Spent all_;
    double last_score_at_ = 0;
};

// "under a minute", "about 12 minutes", "about 2.5 hours".
std::string rough_duration(double seconds);

}  // namespace clipjury
