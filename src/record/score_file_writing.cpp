#include "record/score_file_writing.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <utility>

#include "core/names/portable_name.hpp"
#include "core/random.hpp"
#include "core/whole_path.hpp"
#include "platform/error_cause.hpp"
#include "platform/file_access.hpp"
#include "record/events.hpp"
#include "study/manifest/manifest.hpp"

namespace clipjury {
namespace {

constexpr std::string_view score_tables = R"(
CREATE TABLE about (
  rater TEXT NOT NULL, pack TEXT NOT NULL, rubric TEXT, undelivered TEXT, locked_at REAL,
  terms TEXT, study TEXT);
CREATE TABLE events (
  position INTEGER PRIMARY KEY, at REAL NOT NULL, kind TEXT NOT NULL,
  axis TEXT, model TEXT, prompt TEXT, seed TEXT, clip_seed TEXT,
  trial INTEGER, pane INTEGER, panes INTEGER, value INTEGER,
  text TEXT, box TEXT, frames TEXT, hashes TEXT,
  id TEXT, clock INTEGER, plan_id TEXT, undoes TEXT, fault TEXT, repeat INTEGER, replaces INTEGER);
CREATE TABLE names (position INTEGER NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL);
)";

[[noreturn]] void refuse_to_write(const Path& file, const SQLite::Exception& error) {
    switch (error.getErrorCode() & 0xFF) {
        case SQLITE_BUSY:
            refuse_to_save(file, "another program is using it. Close that, and try again");
        case SQLITE_FULL: refuse_to_save(file, "the disk is full. Free some space, and try again");
        case SQLITE_CANTOPEN:
        case SQLITE_PERM:
        case SQLITE_READONLY:
            refuse_to_save(file,
                           "the file or its folder is read-only, or is gone. Make it writable, or "
                           "copy the study to a place where you can write");
        default:
            refuse_to_save(file,
                           "the disk refused the write. Check that it is connected and has space, "
                           "and try again");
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

// Scripts find an undone score by its position in the same file. One that is not there gets the
// undo's own position.
int undone_position(const std::vector<StoredEvent>& events, std::size_t undo) {
    for (std::size_t position = undo; position-- > 0;) {
        if (events[position].id == events[undo].undoes) return static_cast<int>(position);
    }
    return static_cast<int>(undo);
}

void bind_event(SQLite::Statement& row, const StoredEvent& stored) {
    const Event& event = stored.event;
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
    row.bind(":id", stored.id);
    row.bind(":clock", stored.clock);
    row.bind(":plan_id", stored.plan);
    row.bind(":undoes", stored.undoes);
    if (event.fault) row.bind(":fault", std::string(kind_of(*event.fault).id));
    row.bind(":repeat", event.repeat ? 1 : 0);
    row.bind(":replaces", event.replaces);
}

void insert_events(SQLite::Database& database, const std::vector<StoredEvent>& events,
                   std::size_t first) {
    SQLite::Statement row(
        database,
        "INSERT INTO events VALUES (:position, :at, :kind, :axis, :model, :prompt, :seed, "
        ":clip_seed, :trial, :pane, :panes, :value, :text, :box, :frames, :hashes, :id, :clock, "
        ":plan_id, :undoes, :fault, :repeat, :replaces)");
    SQLite::Statement name_row(database, "INSERT INTO names VALUES (?, ?, ?)");
    for (std::size_t position = first; position < events.size(); ++position) {
        const StoredEvent& stored = events[position];
        row.bind(":position", static_cast<std::int64_t>(position));
        bind_event(row, stored);
        if (stored.event.kind == EventKind::undo) {
            row.bind(":value", undone_position(events, position));
        }
        if (stored.event.kind == EventKind::pick)
            database.exec(fmt::format("PRAGMA user_version = {}", pick_file_format));
        row.exec();
        row.reset();
        row.clearBindings();
        for (const auto& [kind, list] : name_lists) {
            for (const std::string& name : stored.*list) {
                name_row.bind(1, static_cast<std::int64_t>(position));
                name_row.bind(2, kind);
                name_row.bind(3, name);
                name_row.exec();
                name_row.reset();
            }
        }
    }
}

void store_lock(SQLite::Database& database, const std::optional<RubricLock>& lock) {
    if (!lock) return;
    SQLite::Statement row(database,
                          "UPDATE about SET rubric = ?, undelivered = ?, locked_at = ?, terms = ? "
                          "WHERE rubric IS NULL");
    row.bind(1, lock->rubric);
    row.bind(2, std::string(name_of(lock->undelivered)));
    row.bind(3, lock->at);
    row.bind(4, lock->terms);
    row.exec();
}

// A write-ahead log would not work on a shared drive, and would be a second file to copy. EXTRA
// also syncs the removal of the journal, which is the moment of the commit. The private copy is
// not synced: a power cut can damage it, but the shared file then makes it anew.
SQLite::Database open_to_write(const Path& file, int flags, bool is_private) {
    SQLite::Database database(std::filesystem::absolute(file).string(), flags,
                              score_busy_milliseconds);
    // Without fullfsync, a Mac leaves the bytes in the drive's own cache.
    database.exec(is_private ? "PRAGMA synchronous = OFF"
                             : "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON");
    return database;
}

void write_database(const Path& file, const ScoreFile& scores, bool is_private) {
    SQLite::Database database =
        open_to_write(file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, is_private);
    database.exec("PRAGMA journal_mode = MEMORY");
    SQLite::Transaction transaction(database);
    database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                              score_application_id, score_file_format, score_tables));
    SQLite::Statement row(database, "INSERT INTO about (rater, pack, study) VALUES (?, ?, ?)");
    row.bind(1, scores.rater);
    row.bind(2, scores.pack);
    row.bind(3, scores.study);
    row.exec();
    store_lock(database, scores.lock);
    insert_events(database, scores.events, 0);
    transaction.commit();
}

// Whether the file holds what `scores` does, but for its last event.
bool is_one_behind(SQLite::Database& database, const ScoreFile& scores) {
    const int format = database.execAndGet("PRAGMA user_version").getInt();
    if (format != score_file_format && format != pick_file_format) return false;
    SQLite::Statement about(database, "SELECT rater, pack FROM about");
    if (!about.executeStep() || about.getColumn(0).getString() != scores.rater ||
        about.getColumn(1).getString() != scores.pack) {
        return false;
    }
    const std::size_t before = scores.events.size() - 1;
    SQLite::Statement last(database, "SELECT position, id FROM events ORDER BY position DESC");
    if (!last.executeStep()) return before == 0;
    return before > 0 && std::cmp_equal(last.getColumn(0).getInt64(), before - 1) &&
           last.getColumn(1).getString() == scores.events[before - 1].id;
}

// Those that a kill left, too.
void remove_drafts(const Path& folder, const std::string& prefix) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        if (entry.path().filename().string().starts_with(prefix)) {
            std::filesystem::remove(entry.path(), ignored);
        }
    }
}

}  // namespace

