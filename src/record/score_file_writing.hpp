// The two ways that a score file is written. Both throw Error, and then have changed nothing.
#pragma once

#include <memory>
#include <string_view>

#include "record/score_file.hpp"

namespace clipjury {

enum class Durability { synced, unsynced };

// Puts a whole new file in the place of `file`, and removes any journal beside it.
void write_score_file(const ScoreFile& scores, const Path& file,
                      Durability durability = Durability::synced);

// Adds the last of the events, and the lock. Gives false unless the file is of this format, holds
// just the events before that one, and has no journal beside it.
[[nodiscard]] bool append_last_event(const ScoreFile& scores, const Path& file,
                                     Durability durability = Durability::synced);

// NAME.TOKEN.sqlite, which no other file has or will be given.
Path new_score_file_name(const Path& folder, const std::string& rater);

[[noreturn]] void refuse_to_save(const Path& file, std::string_view why);

// While it lives, other windows and commands on this machine wait for `lock_file`. If that cannot
// be had, it holds nothing: scoring must go on in an account with no writable home.
class WriteLock {
public:
    explicit WriteLock(const Path& lock_file);
    ~WriteLock();

private:
    struct Held;
    std::unique_ptr<Held> held_;
};

}  // namespace clipjury
