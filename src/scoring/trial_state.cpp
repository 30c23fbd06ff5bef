#include "scoring/trial_state.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace clipjury {
namespace {

constexpr int needs_stepping_or_a_mark = highest_score - 1;

bool names_a_fault(const Mark& mark) { return mark.fault.has_value(); }

}  // namespace

TrialState::TrialState(Session& session)
    : session_(&session),
      showing_(session.showing(session.open_trials().front())),
      trial_(session.trial(*showing_.trial)) {
    load_seen();
    focus_next_unscored();
}

TrialState::TrialState(Session& session, ItemId item, Purpose purpose)
    : session_(&session), purpose_(purpose), showing_(session.showing(std::nullopt)) {
    const Item& shown = session.design().item(item);
    trial_ = {shown.axis, shown.prompt};
    for (const ClipId clip : shown.clips) trial_.panes.push_back({item, clip});
    load_seen();
}

void TrialState::load_seen() {
    facts_.resize(trial_.panes.size(), {.frames_exact = false});
    shown_.resize(trial_.panes.size());
    unsaved_.resize(trial_.panes.size());
    for (const Pane& pane : trial_.panes) {
        seen_.push_back(session_->ledger().seen(pane.item, pane.clip, showing_));
    }
}

void TrialState::focus_on(ItemId item) {
    const auto found = std::ranges::find(trial_.panes, item, &Pane::item);
    if (found != trial_.panes.end())
        focus_ = static_cast<std::size_t>(found - trial_.panes.begin());
}

void TrialState::know(std::size_t pane, PaneFacts facts) { facts_[pane] = facts; }

bool TrialState::focus_was_shown() const {
    for (std::size_t pane = 0; pane < shown_.size(); ++pane) {
        if (trial_.panes[pane].item == trial_.panes[focus_].item && !shown_[pane]) return false;
    }
    return true;
}

bool TrialState::readable(ItemId item) const {
    for (std::size_t pane = 0; pane < facts_.size(); ++pane) {
        if (trial_.panes[pane].item == item && !facts_[pane].readable) return false;
    }
    return true;
}

void TrialState::focus_next_unscored() {
    for (std::size_t step = 0; step < trial_.panes.size(); ++step) {
        const std::size_t pane = (focus_ + step) % trial_.panes.size();
        if (!score_of(pane) && readable(trial_.panes[pane].item)) {
            focus_ = pane;
            return;
        }
    }
}

std::optional<int> TrialState::score_of(std::size_t pane) const {
    const ItemId item = trial_.panes[pane].item;
    const Ledger& ledger = session_->ledger();
    if (purpose_ == Purpose::correction) return ledger.standing(item)->score();
    if (purpose_ == Purpose::second_look) return ledger.standing(item)->second_look;
    const Ledger::Entry* entry = ledger.score_in(item, showing_);
    return entry != nullptr ? std::optional(entry->value) : std::nullopt;
}

bool TrialState::complete() const {
    for (std::size_t pane = 0; pane < trial_.panes.size(); ++pane) {
        if (!score_of(pane) && readable(trial_.panes[pane].item)) return false;
    }
    return true;
}

Event TrialState::event_for(EventKind kind, std::size_t pane) const {
    const bool one_item = axis().scope == Scope::seeds;
    return {.kind = kind,
            .item = trial_.panes[pane].item,
            .clip = trial_.panes[pane].clip,
            .trial = showing_.trial,
            .pane = one_item ? 0 : static_cast<int>(pane),
            .panes = one_item ? 1 : static_cast<int>(trial_.panes.size())};
}

std::optional<std::pair<std::size_t, Frame>> TrialState::first_unseen(ItemId item) const {
    for (std::size_t pane = 0; pane < trial_.panes.size(); ++pane) {
        if (trial_.panes[pane].item != item) continue;
        Frame frame;
        while (seen_[pane].contains(frame)) ++frame;
        if (frame.value < facts_[pane].frames || !facts_[pane].frames_exact) return {{pane, frame}};
    }
    return std::nullopt;
}

std::optional<std::pair<std::size_t, Frame>> TrialState::first_unseen() const {
    return first_unseen(trial_.panes[focus_].item);
}

bool TrialState::allows(int value) const {
    if (!axis().stepping || value < needs_stepping_or_a_mark || !first_unseen()) return true;
    return value == needs_stepping_or_a_mark &&
           std::ranges::any_of(session_->ledger().marks(trial_.panes[focus_].item, showing_),
                               names_a_fault);
}

