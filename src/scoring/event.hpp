// One line of a rater's record, which only grows. Everything else about a rater is derived from
// these.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "rubric/fault.hpp"
#include "scoring/design.hpp"

namespace clipjury {

enum class EventKind {
    plan,         // The trials were laid out anew; `text` identifies what they were laid out from.
    score,        // `value` for `item`, in `trial`.
    undo,         // Takes back the score or the pick at position `value` of the record.
    change,       // A correction from the contact sheet.
    second_look,  // A score given on looking again, where raters were far apart.
    next,         // `trial` is finished.
    put_off,      // `trial` goes to the end of its axis.
    pass,         // `trial` has a pane that cannot be shown, and is left for another sitting.
    mark,         // Frame `value` of `clip`, with a `fault`, and perhaps a `text` and a `box`.
    unmark,
    seen,  // `frames` of `clip` were on screen while paused, stepping or inspecting.
    reveal,
    mask,  // The rater covered `box` on every clip, for everyone.
    pick,  // Of `panes`, the best was number `value`, counted from 1. With 0 there was no
           // difference.
};

inline bool gives_a_score(EventKind kind) {
    return kind == EventKind::score || kind == EventKind::change || kind == EventKind::second_look;
}

// Whether it is the rater's judgement, of either kind.
inline bool is_an_answer(EventKind kind) { return gives_a_score(kind) || kind == EventKind::pick; }

// One of the clips in a pick.
struct Compared {
    std::optional<ItemId> item;  // Absent where the study no longer has it.
    bool best = false;
};

struct Event {
    EventKind kind = EventKind::score;
    double at = 0;               // Seconds since 1970.
    std::optional<ItemId> item;  // Absent too where the study no longer has it.
    std::optional<ClipId> clip;
    std::optional<int> trial;  // A position in the event's plan.
    int pane = 0;
    int panes = 0;
    int value = 0;
    std::string text;
    std::optional<Region> box;
    std::vector<Frame> frames;
    std::optional<Fault> fault;

    // Copies of a record are merged by time, so what came just before an event may be from another
    // copy. These say what its own copy knew.
    std::optional<int> plan;  // Counted from 1 along the record. Absent means the latest.
    bool repeat = false;      // The item had a score from another showing.
    int replaces = 0;         // The score that the item had, or 0.

    // A pick's clips, pane by pane, and then any that have the same bytes as one of those.
    std::vector<Compared> compared;
};

// Those that a score or a pick is about, and that the study still has.
inline std::vector<ItemId> items_judged(const Event& event) {
    std::vector<ItemId> items;
    if (gives_a_score(event.kind) && event.item) items.push_back(*event.item);
    for (const Compared& one : event.compared) {
        if (one.item) items.push_back(*one.item);
    }
    return items;
}

}  // namespace clipjury
