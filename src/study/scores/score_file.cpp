#include "study/scores/score_file.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "media/limits.hpp"
#include "study/manifest/manifest.hpp"

namespace clipjury {
namespace {

constexpr int score_application_id = 0x436A7279;  // "Cjry"
constexpr int score_busy_milliseconds = 5000;

// In the order of EventKind.
constexpr std::array<std::string_view, 12> event_kind_names{
    "plan",    "score", "undo", "change", "second_look", "next",
    "put_off", "pass",  "mark", "unmark", "seen",        "reveal"};
static_assert(event_kind_names.size() == std::to_underlying(EventKind::reveal) + 1);

constexpr std::string_view score_tables = R"(
CREATE TABLE about (
  rater TEXT NOT NULL, pack TEXT NOT NULL, rubric TEXT, undelivered TEXT, locked_at REAL);
CREATE TABLE events (
  position INTEGER PRIMARY KEY, at REAL NOT NULL, kind TEXT NOT NULL,
  axis TEXT, model TEXT, prompt TEXT, seed TEXT, clip_seed TEXT,
  trial INTEGER, pane INTEGER, panes INTEGER, value INTEGER,
  text TEXT, box TEXT, frames TEXT, hashes TEXT);
CREATE TABLE names (position INTEGER NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL);
)";

[[noreturn]] void refuse_damaged(const Path& file, std::string_view cause) {
    fail(
        "{} is damaged, or is not a clipjury score file ({}). Put a good copy in its place, or "
        "move it out of scores/ to go on without it.",
        file.string(), cause);
}

[[noreturn]] void refuse_to_read(const Path& file, const SQLite::Exception& error) {
    switch (error.getErrorCode() & 0xFF) {
        case SQLITE_BUSY:
            fail("{} is held by another program. Close that, and try again.", file.string());
        case SQLITE_CANTOPEN:
        case SQLITE_PERM:
        case SQLITE_READONLY:
        case SQLITE_IOERR:
            fail("Cannot read {}: {}. Check its permissions, and those of its folder.",
                 file.string(), error.what());
        default: refuse_damaged(file, error.what());
    }
}

[[noreturn]] void refuse_to_write(const Path& file, const SQLite::Exception& error) {
    const auto not_saved = [&](std::string_view why) {
        return Error(fmt::format("Not saved to {}: {}", file.string(), why));
    };
    if (error.getExtendedErrorCode() == SQLITE_READONLY_DBMOVED) {
        throw not_saved(
            "the file was moved or replaced. Close this window and open the study again.");
    }
    switch (error.getErrorCode() & 0xFF) {
        case SQLITE_CONSTRAINT:
            throw not_saved(
                "the same rater has written to it from another window or command. "
                "Close this window and open the study again; no saved score is lost.");
        case SQLITE_BUSY: throw not_saved("another program holds it. Close that, and try again.");
        case SQLITE_FULL: throw not_saved("the disk is full. Free some space, and try again.");
        case SQLITE_IOERR:
            throw not_saved(
                "the disk refused the write. Check that it is connected and has space, "
                "and try again.");
        case SQLITE_CANTOPEN:
        case SQLITE_PERM:
        case SQLITE_READONLY:
            throw not_saved(
                "the file or its folder is read-only, or is gone. Make it writable, or "
                "copy the study to a place where you can write.");
        default: refuse_damaged(file, error.what());
    }
}

// "0-40 42 50-80"
std::string runs_text(std::vector<Frame> frames) {
    std::ranges::sort(frames);
    std::vector<std::string> runs;
    for (auto first = frames.begin(); first != frames.end();) {
        auto last =
            std::adjacent_find(first, frames.end(), [](Frame a, Frame b) { return b - a > 1; });
        if (last == frames.end()) --last;
        runs.push_back(*first == *last ? std::to_string(first->value)
                                       : fmt::format("{}-{}", first->value, last->value));
        first = last + 1;
    }
    return fmt::to_string(fmt::join(runs, " "));
}

std::vector<std::string> stored_words(const std::string& text) {
    std::vector<std::string> words;
    if (text.empty()) return words;  // Most cells are, and a stream is slow to make.
    std::istringstream in(text);
    for (std::string word; in >> word;) words.push_back(word);
    return words;
}

std::vector<Frame> read_runs(const std::string& text, const Path& file) {
    std::vector<Frame> frames;
    for (const std::string& run : stored_words(text)) {
        const std::size_t dash = run.find('-');
        const auto first = parse_number(run.substr(0, dash));
        const auto last = dash == std::string::npos ? first : parse_number(run.substr(dash + 1));
        if (!first || !last || *first > *last || *last > max_clip_frames ||
            std::ssize(frames) > max_clip_frames) {
            refuse_damaged(file, "a list of frames makes no sense");
        }
        for (Frame frame{nearest(*first)}; frame.value <= *last; ++frame) frames.push_back(frame);
    }
    return frames;
}

std::optional<Region> read_box(const std::string& text, const Path& file) {
    if (text.empty()) return std::nullopt;
    std::vector<double> values;
    for (const std::string& word : stored_words(text)) {
        if (const auto value = parse_number(word)) values.push_back(*value);
    }
    if (values.size() != 4) refuse_damaged(file, "a mark's box makes no sense");
    return Region{values[0], values[1], values[2], values[3]};
}

StoredEvent read_event_row(const SQLite::Statement& row, const Path& file) {
    const auto text = [&](const char* column) { return row.getColumn(column).getString(); };
    const auto whole = [&](const char* column) { return row.getColumn(column).getInt(); };
    const auto* kind = std::ranges::find(event_kind_names, text("kind"));
    if (kind == event_kind_names.end()) refuse_damaged(file, "an event is of no known kind");
    StoredEvent stored{.event = {.kind = static_cast<EventKind>(kind - event_kind_names.begin()),
                                 .at = row.getColumn("at").getDouble(),
                                 .pane = whole("pane"),
                                 .panes = whole("panes"),
                                 .value = whole("value"),
                                 .text = text("text"),
                                 .box = read_box(text("box"), file),
                                 .frames = read_runs(text("frames"), file)},
                       .hashes = stored_words(text("hashes"))};
    if (!row.isColumnNull("trial")) stored.event.trial = whole("trial");
    if (!row.isColumnNull("clip_seed")) stored.clip_seed = text("clip_seed");
    if (!row.isColumnNull("axis")) {
        stored.subject = {text("model"), text("prompt"), text("seed"), text("axis")};
    }
    const Event& event = stored.event;
    const bool sound_score = event.value >= lowest_score && event.value <= highest_score &&
                             event.pane >= 0 && event.pane < event.panes &&
                             event.panes <= max_panes;
    if (event.value < 0 || (gives_a_score(event.kind) && !sound_score)) {
        refuse_damaged(file, "a value is out of range");
    }
    return stored;
}

// False for a file with nothing in it yet.
bool has_score_tables(SQLite::Database& database, const Path& file) {
    if (database.execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0) return false;
    if (database.execAndGet("PRAGMA application_id").getInt() != score_application_id) {
        refuse_damaged(file, "it is another program's database");
    }
    if (database.execAndGet("PRAGMA user_version").getInt() > score_file_format) {
        fail("{} has a newer format than this clipjury reads. Install a newer clipjury.",
             file.string());
    }
    return true;
}

template <typename Read>
void read_score_file(const Path& file, Read read) {
    try {
        // Only a connection that may write can roll back the journal that a kill left. SQLite
        // falls back to reading where the file is write-protected. An absolute path is never a URI.
        SQLite::Database database(std::filesystem::absolute(file).string(), SQLite::OPEN_READWRITE,
                                  score_busy_milliseconds);
        const SQLite::Transaction one_view(database);
        if (has_score_tables(database, file)) read(database);
    } catch (const SQLite::Exception& error) {
        refuse_to_read(file, error);
    }
}

void insert_event(SQLite::Database& database, int position, const StoredEvent& stored) {
    const Event& event = stored.event;
    SQLite::Statement row(database,
                          "INSERT INTO events VALUES (:position, :at, :kind, :axis, :model, "
                          ":prompt, :seed, :clip_seed, :trial, :pane, :panes, :value, :text, :box, "
                          ":frames, :hashes)");
    row.bind(":position", position);
    row.bind(":at", event.at);
    row.bind(":kind", std::string(event_kind_names.at(std::to_underlying(event.kind))));
    if (stored.subject) {
        row.bind(":axis", stored.subject->axis);
        row.bind(":model", stored.subject->model);
        row.bind(":prompt", stored.subject->prompt);
        row.bind(":seed", stored.subject->seed);
    }
    if (stored.clip_seed) row.bind(":clip_seed", *stored.clip_seed);
    if (event.trial) row.bind(":trial", *event.trial);
    row.bind(":pane", event.pane);
    row.bind(":panes", event.panes);
    row.bind(":value", event.value);
    row.bind(":text", event.text);
    if (const auto& box = event.box) {
        row.bind(":box", fmt::format("{} {} {} {}", box->x, box->y, box->width, box->height));
    }
    row.bind(":frames", runs_text(event.frames));
    row.bind(":hashes", fmt::to_string(fmt::join(stored.hashes, " ")));
    row.exec();
}

void insert_names(SQLite::Database& database, int position, const char* kind,
                  const std::vector<std::string>& names) {
    if (names.empty()) return;
    SQLite::Statement row(database, "INSERT INTO names VALUES (?, ?, ?)");
    for (const std::string& name : names) {
        row.bind(1, position);
        row.bind(2, kind);
        row.bind(3, name);
        row.exec();
        row.reset();
    }
}

void create_score_tables(SQLite::Database& database, const ScoreFileHead& head) {
    database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                              score_application_id, score_file_format, score_tables));
    SQLite::Statement row(database, "INSERT INTO about (rater, pack) VALUES (?, ?)");
    row.bind(1, head.rater);
    row.bind(2, head.pack);
    row.exec();
}

