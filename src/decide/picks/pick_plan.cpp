#include "decide/picks/pick_plan.hpp"

#include <algorithm>
#include <tuple>

#include "core/random.hpp"

namespace clipjury {
namespace {

// The model that the others are set against, and those that have yet to be settled against it.
struct Contest {
    std::size_t anchor = 0;
    std::vector<std::size_t> rivals;
    PickStanding standing;
};

Contest contest_of(const PickField& field, const PickTally& tally) {
    if (field.models < 2) return {};
    Contest contest{.standing = pick_standing(tally, field.margin)};
    contest.anchor = field.baseline.value_or(contest.standing.choice);
    for (std::size_t model = 0; model < field.models; ++model) {
        if (model == contest.anchor) continue;
        if (field.baseline
                ? pick_gate(tally, model, contest.anchor, field.test, field.margin) == Gate::open
                : contest.standing.models[model].unsettled) {
            contest.rivals.push_back(model);
        }
    }
    return contest;
}

class TrialMaker {
public:
    TrialMaker(const PickField& field, const PickHistory& history, Shuffler& random)
        : field_(field), history_(history), random_(random) {}

    // With the rivals that come first by `priority`, on the case that is new to most of them.
    template <typename Priority>
    std::optional<PickTrial> make(std::size_t anchor, std::vector<std::size_t> rivals,
                                  Priority priority) {
        std::erase_if(rivals, [&](std::size_t rival) { return !has_a_new_case(anchor, rival); });
        if (rivals.empty()) return std::nullopt;
        random_.shuffle(rivals);
        std::ranges::stable_sort(rivals, {}, priority);
        rivals.resize(std::min(rivals.size(), field_.panes - 1));
        std::size_t best = 0;
        for (std::size_t number = 1; number < field_.cases.size(); ++number) {
            if (staleness(number, anchor, rivals) < staleness(best, anchor, rivals)) best = number;
        }
        rivals.push_back(anchor);
        random_.shuffle(rivals);  // A fresh shuffle is what cancels a liking for one pane.
        return lay_out(best, rivals);
    }

private:
    [[nodiscard]] bool is_new(const PickTally& tally, std::size_t number, std::size_t anchor,
                              std::size_t rival) const {
        const auto& entries = field_.cases[number].entries;
        return entries.contains(anchor) && entries.contains(rival) &&
               !tally.met(anchor, rival, number);
    }

    [[nodiscard]] bool has_a_new_case(std::size_t anchor, std::size_t rival) const {
        for (std::size_t number = 0; number < field_.cases.size(); ++number) {
            if (is_new(history_.own, number, anchor, rival)) return true;
        }
        return false;
    }

    // A second rater's vote only shares a case, so cases that nobody has judged come first.
    [[nodiscard]] std::tuple<int, int, int> staleness(
        std::size_t number, std::size_t anchor, const std::vector<std::size_t>& rivals) const {
        int to_everyone = 0;
        int to_this_rater = 0;
        for (const std::size_t rival : rivals) {
            if (!is_new(history_.everyone, number, anchor, rival)) ++to_everyone;
            if (!is_new(history_.own, number, anchor, rival)) ++to_this_rater;
        }
        return {to_everyone, to_this_rater, history_.everyone.trials_of(number)};
    }

    [[nodiscard]] PickTrial lay_out(std::size_t number,
                                    const std::vector<std::size_t>& models) const {
        const PickCase& shown = field_.cases[number];
        PickTrial trial{.case_number = number, .prompt = shown.prompt};
        std::map<std::size_t, std::size_t> panes_by_look;
        std::vector<std::pair<std::size_t, std::size_t>> twins;
        for (const std::size_t model : models) {
            const auto entry = shown.entries.find(model);
            if (entry == shown.entries.end()) continue;
            const auto [pane, is_first] =
                panes_by_look.try_emplace(entry->second.look, trial.panes.size());
            if (is_first) trial.panes.push_back(entry->second.pane);
            (is_first ? trial.models : twins).emplace_back(model, pane->second);
        }
        trial.models.insert(trial.models.end(), twins.begin(), twins.end());
        return trial;
    }

    const PickField& field_;
    const PickHistory& history_;
    Shuffler& random_;
};

}  // namespace

std::vector<TalliedModel> PickTrial::answered(std::optional<std::size_t> pane) const {
    std::vector<TalliedModel> trial;
    trial.reserve(models.size());
    for (const auto& [model, shown_in] : models) trial.push_back({model, shown_in == pane});
    return trial;
}

void PickHistory::add(std::size_t case_number, std::span<const TalliedModel> trial, bool is_own) {
    everyone.add(case_number, trial);
    if (is_own) own.add(case_number, trial);
}

bool picks_are_settled(const PickField& field, const PickTally& tally) {
    return contest_of(field, tally).rivals.empty();
}

std::optional<PickTrial> next_pick_trial(const PickField& field, const PickHistory& history,
                                         std::uint64_t seed) {
    const Contest contest = contest_of(field, history.everyone);
    Shuffler random(seed);
    // Each rival of a baseline needs a verdict of its own, so there they take turns.
    const auto priority = [&](std::size_t rival) {
        return field.baseline ? history.everyone.counts(rival, contest.anchor).played()
                              : -contest.standing.models[rival].hope();
    };
    return TrialMaker(field, history, random).make(contest.anchor, contest.rivals, priority);
}

std::vector<PickTrial> pick_trial_batch(const PickField& field, PickHistory history,
                                        std::size_t count, std::uint64_t seed) {
    const Contest contest = contest_of(field, history.everyone);
    std::vector<std::size_t> players = contest.rivals;
    players.push_back(contest.anchor);
    std::vector<std::size_t> anchors = field.baseline ? std::vector{contest.anchor} : players;
    std::map<std::size_t, int> turns;
    Shuffler random(seed);
    std::vector<PickTrial> batch;
    for (std::size_t asked = 0; asked < count && !anchors.empty();) {
        random.shuffle(anchors);
        const std::size_t anchor =
            std::ranges::min(anchors, {}, [&](std::size_t model) { return turns[model]; });
        std::vector<std::size_t> rivals = players;
        std::erase(rivals, anchor);
        std::optional<PickTrial> trial =
            TrialMaker(field, history, random).make(anchor, rivals, [&](std::size_t rival) {
                return std::pair(turns[rival], history.everyone.counts(anchor, rival).played());
            });
        if (!trial) {
            std::erase(anchors, anchor);
            continue;
        }
        // The answer is not known, and only who has met whom is read from here on.
        history.add(trial->case_number, trial->answered(std::nullopt), true);
        for (const auto& [model, pane] : trial->models) ++turns[model];
        if (trial->panes.size() > 1) ++asked;
        batch.push_back(std::move(*trial));
    }
    return batch;
}

}  // namespace clipjury
