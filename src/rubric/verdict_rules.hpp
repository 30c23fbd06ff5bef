// The settings that lock with the rubric, because they could be tuned to a wanted result.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "rubric/rubric.hpp"

namespace clipjury {

// The loss, in points, that a team does not care about.
inline constexpr double default_margin = 0.25;
// For picks it is a lead: the share of cases won, less the share lost.
inline constexpr double default_pick_margin = 0.2;
inline constexpr double widest_pick_margin = 0.99;
inline constexpr double widest_margin = highest_score - lowest_score;

// Which of the clips that never came score 1: none, all, or those that the model refused to make.
enum class Undelivered { exclude, worst, refusals };

inline constexpr std::array<std::string_view, 3> undelivered_names{"exclude", "worst", "refusals"};

inline std::string_view name_of(Undelivered rule) {
    return undelivered_names.at(std::to_underlying(rule));
}

// For a name that a lock has stored.
inline Undelivered undelivered_named(std::string_view name) {
    const auto found = std::ranges::find(undelivered_names, name) - undelivered_names.begin();
    return found < std::ssize(undelivered_names) ? static_cast<Undelivered>(found)
                                                 : Undelivered::exclude;
}

// Whether a clip that never came scores 1. Otherwise it is no evidence about quality.
inline bool forfeits(Undelivered rule, bool refused) {
    return rule == Undelivered::worst || (rule == Undelivered::refusals && refused);
}

// What is asked of each other model: "did the change hurt?", or "switch or stay?".
enum class BaselineTest { no_worse, better };

inline std::string_view name_of(BaselineTest test) {
    return test == BaselineTest::better ? "better" : "no_worse";
}

// The model that the others are held against.
struct Baseline {
    std::string model;
    BaselineTest test = BaselineTest::no_worse;

    bool operator==(const Baseline&) const = default;
};

}  // namespace clipjury
