// What set-up shows of a study's plan, and the settings that it lets a producer type.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "decide/planning.hpp"

namespace clipjury {

struct NeededShot {
    std::string prompt;  // Its id and its text.
    std::string from;    // The models' names; only their number if the viewer is blind.
};

struct PlanView {
    PlanEstimate estimate;
    std::string clips_heading;  // Empty in a fixed study, unless it repeats one and lacks clips.
    std::vector<NeededShot> clips;
};

// It reads the score files, and writes nothing. Any thread.
PlanView plan_view(const Study& study);

enum class PlanField { margin, height, fps, currency, round };

// Empty where the setting is not in use.
std::string value_of(const Manifest& manifest, PlanField field);

// These throw Error, in a producer's words, for what cannot be such a value.
void set_field(Manifest& manifest, PlanField field, std::string_view typed);
int typed_minutes(std::string_view typed);  // 0 for an empty text.

}  // namespace clipjury
