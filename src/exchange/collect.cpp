#include "exchange/collect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "record/events.hpp"
#include "record/score_file_writing.hpp"
#include "record/terms.hpp"
#include "study/folder.hpp"
#include "study/rater_masks.hpp"

namespace clipjury {
namespace {

// The events that scores/ holds.
class HeldEvents {
public:
    // Gives those of the file's that are new.
    std::vector<const StoredEvent*> add(const ScoreFile& file) {
        std::set<std::string>& ids = ids_[{file.pack, rater_key(file.rater)}];
        std::vector<const StoredEvent*> fresh;
        for (const StoredEvent& stored : file.events) {
            if (ids.insert(stored.id).second) fresh.push_back(&stored);
        }
        return fresh;
    }

private:
    std::map<std::pair<std::string, std::string>, std::set<std::string>> ids_;
};

std::vector<Path> files_to_collect(std::span<const Path> given) {
    namespace fs = std::filesystem;
    std::vector<Path> files;
    std::error_code ignored;
    for (const Path& path : given) {
        if (!fs::exists(path, ignored)) fail("There is no file {}.", path.string());
        if (!fs::is_directory(path, ignored)) {
            if (!fs::is_regular_file(path, ignored)) fail("{} is not a file.", path.string());
            files.push_back(path);
            continue;
        }
        const bool is_study = fs::is_directory(path / "scores", ignored);
        const std::vector<Path> inside = files_in(is_study ? path / "scores" : path, ".sqlite");
        if (inside.empty()) fail("The folder {} holds no score file.", path.string());
        files.insert(files.end(), inside.begin(), inside.end());
    }
    return files;
}

// A file that is from no pack names no study, so one score at least has to be for a clip of this.
bool scored_these_clips(const Study& study, const ScoreFile& file) {
    return std::ranges::any_of(file.events, [&](const StoredEvent& stored) {
        if (!gives_a_score(stored.event.kind) || !stored.subject) return false;
        const auto item = study.find_item(*stored.subject);
        if (!item) return false;
        if (stored.hashes.empty()) return true;
        try {
            const Path clip = study.file_of(study.design().item(*item).clips.front()).path;
            return std::ranges::count(stored.hashes, content_hash(clip)) > 0;
        } catch (const std::runtime_error&) {
            return true;  // The clips are not on this machine, and the names fit.
        }
    });
}

ScoreFile read_returned(const Study& study, const Roster& roster, const Path& path,
                        const ForeignReader& read_foreign) {
    std::error_code ignored;
    if (std::filesystem::is_empty(path, ignored)) {
        fail("{} is empty. Ask for the file again.", path.string());
    }
    const bool foreign = read_foreign && !looks_like_score_file(path);
    ScoreFile file;
    try {
        file = foreign ? read_foreign(study, path) : read_score_file(path);
    } catch (const DamagedScores&) {
        fail("{} is damaged, or is not a clipjury score file. Ask for it again.", path.string());
    }
    if (file.rater.empty()) fail("{} names no rater. Ask for the file again.", path.string());
    const std::vector<StoredEvent> listed = std::exchange(file.events, {});
    add_events(file.events, listed);  // Two histories from a browser share their start.
    const PackKey* key = roster.find_pack(file.pack);
    if (!file.pack.empty() && key == nullptr) {
        fail("{} is from another study: this one has no key for the pack that it was scored in.",
             path.string());
    }
    if (file.pack.empty() && count_scores(file.events) > 0 && !scored_these_clips(study, file)) {
        fail("{} is from another study: none of its scores is for a clip of this one.",
             path.string());
    }
    if (foreign && key != nullptr && count_scores(file.events) > 0) file.lock = key->lock;
    if (!file.lock) return file;
    if (key != nullptr) key->complete(file);
    if (const auto changes = changes_since(*file.lock, study, path); !changes.empty()) {
        fail("{} was scored under other rules than the study has now, so it cannot count:\n  {}",
             path.string(), fmt::join(changes, "\n  "));
    }
    try {
        require_locked_terms(study, file.lock->terms);
    } catch (const Error& broken) {
        // It may be the file that is wrong, so there is no button to change the study.
        throw Error(broken.cause(), {.in_terminal = broken.remedy().in_terminal});
    }
    return file;
}

// A score that was taken back is none, and one that was given again is still one.
std::size_t count_standing(std::span<const StoredEvent* const> events) {
    std::set<std::string_view> undone;
    for (const StoredEvent* stored : events) undone.insert(stored->undoes);
    std::set<std::tuple<std::string, std::string, std::string, std::string, bool>> scored;
    for (const StoredEvent* stored : events) {
        if (!gives_a_score(stored->event.kind) || !stored->subject || undone.contains(stored->id))
            continue;
        const Subject& of = *stored->subject;
        scored.emplace(of.model, of.prompt, of.seed, of.axis, stored->event.repeat);
    }
    return scored.size();
}

// A mask that does not fit must not cost the scores that it came with.
void adopt_masks(const Study& study, std::span<const StoredEvent* const> fresh,
                 std::vector<Region>& masks, Collected& outcome) {
    const std::size_t before = masks.size();
    for (const StoredEvent* stored : fresh) {
        if (stored->event.kind != EventKind::mask || !stored->event.box) continue;
        try {
            add_rater_mask(study.paths(), outcome.rater, *stored->event.box, masks);
        } catch (const Error& error) {
            outcome.warnings.push_back(
                fmt::format("A mask by {} was not added. {}", outcome.rater, error.what()));
        }
    }
    outcome.new_masks = masks.size() - before;
}

}  // namespace

std::vector<Collected> collect(const Study& study, std::span<const Path> files,
                               const ForeignReader& read_foreign) {
    if (study.is_pack()) {
        fail("{} is a pack. Collect into the study that it was made from.",
             study.paths().folder().string());
    }
    const Roster roster = read_roster(study.paths());
    require_locked_rubric(study, roster);
    std::vector<ScoreFile> returned;
    std::vector<Collected> outcomes;
    for (const Path& path : files_to_collect(files)) {
        const ScoreFile& file =
            returned.emplace_back(read_returned(study, roster, path, read_foreign));
        const PackKey* key = roster.find_pack(file.pack);
        const bool named = key != nullptr && !key->rater.empty();
        outcomes.push_back({path, checked_rater_name(named ? key->rater : file.rater)});
    }

    HeldEvents held;
    for (const RaterFiles& rater : roster.raters) {
        for (const ScoreFile& file : rater.files) {
            if (!file.is_private) held.add(file);
        }
    }
    std::vector<Region> masks = study.manifest().masks;
    for (std::size_t i = 0; i < returned.size(); ++i) {
        Collected& outcome = outcomes[i];
        const std::vector<const StoredEvent*> fresh = held.add(returned[i]);
        if (fresh.empty()) continue;
        outcome.new_scores = count_standing(fresh);
        make_folder(study.paths().scores());
        outcome.stored = new_score_file_name(study.paths().scores(), outcome.rater);
        write_score_file(returned[i], outcome.stored);
        adopt_masks(study, fresh, masks, outcome);
    }
    return outcomes;
}

std::string describe(const Collected& collected) {
    const std::string file = collected.source.filename().string();
    if (collected.new_scores == 0 && collected.new_masks == 0) {
        return fmt::format("{} has no new score from {}.", file, collected.rater);
    }
    return fmt::format(
        "Took in {}{} by {} from {}.", counted(collected.new_scores, "new score"),
        collected.new_masks > 0 ? " and " + counted(collected.new_masks, "mask") : "",
        collected.rater, file);
}

void copy_files_at_risk(const StudyPaths& paths, const Roster& roster, const std::string& rater) {
    for (const RaterFiles& owner : roster.raters) {
        HeldEvents safe;
        std::vector<const ScoreFile*> at_risk;
        for (const ScoreFile& file : owner.files) {
            if (file.is_private) continue;
            const bool theirs = !file.pack.empty() || rater_key(owner.name) == rater_key(rater);
            if (named_after(file.path, file.rater)) {
                if (theirs) at_risk.push_back(&file);
            } else {
                safe.add(file);
            }
        }
        for (const ScoreFile* file : at_risk) {
            if (count_scores(file->events) == 0 || safe.add(*file).empty()) continue;
            write_score_file(*file,
                             new_score_file_name(paths.scores(), file->path.stem().string()));
        }
    }
}

}  // namespace clipjury
