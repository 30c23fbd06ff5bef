#include "inspect/cache_database.hpp"

#include "core/files.hpp"
#include "platform/system.hpp"

namespace clipjury {

CacheDatabase::CacheDatabase(const std::string& file_name, const std::string& table) {
    constexpr int busy_milliseconds = 1000;
    const Path folder = platform::user_folder(platform::UserFolder::cache);
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    try {
        database_.emplace((folder / file_name).string(),
                          SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busy_milliseconds);
        database_->exec("CREATE TABLE IF NOT EXISTS " + table);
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
