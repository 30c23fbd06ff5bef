#include "report/context/raters.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "report/compute/statistics.hpp"

namespace clipjury {
namespace {

constexpr double wide_gap = 2;

// A second look is taken knowing that others disagree, so it is not an independent opinion.
double independent_score(const Rating& rating) {
    return rating.first_score ? *rating.first_score : rating.score;
}

// The first two thresholds are the ones that Krippendorff recommends.
std::string agreement_reading(const AxisAgreement& agreement) {
    if (agreement.overlap == 0) return "No second opinion";
    if (!agreement.alpha_ordinal) return "Every score was the same";
    const double alpha = *agreement.alpha_ordinal;
    if (alpha >= 0.8) return "Raters agree well";
    if (alpha >= 0.667) return "Raters mostly agree";
    if (alpha >= 0.2) return "Raters agree only in part";
    return "Raters agree little or no better than chance";
}

void add_leans(const SlotRatings& ratings, std::vector<std::vector<double>>& leans) {
    if (ratings.size() < 2) return;
    double sum = 0;
    for (const auto& [rater, rating] : ratings) sum += independent_score(*rating);
    for (const auto& [rater, rating] : ratings) {
        const double own = independent_score(*rating);
        leans[rater].push_back(own - (sum - own) / static_cast<double>(ratings.size() - 1));
    }
}

void add_drift(const Evidence& evidence, std::vector<RaterSummary>& raters) {
    std::map<std::string_view, std::vector<double>> changes;
    for (const Repeat& repeat : evidence.repeats) {
        changes[repeat.rater].push_back(repeat.again - repeat.first);
    }
    for (RaterSummary& rater : raters) {
        std::vector<double>& own = changes[rater.name];
        if (own.empty()) continue;
        RaterDrift drift{.repeats = static_cast<int>(own.size()),
                         .same = static_cast<int>(std::ranges::count(own, 0.0)),
                         .shift = mean_of(own)};
        for (double& change : own) change = std::abs(change);
        drift.distance = mean_of(own);
        rater.drift = drift;
    }
}

}  // namespace

std::vector<AxisAgreement> measure_agreement(const Evidence& evidence, const Tally& tally) {
    std::vector<AxisAgreement> all;
    for (std::size_t axis = 0; axis < evidence.rubric.axes.size(); ++axis) {
        bool scored = false;
        std::vector<std::vector<double>> units;  // Those with a second opinion.
        for (const PromptTally& prompt : tally.prompts) {
            for (const auto& [slot, ratings] : prompt.slots) {
                if (slot.axis != axis) continue;
                scored = scored || !ratings.empty();
                if (ratings.size() < 2) continue;
                std::vector<double>& unit = units.emplace_back();
                for (const auto& [rater, rating] : ratings)
                    unit.push_back(independent_score(*rating));
            }
        }
        if (!scored) continue;
        AxisAgreement agreement{.axis = axis,
                                .overlap = units.size(),
                                .alpha_ordinal = krippendorff_alpha(units, AlphaMetric::ordinal),
                                .alpha_interval = krippendorff_alpha(units, AlphaMetric::interval)};
        agreement.reading = agreement_reading(agreement);
        all.push_back(std::move(agreement));
    }
    return all;
}

std::vector<RaterSummary> summarise_raters(const Evidence& evidence, const Tally& tally) {
    std::vector<RaterSummary> raters(tally.raters.size());
    std::vector<std::vector<double>> leans(raters.size());
    int required = 0;
    for (const PromptTally& prompt : tally.prompts) {
        required += static_cast<int>(prompt.slots.size());
        for (const std::size_t rater : prompt.complete_raters) {
            raters[rater].prompts_counted += prompt.counts() ? 1 : 0;
        }
        for (const auto& [slot, ratings] : prompt.slots) {
            add_leans(ratings, leans);
            for (const auto& [rater, rating] : ratings) {
                raters[rater].scored += 1;
                raters[rater].corrections += rating->corrections;
                raters[rater].second_looks += rating->first_score ? 1 : 0;
                raters[rater].after_reveal += rating->after_reveal ? 1 : 0;
            }
        }
    }
    for (std::size_t i = 0; i < raters.size(); ++i) {
        raters[i].name = tally.raters[i];
        raters[i].required = tally.pooled ? raters[i].scored : required;
        if (evidence.protocol && evidence.protocol->owed.contains(raters[i].name)) {
            raters[i].required = raters[i].scored + evidence.protocol->owed.at(raters[i].name);
        }
        if (!leans[i].empty()) raters[i].lean = mean_of(leans[i]);
    }
    add_drift(evidence, raters);
    return raters;
}

std::vector<Disagreement> find_disagreements(const Tally& tally) {
    std::vector<Disagreement> all;
    for (const PromptTally& prompt : tally.prompts) {
        for (const auto& [slot, ratings] : prompt.slots) {
            if (ratings.size() < 2) continue;
            const auto [low, high] = std::ranges::minmax_element(
                ratings, {}, [](const auto& given) { return given.second->score; });
            const double gap = high->second->score - low->second->score;
            if (gap < wide_gap - tie_tolerance) continue;
            Disagreement found{.subject = low->second->subject, .gap = gap};
            found.scores.reserve(ratings.size());
            for (const auto& [rater, rating] : ratings) {
                found.scores.push_back({rating->rater, rating->score});
            }
            all.push_back(std::move(found));
        }
    }
    std::ranges::stable_sort(all, std::greater{}, &Disagreement::gap);
    return all;
}

}  // namespace clipjury
