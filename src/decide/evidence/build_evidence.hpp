// Turns a study and its score files into the evidence that a scorecard is computed from.
// The caller keeps it from a rater who is blind.
#pragma once

#include <string>
#include <vector>

#include "core/progress.hpp"
#include "record/snapshot.hpp"
#include "report/input/evidence.hpp"

namespace clipjury {

struct EvidenceRequest {
    std::vector<std::string> models;  // To rank, withdrawn or not. None means all that are not.
    bool controls = true;             // Finding them opens every clip. They change no figure.
    bool trend = true;                // Reads the earlier studies too.
    std::string
        viewer;  // Who is looking, if that is known: an earlier study may be hidden from them.
};

// Throws Error for a pack, a changed rubric, an unreadable score file or an unknown model.
// Any thread.
Evidence build_evidence(const Snapshot& snapshot, const EvidenceRequest& request = {},
                        const ProgressCallback& progress = ignore_progress);

// Throws Error if the study is a pack.
void require_original(const Study& study);

}  // namespace clipjury
