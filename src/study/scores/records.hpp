// Between a score file's names and the study's handles, in both directions; and rule 8.
#pragma once

#include <string>
#include <vector>

#include "scoring/ledger.hpp"
#include "study/scores/roster.hpp"

namespace clipjury {

struct RaterRecord {
    std::string name;
    // With their handles filled in. An event whose names the study no longer has keeps its
    // position, and has no item.
    std::vector<StoredEvent> events;
    Ledger ledger;
};

RaterRecord read_record(const Study& study, const ScoreFileHead& head);

// Throws Error if any file is unreadable: a result must never leave a rater out in silence.
std::vector<RaterRecord> read_records(const Study& study, const Roster& roster);

// The event with its names, and without hashes.
StoredEvent name_event(const Study& study, const Event& event);

// Whether the rater has given a score and has not revealed.
bool is_blind(const Study& study, const Roster& roster, const std::string& rater);

// Does nothing for someone who is not blind.
void record_reveal(const Study& study, const std::string& rater);

double seconds_since_1970();

}  // namespace clipjury