Path new_score_file_name(const Path& folder, const std::string& rater) {
    return folder / portable_name(fmt::format("{}.{}.sqlite", rater, random_token()));
}

void refuse_to_save(const Path& file, std::string_view why) {
    fail("Not saved to {}: {}.", file.string(), why);
}

void write_score_file(const ScoreFile& scores, const Path& file, Durability durability) {
    namespace fs = std::filesystem;
    std::error_code error;
    const Path target = real_path(file);
    const std::string prefix = fmt::format(".{}.part-", target.filename().string());
    const Path draft = target.parent_path() / (prefix + random_token());
    try {
        write_database(draft, scores, durability == Durability::unsynced);
    } catch (const SQLite::Exception& failure) {
        fs::remove(draft, error);
        refuse_to_write(file, failure);
    }
    if (const auto old = fs::status(target, error); is_regular_file(old)) {
        fs::permissions(draft, old.permissions(), error);
    }
    error = platform::replace_file(draft, target);
    remove_drafts(target.parent_path(), prefix);
    // After the rename, because the old file may have needed its journal.
    if (!error) fs::remove(journal_of(target), error);
    if (error) refuse_to_save(file, platform::cause_of(error));
}

bool append_last_event(const ScoreFile& scores, const Path& file, Durability durability) {
    std::error_code ignored;
    // Opening would roll the journal back, and it may be older than the file.
    if (!std::filesystem::exists(file, ignored) || has_journal(file)) return false;
    try {
        // A connection that stayed open would trust its cache after the file was copied over.
        SQLite::Database database =
            open_to_write(file, SQLite::OPEN_READWRITE, durability == Durability::unsynced);
        SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
        if (!is_one_behind(database, scores)) return false;
        insert_events(database, scores.events, scores.events.size() - 1);
        store_lock(database, scores.lock);
        transaction.commit();
        return true;
    } catch (const SQLite::Exception& failure) {
        const int code = failure.getErrorCode() & 0xFF;
        if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR ||
            failure.getExtendedErrorCode() == SQLITE_READONLY_DBMOVED) {
            return false;
        }
        refuse_to_write(file, failure);
    }
}

// SQLite's own lock, which works on every system and ends with the process.
struct WriteLock::Held {
    SQLite::Database database;
};

WriteLock::WriteLock(const Path& lock_file) {
    try {
        held_ = std::make_unique<Held>(
            open_to_write(lock_file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, true));
        held_->database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    } catch (const SQLite::Exception&) {
        held_.reset();
    }
}

WriteLock::~WriteLock() = default;

}  // namespace clipjury
