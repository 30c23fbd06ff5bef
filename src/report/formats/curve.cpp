#include "report/formats/curve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "report/formats/charts.hpp"
#include "report/picks/setting_curves.hpp"
#include "report/wording/trend_section.hpp"

namespace clipjury {
namespace {

// Studies are told apart by their months where those differ, and else by their titles.
std::vector<std::string> study_labels(const Trend& trend) {
    constexpr std::size_t longest = 20;
    std::vector<std::string> labels(trend.studies.size());
    std::ranges::transform(trend.studies, labels.begin(), month_of);
    if (std::ranges::adjacent_find(labels) == labels.end() && std::ranges::count(labels, "") == 0)
        return labels;
    std::ranges::transform(trend.studies, labels.begin(), [](const TrendStudy& study) {
        const std::u32string title = to_code_points(study.title);
        return title.size() > longest ? "…" + to_utf8(title.substr(title.size() - longest + 1))
                                      : study.title;
    });
    return labels;
}

CurveChart trend_curve(const Scorecard& card) {
    constexpr std::size_t most_ticks = 5;
    const Trend& trend = *card.trend;
    const ReportSection words = trend_section(card);
    CurveChart curve{.title = words.title, .caption = words.caption, .up = "Score out of 5"};
    const ChartScale scale{lowest_score, highest_score};
    const auto height_of = [&](double score) { return 2 * scale.fraction(score) - 1; };
    for (int score = lowest_score; score <= highest_score; ++score) {
        curve.height_ticks.push_back({height_of(score), std::to_string(score)});
    }
    const std::vector<std::string> labels = study_labels(trend);
    const double room = 1 / static_cast<double>(labels.size());
    const auto middle = [&](std::size_t study) {
        return (static_cast<double>(study) + 0.5) * room;
    };
    for (std::size_t study = 0; study < labels.size(); ++study) {
        if ((labels.size() - 1 - study) % ((labels.size() - 1) / most_ticks + 1) == 0)
            curve.ticks.push_back({middle(study), labels[study]});
    }
    const auto lines = static_cast<double>(trend.lines.size());
    for (double place = (1 - lines) / 2; const TrendLine& line : trend.lines) {
        std::optional<std::size_t> follows;
        for (const TrendPoint& point : line.points) {
            const ScoreInterval range =
                point.interval.value_or(ScoreInterval{point.score, point.score});
            curve.points.push_back({.name = line.display_name,
                                    .across = middle(point.study) + place * room * 0.5 / lines,
                                    .height = height_of(point.score),
                                    .low = height_of(range.low),
                                    .high = height_of(range.high),
                                    .chosen = card.choice && card.choice->model == line.model,
                                    .labelled = !follows || &point == &line.points.back(),
                                    .follows = std::exchange(follows, curve.points.size())});
        }
        ++place;
    }
    return curve;
}

}  // namespace

std::vector<CurveChart> curves_of(const Scorecard& card) {
    if (card.trend && !card.trend->lines.empty()) return {trend_curve(card)};
    return setting_curves(card);
}

}  // namespace clipjury
