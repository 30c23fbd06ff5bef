// One table in the user's cache folder. It only saves time, so after any failure the work goes on
// without it. One thread at a time.
#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <functional>
#include <optional>
#include <string>

namespace clipjury {

class CacheDatabase {
public:
    // `table` is its name and its columns, as in CREATE TABLE.
    CacheDatabase(const std::string& file_name, const std::string& table);

    // Does nothing once SQLite has failed.
    void attempt(const std::function<void(SQLite::Database&)>& work);

private:
    std::optional<SQLite::Database> database_;
};

}  // namespace clipjury
