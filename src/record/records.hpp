// A rater's record: the union of their files, between stored names and the study's handles.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "record/roster.hpp"
#include "scoring/ledger.hpp"

namespace clipjury {

struct RaterRecord {
    std::string name;
    // In the order that every machine gives them, with their handles filled in. An event whose
    // clips the study no longer has keeps its position, and has no item.
    std::vector<StoredEvent> events;
    Ledger ledger;
    bool scored_here = false;  // On this machine, in this account.
    bool in_browser = false;   // Some scores came from a browser pack.
};

// Throws Error if a file came from a pack whose key is not there.
RaterRecord read_record(const Study& study, const Roster& roster, const RaterFiles& rater);

// Throws Error if any file is unreadable: a result must never leave a rater out in silence.
std::vector<RaterRecord> read_records(const Study& study, const Roster& roster);

// For work that one colleague's bad file must not stop. `problems` gets a sentence for each.
std::vector<RaterRecord> readable_records(const Study& study, const Roster& roster,
                                          std::vector<std::string>* problems = nullptr);

// The event with its names, and without hashes or an identity.
StoredEvent name_event(const Study& study, const Event& event);

// Whether the rater has given a score and has not revealed.
bool is_blind(const RaterRecord& record);
// Here and below, an empty name means the login name.
bool is_blind(const Study& study, const Roster& roster, const std::string& rater);

// Gives false, and does nothing, for someone who is not blind.
bool record_reveal(const Study& study, const std::string& rater);

// The clips that must keep their model, prompt and seed, because they have scores or are in a pack
// that is not cancelled. All of them, if a score file cannot be read.
std::set<ClipId> fixed_clips(const Study& study, const Roster& roster);

double seconds_since_1970();

}  // namespace clipjury
