// How each clip is shown now, and how it was shown when it was scored.
#pragma once

#include "inspect/presenter.hpp"
#include "record/snapshot.hpp"

namespace clipjury {

using ShownClips = std::map<ClipId, Presentation>;

ShownClips shown_now(const Study& study, const Presenter& presenter);

struct ShownRecord {
    // Those that have scores. Each has only the cuts and masks that all of its scores had.
    ShownClips clips;
    std::vector<std::string> notes;  // For the report.
};

ShownRecord shown_when_scored(const Snapshot& snapshot);

}  // namespace clipjury
