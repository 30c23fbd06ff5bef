#include "rubric/rubric_edit.hpp"

#include <algorithm>
#include <utility>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/formats/toml_edit.hpp"
#include "core/formats/toml_reader.hpp"
#include "core/formats/typed_number.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

std::size_t anchor_index(AxisField field) {
    return static_cast<std::size_t>(std::to_underlying(field) -
                                    std::to_underlying(AxisField::anchor_1));
}

std::optional<double> typed_number(std::string_view typed) {
    std::string digits(typed);
    std::erase(digits, '%');
    const std::vector<double> readings = readings_of(digits);
    return readings.empty() ? std::nullopt : std::optional(readings.front());
}

// The id follows the name, as it heads a column in every export.
void name_axis(const Rubric& rubric, Axis& axis, std::string_view name) {
    if (name.empty()) fail("An axis needs a name.");
    const Axis* other = rubric.find(name);
    if (other != nullptr && other != &axis) fail("There is an axis called {} already.", name);
    axis.name = name;
    axis.id = fold(name);
    std::ranges::replace(axis.id, ' ', '_');
}

}  // namespace

std::string label_of(AxisField field) {
    constexpr std::array<const char*, axis_fields> labels{
        "Name",    "Weight",  "Question",    "Score 1",  "Score 2", "Score 3",
        "Score 4", "Score 5", "Usable from", "Stepping", "Sound",   "Seeds"};
    return labels.at(static_cast<std::size_t>(field));
}

std::string value_of(const Axis& axis, AxisField field) {
    switch (field) {
        case AxisField::name: return axis.name;
        case AxisField::weight: return fmt::format("{}", axis.weight);
        case AxisField::question: return axis.question;
        case AxisField::usable: return fmt::format("{}", axis.usable);
        case AxisField::stepping: return "A 4 or a 5 needs every frame to be seen";
        case AxisField::needs_audio: return "It is about sound, so silent models are left out";
        case AxisField::scope: return "Three seeds of a model take one score together";
        default: return axis.anchors.at(anchor_index(field));
    }
}

bool is_on(const Axis& axis, AxisField field) {
    if (field == AxisField::stepping) return axis.stepping;
    return field == AxisField::needs_audio ? axis.needs_audio : axis.scope == Scope::seeds;
}

std::vector<Axis> ready_axes(const Rubric& rubric) {
    std::vector<Axis> axes =
        parse_rubric(std::string(embedded("assets/rubrics/ready-axes.toml")), "The ready axes")
            .axes;
    std::erase_if(axes, [&](const Axis& axis) {
        return rubric.find(axis.id) != nullptr || rubric.find(axis.name) != nullptr;
    });
    return axes;
}

void set_field(Rubric& rubric, std::size_t axis, AxisField field, std::string_view typed) {
    Axis& edited = rubric.axes.at(axis);
    typed = trim(typed);
    const double number = typed_number(typed).value_or(0);
    switch (field) {
        case AxisField::name: return name_axis(rubric, edited, typed);
        case AxisField::weight:
            if (number <= 0) fail("A weight is a number above 0. They need not add up to 100.");
            edited.weight = number;
            return;
        case AxisField::question: edited.question = typed; return;
        case AxisField::usable:
            if (number < lowest_score || number > highest_score) fail("Type a score from 1 to 5.");
            edited.usable = number;
            return;
        case AxisField::stepping: edited.stepping = !edited.stepping; return;
        case AxisField::needs_audio: edited.needs_audio = !edited.needs_audio; return;
        case AxisField::scope:
            edited.scope = edited.scope == Scope::clip ? Scope::seeds : Scope::clip;
            return;
        default:
            if (typed.empty()) fail("Every score needs a sentence that defines it.");
            edited.anchors.at(anchor_index(field)) = typed;
    }
}

void add_axis(Rubric& rubric, std::string_view name) {
    Axis axis{.anchors = {"Unusable.", "Plain faults.", "Usable, with faults that show.",
                          "One small fault.", "No fault."}};
    name_axis(rubric, axis, trim(name));
    add_axis(rubric, std::move(axis));
}

void add_axis(Rubric& rubric, Axis ready) {
    ready.weight = std::ranges::min(rubric.axes, {}, &Axis::weight).weight;
    rubric.axes.push_back(std::move(ready));
}

void remove_axis(Rubric& rubric, std::size_t axis) {
    if (rubric.axes.size() == 1) fail("A rubric needs at least one axis.");
    rubric.axes.erase(rubric.axes.begin() + static_cast<std::ptrdiff_t>(axis));
}

std::string rubric_text(std::span<const Axis> axes, const std::string& name) {
    std::string text =
        "# Anchors run from score 1 to score 5. This file locks at the first score.\n"
        "format = 1\n" +
        toml_lines({{"name", name.empty() ? std::nullopt : std::optional(toml_quote(name))}});
    for (const Axis& axis : axes) {
        text += "\n[[axis]]\n" +
                toml_lines({{"id", toml_quote(axis.id)},
                            {"name", toml_quote(axis.name)},
                            {"weight", fmt::format("{}", axis.weight)},
                            {"question", toml_quote(axis.question)},
                            {"scope", toml_quote(axis.scope == Scope::seeds ? "seeds" : "clip")},
                            {"stepping", fmt::format("{}", axis.stepping)},
                            {"needs_audio", fmt::format("{}", axis.needs_audio)},
                            {"usable", fmt::format("{}", axis.usable)},
                            {"anchors", toml_list({axis.anchors.begin(), axis.anchors.end()})}});
    }
    return text;
}

}  // namespace clipjury
