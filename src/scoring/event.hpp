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
    undo,         // Takes back the score at position `value` of the record.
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
};

inline bool gives_a_score(EventKind kind) {
    return kind == EventKind::score || kind == EventKind::change || kind == EventKind::second_look;
}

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
};

}  // namespace clipjury
