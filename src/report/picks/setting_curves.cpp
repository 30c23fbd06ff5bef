#include "report/picks/setting_curves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/text.hpp"

namespace clipjury {
namespace {

using ModelSettings = std::map<std::string, std::string>;
// For each value of one setting, the models that have it, by their other settings.
using ModelsByValue = std::map<double, std::multimap<ModelSettings, std::size_t>>;

CurvePoint curve_point(const Scorecard& card, std::size_t row) {
    const PickResult& picks = *card.picks;
    const PickedModel& model = picks.models[row];
    CurvePoint point{.name = card.models[row].display_name, .chosen = row == 0};
    if (row == picks.reference) return point;
    point.low = model.lowest_lead;
    point.high = model.highest_lead;
    point.height = std::min(
        point.high, std::max(point.low, model.rating - picks.models[picks.reference].rating));
    return point;
}

CurveChart curve_along(const Scorecard& card, const std::string& setting,
                       const ModelsByValue& by_value) {
    constexpr std::size_t most_ticks = 12;
    CurveChart curve{
        .setting = setting,
        .title = "By " + setting,
        .caption =
            "The dots are estimates. Each bar is the range in which the lead lies, with 95% "
            "confidence. The fewer cases that compared the two, the longer the bar.",
        .up = "Lead over " + card.models[card.picks->reference].display_name,
        .height_ticks = {{-1, "−100%"}, {-0.5, "−50%"}, {0, "0"}, {0.5, "+50%"}, {1, "+100%"}}};
    const std::size_t tick_step = (by_value.size() + most_ticks - 1) / most_ticks;
    const double room = 1 / static_cast<double>(by_value.size());
    std::map<ModelSettings, std::size_t> last_points;
    for (const auto& [value, models] : by_value) {
        const std::size_t position = curve.values.size();
        const double middle = (static_cast<double>(position) + 0.5) * room;
        curve.values.push_back(value);
        if (position % tick_step == 0) curve.ticks.push_back({middle, fmt::to_string(value)});
        const auto sharing = static_cast<double>(models.size());
        for (double place = (1 - sharing) / 2; const auto& [others, row] : models) {
            CurvePoint point = curve_point(card, row);
            point.value = position;
            point.across = middle + place++ * room * 0.6 / sharing;
            if (last_points.contains(others)) point.follows = last_points[others];
            last_points[others] = curve.points.size();
            curve.points.push_back(std::move(point));
        }
    }
    return curve;
}

}  // namespace

std::vector<CurveChart> setting_curves(const Scorecard& card) {
    if (!card.picks || !card.choice) return {};
    const auto& settings = card.picks->evidence.settings;
    std::map<std::string, ModelsByValue> by_setting;
    for (std::size_t row = 0; row < card.models.size(); ++row) {
        const auto own = settings.find(card.models[row].name);
        if (own == settings.end() || card.picks->models[row].trials == 0) continue;
        for (const auto& [key, text] : own->second) {
            const std::optional<double> value = parse_number(text);
            if (!value) continue;
            ModelSettings others = own->second;
            others.erase(key);
            by_setting[key][*value].emplace(std::move(others), row);
        }
    }
    std::vector<CurveChart> curves;
    for (const auto& [setting, by_value] : by_setting) {
        if (by_value.size() > 1) curves.push_back(curve_along(card, setting, by_value));
    }
    return curves;
}

}  // namespace clipjury
