#include "report/review/review.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <string_view>
#include <tuple>

#include "core/text.hpp"
#include "report/review/leaders.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

std::vector<ReviewRow> review_rows(const Evidence& evidence, const Scorecard& card) {
    std::vector<ReviewRow> rows;
    std::map<std::string_view, std::size_t> row_of;
    for (const PromptText& prompt : evidence.prompts) {
        row_of[prompt.id] = rows.size();
        rows.push_back({prompt, std::vector<ReviewCell>(card.models.size())});
    }
    for (std::size_t prompt = 0; prompt < card.prompts.size(); ++prompt) {
        ReviewRow& row = rows[row_of.at(card.prompts[prompt].id)];
        for (std::size_t model = 0; model < card.models.size(); ++model) {
            row.cells[model].total = total_on(card.models[model], prompt);
        }
    }
    for (const MarkedFrame& mark : card.marks) {
        const auto model =
            static_cast<std::size_t>(card.model(mark.subject.model) - card.models.data());
        ++rows[row_of.at(mark.subject.prompt)].cells[model].marks;
    }
    return rows;
}

ReviewList disagreement_list(const Evidence& evidence, const Scorecard& card) {
    ReviewList list{"Raters disagree", "No two raters are two or more points apart on any clip."};
    for (const Disagreement& found : card.disagreements) {
        std::vector<std::string> scores;
        scores.reserve(found.scores.size());
        for (const auto& [rater, score] : found.scores) {
            scores.push_back(fmt::format("{} gave {:g}", rater.text(), score));
        }
        list.stops.push_back(
            {.clip = clip_of(found.subject.whole()),
             .reason = fmt::format("{}: {}", evidence.rubric.find(found.subject.axis)->name,
                                   join_words(scores))});
    }
    return list;
}

ReviewList weakness_list(const Scorecard& card) {
    constexpr std::size_t most_stops = 100;
    if (!card.ranked()) return {"Weakest shots", "No model is ranked yet."};
    const std::size_t chosen = chosen_model(card);
    const ModelResult& model = card.models[chosen];
    std::multimap<double, std::size_t> by_total;
    for (std::size_t prompt = 0; prompt < card.prompts.size(); ++prompt) {
        if (const auto total = total_on(model, prompt)) by_total.emplace(*total, prompt);
    }
    ReviewList list{fmt::format("Where {} is worst", model.display_name),
                    "It has full marks on every prompt."};
    for (const auto& [total, prompt] : by_total) {
        if (list.stops.size() == most_stops) break;
        const std::size_t on = prompt;
        const ModelResult& best = *std::ranges::max_element(
            card.models, {}, [&](const ModelResult& each) { return total_on(each, on); });
        std::string reason = "Scored " + show_score(total);
        if (total >= highest_score) break;
        if (total_on(best, on) > total) {
            reason += fmt::format(", where {} scored {}", best.display_name,
                                  show_score(total_on(best, on)));
        } else if (card.models.size() > 1) {
            reason += ", and no rival did better";
        }
        list.stops.push_back(
            {.clip = pick_clip(card, chosen, on, SeedPick::worst), .reason = reason});
    }
    return list;
}

ReviewList mark_list(const Scorecard& card) {
    ReviewList list{"All marks", "No rater marked a frame."};
    for (const MarkedFrame& mark : card.marks) {
        list.stops.push_back(
            {clip_of(mark.subject), mark.frame,
             fmt::format("{} at frame {}, by {}{}",
                         mark.fault ? kind_of(*mark.fault).label : "Marked", mark.frame, mark.rater,
                         mark.note.empty() ? "" : ": " + mark.note)});
    }
    // Prompt by prompt, so that going through them opens each clip once.
    std::ranges::stable_sort(list.stops, {}, [](const ReviewStop& stop) {
        return std::tie(stop.clip.prompt, stop.clip.seed, stop.clip.model, stop.frame);
    });
    return list;
}

}  // namespace

Review::Review(Evidence evidence)
    : evidence_(std::move(evidence)),
      card_(make_scorecard(evidence_)),
      rows_(review_rows(evidence_, card_)),
      lists_{disagreement_list(evidence_, card_), weakness_list(card_), mark_list(card_)} {}

ClipOpinions Review::opinions(const ClipName& clip) const {
    ClipOpinions opinions;
    std::map<std::string, std::map<std::string, double>> by_axis;
    for (const Rating& rating : evidence_.ratings) {
        const SmallSubject& subject = rating.subject;
        if (subject.prompt != clip.prompt || subject.model != clip.model) continue;
        const bool over_seeds = evidence_.rubric.find(subject.axis)->scope == Scope::seeds;
        if (!over_seeds && subject.seed != clip.seed) continue;
        by_axis[subject.axis][rating.rater] = rating.score;
        if (std::ranges::count(opinions.raters, rating.rater.text()) == 0) {
            opinions.raters.push_back(rating.rater);
        }
    }
    for (const Axis& axis : evidence_.rubric.axes) {
        const auto given = by_axis.find(axis.id);
        if (given == by_axis.end()) continue;
        ClipOpinions::AxisScores& row = opinions.axes.emplace_back(axis.name);
        for (const std::string& rater : opinions.raters) {
            row.scores.push_back(given->second.contains(rater)
                                     ? std::optional(given->second.at(rater))
                                     : std::nullopt);
        }
    }
    std::ranges::copy_if(card_.marks, std::back_inserter(opinions.marks),
                         [&](const MarkedFrame& mark) { return clip_of(mark.subject) == clip; });
    std::ranges::stable_sort(opinions.marks, {}, &MarkedFrame::frame);
    return opinions;
}

Scorecard Review::what_if(std::span<const double> weights) const {
    ReportOptions options;
    for (std::size_t axis = 0; axis < weights.size(); ++axis) {
        options.what_if.push_back({card_.axes[axis].axis.id, weights[axis]});
    }
    return make_scorecard(evidence_, options);
}

}  // namespace clipjury
