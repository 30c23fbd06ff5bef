#include "report/context/study_comparison.hpp"

#include <algorithm>
#include <iterator>

#include "core/error.hpp"
#include "core/text.hpp"
#include "report/compute/race.hpp"
#include "report/compute/statistics.hpp"
#include "report/compute/totals.hpp"

namespace clipjury {
namespace {

// For each model, its total on each compared prompt.
using TotalsByModel = std::map<std::string, std::vector<double>>;

std::set<std::size_t> axes_in_both(const std::set<std::size_t>& a, const std::set<std::size_t>& b) {
    std::set<std::size_t> both;
    std::ranges::set_intersection(a, b, std::inserter(both, both.end()));
    return both;
}

void add_prompt_totals(const Evidence& evidence, const PromptTally& prompt, const Scorecard& card,
                       const std::set<std::size_t>& axes, TotalsByModel& totals) {
    const PromptMeans means = prompt_means(evidence, prompt, prompt.complete_raters);
    for (std::size_t model = 0; model < means.size(); ++model) {
        totals[evidence.models[model].name].push_back(
            weighted_total(means[model], card.axes, axes));
    }
}

// A scores CSV has no prompt texts, so there the id must do.
bool reworded(const PromptText& a, const PromptText& b) {
    return !a.text.empty() && !b.text.empty() && fold(a.text) != fold(b.text);
}

ModelChange model_change(const std::string& name, const TotalsByModel& before,
                         const TotalsByModel& now) {
    ModelChange change{.name = name};
    if (before.contains(name)) change.before = mean_of(before.at(name));
    if (now.contains(name)) change.now = mean_of(now.at(name));
    if (!change.before || !change.now) return change;
    if (const auto test = student_t(paired_differences(now.at(name), before.at(name)))) {
        change.interval = test->interval;
    }
    return change;
}

}  // namespace

StudyComparison compare_studies(const Evidence& now, const Tally& tally, const Scorecard& card,
                                const Evidence& older) {
    if (const auto changes = rubric_changes(older.rubric, now.rubric); !changes.empty()) {
        fail("The two studies have different rubrics, so their totals cannot be compared: {}.",
             join_words(changes));
    }
    if (older.race) {
        const RaceField field(older, older.race->still_in(), false);
        return compare_studies(now, tally, card, field.evidence);
    }
    const Tally older_tally = make_tally(older);
    std::map<std::string_view, const PromptTally*> older_prompts;
    for (const PromptTally& prompt : older_tally.prompts) {
        if (prompt.counts()) older_prompts[prompt.prompt.id] = &prompt;
    }
    const auto shared = axes_in_both(tally.shared_axes, older_tally.shared_axes);

    StudyComparison comparison{.older_title = older.title};
    TotalsByModel totals_before;
    TotalsByModel totals_now;
    for (const PromptTally& prompt : tally.prompts) {
        if (!prompt.counts() || !older_prompts.contains(prompt.prompt.id)) continue;
        const PromptTally& was = *older_prompts[prompt.prompt.id];
        const auto axes = axes_in_both(shared, axes_in_both(prompt.axes, was.axes));
        if (reworded(prompt.prompt, was.prompt)) {
            comparison.reworded_prompts.push_back(prompt.prompt.id);
        } else if (!axes.empty()) {
            comparison.prompts.push_back(prompt.prompt.id);
            add_prompt_totals(older, was, card, axes, totals_before);
            add_prompt_totals(now, prompt, card, axes, totals_now);
        }
    }
    if (comparison.prompts.empty()) {
        fail("The two studies have no finished prompt in common, with the same id, text and axes.");
    }
    for (const ModelResult& model : card.models) {
        comparison.models.push_back(model_change(model.name, totals_before, totals_now));
    }
    for (const Entrant& model : older.models) {
        if (totals_now.contains(model.name)) continue;
        comparison.models.push_back(model_change(model.name, totals_before, totals_now));
    }
    return comparison;
}

}  // namespace clipjury
