#include "report/picks/pick_rule.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace clipjury {
namespace {

constexpr double pick_risk = 0.05;
constexpr std::array pick_stakes{0.2, 0.4, 0.6, 0.8};
constexpr double prior_cases = 2;     // Each model starts with this many ties against the average.
constexpr double close_errors = 1.3;  // In standard errors of the difference.

void add_share(CaseCounts& total, const CaseCounts& votes, double sign) {
    const double weight = sign / std::max(votes.played(), 1.0);
    total.wins += weight * votes.wins;
    total.ties += weight * votes.ties;
    total.losses += weight * votes.losses;
}

// So that models with equal records have equal ratings, whatever the order of the sums.
double without_rounding_noise(double value) { return std::round(value * 1e9) / 1e9; }

double lowest_lead(const CaseCounts& counts, std::size_t claims) {
    double low = -1;
    double high = 1;
    for (int step = 0; step < 40; ++step) {
        const double middle = (low + high) / 2;
        (lead_is_above(counts, middle, claims) ? low : high) = middle;
    }
    return low;
}

// Least squares. The matrix is diagonally dominant, so elimination needs no pivoting.
std::vector<ModelStanding> rate_models(const PickTally& tally) {
    const std::size_t size = tally.models();
    std::vector<ModelStanding> models(size);
    std::vector rows(size, std::vector<double>(size + 1));
    for (std::size_t i = 0; i < size; ++i) {
        double weight = prior_cases;
        for (std::size_t j = 0; j < size; ++j) {
            const CaseCounts& counts = tally.counts(i, j);
            weight += counts.played();
            rows[i][j] = -counts.played();
            rows[i][size] += counts.wins - counts.losses;
        }
        rows[i][i] = weight;
        models[i].error = 1 / std::sqrt(without_rounding_noise(weight));
    }
    for (std::size_t pivot = 0; pivot < size; ++pivot) {
        for (std::size_t i = 0; i < size; ++i) {
            const double factor = rows[i][pivot] / rows[pivot][pivot];
            if (i == pivot || factor == 0) continue;
            for (std::size_t j = pivot; j <= size; ++j) rows[i][j] -= factor * rows[pivot][j];
        }
    }
    for (std::size_t i = 0; i < size; ++i)
        models[i].rating = without_rounding_noise(rows[i][size] / rows[i][i]);
    return models;
}

void find_the_beaten(const PickTally& tally, std::vector<ModelStanding>& models) {
    for (std::size_t loser = 0; loser < models.size(); ++loser) {
        std::optional<std::size_t>& best = models[loser].beaten_by;
        for (std::size_t i = 0; i < models.size(); ++i) {
            if (lead_is_above(tally.counts(i, loser), 0, claims_among(models.size())) &&
                (!best || models[i].rating > models[*best].rating)) {
                best = i;
            }
        }
    }
    // Votes that go round in a circle put nobody out.
    if (std::ranges::all_of(models,
                            [](const auto& model) { return model.beaten_by.has_value(); })) {
        for (ModelStanding& model : models) model.beaten_by.reset();
    }
}

}  // namespace

void PickTally::add(std::size_t case_number, std::span<const TalliedModel> trial) {
    const bool no_difference = std::ranges::none_of(trial, &TalliedModel::picked);
    for (const TalliedModel& mine : trial) {
        for (const TalliedModel& theirs : trial) {
            if (mine.model == theirs.model) continue;
            CaseCounts& votes = votes_[{mine.model, theirs.model, case_number}];
            CaseCounts& total = counts_[mine.model * models_ + theirs.model];
            add_share(total, votes, -1);
            if (no_difference || (mine.picked && theirs.picked)) {
                ++votes.ties;
            } else if (mine.picked || theirs.picked) {
                ++(mine.picked ? votes.wins : votes.losses);
            }
            add_share(total, votes, 1);
        }
    }
    ++trials_[case_number];
}

int PickTally::trials_of(std::size_t case_number) const {
    const auto found = trials_.find(case_number);
    return found == trials_.end() ? 0 : found->second;
}

// Four gamblers start with 1, and bet a share of their purse on each case at odds that are fair at
// `lead`. If the true lead is no higher, the chance that their mean purse ever reaches 1 / risk is
// at most that risk (Ville's inequality).
bool lead_is_above(const CaseCounts& counts, double lead, std::size_t claims) {
    if (counts.played() == 0) return false;
    double purses = 0;
    for (const double stake : pick_stakes) {
        const auto growth = [&](double outcome) {
            return std::log(1 + stake * (outcome - lead) / (1 + lead));
        };
        constexpr double far_past_any_claim = 100;  // The cap only prevents overflow.
        purses += std::exp(
            std::min(counts.wins * growth(1) + counts.ties * growth(0) + counts.losses * growth(-1),
                     far_past_any_claim));
    }
    return purses / pick_stakes.size() >= static_cast<double>(claims) / pick_risk;
}

ScoreInterval lead_bounds(const CaseCounts& counts, std::size_t claims) {
    return {lowest_lead(counts, claims), -lowest_lead(counts.turned(), claims)};
}

std::optional<int> wins_to_prove(int cases, std::size_t claims) {
    for (int wins = cases / 2; wins <= cases; ++wins) {
        const CaseCounts counts{.wins = static_cast<double>(wins),
                                .losses = static_cast<double>(cases - wins)};
        if (lead_is_above(counts, 0, claims)) return wins;
    }
    return std::nullopt;
}

PickStanding pick_standing(const PickTally& tally, double margin) {
    PickStanding now{.models = rate_models(tally)};
    std::vector<ModelStanding>& models = now.models;
    find_the_beaten(tally, models);
    const auto threatens = [&](std::size_t rival, std::size_t model) {
        return rival != model && !models[rival].beaten_by &&
               !lead_is_above(tally.counts(model, rival), -margin, claims_among(models.size()));
    };
    std::vector<std::size_t> still_in;
    std::vector<std::size_t> safe;
    for (std::size_t model = 0; model < models.size(); ++model) {
        if (models[model].beaten_by) continue;
        still_in.push_back(model);
        std::size_t rival = 0;
        while (rival < models.size() && !threatens(rival, model)) ++rival;
        if (rival == models.size()) safe.push_back(model);
    }
    now.choice = std::ranges::max(safe.empty() ? still_in : safe, {},
                                  [&](std::size_t model) { return models[model].rating; });
    if (!safe.empty()) now.kind = still_in.size() == 1 ? ChoiceKind::winner : ChoiceKind::safe;
    const ModelStanding& chosen = models[now.choice];
    for (const std::size_t model : still_in) {
        ModelStanding& rival = models[model];
        rival.close =
            chosen.rating - rival.rating <= close_errors * std::hypot(chosen.error, rival.error);
        rival.unsettled = threatens(model, now.choice);
    }
    return now;
}

Gate pick_gate(const PickTally& tally, std::size_t model, std::size_t baseline, BaselineTest test,
               double margin) {
    const std::size_t claims = tally.models() - 1;
    const bool better = test == BaselineTest::better;
    if (lead_is_above(tally.counts(model, baseline), better ? 0 : -margin, claims))
        return Gate::pass;
    return lead_is_above(tally.counts(baseline, model), better ? -margin : 0, claims) ? Gate::fail
                                                                                      : Gate::open;
}

}  // namespace clipjury
