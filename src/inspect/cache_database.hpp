// The one cache of what is known of clips, in the user's cache folder. It only saves time, so after
// any failure the work goes on without it. One thread at a time.
#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <functional>
#include <optional>

namespace clipjury {

class CacheDatabase {
public:
    CacheDatabase();

    // Does nothing once SQLite has failed.
    void attempt(const std::function<void(SQLite::Database&)>& work);

private:
    std::optional<SQLite::Database> database_;
};

}  // namespace clipjury
