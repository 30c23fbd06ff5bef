// One file of scores/: some of one rater's events. docs/reference/record.md gives the tables.
// Events are stored by names, because handles change whenever study.toml does.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/files.hpp"
#include "rubric/subject.hpp"
#include "rubric/verdict_rules.hpp"
#include "scoring/event.hpp"

namespace clipjury {

inline constexpr int score_application_id = 0x436A7279;  // "Cjry"
inline constexpr int score_file_format = 2;
// The same tables. A file has this number once it holds a pick, which an older clipjury cannot
// read.
inline constexpr int pick_file_format = 3;
inline constexpr std::uintmax_t max_score_file_bytes = std::uintmax_t{1} << 30;
inline constexpr int score_busy_milliseconds = 5000;

struct StoredEvent {
    Event event;                           // Its `item`, `clip` and `plan` are not stored.
    std::optional<Subject> subject;        // The item.
    std::optional<std::string> clip_seed;  // Which of the item's clips.
    std::vector<std::string> hashes;       // One for each clip of the item. A score has them.
    // With a plan or a reveal: what the study had clips for at that time.
    // With a pick: its one prompt, and a model, a seed and a hash for each of its clips.
    std::vector<std::string> models;
    std::vector<std::string> prompts;
    std::vector<std::string> seeds;  // On a seeds axis: those of the item's clips.
    // With a score: one presentation_text(). Scores from version 1.0 have none.
    std::vector<std::string> shown;

    std::string id;  // The same in every copy of this event, and in no other event.
    // Microseconds since 1970, but always above those of the events that its writer knew, so a
    // wrong clock cannot put an event before its cause.
    std::int64_t clock = 0;
    std::string plan;    // The id of the plan that `trial` counts in.
    std::string undoes;  // With an undo: the id of the score.
};

// What is fixed by a rater's first score, or by making a pack.
struct RubricLock {
    std::string rubric;  // The TOML.
    Undelivered undelivered = Undelivered::exclude;
    double at = 0;
    std::string terms;  // The margin and the race's own settings, as text. Format 1 has none.
};

struct ScoreFile {
    Path path;
    std::string rater;  // Empty in a file with nothing in it.
    std::string pack;   // The pack that it was scored in, if any.
    std::optional<RubricLock> lock;
    std::vector<StoredEvent> events;
    bool has_gaps = false;    // Rows are missing between those that it has.
    bool is_private = false;  // The copy on the rater's own machine.
    std::string study;        // The id of the study that it was written in, if that had one.
};

inline bool is_from_another_study(const ScoreFile& file, const std::string& id) {
    return !file.study.empty() && !id.empty() && file.study != id;
}

// A file that waiting, other permissions or a newer clipjury would not make readable.
class DamagedScores : public Error {
public:
    using Error::Error;
};

// Reads any format, and changes no byte of the file or of a journal beside it. Throws Error,
// naming the file, if it is damaged or newer than this program.
ScoreFile read_score_file(const Path& file);

// Whether the file starts as SQLite's files do.
bool looks_like_score_file(const Path& file);

// Whether SQLite has a journal beside the file, from a kill or from a sync.
bool has_journal(const Path& file);
Path journal_of(const Path& file);

}  // namespace clipjury
