#include "decide/picks/pick_session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/pane_letter.hpp"
#include "core/random.hpp"

namespace clipjury {

std::vector<PlacedPick> place_picks(const PickField& field, std::span<const Pick> picks) {
    std::map<ItemId, std::pair<std::size_t, std::size_t>> places;
    for (std::size_t number = 0; !picks.empty() && number < field.cases.size(); ++number) {
        for (const auto& [model, entry] : field.cases[number].entries)
            places[entry.pane.item] = {number, model};
    }
    std::vector<PlacedPick> placed;
    for (const Pick& pick : picks) {
        PlacedPick found{.pick = &pick};
        for (const auto& [item, best] : pick.compared) {
            const auto place = item ? places.find(*item) : places.end();
            if (place == places.end()) continue;
            const auto [number, model] = place->second;
            if (found.models.empty()) found.case_number = number;
            if (number == found.case_number) found.models.push_back({model, best});
        }
        if (found.models.size() > 1 && std::ranges::any_of(pick.compared, &Compared::best) ==
                                           std::ranges::any_of(found.models, &TalliedModel::picked))
            placed.push_back(std::move(found));
    }
    return placed;
}

Event pick_event(const PickField& field, const PickTrial& trial, std::optional<std::size_t> pane) {
    Event event{.kind = EventKind::pick,
                .panes = static_cast<int>(trial.panes.size()),
                .value = pane ? static_cast<int>(*pane) + 1 : 0};
    for (const auto& [model, picked] : trial.answered(pane))
        event.compared.push_back(
            {field.cases[trial.case_number].entries.at(model).pane.item, picked});
    return event;
}

double seconds_spent_picking(std::span<const Pick> picks) {
    constexpr double longest_trial = 120;
    double seconds = 0;
    double before = 0;
    for (const Pick& pick : picks) {
        if (!pick.asked) continue;
        const double gap = pick.at - std::exchange(before, pick.at);
        seconds += gap >= 0 && gap <= longest_trial ? gap : typical_pick_seconds;
    }
    return seconds;
}

PickHistory history_of(const PickSetup& setup, const Ledger& own) {
    PickHistory history(setup.field.models);
    for (const PlacedPick& pick : place_picks(setup.field, setup.others))
        history.add(pick.case_number, pick.models, false);
    for (const PlacedPick& pick : place_picks(setup.field, own.picks()))
        history.add(pick.case_number, pick.models, true);
    return history;
}

PickSession::PickSession(Session& session, PickSetup setup)
    : session_(session),
      setup_(std::move(setup)),
      usable_(setup_.field),
      seconds_allowed_(setup_.minutes * 60.0) {
    plan_next();
}

bool PickSession::settled() const {
    return picks_are_settled(setup_.field, history_of(setup_, session_.ledger()).everyone);
}

int PickSession::picks_made() const {
    return static_cast<int>(std::ranges::count_if(session_.ledger().picks(), &Pick::asked));
}

double PickSession::seconds_left() const {
    return std::max(0.0, seconds_allowed_ - seconds_spent_picking(session_.ledger().picks()));
}

void PickSession::extend() {
    seconds_allowed_ = seconds_spent_picking(session_.ledger().picks()) + setup_.minutes * 60.0;
}

// The seed goes by the picks that stand, so a restart or an undo brings the same trial back.
std::optional<PickTrial> PickSession::trial_after(const PickHistory& history,
                                                  std::size_t picks) const {
    return next_pick_trial(usable_, history, hash_text(std::to_string(picks), setup_.rater_seed));
}

// A tie between equal clips counts only when its case has its turn. Were all such ties counted at
// the start, they could settle the study before any clip that differs had been seen.
void PickSession::plan_next() {
    shown_.clear();
    PickHistory history = history_of(setup_, session_.ledger());
    while ((trial_ = trial_after(history, session_.ledger().picks().size())) &&
           trial_->panes.size() == 1) {
        session_.record(pick_event(usable_, *trial_, std::nullopt));
        history.add(trial_->case_number, trial_->answered(std::nullopt), true);
    }
}

std::vector<PickTrial> PickSession::likely_next() const {
    std::vector<PickTrial> trials;
    const PickHistory now = history_of(setup_, session_.ledger());
    for (std::size_t pane = 0; trial_ && pane <= trial_->panes.size(); ++pane) {
        PickHistory history = now;
        std::size_t picks = session_.ledger().picks().size();
        std::optional<PickTrial> next = trial_;
        // A pane past the last one stands for no difference.
        for (std::size_t answer = pane; next; answer = 1) {
            history.add(next->case_number, next->answered(answer), true);
            next = trial_after(history, ++picks);
            if (next && next->panes.size() > 1) break;
        }
        if (next && std::ranges::count(trials, *next) == 0) trials.push_back(std::move(*next));
    }
    return trials;
}

Attempt PickSession::pick(std::optional<std::size_t> pane) {
    if (!trial_) return std::unexpected("There is nothing more to pick.");
    if (pane && *pane >= trial_->panes.size())
        return std::unexpected(fmt::format("This trial has only {} panes.", trial_->panes.size()));
    for (std::size_t each = 0; each < trial_->panes.size(); ++each) {
        if (shown_.contains(each)) continue;
        return std::unexpected(
            fmt::format("{} has not been on screen yet. Look at it first.", pane_letter(each)));
    }
    session_.record(pick_event(usable_, *trial_, pane));
    plan_next();
    return {};
}

Attempt PickSession::undo() {
    const std::vector<Pick> picks = session_.ledger().picks();
    const auto last = std::find_if(picks.rbegin(), picks.rend(), std::mem_fn(&Pick::asked));
    if (last == picks.rend()) return std::unexpected("There is nothing to undo.");
    if (session_.ledger().revealed() && !last->after_reveal)
        return std::unexpected("Picks made before the reveal are frozen.");
    // The ties that followed it without being shown go with it.
    for (auto pick = picks.rbegin(); pick <= last; ++pick)
        session_.record({.kind = EventKind::undo, .value = pick->position});
    plan_next();
    return {};
}

void PickSession::leave_out(std::size_t pane) {
    for (const auto& [model, shown_in] : trial_.value().models) {
        if (shown_in == pane) usable_.cases[trial_->case_number].entries.erase(model);
    }
    plan_next();
}

void PickSession::take_others(std::span<const Ledger> others) {
    setup_.others.clear();
    for (const Ledger& other : others)
        std::ranges::copy(other.picks(), std::back_inserter(setup_.others));
    plan_next();
}

}  // namespace clipjury
