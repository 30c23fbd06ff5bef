#include "scoring/session.hpp"

#include <algorithm>
#include <numeric>

#include "core/random.hpp"

namespace clipjury {

Session::Session(SessionSetup setup)
    : design_(std::move(setup.design)), write_(std::move(setup.write)), now_(std::move(setup.now)) {
    std::span<const Event> events = setup.record;
    // The plan is made from the record as it stood at the last plan event, so it comes out the
    // same after every restart. If the design has changed since, a new plan starts here.
    std::size_t planned = events.size();
    for (std::size_t i = 0; i < events.size(); ++i) {
        if (events[i].kind != EventKind::plan) continue;
        planned = events[i].text == setup.fingerprint ? i : events.size();
    }
    for (const Event& event : events.first(planned)) {
        ledger_.apply(event);
        pace_.apply(design_, event);
    }
    plan_ = make_plan(design_, ledger_,
                      hash_text(setup.fingerprint, setup.rater_seed + ledger_.plans()));
    open_.resize(plan_.size());
    std::iota(open_.begin(), open_.end(), 0);
    for (const Event& event : events.subspan(planned)) follow(event);
    if (planned == events.size()) record({.kind = EventKind::plan, .text = setup.fingerprint});
    // Their files may have been mended since.
    open_.insert(open_.end(), passed_.begin(), passed_.end());
    passed_.clear();
}

void Session::record(Event event) {
    event.at = now_();
    write_(event);
    follow(event);
}

void Session::follow(const Event& event) {
    ledger_.apply(event);
    pace_.apply(design_, event);
    const bool moves_a_trial = event.kind == EventKind::next || event.kind == EventKind::pass ||
                               event.kind == EventKind::put_off || event.kind == EventKind::undo;
    if (!moves_a_trial || !event.trial || *event.trial < 0 || *event.trial >= std::ssize(plan_))
        return;
    const int moved = *event.trial;
    if (const auto at = std::ranges::find(open_, moved); at != open_.end()) open_.erase(at);
    std::erase(passed_, moved);
    if (event.kind == EventKind::undo) open_.push_front(moved);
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

std::expected<ItemId, std::string> Session::undo() {
    const Ledger::Entry* last = ledger_.last_score();
    const bool in_this_block =
        last != nullptr && last->showing.plan == ledger_.plans() && last->showing.trial >= 0 &&
        last->showing.trial < std::ssize(plan_) &&
        (open_.empty() || trial(*last->showing.trial).same_block(trial(open_.front())));
    if (!in_this_block) return std::unexpected("There is nothing to undo on this axis.");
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
