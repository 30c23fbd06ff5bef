// A study with all that has been recorded in it, read once. Whatever a command or a screen says of
// a study follows from this alone. Reading it changes nothing in the study's folder. Any thread.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "inspect/inspection.hpp"
#include "record/records.hpp"

namespace clipjury {

struct Snapshot {
    static Snapshot load(const Path& study, Certainty certainty = Certainty::exact,
                         const ProgressCallback& progress = ignore_progress);
    explicit Snapshot(Study opened, Certainty certainty = Certainty::exact,
                      const ProgressCallback& progress = ignore_progress);

    // Its clips have the identities of the files that are there now. Where study.toml sets no rule
    // for undelivered clips, it has the one that was locked.
    Study study;
    ScoreFolder folder;
    std::vector<RaterRecord> records;   // Those that can be read, by name.
    std::vector<std::string> problems;  // A sentence for each file or record that cannot.

    // Throws Error if there is a problem: a result must never leave a rater out in silence.
    void require_readable() const;
    // Null for a rater who has not begun. Throws Error if their own record cannot be read.
    [[nodiscard]] const RaterRecord* find(const std::string& rater) const;
    // Empty in both of those cases.
    [[nodiscard]] const RaterRecord& record_of(const std::string& rater) const;
};

// The clips that must keep their model, prompt and seed, because they have scores or are in a pack
// that is not cancelled. All of them, if a score file cannot be read.
std::set<ClipId> fixed_clips(const Snapshot& snapshot);

}  // namespace clipjury
