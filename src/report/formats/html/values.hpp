// What the templates in assets/report are filled with. Mustache escapes every value; the templates
// have no unescaped tag. A name that an object lacks is looked up in the enclosing ones, so every
// object sets all of its names, to false where there is nothing to show.
#pragma once

#include <fmt/core.h>

#include <kainjow/mustache.hpp>
#include <optional>
#include <string_view>

#include "core/text.hpp"
#include "report/formats/charts.hpp"
#include "report/formats/curve.hpp"
#include "report/review/pictures.hpp"

namespace clipjury::html {

using Value = kainjow::mustache::data;
using Object = kainjow::mustache::object;
using List = kainjow::mustache::list;

inline Value text(std::string_view words) {
    return words.empty() ? Value(false) : Value(printable(words));
}

inline Value number(double value) { return fmt::format("{:.1f}", value); }

template <typename Rows, typename Convert>
List list(const Rows& rows, Convert convert) {
    List values;
    for (const auto& row : rows) values.emplace_back(convert(row));
    return values;
}

Value distance_value(const std::optional<DistanceChart>& chart);
Value scatter_value(const std::optional<PriceChart>& chart);
Value curve_value(const CurveChart& curve);

List comparison_values(const Scorecard& card, const std::optional<PageMedia>& media);
List model_values(const Scorecard& card, const std::optional<PageMedia>& media);

}  // namespace clipjury::html
