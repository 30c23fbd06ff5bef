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

// With the means, and without totals.
ModelResult untotalled_result(const Entrant& entrant, std::span<const AxisMeans> prompts,
                              std::size_t axes) {
    ModelResult result{.name = entrant.name,
                       .price = entrant.price,
                       .display_name = entrant.shown_name(),
                       .unmet = entrant.unmet,
                       .price_per_second = entrant.price_per_second};
    for (std::size_t axis = 0; axis < axes; ++axis) {
        std::vector<double> values;
        for (const AxisMeans& means : prompts) {
            if (means[axis]) values.push_back(*means[axis]);
        }
        result.axis_means.push_back(values.empty() ? std::nullopt : std::optional(mean_of(values)));
    }
    return result;
}

std::vector<AxisMeans> means_of_model(std::span<const PromptMeans> prompts, std::size_t model) {
    std::vector<AxisMeans> own;
    own.reserve(prompts.size());
    for (const PromptMeans& means : prompts) own.push_back(means[model]);
    return own;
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

void add_weighted_totals(ModelResult& result, std::span<const AxisMeans> prompts,
                         const std::set<std::size_t>& own, const std::set<std::size_t>& shared,
                         std::span<const ScorecardAxis> axes) {
    for (const AxisMeans& means : prompts) {
        if (std::ranges::none_of(own, [&](std::size_t a) { return means[a].has_value(); }))
            continue;
        result.own_totals.push_back(weighted_total(means, axes, own));
        if (!shared.empty()) result.prompt_totals.push_back(weighted_total(means, axes, shared));
    }
    if (result.own_totals.empty()) return;
    result.score = mean_of(result.own_totals);
    const auto mean_on = [&](std::size_t axis) { return *result.axis_means[axis]; };
    const auto [weakest, strongest] = std::ranges::minmax(own, {}, mean_on);
    if (mean_on(strongest) - mean_on(weakest) > tie_tolerance) result.weakest_axis = weakest;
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

std::vector<ScorecardAxis> rubric_weights(const Rubric& rubric) {
    std::vector<ScorecardAxis> axes;
    axes.reserve(rubric.axes.size());
    for (const Axis& axis : rubric.axes)
        axes.push_back({.axis = axis, .rubric_weight = axis.weight});
    return axes;
}

ModelResult model_result(const Entrant& entrant, std::span<const AxisMeans> prompts,
                         const std::set<std::size_t>& shared, std::span<const ScorecardAxis> axes) {
    ModelResult result = untotalled_result(entrant, prompts, axes.size());
    std::set<std::size_t> own;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        if (result.axis_means[axis]) own.insert(axis);
    }
    add_effective_weights(result, own, axes);
    add_weighted_totals(result, prompts, own, shared, axes);
    return result;
}

bool axis_is_complete(const PromptTally& prompt, std::size_t axis) {
    return !prompt.uneven_axes.contains(axis) && !raters_complete_on(prompt, axis).empty();
}

std::vector<ModelResult> partial_results(const Evidence& evidence, const Tally& tally,
                                         std::span<const ScorecardAxis> axes) {
    const std::vector<PromptMeans> partial = partial_means(evidence, tally);
    std::vector<ModelResult> results;
    for (std::size_t model = 0; model < evidence.models.size(); ++model) {
        results.push_back(
            untotalled_result(evidence.models[model], means_of_model(partial, model), axes.size()));
        add_effective_weights(results.back(), tally.model_axes[model], axes);
    }
    return results;
}

}  // namespace clipjury
