#include "record/score_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <expected>
#include <map>
#include <set>
#include <span>

#include "core/error.hpp"
#include "core/names/portable_name.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "platform/shell.hpp"
#include "record/events.hpp"
#include "record/this_machine.hpp"
#include "study/folder.hpp"

namespace clipjury {
namespace {

constexpr std::size_t max_rater_name_bytes = 100;

std::set<Subject> first_scores_in(const ScoreFile& file, const PackKey& key) {
    std::set<Subject> subjects;
    for (StoredEvent stored : file.events) {
        if (stored.event.kind != EventKind::score || stored.event.repeat) continue;
        key.translate(stored);
        if (stored.subject) subjects.insert(*stored.subject);
    }
    return subjects;
}

// In format 1, a pack's rater could not go on in the study, and so one of the team with the same
// name and the same clips scored is someone else.
bool has_a_namesake(const ScoreFile& returned, const PackKey& key,
                    const std::vector<ScoreFile>& all) {
    if (key.lock) return false;
    const std::set<Subject> theirs = first_scores_in(returned, key);
    return std::ranges::any_of(all, [&](const ScoreFile& file) {
        return file.pack.empty() && rater_key(file.rater) == rater_key(returned.rater) &&
               std::ranges::any_of(first_scores_in(file, {}),
                                   [&](const Subject& one) { return theirs.contains(one); });
    });
}

using FileReading = std::expected<ScoreFile, UnreadableScores>;

std::vector<FileReading> read_score_files(const std::vector<Path>& files) {
    std::vector<FileReading> readings(files.size());
    run_in_parallel(files.size(), [&](std::size_t i) {
        try {
            readings[i] = read_score_file(files[i]);
        } catch (const Error& error) {
            readings[i] = std::unexpected(UnreadableScores{files[i], error.what()});
        }
    });
    return readings;
}

class ScoreFolderReader {
public:
    explicit ScoreFolderReader(const Study& study)
        : paths_(study.paths()), id_(study.manifest().id) {}

    ScoreFolder read() && {
        folder_.packs = read_pack_keys(paths_, folder_.advice);
        std::vector<Path> files = files_in(paths_.scores(), ".sqlite");
        const std::size_t shared = files.size();
        std::error_code ignored;
        // Copies from before the study had an id are in the folder for an empty one.
        for (const std::string& id : std::set<std::string>{id_, ""}) {
            const Path folder = private_scores_folder(paths_, id);
            if (std::filesystem::is_directory(folder, ignored))
                std::ranges::copy(files_in(folder, ".sqlite"), std::back_inserter(files));
        }
        std::vector<FileReading> readings = read_score_files(files);
        add_shared_files(std::span(readings).first(shared));
        add_private_copies(std::span(readings).subspan(shared));
        for (const Path& file : empty_) {
            folder_.notes.push_back(
                fmt::format("{} is empty. If that rater has given scores, copy their file again.",
                            file.filename().string()));
        }
        for (auto& [key, rater] : raters_) {
            note_files(rater);
            folder_.raters.push_back(std::move(rater));
        }
        return std::move(folder_);
    }

private:
    void add_shared_files(std::span<FileReading> readings) {
        std::vector<ScoreFile> files;
        for (FileReading& file : readings) {
            if (!file) {
                folder_.unreadable.push_back(file.error());
            } else if (file->rater.empty()) {
                empty_.push_back(file->path);
            } else if (is_from_another_study(*file, id_)) {
                folder_.unreadable.push_back(
                    {file->path,
                     fmt::format("{} was scored in another study. Move it out of scores/.",
                                 file->path.string())});
            } else {
                files.push_back(std::move(*file));
            }
        }
        // The spelling in a rater's own file is the one that is shown.
        std::ranges::stable_sort(files, {}, [](const ScoreFile& file) {
            return std::pair(!file.pack.empty(), !named_after(file.path, file.rater));
        });
        std::map<std::pair<std::string, std::string>, std::string> owners;
        for (const ScoreFile& file : files) {
            const auto [owner, is_new] = owners.try_emplace({file.pack, rater_key(file.rater)});
            if (is_new) owner->second = owner_of(file, files);
        }
        for (ScoreFile& file : files) {
            if (const PackKey* key = folder_.find_pack(file.pack)) key->complete(file);
            const std::string name = owners.at({file.pack, rater_key(file.rater)});
            add(name, std::move(file));
        }
    }

    std::string owner_of(const ScoreFile& file, const std::vector<ScoreFile>& all) {
        const PackKey* key = folder_.find_pack(file.pack);
        if (key == nullptr) return file.rater;
        if (!key->rater.empty()) {
            if (rater_key(key->rater) != rater_key(file.rater)) {
                folder_.notes.push_back(fmt::format(
                    "The pack for {0} was scored under the name {1}, and counts as {0}'s.",
                    key->rater, file.rater));
            }
            return key->rater;
        }
        if (!has_a_namesake(file, *key, all)) return file.rater;
        const std::string name = file.path.filename().string();
        folder_.notes.push_back(fmt::format(
            "{} came from a pack under the name {}, which another rater has. It counts as a rater "
            "of its own; remove it if they are one person.",
            name, file.rater));
        return fmt::format("{} ({})", file.rater, name);
    }

    void add(const std::string& name, ScoreFile file) {
        RaterFiles& rater = raters_.try_emplace(rater_key(name), RaterFiles{name}).first->second;
        rater.files.push_back(std::move(file));
    }

