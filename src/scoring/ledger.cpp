#include "scoring/ledger.hpp"

#include <algorithm>

namespace clipjury {
namespace {

bool within(Showing of, Showing asked) { return !asked.trial || of == asked; }

}  // namespace

Ledger::Ledger(std::span<const Event> record) {
    for (const Event& event : record) apply(event);
}

void Ledger::apply(const Event& event) {
    const int position = size_++;
    const Showing showing{event.plan.value_or(plans_), event.trial};
    if (event.kind == EventKind::plan) ++plans_;
    if (event.kind == EventKind::score || event.kind == EventKind::pick) started_ = true;
    if (event.kind == EventKind::pick)
        picks_.push_back({position, event.at, event.compared, event.panes > 1, revealed()});
    if (event.kind == EventKind::reveal && !reveal_) reveal_ = position;
    if (event.kind == EventKind::undo) take_back(event.value);
    if (!event.item) return;

    Looks& looks = items_[*event.item];
    switch (event.kind) {
        case EventKind::score:
        case EventKind::change:
        case EventKind::second_look: add_score(event, position, showing); break;
        case EventKind::mark:
        case EventKind::unmark:
            if (!event.clip) break;
            std::erase_if(looks.marks, [&](const auto& made) {
                return within(made.first, showing) && made.second.clip == event.clip &&
                       made.second.frame == Frame{event.value};
            });
            if (event.kind == EventKind::unmark) break;
            looks.marks.emplace_back(
                showing, Mark{*event.clip, {event.value}, event.text, event.box, event.fault});
            break;
        case EventKind::seen:
            if (!event.clip) break;
            std::ranges::copy(event.frames, std::back_inserter(looks.seen[{showing, *event.clip}]));
            break;
        default: break;
    }
}

void Ledger::stamp(Event& event) const {
    if (!gives_a_score(event.kind) || !event.item) return;
    const auto before = standing(*event.item);
    event.replaces = before ? before->score() : 0;
    event.repeat =
        before && event.kind == EventKind::score &&
        first_showing(*event.item).showing != Showing{event.plan.value_or(plans_), event.trial};
}

void Ledger::add_score(const Event& event, int position, Showing showing) {
    const auto before = standing(*event.item);
    if (event.kind != EventKind::score && !before) return;
    Entry entry{position,    event.kind, *event.item, showing,
                event.value, event.pane, event.panes, event.repeat};
    if (before && !event.repeat) {
        const bool unknown = before->score() != event.replaces;
        if (unknown && before->score() != event.value) entry.overruled = before->score();
    }
    items_[*event.item].entries.push_back(entry);
    if (event.kind == EventKind::score) undoable_.push_back(entry);
}

const Ledger::Entry& Ledger::first_showing(ItemId item) const {
    const std::vector<Entry>& entries = looks(item).entries;
    // Two copies of a record may each hold a first showing, and the later one counts.
    const auto latest = std::find_if(entries.rbegin(), entries.rend(), [](const Entry& entry) {
        return entry.kind == EventKind::score && !entry.repeat;
    });
    if (latest != entries.rend()) {
        return *std::ranges::find(entries, latest->showing, &Entry::showing);
    }
    return *std::ranges::find(entries, EventKind::score, &Entry::kind);
}

void Ledger::take_back(int position) {
    std::erase_if(picks_, [&](const Pick& pick) { return pick.position == position; });
    const auto taken = std::ranges::lower_bound(undoable_, position, {}, &Entry::position);
    if (taken == undoable_.end() || taken->position != position) return;
    std::vector<Entry>& entries = items_[taken->item].entries;
    undoable_.erase(taken);
    std::erase_if(entries, [&](const Entry& entry) { return entry.position == position; });
    // Corrections go with the score that they corrected.
    if (std::ranges::count(entries, EventKind::score, &Entry::kind) == 0) entries.clear();
}

const Ledger::Looks& Ledger::looks(ItemId item) const {
    static const Looks none;
    const auto found = items_.find(item);
    return found == items_.end() ? none : found->second;
}

std::optional<Standing> Ledger::standing(ItemId item) const {
    const std::vector<Entry>& entries = looks(item).entries;
    if (entries.empty()) return std::nullopt;
    const Entry& first = first_showing(item);
    const Entry& counted = *score_in(item, first.showing);
    Standing standing{.first = counted.value,
                      .after_reveal = reveal_ && counted.position > *reveal_,
                      .pane = first.pane,
                      .panes = first.panes};
    std::map<Showing, int> later;
    for (const Entry& entry : entries) {
        if (entry.kind == EventKind::change) ++standing.corrections;
        if (entry.kind == EventKind::second_look) standing.second_look = entry.value;
        if (entry.repeat && entry.showing != first.showing) later[entry.showing] = entry.value;
        if (entry.overruled) standing.overruled = entry.overruled;
    }
    if (standing.overruled == standing.score()) standing.overruled.reset();
    for (const auto& [showing, value] : later) standing.repeats.push_back(value);
    return standing;
}

const Ledger::Entry* Ledger::score_in(ItemId item, Showing showing) const {
    const std::vector<Entry>& entries = looks(item).entries;
    const Entry* latest = nullptr;
    for (const Entry& entry : entries) {
        if ((entry.kind == EventKind::score && entry.showing == showing) ||
            (entry.kind == EventKind::change && first_showing(item).showing == showing)) {
            latest = &entry;
        }
    }
    return latest;
}

std::vector<Mark> Ledger::marks(ItemId item, Showing showing) const {
    std::vector<Mark> found;
    for (const auto& [made_in, mark] : looks(item).marks) {
        if (within(made_in, showing)) found.push_back(mark);
    }
    return found;
}

std::set<Frame> Ledger::seen(ItemId item, ClipId clip, Showing showing) const {
    std::set<Frame> found;
    for (const auto& [key, frames] : looks(item).seen) {
        if (key.second == clip && within(key.first, showing))
            found.insert(frames.begin(), frames.end());
    }
    return found;
}

Progress progress_of(const Design& design, const Ledger& ledger, std::optional<AxisId> axis) {
    Progress progress;
    for (ItemId id; id < design.end_item(); ++id) {
        if (!design.item(id).active || (axis && design.item(id).axis != *axis)) continue;
        ++progress.total;
        if (ledger.standing(id)) ++progress.scored;
    }
    return progress;
}

std::vector<ItemId> far_apart(const Design& design, const Ledger& mine,
                              std::span<const Ledger> others) {
    std::vector<ItemId> items;
    for (ItemId id; id < design.end_item(); ++id) {
        const auto own = mine.standing(id);
        if (!design.item(id).active || !own || own->second_look) continue;
        const auto is_far = [&](const Ledger& other) {
            const auto theirs = other.standing(id);
            return theirs && std::abs(theirs->first - own->first) >= 2;
        };
        if (std::ranges::any_of(others, is_far)) items.push_back(id);
    }
    return items;
}

}  // namespace clipjury
