// Adds events to a rater's own file in scores/, and to its private copy on this machine.
//
// The shared file may be replaced at any time, by a sync or by hand. So before each write:
// 1. If it ends where this writer left it, the event is appended.
// 2. Otherwise it is read, with the private copy, and written anew as the union of all three.
// 3. If the private copy had news, another window of this rater is open here. This one would show
//    trials that are done, so it is refused. So it is if the news from anywhere is a reveal.
// The file is also mended on opening and on closing. One thread at a time.
#pragma once

#include "record/events.hpp"
#include "record/records.hpp"

namespace clipjury {

class RecordWriter {
public:
    // `record` is the rater's, from `folder`; for a new rater it has only a name. Reads no file of
    // anyone else's from here on. Throws Error for a name that cannot be a file's.
    RecordWriter(const Study& study, const ScoreFolder& folder, const RaterRecord& record);
    RecordWriter(const RecordWriter&) = delete;
    RecordWriter& operator=(const RecordWriter&) = delete;
    ~RecordWriter();

    [[nodiscard]] bool locked() const { return own_.lock.has_value(); }
    // Gives the event its identity. On return all of it is on disk; on an Error, none of it.
    void append(StoredEvent stored, const std::optional<RubricLock>& lock = {});

private:
    void set_private_copy_aside() const;
    void choose_file(const ScoreFolder& folder);
    [[nodiscard]] bool is_own(const ScoreFile& file) const;
    [[nodiscard]] bool lacks_some(const ScoreFile& file, const Path& path) const;
    std::size_t take_in(const ScoreFile& file);
    [[nodiscard]] ScoreFile read_shared();
    [[nodiscard]] ScoreFile read_private() const;
    // With `for_append`, the shared file is written anew even if it lacks nothing.
    void mend(bool for_append);
    void mend_if_possible();
    [[nodiscard]] bool try_append(const StoredEvent& stored, const std::optional<RubricLock>& lock);
    void update_private(bool one_behind) const;

    StudyPaths paths_;
    ScoreFile own_;  // All that the two files should hold.
    Path private_;
    Path turn_;
    std::string machine_;
    EventLinker linker_;
    bool behind_ = false;
};

}  // namespace clipjury
