// What a study's first score locks besides the rubric: the margin, and a race's order of
// prompts. The terms travel in the score files, as text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/study.hpp"

namespace clipjury {

struct LockedTerms {
    bool race = false;
    double margin = default_margin;
    std::vector<std::string> prompts;  // A race's, in their order.
    bool blind_by_default = false;
};

// What a first score given now would lock.
std::string lock_terms(const Study& study);

// Nothing for the empty text of a lock from format 1.
std::optional<LockedTerms> parse_terms(const std::string& terms);

// Throws Error, with the way back, if the margin has changed or a race was turned off.
void require_locked_terms(const Study& study, const std::string& terms);

// Every prompt's id, shuffled. The order is the same on every machine and is known before the first
// score, so that clips can be made in it. Adding a prompt leaves the others in their order.
std::vector<std::string> shuffled_prompts(const Manifest& manifest);

}  // namespace clipjury
