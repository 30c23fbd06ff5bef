#include "report/wording/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "core/text.hpp"
#include "report/compute/statistics.hpp"

namespace clipjury {
namespace {

// Halves round away from zero, as on paper, on whichever side of one the sum has landed.
double rounded(double value, double per_unit) {
    const double result =
        std::round(value * per_unit + std::copysign(tie_tolerance, value)) / per_unit;
    return result == 0 ? 0 : result;
}

}  // namespace

std::string show_score(std::optional<double> score) {
    return score ? fmt::format("{:.2f}", rounded(*score, 100)) : no_value;
}

std::string show_change(std::optional<double> change) {
    return (change && rounded(*change, 100) > 0 ? "+" : "") + show_score(change);
}

std::string show_interval(const std::optional<ScoreInterval>& interval) {
    if (!interval) return no_value;
    // No gap can be wider than the scale.
    return fmt::format("{} to {}", show_score(std::max(interval->low, -widest_margin)),
                       show_score(std::min(interval->high, widest_margin)));
}

bool is_bounded(std::optional<double> max_loss) { return max_loss && *max_loss <= widest_margin; }

std::string show_loss(std::optional<double> max_loss, double margin) {
    constexpr int most_decimals = 9;
    if (!is_bounded(max_loss)) return "unknown";
    for (int decimals = 2;; ++decimals) {
        const double shown = rounded(*max_loss, std::pow(10, decimals));
        if ((shown <= margin) == (*max_loss <= margin) || decimals == most_decimals) {
            return fmt::format("{:.{}f}", shown, decimals);
        }
    }
}

std::string show_margin(double margin) {
    return rounded(margin, 100) == margin ? show_score(margin) : fmt::format("{}", margin);
}

std::string show_money(std::optional<double> amount) {
    if (amount && *amount > 0 && *amount < 0.1) return fmt::format("{:#.2g}", *amount);
    std::string text = show_score(amount);
    // From five digits on, cents are noise and the thousands need marking.
    if (!amount || *amount < 10'000) return text;
    text = fmt::format("{:.0f}", *amount);
    for (std::ptrdiff_t at = std::ssize(text) - 3; at > 0; at -= 3)
        text.insert(text.begin() + at, ',');
    return text;
}

std::string show_cost(std::optional<double> amount, std::string_view currency) {
    if (!amount || currency.empty()) return show_money(amount);
    const bool sign = to_code_points(currency).size() == 1 || currency.ends_with('$');
    return sign ? fmt::format("{}{}", currency, show_money(amount))
                : fmt::format("{} {}", show_money(amount), currency);
}

// A share that is neither none nor all is never rounded to look so.
std::string show_percent(double share) {
    const double whole = rounded(share * 100, 1);
    const double tenths = rounded(share * 100, 10);
    return fmt::format("{}%", whole == 0 || whole == 100 ? tenths : whole);
}

std::string show_count(const std::optional<ClipCount>& count) {
    return count ? fmt::format("{} of {}", count->count, count->of) : no_value;
}

std::string usable_rule(const Scorecard& card) {
    std::set<double> marks;
    std::vector<std::string> each;
    for (const ScorecardAxis& axis : card.axes) {
        if (axis.axis.scope != Scope::clip) continue;
        const auto has_it = [&](const ModelResult& model) {
            return std::ranges::count(model.dropped_axes, axis.axis.id) == 0;
        };
        if (std::ranges::none_of(card.models, has_it)) continue;
        marks.insert(axis.axis.usable);
        each.push_back(fmt::format("{:g} on {}", axis.axis.usable, axis.axis.name));
    }
    if (marks.size() != 1) return "at least " + join_words(each);
    return fmt::format("{:g} or more on every axis", *marks.begin());
}

std::string usable_sentence(const Scorecard& card) {
    return fmt::format("A clip is usable if it scores {}.", usable_rule(card));
}

std::string standing_of(const Scorecard& card, const ModelResult& model) {
    if (!model.eligible()) return "Lacks " + join_words(model.unmet);
    if (model.beaten_by) {
        return "Beaten by " + card.shown(*model.beaten_by) +
               (model.out_at ? fmt::format(" at {} prompts", *model.out_at) : "");
    }
    if (!card.choice) return {};
    if (card.choice->model != model.name) return "Not ruled out";
    if (card.choice->kind != ChoiceKind::open) return "The choice";
    return card.baseline ? "Ahead so far" : "The choice so far";
}

std::string_view name_of(ChoiceKind kind) {
    constexpr std::array<std::string_view, 3> names{"winner", "safe", "open"};
    return names.at(std::to_underlying(kind));
}

std::string join_shown(const Scorecard& card, std::span<const std::string> models) {
    std::vector<std::string> shown;
    shown.reserve(models.size());
    for (const std::string& name : models) shown.push_back(card.shown(name));
    return join_words(shown);
}

std::string no_such_axis(std::string_view name, const Rubric& rubric) {
    std::vector<std::string> ids;
    ids.reserve(rubric.axes.size());
    for (const Axis& axis : rubric.axes) ids.push_back(axis.id);
    return printable_line(fmt::format("the axis \"{}\" is not in the rubric {}, which has {}", name,
                                      rubric.name, join_words(ids)));
}

}  // namespace clipjury
