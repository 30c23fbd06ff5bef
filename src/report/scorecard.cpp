#include "report/scorecard.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/error.hpp"
#include "report/compute/race.hpp"
#include "report/compute/results.hpp"
#include "report/compute/score_rows.hpp"
#include "report/compute/shown_scores.hpp"
#include "report/compute/tally.hpp"
#include "report/compute/usable.hpp"
#include "report/context/boards.hpp"
#include "report/context/raters.hpp"
#include "report/context/study_comparison.hpp"
#include "report/context/trend.hpp"
#include "report/picks/pick_scorecard.hpp"
#include "report/wording/notes.hpp"
#include "report/wording/verdict.hpp"

namespace clipjury {
namespace {

std::vector<ScorecardAxis> weighted_axes(const Rubric& rubric, const Tally& tally,
                                         const std::vector<WhatIfWeight>& what_if) {
    std::vector<ScorecardAxis> axes;
    double sum = 0;
    for (const Axis& axis : rubric.axes) {
        const auto has_it = [&](const auto& own) { return own.contains(axes.size()); };
        ScorecardAxis weighted{.axis = axis,
                               .rubric_weight = axis.weight,
                               .shared = tally.shared_axes.contains(axes.size()),
                               .compared = std::ranges::count_if(tally.model_axes, has_it) > 1};
        const auto tried = std::ranges::find(what_if, axis.id, &WhatIfWeight::axis);
        if (tried != what_if.end()) weighted.axis.weight = tried->weight;
        sum += weighted.axis.weight;
        axes.push_back(std::move(weighted));
    }
    if (!what_if.empty() && sum <= 0) fail("The what-if leaves no weight on any axis.");
    for (ScorecardAxis& axis : axes) axis.share = axis.axis.weight / sum;
    return axes;
}

// The whole field's tally, in the order of the race. A prompt counts in it, and a rater on that
// prompt, once it is complete for the models still in.
void follow_race(const Race& race, const Tally& still_in, Tally& whole) {
    std::map<std::string, std::size_t> places;
    for (const std::string& id : race.order) places.emplace(id, places.size());
    std::map<std::string, std::size_t> raters;
    for (const std::string& name : whole.raters) raters.emplace(name, raters.size());
    std::map<std::size_t, PromptTally> in_order;
    for (std::size_t i = 0; i < whole.prompts.size(); ++i) {
        PromptTally& prompt = whole.prompts[i];
        prompt.left_out = still_in.prompts[i].left_out;
        for (const std::size_t rater : still_in.prompts[i].complete_raters) {
            prompt.complete_raters.insert(raters.at(still_in.raters[rater]));
        }
        const std::size_t place = places.emplace(prompt.prompt.id, places.size()).first->second;
        in_order.emplace(place, std::move(prompt));
    }
    whole.prompts.clear();
    for (auto& [place, prompt] : in_order) whole.prompts.push_back(std::move(prompt));
}

void count_marks(const Evidence& evidence, Scorecard& card) {
    for (const MarkedFrame& mark : evidence.marks) {
        const auto model = std::ranges::find(card.models, mark.subject.model, &ModelResult::name);
        if (model == card.models.end()) continue;
        card.marks.push_back(mark);
        ++model->marks;
        if (mark.fault) ++model->faults[std::to_underlying(*mark.fault)];
    }
}

}  // namespace

const ModelResult* Scorecard::model(const std::string& name) const {
    const auto found = std::ranges::find(models, name, &ModelResult::name);
    return found == models.end() ? nullptr : &*found;
}

std::string Scorecard::shown(const std::string& name) const {
    const ModelResult* found = model(name);
    return found == nullptr ? name : found->display_name;
}

Scorecard make_scorecard(const Evidence& evidence, const ReportOptions& options) {
    if (evidence.picks) return make_pick_scorecard(evidence, options);
    Tally tally = make_tally(evidence);
    Scorecard card{
        .title = evidence.title,
        .rubric_name = evidence.rubric.name,
        .synthetic = evidence.synthetic || (options.against && options.against->synthetic),
        .what_if = !options.what_if.empty(),
        .axes = weighted_axes(evidence.rubric, tally, options.what_if),
        .margin = evidence.margin,
        .baseline = evidence.baseline,
        .currency = evidence.currency,
        .conclusion = evidence.conclusion};
    std::optional<RaceField> field;
    if (evidence.race) {
        field.emplace(evidence, evidence.race->still_in(), tally.pooled);
        follow_race(*evidence.race, field->tally, tally);
        add_race_results(evidence, field->evidence, field->tally, card);
    } else {
        add_fixed_results(evidence, tally, card);
    }
    const Evidence& ranked = field ? field->evidence : evidence;
    const Tally& ranked_tally = field ? field->tally : tally;
    add_deliveries(evidence, tally, card.models);
    card.agreement = measure_agreement(evidence, tally);
    card.raters = summarise_raters(evidence, tally);
    card.disagreements = find_disagreements(tally);
    card.boards = compare_with_boards(options.leaderboard, card.models);
    if (options.against)
        card.against = compare_studies(ranked, ranked_tally, card, *options.against);
    card.trend = find_trend(evidence, card.axes);
    if (evidence.protocol) card.controls = evidence.protocol->controls;
    count_marks(evidence, card);
    add_score_rows(evidence, tally, card);

    choose_shown_scores(card);
    card.labels = word_labels(card);
    card.verdict = word_verdict(card);
    add_notes(evidence, ranked, ranked_tally, card);
    return card;
}

}  // namespace clipjury
