// One line of a rater's append-only record. Everything else about a rater is derived from these.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/geometry.hpp"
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
    mark,         // Frame `value` of `clip`, with a note in `text` and perhaps a `box`.
    unmark,
    seen,  // `frames` of `clip` were on screen while paused, stepping or inspecting.
    reveal,
};

struct Event {
    EventKind kind = EventKind::score;
    double at = 0;               // Seconds since 1970.
    std::optional<ItemId> item;  // Absent too where the study no longer has it.
    std::optional<ClipId> clip;
    std::optional<int> trial;  // A position in the latest plan before this event.
    int pane = 0;
    int panes = 0;
    int value = 0;
    std::string text;
    std::optional<Region> box;
    std::vector<Frame> frames;
};

}  // namespace clipjury
