#include "report/compute/totals.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "report/compute/statistics.hpp"

namespace clipjury {
namespace {

// Each prompt's scores on the axes that are complete there.
std::vector<PromptMeans> partial_means(const Evidence& evidence, const Tally& tally) {
    std::vector<PromptMeans> all;
    for (const PromptTally& prompt : tally.prompts) {
        PromptMeans complete = prompt_means(evidence, prompt, {});
        for (std::size_t axis = 0; axis < evidence.rubric.axes.size(); ++axis) {
            const bool done = axis_is_complete(prompt, axis);
            const PromptMeans means =
                done ? prompt_means(evidence, prompt, raters_complete_on(prompt, axis))
                     : PromptMeans{};
            for (std::size_t model = 0; model < complete.size(); ++model) {
                complete[model][axis] = done ? means[model][axis] : std::nullopt;
            }
        }
        all.push_back(std::move(complete));
    }
    return all;
}

std::optional<double> axis_mean(std::span<const PromptMeans> prompts, std::size_t model,
                                std::size_t axis) {
    std::vector<double> values;
    for (const PromptMeans& means : prompts) {
        if (means[model][axis]) values.push_back(*means[model][axis]);
    }
    return values.empty() ? std::nullopt : std::optional(mean_of(values));
}

void add_effective_weights(ModelResult& result, const std::set<std::size_t>& own,
                           std::span<const ScorecardAxis> axes) {
    double sum = 0;
    for (const std::size_t axis : own) sum += axes[axis].axis.weight;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        const bool has = own.contains(axis);
        result.axis_shares.push_back(has && sum > 0 ? axes[axis].axis.weight / sum : 0);
        if (!has) result.dropped_axes.push_back(axes[axis].axis.id);
    }
}

void add_weighted_totals(ModelResult& result, std::size_t model, const std::set<std::size_t>& own,
                         const Tally& tally, std::span<const PromptMeans> counted,
                         std::span<const ScorecardAxis> axes) {
    std::vector<double> own_totals;
    for (const PromptMeans& means : counted) {
        if (std::ranges::none_of(own, [&](std::size_t a) { return means[model][a].has_value(); })) {
            continue;
        }
        own_totals.push_back(weighted_total(means[model], axes, own));
        if (tally.shared_axes.empty()) continue;
        result.prompt_totals.push_back(weighted_total(means[model], axes, tally.shared_axes));
    }
    if (own_totals.empty()) return;
    result.score = mean_of(own_totals);
    result.weakest_axis =
        *std::ranges::min_element(own, {}, [&](std::size_t a) { return *result.axis_means[a]; });
    if (result.prompt_totals.empty()) return;
    result.shared_score = mean_of(result.prompt_totals);
    if (const auto test = student_t(result.prompt_totals)) result.interval = test->interval;
}

}  // namespace

WeightedSum weighted_sum(std::span<const std::optional<double>> scores,
                         std::span<const ScorecardAxis> weights,
                         const std::set<std::size_t>& axes) {
    WeightedSum total;
    for (const std::size_t axis : axes) {
        if (!scores[axis]) continue;
        total.sum += weights[axis].axis.weight * *scores[axis];
        total.weight += weights[axis].axis.weight;
    }
    return total;
}

double weighted_total(std::span<const std::optional<double>> scores,
                      std::span<const ScorecardAxis> weights, const std::set<std::size_t>& axes) {
    const WeightedSum total = weighted_sum(scores, weights, axes);
    if (total.weight <= 0) {
        fail("The what-if leaves no weight on the axes that all models were scored on.");
    }
    return total.sum / total.weight;
}

std::vector<PromptMeans> counted_means(const Evidence& evidence, const Tally& tally) {
    std::vector<PromptMeans> all;
    for (const PromptTally& prompt : tally.prompts) {
        if (prompt.counts()) all.push_back(prompt_means(evidence, prompt, prompt.complete_raters));
    }
    return all;
}

bool axis_is_complete(const PromptTally& prompt, std::size_t axis) {
    return !prompt.uneven_axes.contains(axis) && !raters_complete_on(prompt, axis).empty();
}

std::vector<ModelResult> model_totals(const Evidence& evidence, const Tally& tally,
                                      std::span<const PromptMeans> counted,
                                      std::span<const ScorecardAxis> axes) {
    const auto partial =
        counted.empty() ? partial_means(evidence, tally) : std::vector<PromptMeans>{};
    std::vector<ModelResult> results;
    for (std::size_t model = 0; model < evidence.models.size(); ++model) {
        const Entrant& entrant = evidence.models[model];
        ModelResult result{.name = entrant.name,
                           .price = entrant.price,
                           .display_name = entrant.shown_name(),
                           .unmet = entrant.unmet,
                           .price_per_second = entrant.price_per_second};
        std::set<std::size_t> own = tally.model_axes[model];
        for (std::size_t axis = 0; axis < axes.size(); ++axis) {
            result.axis_means.push_back(
                axis_mean(counted.empty() ? partial : counted, model, axis));
            if (!counted.empty() && !result.axis_means.back()) own.erase(axis);
        }
        add_effective_weights(result, own, axes);
        add_weighted_totals(result, model, own, tally, counted, axes);
        results.push_back(std::move(result));
    }
    return results;
}

}  // namespace clipjury
