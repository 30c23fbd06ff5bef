#include "rubric/rubric.hpp"

#include <algorithm>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/formats/toml_reader.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

constexpr double max_weight = 1e9;
constexpr std::size_t max_axes = 100;

std::string axis_key(std::string_view text) {
    std::string key = fold(text);
    std::ranges::replace_if(key, [](char c) { return c == ' ' || c == '-'; }, '_');
    return key;
}

// A multi-line TOML string keeps the line ends of the system that saved it.
std::string sentence(std::string_view text) { return printable(trim(text)); }

Axis parse_axis(const TomlTable& table) {
    table.allow_only({"id", "name", "weight", "question", "anchors", "scope", "stepping",
                      "needs_audio", "usable"});
    Axis axis;
    axis.id = trim(table.required_text("id"));
    axis.name = sentence(table.text("name").value_or(""));
    if (axis.name.empty()) axis.name = sentence(axis.id);
    axis.weight = table.number("weight", 0, max_weight).value_or(0);
    if (axis.weight <= 0) table.refuse("weight", "must be a number above 0");
    axis.question = sentence(table.text("question").value_or(""));
    const auto anchors = table.texts("anchors");
    if (anchors.size() != axis.anchors.size() ||
        std::ranges::any_of(anchors, [](const auto& text) { return trim(text).empty(); })) {
        table.refuse("anchors", "must be exactly five sentences, for scores 1 to 5");
    }
    std::ranges::transform(anchors, axis.anchors.begin(), sentence);
    axis.scope = static_cast<Scope>(table.choice("scope", {"clip", "seeds"}).value_or(0));
    axis.stepping = table.flag("stepping").value_or(false);
    axis.needs_audio = table.flag("needs_audio").value_or(false);
    axis.usable = table.number("usable", lowest_score, highest_score).value_or(axis.usable);
    return axis;
}

Rubric preset(const std::string& name) {
    return parse_rubric(std::string(embedded("assets/rubrics/" + name + ".toml")), name);
}

void add_axis_changes(const Axis& was, const Axis& now, std::vector<std::string>& changes) {
    const auto compare = [&](std::string_view what, const auto& before, const auto& after) {
        if (before == after) return;
        changes.push_back(
            fmt::format("the {} of {} was {} and is now {}", what, was.id, before, after));
    };
    const auto scope = [](const Axis& axis) {
        return axis.scope == Scope::seeds ? "seeds" : "clip";
    };
    compare("weight", was.weight, now.weight);
    compare("name", toml_quote(was.name), toml_quote(now.name));
    compare("question", toml_quote(was.question), toml_quote(now.question));
    for (std::size_t i = 0; i < was.anchors.size(); ++i) {
        compare(fmt::format("anchor {}", i + 1), toml_quote(was.anchors[i]),
                toml_quote(now.anchors[i]));
    }
    compare("scope", std::string(scope(was)), std::string(scope(now)));
    compare("stepping", was.stepping, now.stepping);
    compare("needs_audio", was.needs_audio, now.needs_audio);
    compare("usable", was.usable, now.usable);
}

}  // namespace

const Axis* Rubric::find(std::string_view id_or_name) const {
    const std::string key = axis_key(id_or_name);
    for (const auto field : {&Axis::id, &Axis::name}) {
        for (const Axis& axis : axes) {
            if (axis_key(axis.*field) == key) return &axis;
        }
    }
    return nullptr;
}

Rubric parse_rubric(std::string source, const std::string& label) {
    const TomlTable root = TomlTable::parse(source, label);
    root.require_format(1);
    root.allow_only({"format", "name", "axis"});
    Rubric rubric{.name = root.text("name").value_or("custom"), .source = std::move(source)};
    for (const TomlTable& table : root.tables("axis")) {
        if (rubric.axes.size() == max_axes) {
            table.refuse("axis", fmt::format("is past the limit of {} in one rubric", max_axes));
        }
        Axis axis = parse_axis(table);
        if (rubric.find(axis.id) != nullptr) table.refuse("id", "is the same as an earlier axis's");
        rubric.axes.push_back(std::move(axis));
    }
    if (rubric.axes.empty()) fail("{} has no [[axis]]. A rubric needs at least one.", label);
    return rubric;
}

Rubric standard_rubric() { return preset("standard"); }

Rubric load_rubric(const std::string& name_or_file) {
    if (name_or_file == "standard" || name_or_file == "silent-product") return preset(name_or_file);
    if (!std::filesystem::exists(name_or_file)) {
        fail("There is no rubric {}. Give standard, silent-product or the path of a TOML file.",
             name_or_file);
    }
    return parse_rubric(read_text(name_or_file), name_or_file);
}

std::vector<std::string> rubric_changes(const Rubric& before, const Rubric& after) {
    std::vector<std::string> changes;
    for (const Axis& was : before.axes) {
        const auto now = std::ranges::find(after.axes, was.id, &Axis::id);
        if (now == after.axes.end()) {
            changes.push_back(fmt::format("the axis {} was removed", was.id));
        } else {
            add_axis_changes(was, *now, changes);
        }
    }
    for (const Axis& now : after.axes) {
        if (std::ranges::count(before.axes, now.id, &Axis::id) == 0) {
            changes.push_back(fmt::format("the axis {} was added", now.id));
        }
    }
    if (changes.empty() && before.axes != after.axes) {
        changes.emplace_back("the axes are in another order");
    }
    return changes;
}

}  // namespace clipjury
