// What a score is about, by names. A study and a scores CSV both speak of these.
#pragma once

#include <compare>
#include <string>

#include "core/names/name.hpp"

namespace clipjury {

// One thing that takes one score from a rater. `seed` is empty on a seeds axis.
struct Subject {
    std::string model;
    std::string prompt;
    std::string seed;
    std::string axis;

    auto operator<=>(const Subject&) const = default;
};

// The same in a quarter of the memory, for lists that have an entry for every score.
struct SmallSubject {
    SmallSubject() = default;
    SmallSubject(Name of_model, Name of_prompt, Name of_seed, Name of_axis)
        : model(of_model), prompt(of_prompt), seed(of_seed), axis(of_axis) {}
    SmallSubject(const Subject& whole)
        : SmallSubject(whole.model, whole.prompt, whole.seed, whole.axis) {}

    [[nodiscard]] Subject whole() const {
        return {model.text(), prompt.text(), seed.text(), axis.text()};
    }
    bool operator==(const SmallSubject&) const = default;

    Name model;
    Name prompt;
    Name seed;
    Name axis;
};

}  // namespace clipjury
