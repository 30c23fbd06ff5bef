#include "record/record_writer.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/names/portable_name.hpp"
#include "core/random.hpp"
#include "platform/error_cause.hpp"
#include "platform/file_access.hpp"
#include "record/score_file_writing.hpp"
#include "record/this_machine.hpp"

namespace clipjury {
namespace {

bool holds_a_reveal(const ScoreFile& file) {
    return std::ranges::any_of(file.events, [](const StoredEvent& stored) {
        return stored.event.kind == EventKind::reveal;
    });
}

}  // namespace

RecordWriter::RecordWriter(const Study& study, const ScoreFolder& folder, const RaterRecord& record)
    : paths_(study.paths()),
      own_{.rater = checked_rater_name(record.name),
           .pack = study.manifest().pack,
           .study = study.manifest().id},
      private_(private_scores_folder(paths_, own_.study) /
               portable_name(rater_key(own_.rater) + ".sqlite")),
      turn_(Path(private_).replace_extension(".lock")),
      machine_(make_machine_mark()),
      linker_(record.events) {
    choose_file(folder);
    std::error_code ignored;
    std::filesystem::create_directories(private_.parent_path(), ignored);
    const RaterFiles* files = folder.find(own_.rater);
    const auto file_at = [&](const Path& path) -> const ScoreFile& {
        static const ScoreFile none;
        if (files == nullptr) return none;
        const auto file = std::ranges::find(files->files, path, &ScoreFile::path);
        return file != files->files.end() && is_own(*file) ? *file : none;
    };
    if (file_at(private_).rater.empty()) set_private_copy_aside();
    if (files == nullptr) return;
    for (const ScoreFile& file : files->files) {
        if (is_own(file)) take_in(file);
    }
    if (lacks_some(file_at(own_.path), own_.path) || lacks_some(file_at(private_), private_))
        mend_if_possible();
}

// It does not count: the rater's files were taken out, or it is another study's. It is still kept.
void RecordWriter::set_private_copy_aside() const {
    std::error_code ignored;
    if (!std::filesystem::exists(private_, ignored)) return;
    const Path earlier = private_.parent_path() / "earlier";
    std::filesystem::create_directory(earlier, ignored);
    ignored = platform::replace_file(private_, new_score_file_name(earlier, own_.rater));
}

bool RecordWriter::lacks_some(const ScoreFile& file, const Path& path) const {
    return file.events.size() < own_.events.size() || has_journal(path);
}

RecordWriter::~RecordWriter() { mend_if_possible(); }

void RecordWriter::choose_file(const ScoreFolder& folder) {
    own_.path = paths_.scores() / portable_name(own_.rater + ".sqlite");
    bool taken = false;
    const ScoreFile* best = nullptr;
    for (const RaterFiles& rater : folder.raters) {
        for (const ScoreFile& file : rater.files) {
            if (file.is_private) continue;
            const bool has_the_name = named_after(file.path, own_.rater);
            if (is_own(file) && (has_the_name || best == nullptr)) best = &file;
            if (!has_the_name || is_own(file)) continue;
            taken = true;
            if (rater_key(rater.name) == rater_key(own_.rater) || !file.pack.empty()) continue;
            fail("{} holds the scores of {}. Score under that name, or rename the file.",
                 file.path.string(), file.rater);
        }
    }
    if (best != nullptr && (taken || named_after(best->path, own_.rater))) {
        own_.path = best->path;
    } else if (taken) {
        own_.path = new_score_file_name(paths_.scores(), own_.rater);
    }
}

bool RecordWriter::is_own(const ScoreFile& file) const {
    return file.pack == own_.pack && rater_key(file.rater) == rater_key(own_.rater);
}

std::size_t RecordWriter::take_in(const ScoreFile& file) {
    if (file.lock && (!own_.lock || file.lock->at < own_.lock->at)) own_.lock = file.lock;
    return add_events(own_.events, file.events);
}

ScoreFile RecordWriter::read_shared() {
    std::error_code error;
    if (!std::filesystem::exists(own_.path, error)) return {};
    try {
        ScoreFile file = read_score_file(own_.path);
        if (file.rater.empty() || is_own(file)) return file;
        // A file from a pack has been copied over this one, and must stay.
        own_.path = new_score_file_name(paths_.scores(), own_.rater);
    } catch (const DamagedScores&) {
        // It is kept, under a name that is not read, for what may be got out of it.
        error = platform::replace_file(own_.path, Path(own_.path) += ".damaged-" + random_token());
        if (error) refuse_to_save(own_.path, platform::cause_of(error));
    }
    return {};
}

ScoreFile RecordWriter::read_private() const {
    try {
        ScoreFile file = read_score_file(private_);
        return is_own(file) ? file : ScoreFile{};
    } catch (const Error&) {
        return {};
    }
}

void RecordWriter::mend(bool for_append) {
    std::error_code ignored;
    if (!std::filesystem::exists(paths_.manifest, ignored)) {
        refuse_to_save(own_.path,
                       "the study was moved. Close this window and open the study again");
    }
    const bool was_revealed = holds_a_reveal(own_);
    const ScoreFile kept = read_private();
    if (take_in(kept) > 0) behind_ = true;
    const ScoreFile shared = read_shared();
    take_in(shared);
    if (holds_a_reveal(own_) != was_revealed) behind_ = true;
    if (lacks_some(kept, private_)) update_private(false);
    if (for_append || lacks_some(shared, own_.path)) {
        make_folder(paths_.scores());
        write_score_file(own_, own_.path);
    }
}

// Whatever stops this also stops the next score, which says so.
void RecordWriter::mend_if_possible() {
    try {
        const WriteLock turn(turn_);
        if (!own_.events.empty()) mend(false);
    } catch (const std::exception&) {
        return;
    }
}

void RecordWriter::update_private(bool one_behind) const {
    try {
        if (one_behind && append_last_event(own_, private_, Durability::unsynced)) return;
        ScoreFile copy = read_private();
        copy.rater = own_.rater;
        copy.pack = own_.pack;
        copy.study = own_.study;
        copy.lock = own_.lock;
        add_events(copy.events, own_.events);
        write_score_file(copy, private_, Durability::unsynced);
    } catch (const Error&) {
        return;  // The shared file has the event, and a full home folder must not stop scoring.
    }
}

bool RecordWriter::try_append(const StoredEvent& stored, const std::optional<RubricLock>& lock) {
    const std::optional<RubricLock> lock_before = own_.lock;
    const auto take_back = [&] {
        own_.events.pop_back();
        own_.lock = lock_before;
    };
    own_.events.push_back(stored);
    if (!own_.lock) own_.lock = lock;
    try {
        if (append_last_event(own_, own_.path)) return true;
    } catch (...) {
        take_back();
        throw;
    }
    take_back();
    return false;
}

void RecordWriter::append(StoredEvent stored, const std::optional<RubricLock>& lock) {
    const WriteLock turn(turn_);
    stored.id = machine_ + random_token();
    linker_.link(stored);
    if (behind_ || !try_append(stored, lock)) {
        mend(true);
        if (behind_) {
            refuse_to_save(own_.path,
                           "the same rater has written to it from another window or command. Close "
                           "this window and open the study again; no saved score is lost");
        }
        // What came in from another copy was given before this.
        if (!own_.events.empty()) {
            stored.clock = std::max(stored.clock, own_.events.back().clock + 1);
        }
        if (!try_append(stored, lock)) refuse_to_save(own_.path, "it is being replaced. Try again");
    }
    linker_.follow(stored);
    update_private(true);
}

}  // namespace clipjury
