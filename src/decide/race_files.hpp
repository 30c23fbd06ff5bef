// scores/race/: one file for each checkpoint. A file is written once, under a name that no other
// machine can make, and is never changed. So a shared drive can only add to the record. Where two
// machines took one checkpoint, the earlier counts on both.
#pragma once

#include <string>
#include <vector>

#include "report/input/race_record.hpp"
#include "study/study.hpp"

namespace clipjury {

struct RaceFiles {
    std::vector<RaceEntry> entries;       // The earliest first.
    std::vector<std::string> unreadable;  // The names of files, which may be still on their way.
};

RaceFiles read_race_files(const Study& study);

// Throws Error if the folder cannot be written.
void add_race_file(const Study& study, const RaceEntry& entry);

// The checkpoints of the race that began with `start`, as far as each follows from the one before.
RaceRecord recorded_race(const RaceFiles& files, const RaceStart& start, const Rubric& rubric);

}  // namespace clipjury
