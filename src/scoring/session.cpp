#include "scoring/session.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/random.hpp"

namespace clipjury {

Session::Session(SessionSetup setup)
    : design_(std::move(setup.design)),
      fingerprint_(std::move(setup.fingerprint)),
      rater_seed_(setup.rater_seed),
      given_plan_(std::move(setup.plan)),
      record_(std::move(setup.record)),
      write_(std::move(setup.write)),
      now_(std::move(setup.now)),
      first_pace_(std::move(setup.pace)) {
    resume();
}

void Session::replan(Design design, std::string fingerprint) {
    // Written first, so that a failure leaves the session on the plan that is on disk.
    record({.kind = EventKind::plan, .text = fingerprint});
    design_ = std::move(design);
    fingerprint_ = std::move(fingerprint);
    replay(record_.size() - 1);
}

void Session::resume() {
    // The plan is made from the record as it stood at the last plan event, so it comes out the
    // same after every restart. If the design has changed since, a new plan starts here.
    std::size_t planned = record_.size();
    for (std::size_t i = 0; i < record_.size(); ++i) {
        if (record_[i].kind != EventKind::plan) continue;
        planned = record_[i].text == fingerprint_ ? i : record_.size();
    }
    replay(planned);
    // Their files may have been mended since.
    open_.insert(open_.end(), passed_.begin(), passed_.end());
    passed_.clear();
    if (planned < record_.size() && (given_plan_ || plan_holds(planned))) return;
    if (planned < record_.size()) replay(record_.size());
    record({.kind = EventKind::plan, .text = fingerprint_});
}

void Session::replay(std::size_t planned) {
    ledger_ = {};
    pace_ = first_pace_;
    const std::span<const Event> events = record_;
    for (const Event& event : events.first(planned)) {
        ledger_.apply(event);
        pace_.apply(design_, event);
    }
    plan_ = given_plan_ ? *given_plan_
                        : make_plan(design_, ledger_,
                                    hash_text(fingerprint_, rater_seed_ + ledger_.plans()));
    passed_.clear();
    open_.resize(plan_.size());
    std::iota(open_.begin(), open_.end(), 0);
    for (const Event& event : events.subspan(planned)) follow(event);
}

// Events that arrive from another copy of the record can change what the plan was made from, or
// score its items elsewhere.
bool Session::plan_holds(std::size_t planned) const {
    for (const Event& event : std::span(record_).subspan(planned)) {
        if (event.kind != EventKind::score || !event.item) continue;
        if (!names_a_trial(event)) return false;
        const std::vector<Pane>& panes = trial(*event.trial).panes;
        if (event.pane >= std::ssize(panes) || panes[event.pane].item != event.item) return false;
    }
    std::set<ItemId> to_come;
    for (const int position : open_) {
        for (const Pane& pane : trial(position).panes) to_come.insert(pane.item);
    }
    for (ItemId id; id < design_.end_item(); ++id) {
        if (design_.item(id).active && !to_come.contains(id) && !ledger_.standing(id)) return false;
    }
    return true;
}

bool Session::names_a_trial(const Event& event) const {
    return event.plan.value_or(ledger_.plans()) == ledger_.plans() && event.trial &&
           *event.trial >= 0 && *event.trial < std::ssize(plan_);
}

void Session::record(Event event) {
    event.at = now_();
    ledger_.stamp(event);
    write_(event);
    follow(event);
    record_.push_back(std::move(event));
}

void Session::follow(const Event& event) {
    ledger_.apply(event);
    pace_.apply(design_, event);
    const bool moves_a_trial = event.kind == EventKind::next || event.kind == EventKind::pass ||
                               event.kind == EventKind::put_off || event.kind == EventKind::undo;
    if (!moves_a_trial || !names_a_trial(event)) return;
    const int moved = *event.trial;
    const auto at = std::ranges::find(open_, moved);
    const bool was_waiting = std::erase(passed_, moved) > 0 || at != open_.end();
    if (at != open_.end()) open_.erase(at);
    if (event.kind == EventKind::undo) open_.push_front(moved);
    if (!was_waiting) return;  // Another copy of the record has finished it.
    if (event.kind == EventKind::pass) passed_.push_back(moved);
    if (event.kind == EventKind::put_off) {
        const auto in_block = [&](int other) { return trial(other).same_block(trial(moved)); };
        open_.insert(std::ranges::find_if_not(open_, in_block), moved);
    }
}

Progress Session::block_progress() const {
    if (open_.empty()) return {};
    const Trial& current = trial(open_.front());
    const auto total =
        std::ranges::count_if(plan_, [&](const Trial& t) { return t.same_block(current); });
    const auto left =
        std::ranges::count_if(open_, [&](int t) { return trial(t).same_block(current); });
    return {static_cast<int>(total - left), static_cast<int>(total)};
}

double Session::seconds_left(bool this_block_only) const {
    double seconds = 0;
    for (const int position : open_) {
        if (this_block_only && !trial(position).same_block(trial(open_.front()))) break;
        seconds += pace_.seconds_for(design_, trial(position));
    }
    return seconds;
}

Attempt Session::put_off() {
    if (open_.size() < 2 || !trial(open_[1]).same_block(trial(open_[0]))) {
        return std::unexpected("This is the last trial of the axis, so it cannot be put off.");
    }
    record({.kind = EventKind::put_off, .trial = open_.front()});
    return {};
}

std::expected<ItemId, std::string> Session::undo(Reach reach) {
    const Ledger::Entry* last = ledger_.last_score();
    const bool in_reach = last != nullptr && last->showing.plan == ledger_.plans() &&
                          last->showing.trial >= 0 && last->showing.trial < std::ssize(plan_) &&
                          (reach == Reach::any_axis || open_.empty() ||
                           trial(*last->showing.trial).same_block(trial(open_.front())));
    if (!in_reach) return std::unexpected("There is nothing to undo on this axis.");
    if (ledger_.frozen(*last)) return std::unexpected("Scores given before the reveal are frozen.");
    const ItemId item = last->item;
    if (ledger_.standing(item)->second_look) {
        return std::unexpected("That clip has had a second look, so its first score is kept.");
    }
    record({.kind = EventKind::undo, .trial = last->showing.trial, .value = last->position});
    return item;
}

void Session::reveal() {
    if (!ledger_.revealed()) record({.kind = EventKind::reveal});
}

}  // namespace clipjury