void store_lock(SQLite::Database& database, const RubricLock& lock) {
    SQLite::Statement row(database, "UPDATE about SET rubric = ?, undelivered = ?, locked_at = ?");
    row.bind(1, lock.rubric);
    row.bind(2, std::string(name_of(lock.undelivered)));
    row.bind(3, lock.at);
    row.exec();
}

}  // namespace

ScoreFileHead read_score_head(const Path& file) {
    ScoreFileHead head{.path = file};
    read_score_file(file, [&](SQLite::Database& database) {
        SQLite::Statement row(database, "SELECT * FROM about");
        if (row.executeStep()) head.rater = row.getColumn("rater").getString();
        if (head.rater.empty()) refuse_damaged(file, "it names no rater");
        head.pack = row.getColumn("pack").getString();
        if (!row.isColumnNull("rubric")) {
            const bool worst =
                row.getColumn("undelivered").getString() == name_of(Undelivered::worst);
            head.lock = {.rubric = row.getColumn("rubric").getString(),
                         .undelivered = worst ? Undelivered::worst : Undelivered::exclude,
                         .at = row.getColumn("locked_at").getDouble()};
        }
        head.events = database.execAndGet("SELECT max(position) + 1 FROM events").getInt();
    });
    return head;
}

std::vector<StoredEvent> read_stored_events(const Path& file) {
    std::vector<StoredEvent> events;
    read_score_file(file, [&](SQLite::Database& database) {
        // Some damage would only hide rows, without any error.
        if (database.execAndGet("PRAGMA quick_check(1)").getString() != "ok") {
            refuse_damaged(file, "its pages do not add up");
        }
        SQLite::Statement row(database, "SELECT * FROM events ORDER BY position");
        while (row.executeStep()) {
            if (row.getColumn("position").getInt64() != std::ssize(events)) {
                refuse_damaged(file, "an event is missing");
            }
            events.push_back(read_event_row(row, file));
        }
        SQLite::Statement name(database, "SELECT position, kind, name FROM names");
        while (name.executeStep()) {
            const auto position = static_cast<std::size_t>(name.getColumn(0).getInt64());
            if (position >= events.size()) refuse_damaged(file, "an event is missing");
            StoredEvent& stored = events[position];
            (name.getColumn(1).getString() == "model" ? stored.models : stored.prompts)
                .push_back(name.getColumn(2).getString());
        }
    });
    return events;
}

