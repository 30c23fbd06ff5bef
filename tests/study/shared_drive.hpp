// What people and sync programs do to score files, and what then counts.
#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <fstream>
#include <map>
#include <sstream>

#include "decide/evidence/build_evidence.hpp"
#include "study/bakeoff.hpp"

namespace clipjury::testing {

inline std::string rubric_of(const std::string& axes) { return "format = 1\n" + axes; }

inline std::string axis_of(const std::string& id, const std::string& more = "") {
    return fmt::format("[[axis]]\nid = '{}'\nweight = 1\nanchors = ['a', 'b', 'c', 'd', 'e']\n{}\n",
                       id, more);
}

// Two models on one axis, with no repeats, so each trial is two scores.
struct OneAxis : Bakeoff {
    explicit OneAxis(const std::vector<std::string>& prompts = {"tea", "cat", "sea", "fog"},
                     int seeds = 1)
        : Bakeoff({"veo", "wan"}, prompts, seeds) {
        write_file(folder / "rubric.toml", rubric_of(axis_of("look")));
        edit("repeats = 0.1", "repeats = 0");
    }

    // From here on, the test is someone at that computer. It starts at "data".
    void sit_at(const std::string& machine) const {
        platform::set_environment("XDG_DATA_HOME", (scratch / machine).string());
    }
};

inline std::string bytes_of(const Path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

// Into the same file, as cp does, and not by renaming.
inline void cp(const Path& from, const Path& to) {
    const std::string bytes = bytes_of(from);
    std::ofstream(to, std::ios::binary) << bytes;
}

inline std::map<Path, std::string> snapshot(const Path& folder) {
    std::map<Path, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files[entry.path()] = content_hash(entry.path());
    }
    return files;
}

inline void run_sql(const Path& file, const std::string& sql) {
    SQLite::Database(file.string(), SQLite::OPEN_READWRITE).exec(sql);
}

// Takes out all that format 2 added.
inline void make_format_1(const Path& file) {
    std::string sql =
        "PRAGMA user_version = 1; DELETE FROM names WHERE kind = 'seed';"
        "ALTER TABLE about DROP COLUMN terms; ALTER TABLE about DROP COLUMN study;";
    for (const char* column : {"id", "clock", "plan_id", "undoes", "fault", "repeat", "replaces"}) {
        sql += fmt::format("ALTER TABLE events DROP COLUMN {};", column);
    }
    run_sql(file, sql);
}

// The journal that SQLite has beside the file in the middle of a write, and that takes any later
// version of the file back to this one.
inline std::string journal_for(const Path& file) {
    SQLite::Database database(file.string(), SQLite::OPEN_READWRITE);
    database.exec("PRAGMA synchronous = OFF");  // Else its header is written only at the commit.
    const SQLite::Transaction never_committed(database);
    database.exec("UPDATE events SET at = at + 1; CREATE TABLE scratch (x)");
    return bytes_of(file.string() + "-journal");
}

// Each rater's scores that stand.
inline std::map<std::string, int> counts_in(const Path& folder) {
    const Study study = Study::load(folder);
    std::map<std::string, int> counts;
    for (const RaterRecord& record : records_of(study)) {
        counts[record.name] = progress_of(study.design(), record.ledger).scored;
    }
    return counts;
}

inline std::map<std::string, int> only(const std::string& rater, int scores) {
    return {{rater, scores}};
}

inline Evidence evidence_from(const Path& folder) {
    const Study study = Study::load(folder);
    return build_evidence(Snapshot(study));
}

inline std::string notes_on(const Path& folder) { return join_words(evidence_from(folder).notes); }

}  // namespace clipjury::testing