    // Taking a rater's files out of scores/ is the way to leave them out, so a private copy counts
    // only beside one.
    void add_private_copies(std::span<FileReading> readings) {
        for (FileReading& reading : readings) {
            if (!reading) continue;  // It is made again when its rater next scores.
            ScoreFile& copy = *reading;
            copy.is_private = true;
            const std::string name = copy.rater;
            const auto is_theirs = [&](const Path& file) { return named_after(file, name); };
            const bool has_our_id = !id_.empty() && copy.study == id_;
            if (has_our_id
                    ? std::erase_if(empty_, is_theirs) > 0 || raters_.contains(rater_key(name))
                    : shares_an_event(copy)) {
                add(name, std::move(copy));
            } else if (copy.study == id_ && count_scores(copy.events) > 0) {
                offer_to_restore(copy);
            }
        }
    }

    // Without an id, a copy may be of another study that was once in the same place.
    [[nodiscard]] bool shares_an_event(const ScoreFile& copy) const {
        const auto rater = raters_.find(rater_key(copy.rater));
        if (rater == raters_.end()) return false;
        std::set<std::string_view> kept;
        for (const StoredEvent& stored : copy.events) kept.insert(stored.id);
        return std::ranges::any_of(rater->second.files, [&](const ScoreFile& file) {
            return !file.is_private && std::ranges::any_of(file.events, [&](const auto& stored) {
                return kept.contains(stored.id);
            });
        });
    }

    void offer_to_restore(const ScoreFile& copy) {
        const std::string offer = fmt::format(
            "This computer has a copy of {} by {}, which `clipjury collect {} {}` puts back.",
            counted(count_scores(copy.events), "score"), copy.rater,
            platform::shell_word(paths_.folder().string()),
            platform::shell_word(copy.path.string()));
        for (UnreadableScores& file : folder_.unreadable) {
            if (!named_after(file.path, copy.rater)) continue;
            file.message += ' ' + offer;
            return;
        }
        folder_.advice.push_back(offer);
    }

    void note_files(const RaterFiles& rater) {
        std::set<std::string_view> shared;
        std::size_t files = 0;
        std::size_t longest = 0;
        std::size_t only_here = 0;
        for (const ScoreFile& file : rater.files) {
            for (const StoredEvent& stored : file.events) {
                if (!file.is_private) shared.insert(stored.id);
                if (!shared.contains(stored.id) && is_an_answer(stored.event.kind)) ++only_here;
            }
            if (file.is_private) continue;
            ++files;
            longest = std::max(longest, file.events.size());
            if (!file.has_gaps) continue;
            folder_.notes.push_back(fmt::format(
                "Part of {} is missing. The scores that are in it count, as do those in any other "
                "copy.",
                file.path.filename().string()));
        }
        if (shared.size() > longest) {
            folder_.notes.push_back(fmt::format(
                "The scores of {} are in {} files, which count as one rater.", rater.name, files));
        }
        if (only_here == 0) return;
        folder_.notes.push_back(fmt::format(
            "The shared file of {0} lacks {1} that this computer has kept. They count here, and "
            "go back into that file when {0} next opens the study here.",
            rater.name, counted(only_here, "score")));
    }

    const StudyPaths& paths_;
    const std::string& id_;
    ScoreFolder folder_;
    std::map<std::string, RaterFiles> raters_;
    std::vector<Path> empty_;
};

}  // namespace

std::string rater_key(std::string_view name) { return fold(trim(name)); }

bool named_after(const Path& file, const std::string& rater) {
    const std::string key = rater_key(file.stem().string());
    return key == rater_key(rater) ||
           key == rater_key(Path(portable_name(rater + ".sqlite")).stem().string());
}

std::string checked_rater_name(const std::string& rater) {
    std::string name(trim(rater));
    // Windows's rules as well, because the file is made to be sent and shared.
    if (name.empty() || name.size() > max_rater_name_bytes || name.starts_with('.') ||
        name.find_first_of(R"(/\:*?"<>|)") != std::string::npos || printable_line(name) != name) {
        fail(
            "A rater's name becomes a file's name. Give one of 1 to {} bytes that does not start "
            "with a dot and has none of / \\ : * ? \" < > |",
            max_rater_name_bytes);
    }
    return name;
}

const RaterFiles* ScoreFolder::find(const std::string& rater) const {
    for (const UnreadableScores& file : unreadable) {
        if (named_after(file.path, rater)) throw Error(file.message);
    }
    const auto found = std::ranges::find(raters, rater_key(rater),
                                         [](const RaterFiles& one) { return rater_key(one.name); });
    return found == raters.end() ? nullptr : &*found;
}

const PackKey* ScoreFolder::find_pack(const std::string& id) const {
    const auto found = std::ranges::find(packs, id, &PackKey::id);
    return found == packs.end() ? nullptr : &*found;
}

bool ScoreFolder::returned(const std::string& pack) const {
    return std::ranges::any_of(raters, [&](const RaterFiles& rater) {
        return std::ranges::any_of(rater.files, [&](const ScoreFile& file) {
            return file.pack == pack && count_scores(file.events) > 0;
        });
    });
}

ScoreFolder read_score_folder(const Study& study) { return ScoreFolderReader(study).read(); }

}  // namespace clipjury
