#include "report/scorecard.hpp"

#include <algorithm>
#include <iterator>

#include "core/error.hpp"
#include "report/compute/boards.hpp"
#include "report/compute/ranking.hpp"
#include "report/compute/raters.hpp"
#include "report/compute/score_rows.hpp"
#include "report/compute/study_comparison.hpp"
#include "report/compute/tally.hpp"
#include "report/compute/tipping.hpp"
#include "report/compute/totals.hpp"
#include "report/compute/usable.hpp"
#include "report/wording/notes.hpp"
#include "report/wording/verdict.hpp"

namespace clipjury {
namespace {

std::vector<ScorecardAxis> weighted_axes(const Rubric& rubric, const Tally& tally,
                                         const std::vector<WhatIfWeight>& what_if) {
    std::vector<ScorecardAxis> axes;
    double sum = 0;
    for (const Axis& axis : rubric.axes) {
        ScorecardAxis weighted{.axis = axis,
                               .rubric_weight = axis.weight,
                               .shared = tally.shared_axes.contains(axes.size())};
        const auto tried = std::ranges::find(what_if, axis.id, &WhatIfWeight::axis);
        if (tried != what_if.end()) weighted.axis.weight = tried->weight;
        sum += weighted.axis.weight;
        axes.push_back(std::move(weighted));
    }
    if (!what_if.empty() && sum <= 0) fail("The what-if leaves no weight on any axis.");
    for (ScorecardAxis& axis : axes) axis.share = axis.axis.weight / sum;
    return axes;
}

void add_results(const Evidence& evidence, const Tally& tally, Scorecard& card) {
    for (const PromptTally& prompt : tally.prompts) {
        if (prompt.counts()) {
            card.prompts.push_back(prompt.prompt);
        } else {
            card.prompts_left_out.push_back({prompt.prompt.id, prompt.left_out});
        }
    }
    card.partial = card.prompts.empty() && !tally.raters.empty();
    const std::vector<PromptMeans> counted = counted_means(evidence, tally);
    card.models = model_totals(evidence, tally, counted, card.axes);
    add_usable_clips(evidence, tally, card.models);
    rank_models(card);
    card.tipping_points = find_tipping_points(evidence, tally, counted, card.axes);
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
    const Tally tally = make_tally(evidence);
    Scorecard card{
        .title = evidence.title,
        .rubric_name = evidence.rubric.name,
        .synthetic = evidence.synthetic || (options.against && options.against->synthetic),
        .what_if = !options.what_if.empty(),
        .axes = weighted_axes(evidence.rubric, tally, options.what_if),
        .margin = evidence.margin,
        .currency = evidence.currency,
        .conclusion = evidence.conclusion};
    add_results(evidence, tally, card);
    card.agreement = measure_agreement(evidence, tally);
    card.raters = summarise_raters(evidence, tally);
    card.disagreements = find_disagreements(tally);
    card.boards = compare_with_boards(options.leaderboard, card.models);
    if (options.against) card.against = compare_studies(evidence, tally, card, *options.against);
    if (evidence.protocol) card.controls = evidence.protocol->controls;
    std::ranges::copy_if(
        evidence.marks, std::back_inserter(card.marks), [&](const MarkedFrame& mark) {
            return std::ranges::count(evidence.models, mark.subject.model, &Entrant::name) > 0;
        });
    add_score_rows(evidence, tally, card);

    card.labels = word_labels(card);
    card.verdict = word_verdict(card, evidence.protocol.has_value());
    card.notes = word_notes(evidence, tally, card);
    return card;
}

}  // namespace clipjury