Attempt TrialState::score(int value) {
    if (value < lowest_score || value > highest_score) {
        return std::unexpected(
            fmt::format("Scores run from {} to {}.", lowest_score, highest_score));
    }
    const ItemId item = trial_.panes[focus_].item;
    const Ledger& ledger = session_->ledger();
    const Ledger::Entry* earlier = ledger.score_in(item, showing_);
    if (!readable(item)) {
        return std::unexpected("A clip that cannot be shown cannot be scored. Tab moves on.");
    }
    if (purpose_ == Purpose::trial ? earlier != nullptr && ledger.frozen(*earlier)
                                   : ledger.revealed()) {
        return std::unexpected("Scores given before the reveal are frozen.");
    }
    if (!focus_was_shown()) {
        return std::unexpected(fmt::format("{} has not been on screen yet, so it was not scored.",
                                           pane_letter(focus_)));
    }
    if (!allows(value)) {
        return std::unexpected(fmt::format(
            "A {} needs every frame of {} stepped through{}. Inspect (S) does that.", value,
            pane_letter(first_unseen()->first),
            value == needs_stepping_or_a_mark ? ", or a frame marked with X and what is wrong"
                                              : ""));
    }
    if (purpose_ != Purpose::trial && score_of(focus_) == value) return {};

    save_seen();
    EventKind kind = EventKind::score;
    if (purpose_ != Purpose::trial) {
        // Once the rater knows of a disagreement, the first score has to stay as it was.
        const bool again = purpose_ == Purpose::second_look || ledger.standing(item)->second_look;
        kind = again ? EventKind::second_look : EventKind::change;
    }
    Event event = event_for(kind, focus_);
    event.clip.reset();
    event.value = value;
    session_->record(event);
    focus_next_unscored();
    return {};
}

Attempt TrialState::finish() {
    if (!complete()) {
        focus_next_unscored();
        return std::unexpected(
            fmt::format("{} has no score yet. Page Down puts the trial off.", pane_letter(focus_)));
    }
    save_seen();
    bool all_scored = true;
    for (std::size_t pane = 0; pane < trial_.panes.size(); ++pane)
        all_scored &= score_of(pane).has_value();
    session_->record(
        {.kind = all_scored ? EventKind::next : EventKind::pass, .trial = showing_.trial});
    return {};
}

void TrialState::saw(std::size_t pane, Frame frame) {
    shown(pane);
    if (axis().stepping && seen_[pane].insert(frame).second) unsaved_[pane].push_back(frame);
}

bool TrialState::has_unsaved() const {
    return std::ranges::any_of(unsaved_, [](const auto& frames) { return !frames.empty(); });
}

void TrialState::save_seen() {
    for (std::size_t pane = 0; pane < unsaved_.size(); ++pane) {
        if (unsaved_[pane].empty()) continue;
        Event event = event_for(EventKind::seen, pane);
        event.frames = unsaved_[pane];
        session_->record(event);
        unsaved_[pane].clear();
    }
}

std::vector<Mark> TrialState::marks(std::size_t pane) const {
    std::vector<Mark> marks = session_->ledger().marks(trial_.panes[pane].item, showing_);
    std::erase_if(marks, [&](const Mark& mark) { return mark.clip != trial_.panes[pane].clip; });
    return marks;
}

void TrialState::set_mark(std::size_t pane, const Mark& mark) {
    Event event = event_for(EventKind::mark, pane);
    event.value = mark.frame.value;
    event.text = mark.note;
    event.box = mark.box;
    event.fault = mark.fault;
    for (const Mark& earlier : marks(pane)) {
        if (!event.fault && earlier.frame == mark.frame) event.fault = earlier.fault;
    }
    session_->record(event);
}

Attempt TrialState::remove_mark(std::size_t pane, Frame frame) {
    const ItemId item = trial_.panes[pane].item;
    std::vector<Mark> support = session_->ledger().marks(item, showing_);
    // Older versions stored marks with no kind of fault. A 4 from then depends on such marks.
    if (std::ranges::any_of(support, names_a_fault)) {
        std::erase_if(support, std::not_fn(names_a_fault));
    }
    const bool is_the_last = support.size() == 1 && support.front().frame == frame &&
                             support.front().clip == trial_.panes[pane].clip;
    if (axis().stepping && score_of(pane) == needs_stepping_or_a_mark && first_unseen(item) &&
        is_the_last) {
        return std::unexpected("The score of 4 needs this mark. Change the score first.");
    }
    Event event = event_for(EventKind::unmark, pane);
    event.value = frame.value;
    session_->record(event);
    return {};
}

}  // namespace clipjury
