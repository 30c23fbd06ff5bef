// Says which of the study's items each event of a record is about. A score belongs to the pictures
// that were on screen, whatever they are called now:
// 1. It stays with the item that it names, if that still has the clips whose hashes it holds.
// 2. Otherwise it goes to whichever item has those clips, as when two folders were swapped.
// 3. Otherwise it has no item, and the item that it names is asked for again.
// Where the score or the study has no hash to compare, the names decide.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "record/records.hpp"

namespace clipjury {

// Sets each event's `item`, `clip` and `compared`, and the record's `displacement`.
void find_items(const Study& study, RaterRecord& record);

// The clips that have taken the place of ones with scores, and have not been scored again by the
// same rater. With each come the hashes that those scores were given to.
std::map<ClipId, std::set<std::string>> replaced_clips(const Study& study,
                                                       std::span<const RaterRecord> records);

}  // namespace clipjury
