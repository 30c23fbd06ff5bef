// A rater's record: the union of their files, between stored names and the study's handles.
#pragma once

#include <string>
#include <vector>

#include "record/score_folder.hpp"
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
    // 0 while every score is on the item that it names. Else it changes whenever one of them moves.
    std::uint64_t displacement = 0;
};

// Throws Error if a file came from a pack whose key is not there.
RaterRecord read_record(const Study& study, const ScoreFolder& folder, const RaterFiles& rater);

// The scores that were not taken back, and are about no item of the study as it is now.
std::vector<const StoredEvent*> scores_without_items(const RaterRecord& record);

// The event with its names, and without hashes or an identity.
StoredEvent name_event(const Study& study, const Event& event);

double seconds_since_1970();

}  // namespace clipjury