struct ScoreFileWriter::Connection {
    SQLite::Database database;
};

ScoreFileWriter::ScoreFileWriter(ScoreFileHead head) : head_(std::move(head)) {
    try {
        connection_ = std::make_unique<Connection>(SQLite::Database(
            std::filesystem::absolute(head_.path).string(),
            SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, score_busy_milliseconds));
        // A write-ahead log would not work on a shared drive, and would be a second file to copy.
        // EXTRA also syncs the removal of the journal, which is the moment of the commit.
        connection_->database.exec("PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA");
    } catch (const SQLite::Exception& error) {
        refuse_to_write(head_.path, error);
    }
}

ScoreFileWriter::~ScoreFileWriter() = default;

void ScoreFileWriter::append(const StoredEvent& stored, const std::optional<RubricLock>& lock) {
    SQLite::Database& database = connection_->database;
    try {
        SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
        if (head_.events == 0 && !has_score_tables(database, head_.path)) {
            create_score_tables(database, head_);
        }
        // The position is the primary key, so a second writer fails here and cannot mix its
        // events with the first's.
        insert_event(database, head_.events, stored);
        insert_names(database, head_.events, "model", stored.models);
        insert_names(database, head_.events, "prompt", stored.prompts);
        if (lock) store_lock(database, *lock);
        transaction.commit();
    } catch (const SQLite::Exception& error) {
        refuse_to_write(head_.path, error);
    }
    ++head_.events;
    if (lock) head_.lock = lock;
}

}  // namespace clipjury
