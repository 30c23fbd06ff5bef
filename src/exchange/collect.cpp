#include "exchange/collect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "exchange/web/web_scores.hpp"
#include "record/events.hpp"
#include "record/item_finder.hpp"
#include "record/score_file_writing.hpp"
#include "record/terms.hpp"
#include "study/folder.hpp"
#include "study/rater_masks.hpp"

namespace clipjury {
namespace {

// The events that scores/ holds.
class HeldEvents {
public:
    // Returns the file's events that are new.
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

// A folder of downloads holds other JSON too. One with the page's name is never passed over, so
// that damage to it is reported.
std::vector<Path> scores_in_folder(const Path& folder) {
    std::vector<Path> files = files_in(folder, ".sqlite");
    for (Path& file : files_in(folder, ".json")) {
        if (fold(file.filename().string()).starts_with("scores-") || looks_like_web_scores(file))
            files.push_back(std::move(file));
    }
    return files;
}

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
        const std::vector<Path> inside = scores_in_folder(is_study ? path / "scores" : path);
        if (inside.empty()) fail("The folder {} holds no score file.", path.string());
        files.insert(files.end(), inside.begin(), inside.end());
    }
    return files;
}

// An older file that is from no pack names no study, so one score at least has to be for a clip of
// this one.
bool scored_these_clips(const Study& study, const ScoreFile& file) {
    if (!file.study.empty() && !study.manifest().id.empty())
        return file.study == study.manifest().id;
    Study identified = study;
    identify_clips(identified);
    RaterRecord record{.events = file.events};
    find_items(identified, record);
    return std::ranges::any_of(record.events, [](const StoredEvent& stored) {
        return !items_judged(stored.event).empty();
    });
}

ScoreFile read_returned(const Study& study, const ScoreFolder& folder, const Path& path) {
    std::error_code ignored;
    if (std::filesystem::is_empty(path, ignored)) {
        fail("{} is empty. Ask for the file again.", path.string());
    }
    const bool from_page =
        !looks_like_score_file(path) && fold(path.extension().string()) != ".sqlite";
    ScoreFile file;
    try {
        file = from_page ? read_web_scores(study, path) : read_score_file(path);
    } catch (const DamagedScores&) {
        fail("{} is damaged, or is not a clipjury score file. Ask for it again.", path.string());
    }
    if (file.rater.empty()) fail("{} names no rater. Ask for the file again.", path.string());
    const std::vector<StoredEvent> listed = std::exchange(file.events, {});
    add_events(file.events, listed);  // Two histories from a browser share their start.
    const PackKey* key = folder.find_pack(file.pack);
    if (!file.pack.empty() && key == nullptr) {
        fail("{} is from another study: this one has no key for the pack that it was scored in.",
             path.string());
    }
    if (file.pack.empty() && count_scores(file.events) > 0 && !scored_these_clips(study, file)) {
        fail("{} is from another study: none of its scores was given in this one.", path.string());
    }
    if (from_page && key != nullptr && count_scores(file.events) > 0) file.lock = key->lock;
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

void count_changes(const Design& design, const Ledger& before, const Ledger& after,
                   Collected& outcome) {
    std::size_t in_two_places = 0;
    for (ItemId item; item < design.end_item(); ++item) {
        if (!design.item(item).active) continue;
        const auto was = before.standing(item);
        const auto now = after.standing(item);
        if (now) ++outcome.total;
        if (now && !was) ++outcome.added;
        if (was && !now) ++outcome.removed;
        if (was && now && was->score() != now->score()) ++outcome.changed;
        if (now && now->overruled && (!was || was->overruled != now->overruled)) ++in_two_places;
    }
    if (in_two_places == 0) return;
    outcome.warnings.push_back(fmt::format(
        "{} scored in two browsers or copies, which differ on {}. The later one counts.",
        outcome.rater, counted(in_two_places, "score")));
}

std::set<std::string> standing_picks(const RaterRecord& record) {
    std::set<std::string> ids;
    for (const Pick& pick : record.ledger.picks()) {
        if (pick.asked) ids.insert(record.events[static_cast<std::size_t>(pick.position)].id);
    }
    return ids;
}

void count_picks(const RaterRecord& before, const RaterRecord& after, Collected& outcome) {
    const std::set<std::string> was = standing_picks(before);
    for (const std::string& id : standing_picks(after)) {
        ++outcome.total;
        if (!was.contains(id)) ++outcome.added;
    }
    outcome.removed = was.size() + outcome.added - outcome.total;
}

// If a mask cannot be added, the scores that came with it must still be collected.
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

std::vector<Collected> collect(const Snapshot& snapshot, std::span<const Path> files) {
    const Study& study = snapshot.study;
    if (study.is_pack()) {
        fail("{} is a pack. Collect into the study that it was made from.",
             study.paths().folder().string());
    }
    const ScoreFolder& folder = snapshot.folder;
    require_locked_rubric(study, folder);
    std::vector<ScoreFile> returned;
    std::vector<Collected> outcomes;
    for (const Path& path : files_to_collect(files)) {
        const ScoreFile& file = returned.emplace_back(read_returned(study, folder, path));
        const PackKey* key = folder.find_pack(file.pack);
        const bool named = key != nullptr && !key->rater.empty();
        outcomes.push_back({path, checked_rater_name(named ? key->rater : file.rater)});
    }

    HeldEvents held;
    std::map<std::string, RaterFiles> in_study;
    for (const RaterFiles& rater : folder.raters) {
        for (const ScoreFile& file : rater.files) {
            if (file.is_private || (!file.pack.empty() && folder.find_pack(file.pack) == nullptr))
                continue;
            held.add(file);
            in_study[rater_key(rater.name)].files.push_back(file);
        }
    }
    std::vector<Region> masks = study.manifest().masks;
    for (std::size_t i = 0; i < returned.size(); ++i) {
        Collected& outcome = outcomes[i];
        outcome.picks = study.manifest().plan.picks.has_value();
        const std::vector<const StoredEvent*> fresh = held.add(returned[i]);
        if (fresh.empty()) continue;
        RaterFiles& theirs = in_study[rater_key(outcome.rater)];
        const RaterRecord before = read_record(study, folder, theirs);
        theirs.files.push_back(returned[i]);
        const RaterRecord after = read_record(study, folder, theirs);
        count_changes(study.design(), before.ledger, after.ledger, outcome);
        if (outcome.picks) count_picks(before, after, outcome);
        make_folder(study.paths().scores());
        outcome.stored = new_score_file_name(study.paths().scores(), outcome.rater);
        returned[i].study = study.manifest().id;
        write_score_file(returned[i], outcome.stored);
        adopt_masks(study, fresh, masks, outcome);
    }
    return outcomes;
}

std::string describe(const Collected& collected) {
    const std::string file = collected.source.filename().string();
    std::vector<std::string> changes;
    const auto note = [&](std::size_t count, std::string_view verb, std::string_view thing) {
        if (count > 0) changes.push_back(fmt::format("{} {}", verb, counted(count, thing)));
    };
    const std::string noun = collected.picks ? "pick" : "score";
    note(collected.added, "added", "new " + noun);
    note(collected.changed, "changed", noun);
    note(collected.removed, "removed", noun);
    note(collected.new_masks, "added", "mask");
    if (changes.empty())
        return fmt::format("{} has no new {} from {}.", file, noun, collected.rater);
    return fmt::format("{} {}. {} now has {}.", file, join_words(changes), collected.rater,
                       counted(collected.total, noun));
}

void copy_files_at_risk(const StudyPaths& paths, const ScoreFolder& folder,
                        const std::string& rater) {
    for (const RaterFiles& owner : folder.raters) {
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
