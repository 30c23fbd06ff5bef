// What a study's first score locks besides the rubric: the margin, and a race's models, axes and
// order of prompts. The terms travel in the score files, as text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/study.hpp"

namespace clipjury {

struct LockedTerms {
    bool race = false;
    double margin = default_margin;
    std::vector<std::string> models;
    std::vector<std::string> axes;     // Those that every one of these models has.
    std::vector<std::string> prompts;  // A race's in their order; else those that have clips.
};

// What a first score given now would lock.
LockedTerms terms_of(const Study& study);
std::string lock_terms(const Study& study);

// Nothing for the empty text of a lock from format 1.
std::optional<LockedTerms> parse_terms(const std::string& terms);

// Throws Error, with the way back, if the margin has changed or a race was turned off.
void require_locked_terms(const Study& study, const std::string& terms);
void require_locked_margin(const Study& study, double locked);

// Every prompt's id, shuffled. The order is the same on every machine and is known before the first
// score, so that clips can be made in it. Adding a prompt leaves the others in their order.
std::vector<std::string> shuffled_prompts(const Manifest& manifest);

}  // namespace clipjury
