// The rule for picks, on bare numbers. Models and cases are positions. docs/reference/picks.md
// explains it. Every bound holds however often it is looked at, so picking may stop at any trial.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "report/scorecard.hpp"

namespace clipjury {

struct TalliedModel {
    std::size_t model = 0;
    bool picked = false;
};

class PickTally {
public:
    explicit PickTally(std::size_t models) : models_(models), counts_(models * models) {}

    // A pair counts if either is picked, or if no model is. However many votes a pair has on one
    // case, they weigh 1 in all.
    void add(std::size_t case_number, std::span<const TalliedModel> trial);

    [[nodiscard]] std::size_t models() const { return models_; }
    [[nodiscard]] const CaseCounts& counts(std::size_t model, std::size_t rival) const {
        return counts_[model * models_ + rival];
    }
    // Whether the two have been in one trial of that case, whichever was picked.
    [[nodiscard]] bool met(std::size_t model, std::size_t rival, std::size_t case_number) const {
        return votes_.contains({model, rival, case_number});
    }
    [[nodiscard]] int trials_of(std::size_t case_number) const;

private:
    std::size_t models_;
    std::vector<CaseCounts> counts_;
    std::map<std::tuple<std::size_t, std::size_t, std::size_t>, CaseCounts> votes_;
    std::map<std::size_t, int> trials_;
};

// Among how many claims the 5% risk is shared, in choosing among the models.
inline std::size_t claims_among(std::size_t models) { return models < 3 ? 2 : models - 1; }

// Whether the true lead is shown to be above `lead`, which must be above -1.
bool lead_is_above(const CaseCounts& counts, double lead, std::size_t claims);
ScoreInterval lead_bounds(const CaseCounts& counts, std::size_t claims);

// The fewest of `cases` that a model must win from a rival, losing the rest, to be shown the
// better. Nothing if even all of them are too few.
std::optional<int> wins_to_prove(int cases, std::size_t claims);

struct ModelStanding {
    std::optional<std::size_t> beaten_by;
    bool close = false;
    bool unsettled = false;  // It may yet be more than the margin ahead of the choice.
    double rating = 0;       // Differences of ratings estimate leads.
    double error = 0;

    // An optimistic rating. Ratings steer the trials, and carry no guarantee.
    [[nodiscard]] double hope() const { return rating + 1.5 * error; }
};

struct PickStanding {
    ChoiceKind kind = ChoiceKind::open;
    std::size_t choice = 0;
    std::vector<ModelStanding> models;
};

// The tally must have a model.
PickStanding pick_standing(const PickTally& tally, double margin);

Gate pick_gate(const PickTally& tally, std::size_t model, std::size_t baseline, BaselineTest test,
               double margin);

}  // namespace clipjury
