// All that scores/ and packs/ hold, read once: whose files are whose, and what they have locked.
#pragma once

#include <string>
#include <vector>

#include "record/pack_key.hpp"
#include "record/score_file.hpp"
#include "study/study.hpp"

namespace clipjury {

struct UnreadableScores {
    Path path;
    std::string message;
};

// Every file that holds some of one rater's events.
struct RaterFiles {
    std::string name;
    std::vector<ScoreFile> files;  // With the private copy last, if this machine has one.
};

struct ScoreFolder {
    std::vector<RaterFiles> raters;  // By name.
    std::vector<PackKey> packs;      // The oldest first.
    std::vector<UnreadableScores> unreadable;
    std::vector<std::string> notes;   // For the report, on files that are empty, behind or split.
    std::vector<std::string> advice;  // For a terminal alone.

    // Names match in any letter case. Throws Error if the file named after the rater is unreadable.
    [[nodiscard]] const RaterFiles* find(const std::string& rater) const;
    [[nodiscard]] const PackKey* find_pack(const std::string& id) const;
    // Whether a score from that pack is in scores/.
    [[nodiscard]] bool returned(const std::string& pack) const;
    // The earliest one, of a first score or of a pack that is not cancelled.
    [[nodiscard]] const RubricLock* lock() const;
};

// Changes no byte anywhere.
ScoreFolder read_score_folder(const Study& study);

// Equal for two spellings of one rater's name.
std::string rater_key(std::string_view name);
bool named_after(const Path& file, const std::string& rater);
// The name without spaces around it. Throws Error for one that cannot be a file's.
std::string checked_rater_name(const std::string& rater);

// The study's rules as they are now.
RubricLock lock_of(const Study& study, double at);
// One phrase for each way in which the study's rules differ from the lock, which is in `file`.
std::vector<std::string> changes_since(const RubricLock& lock, const Study& study,
                                       const Path& file);

// Throws Error, naming each change and the way back, if a score or a pack has other rules.
void require_locked_rubric(const Study& study, const ScoreFolder& folder);

}  // namespace clipjury
