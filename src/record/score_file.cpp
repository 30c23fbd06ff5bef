#include "record/score_file.hpp"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>

#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "media/limits.hpp"
#include "platform/error_cause.hpp"
#include "record/events.hpp"
#include "study/manifest/manifest.hpp"

namespace clipjury {
namespace {

[[noreturn]] void refuse_damaged(const Path& file, std::string_view cause) {
    throw DamagedScores(fmt::format(
        "{} is damaged, or is not a clipjury score file ({}). Put a good copy in its place, or "
        "move it out of scores/ to go on without it.",
        file.string(), cause));
}

[[noreturn]] void refuse_to_read(const Path& file, const SQLite::Exception& error) {
    switch (error.getErrorCode() & 0xFF) {
        case SQLITE_BUSY:
            fail("{} is in use by another program. Close that, and try again.", file.string());
        case SQLITE_CANTOPEN:
        case SQLITE_PERM:
        case SQLITE_READONLY:
        case SQLITE_IOERR:
            fail("Cannot read {}: {}. Check its permissions, and those of its folder.",
                 file.string(), error.what());
        default: refuse_damaged(file, error.what());
    }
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
            refuse_damaged(file, "a list of frames is not valid");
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
    if (values.size() != 4) refuse_damaged(file, "a mark's box is not valid");
    return Region{values[0], values[1], values[2], values[3]};
}

// An event's columns, in the order of the query. To find each by name is slow.
namespace cell {
enum : int {
    position,
    kind,
    at,
    pane,
    panes,
    value,
    text,
    box,
    frames,
    hashes,
    trial,
    clip_seed,
    axis,
    model,
    prompt,
    seed,
    id,
    clock,
    plan_id,
    undoes,
    fault,
    repeat,
    replaces
};
constexpr std::string_view of_format_1 =
    "position, kind, at, pane, panes, value, text, box, frames, hashes, trial, clip_seed, axis, "
    "model, prompt, seed";
constexpr std::string_view of_format_2 = ", id, clock, plan_id, undoes, fault, repeat, replaces";
}  // namespace cell

StoredEvent read_event_row(const SQLite::Statement& row, int format, const Path& file) {
    const auto text = [&](int column) { return row.getColumn(column).getString(); };
    const auto whole = [&](int column) { return row.getColumn(column).getInt(); };
    const auto* kind = std::ranges::find(event_kind_names, text(cell::kind));
    if (kind == event_kind_names.end()) refuse_damaged(file, "an event is of no known kind");
    StoredEvent stored{.event = {.kind = static_cast<EventKind>(kind - event_kind_names.begin()),
                                 .at = row.getColumn(cell::at).getDouble(),
                                 .pane = whole(cell::pane),
                                 .panes = whole(cell::panes),
                                 .value = whole(cell::value),
                                 .text = text(cell::text),
                                 .box = read_box(text(cell::box), file),
                                 .frames = read_runs(text(cell::frames), file)},
                       .hashes = stored_words(text(cell::hashes))};
    if (!row.isColumnNull(cell::trial)) stored.event.trial = whole(cell::trial);
    if (!row.isColumnNull(cell::clip_seed)) stored.clip_seed = text(cell::clip_seed);
    if (!row.isColumnNull(cell::axis)) {
        stored.subject = {text(cell::model), text(cell::prompt), text(cell::seed),
                          text(cell::axis)};
    }
    if (format > 1) {
        stored.id = text(cell::id);
        stored.clock = row.getColumn(cell::clock).getInt64();
        stored.plan = text(cell::plan_id);
        stored.undoes = text(cell::undoes);
        stored.event.fault = fault_with_id(text(cell::fault));
        stored.event.repeat = whole(cell::repeat) != 0;
        stored.event.replaces = whole(cell::replaces);
        if (stored.id.empty()) refuse_damaged(file, "an event has no id");
    }
    const Event& event = stored.event;
    const bool sound_score = event.value >= lowest_score && event.value <= highest_score &&
                             event.pane >= 0 && event.pane < event.panes &&
                             event.panes <= max_panes;
    if (event.value < 0 || (gives_a_score(event.kind) && !sound_score) || stored.clock < 0 ||
        stored.clock > latest_clock) {
        refuse_damaged(file, "a value is out of range");
    }
    return stored;
}

bool is_sound_if_a_pick(const StoredEvent& stored) {
    const Event& event = stored.event;
    const std::size_t clips = stored.models.size();
    return event.kind != EventKind::pick ||
           (stored.prompts.size() == 1 && stored.seeds.size() == clips &&
            (stored.hashes.empty() || stored.hashes.size() == clips) &&
            event.value <= event.panes && event.panes <= std::ssize(stored.models));
}

void read_about(SQLite::Database& database, int format, ScoreFile& scores) {
    SQLite::Statement row(database, "SELECT * FROM about");
    if (row.executeStep()) scores.rater = row.getColumn("rater").getString();
    if (scores.rater.empty()) refuse_damaged(scores.path, "it names no rater");
    scores.pack = row.getColumn("pack").getString();
    const int last = row.getColumnCount() - 1;
    if (row.getColumnName(last) == std::string_view("study"))
        scores.study = row.getColumn(last).getString();
    if (row.isColumnNull("rubric")) return;
    scores.lock = {.rubric = row.getColumn("rubric").getString(),
                   .undelivered = undelivered_named(row.getColumn("undelivered").getString()),
                   .at = row.getColumn("locked_at").getDouble()};
    if (format > 1) scores.lock->terms = row.getColumn("terms").getString();
}

void read_events(SQLite::Database& database, int format, ScoreFile& scores) {
    std::map<std::int64_t, std::size_t> by_position;
    // An event is large, so a list that grows spends much of the reading on moving them.
    scores.events.reserve(database.execAndGet("SELECT count(*) FROM events").getUInt());
    SQLite::Statement row(
        database, fmt::format("SELECT {}{} FROM events ORDER BY position", cell::of_format_1,
                              format > 1 ? cell::of_format_2 : ""));
    while (row.executeStep()) {
        const std::int64_t position = row.getColumn(cell::position).getInt64();
        scores.has_gaps = scores.has_gaps || position != std::ssize(scores.events);
        StoredEvent stored = read_event_row(row, format, scores.path);
        if (format == 1) stored.id = format_1_id(scores.pack, position, stored);
        if (stored.event.kind == EventKind::undo) {
            const auto undone = by_position.find(stored.event.value);
            stored.event.value =
                undone == by_position.end() ? -1 : static_cast<int>(undone->second);
        }
        by_position[position] = scores.events.size();
        scores.events.push_back(std::move(stored));
    }
    SQLite::Statement name(database, "SELECT position, kind, name FROM names ORDER BY rowid");
    while (name.executeStep()) {
        const auto owner = by_position.find(name.getColumn(0).getInt64());
        if (owner == by_position.end()) continue;
        for (const auto& [kind, list] : name_lists) {
            if (name.getColumn(1).getString() != kind) continue;
            (scores.events[owner->second].*list).push_back(name.getColumn(2).getString());
        }
    }
    if (!std::ranges::all_of(scores.events, is_sound_if_a_pick))
        refuse_damaged(scores.path, "a pick does not fit its clips");
    if (format == 1) complete_format_1(scores.events);
}

// Whoever reads a file keeps its rater from writing, so its pages are taken at once and let go.
SQLite::Database load_pages(const Path& source, int flags) {
    // An absolute path is never taken for a URI.
    SQLite::Database on_disk(std::filesystem::absolute(source).string(), flags,
                             score_busy_milliseconds);
    const SQLite::Transaction one_view(on_disk);
    SQLite::Database in_memory(":memory:", SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX);
    // The query waits for the lock, which a backup would not.
    if (on_disk.execAndGet("SELECT count(*) FROM sqlite_master").getInt() > 0) {
        SQLite::Backup(in_memory, on_disk).executeStep();
    }
    return in_memory;
}

// `file` is what `source` is a copy of, or `source` itself.
ScoreFile read_database(const Path& source, int flags, const Path& file) {
    SQLite::Database database = load_pages(source, flags);
    ScoreFile scores{.path = file};
    if (database.execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0) return scores;
    if (database.execAndGet("PRAGMA application_id").getInt() != score_application_id) {
        refuse_damaged(file, "it is another program's database");
    }
    const int format = std::max(1, database.execAndGet("PRAGMA user_version").getInt());
    if (format > pick_file_format) {
        fail("{} has a newer format than this clipjury reads. Install a newer clipjury.",
             file.string());
    }
    // Some damage would only hide rows, without any error.
    if (database.execAndGet("PRAGMA quick_check(1)").getString() != "ok") {
        refuse_damaged(file, "it fails SQLite's integrity check");
    }
    read_about(database, format, scores);
    read_events(database, format, scores);
    return scores;
}

std::optional<ScoreFile> read_a_copy(const Path& file, bool rolled_back) {
    namespace fs = std::filesystem;
    const PendingFile folder(fs::temp_directory_path() / "scores");  // Never committed.
    const Path copy = folder.path() / "copy.sqlite";
    const auto copy_writable = [](const Path& from, const Path& to) {
        fs::copy_file(from, to);
        fs::permissions(to, fs::perms::owner_read | fs::perms::owner_write);
    };
    try {
        fs::create_directory(folder.path());
        copy_writable(file, copy);
        if (rolled_back) copy_writable(journal_of(file), journal_of(copy));
        return read_database(copy, SQLite::OPEN_READWRITE, file);
    } catch (const fs::filesystem_error& error) {
        if (rolled_back) return std::nullopt;  // Its rater has just dealt with the journal.
        fail("Cannot read {}: {}.", file.string(), platform::cause_of(error.code()));
    } catch (const SQLite::Exception&) {
        return std::nullopt;
    } catch (const DamagedScores&) {
        return std::nullopt;
    }
}

// A journal left by a kill must be rolled back, or the file is half written. One that a sync
// brought late must not be, or scores go. SQLite cannot tell the two apart, so copies are read
// both ways, and since a file only grows, the sound one with more in it is right.
ScoreFile read_beside_journal(const Path& file) {
    std::optional<ScoreFile> best = read_a_copy(file, false);
    std::optional<ScoreFile> other = read_a_copy(file, true);
    if (other && (!best || other->events.size() > best->events.size())) best = std::move(other);
    if (!best) refuse_damaged(file, "it cannot be read with its journal or without");
    return std::move(*best);
}

}  // namespace

ScoreFile read_score_file(const Path& file) {
    std::error_code error;
    if (std::filesystem::file_size(file, error) > max_score_file_bytes && !error) {
        fail("{} is larger than the limit of {} GiB for a score file.", file.string(),
             max_score_file_bytes >> 30);
    }
    try {
        return read_database(file, SQLite::OPEN_READONLY, file);
    } catch (const SQLite::Exception& failure) {
        const bool busy = (failure.getErrorCode() & 0xFF) == SQLITE_BUSY;
        const bool hot = failure.getExtendedErrorCode() == SQLITE_READONLY_ROLLBACK;
        if (hot || (!busy && has_journal(file))) return read_beside_journal(file);
        refuse_to_read(file, failure);
    }
}

bool looks_like_score_file(const Path& file) {
    constexpr std::string_view magic = "SQLite format 3";
    std::string start(magic.size(), '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start == magic;
}

Path journal_of(const Path& file) {
    return real_path(file) += "-journal";  // SQLite follows a link before it names the journal.
}

bool has_journal(const Path& file) {
    std::error_code ignored;
    return std::filesystem::exists(journal_of(file), ignored);
}

}  // namespace clipjury
