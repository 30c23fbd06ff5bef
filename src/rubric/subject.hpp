// What a score is about, by names. A study and a scores CSV both speak of these.
#pragma once

#include <compare>
#include <string>

namespace clipjury {

// One thing that takes one score from a rater. `seed` is empty on a seeds axis.
struct Subject {
    std::string model;
    std::string prompt;
    std::string seed;
    std::string axis;

    auto operator<=>(const Subject&) const = default;
};

}  // namespace clipjury
