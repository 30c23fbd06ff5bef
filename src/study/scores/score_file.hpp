// scores/RATER.sqlite: one rater's append-only record. docs/files.md gives the tables.
// Events are stored by names, because handles change whenever study.toml does.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "report/input/evidence.hpp"
#include "scoring/event.hpp"

namespace clipjury {

inline constexpr int score_file_format = 1;

struct StoredEvent {
    Event event;                           // Its `item` and `clip` are not stored.
    std::optional<Subject> subject;        // The item.
    std::optional<std::string> clip_seed;  // Which of the item's clips.
    std::vector<std::string> hashes;       // With a score: one for each clip of the item.
    // With a plan or a reveal: what the study had clips for at that time.
    std::vector<std::string> models;
    std::vector<std::string> prompts;
};

// What is fixed by a rater's first score.
struct RubricLock {
    std::string rubric;  // The TOML.
    Undelivered undelivered = Undelivered::exclude;
    double at = 0;
};

struct ScoreFileHead {
    Path path;
    std::string rater;  // Empty in a file that a kill left with nothing in it.
    std::string pack;   // The pack that it was scored in, if any.
    std::optional<RubricLock> lock;
    int events = 0;
};

// These change nothing, except to finish the recovery from a kill. They throw Error, naming the
// file, if it is damaged or newer than this program.
ScoreFileHead read_score_head(const Path& file);
std::vector<StoredEvent> read_stored_events(const Path& file);

// One thread at a time.
class ScoreFileWriter {
public:
    // Goes on from `head.events`. A file that is not there is made.
    explicit ScoreFileWriter(ScoreFileHead head);
    ~ScoreFileWriter();

    [[nodiscard]] bool locked() const { return head_.lock.has_value(); }
    // On return all of it is on disk; on an Error, none of it.
    void append(const StoredEvent& stored, const std::optional<RubricLock>& lock = {});

private:
    struct Connection;
    ScoreFileHead head_;
    std::unique_ptr<Connection> connection_;
};

}  // namespace clipjury
