// The fields of an axis as a person reads and types them, and a rubric as TOML.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "rubric/rubric.hpp"

namespace clipjury {

enum class AxisField {
    name,
    weight,
    question,
    anchor_1,
    anchor_2,
    anchor_3,
    anchor_4,
    anchor_5,
    usable,
    stepping,
    needs_audio,
    scope,
};

inline constexpr int axis_fields = static_cast<int>(AxisField::scope) + 1;

// A switch is flipped, and the others are typed.
inline bool is_switch(AxisField field) { return field >= AxisField::stepping; }

std::string label_of(AxisField field);
// For a switch, what it means when it is on.
std::string value_of(const Axis& axis, AxisField field);
bool is_on(const Axis& axis, AxisField field);

// Axes with their anchors written, which the rubric does not have yet.
std::vector<Axis> ready_axes(const Rubric& rubric);

// Each throws Error for what a rubric cannot hold.
void set_field(Rubric& rubric, std::size_t axis, AxisField field, std::string_view typed);
void add_axis(Rubric& rubric, std::string_view name);
void add_axis(Rubric& rubric, Axis ready);
void remove_axis(Rubric& rubric, std::size_t axis);

// The one writer of rubric files. It keeps none of the comments in `source`.
std::string rubric_text(std::span<const Axis> axes, const std::string& name = "custom");

}  // namespace clipjury
