#include "inspect/cache_database.hpp"

#include "core/files.hpp"
#include "platform/system.hpp"

namespace clipjury {

CacheDatabase::CacheDatabase() {
    constexpr int busy_milliseconds = 1000;
    const Path folder = platform::user_folder(platform::UserFolder::cache);
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    try {
        // Change the name whenever a table, or what is found in the same file, changes.
        database_.emplace((folder / "clips-1.sqlite").string(),
                          SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busy_milliseconds);
        database_->exec(
            "CREATE TABLE IF NOT EXISTS facts (path TEXT PRIMARY KEY, stamp, hash, frames, width, "
            "height, ticks, fps, sound, damaged, matrix, guessed, depth, gaps, bad_sound, writer, "
            "problem, transfer);"
            "CREATE TABLE IF NOT EXISTS steady (clips TEXT PRIMARY KEY, cells)");
    } catch (const SQLite::Exception&) {
        database_.reset();
    }
}

void CacheDatabase::attempt(const std::function<void(SQLite::Database&)>& work) {
    try {
        if (database_) work(*database_);
    } catch (const SQLite::Exception&) {
        database_.reset();
    }
}

}  // namespace clipjury
