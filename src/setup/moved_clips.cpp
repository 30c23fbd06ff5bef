#include "setup/moved_clips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "core/image_sequence.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "record/snapshot.hpp"
#include "setup/merge_import.hpp"

namespace clipjury {
namespace {

// The missing clips, by their hash. An older study has hashes only in its scores.
std::multimap<std::string, ClipId> missing_clips(const Study& study) {
    std::map<ClipId, std::string> hashes;
    for (ClipId id; id < study.manifest().end_clip(); ++id) {
        const ManifestClip& clip = study.manifest().clip(id);
        if (clip.delivered() && !clip_exists(study.file_of(id).path))
            hashes[id] = clip.identity.hash;
    }
    if (std::ranges::any_of(hashes, [](const auto& clip) { return clip.second.empty(); })) {
        const Snapshot snapshot(study, Certainty::quick);
        for (const RaterRecord& record : snapshot.records) {
            for (const StoredEvent& stored : record.events) {
                if (!stored.event.item || stored.hashes.size() != 1) continue;
                const auto clip =
                    hashes.find(study.design().item(*stored.event.item).clips.front());
                if (clip != hashes.end()) clip->second = stored.hashes.front();
            }
        }
    }
    std::multimap<std::string, ClipId> missing;
    for (const auto& [clip, hash] : hashes) {
        if (!hash.empty()) missing.emplace(hash, clip);
    }
    return missing;
}

std::vector<ClipFile> unlisted_among(const Study& study, std::span<const Path> files) {
    std::set<Path> known;
    for (const ManifestClip& clip : study.manifest().clips) {
        if (clip.delivered()) known.insert(listed_as(study.paths().resolve(clip.file)));
    }
    for (const Path& file : study.manifest().ignored) {
        known.insert(listed_as(study.paths().resolve(file)));
    }
    std::vector<ClipFile> unlisted;
    for (const Path& file : files) {
        if (known.insert(listed_as(file)).second && is_utf8(file)) unlisted.push_back({file});
    }
    return unlisted;
}

// What stands in the new path where the name stood in the old one. Empty if nothing clearly does.
std::string name_in_its_place(const std::string& name, const std::string& before,
                              const std::string& after) {
    const auto joins = [&](std::size_t at) {
        return at < before.size() && std::isalnum(static_cast<unsigned char>(before[at])) != 0;
    };
    for (std::size_t at = before.find(name); at != std::string::npos;
         at = before.find(name, at + 1)) {
        const std::string tail = before.substr(at + name.size());
        if (joins(at - 1) || joins(at + name.size()) || !after.ends_with(tail)) continue;
        const std::string lead = Path(before.substr(0, at)).filename().string();
        const std::string word =
            Path(after.substr(0, after.size() - tail.size())).filename().string();
        if (word.starts_with(lead)) return word.substr(lead.size());
    }
    return {};
}

void follow_renames(const Study& study, MovedClips& moved) {
    const Manifest& before = study.manifest();
    std::map<ModelId, std::set<std::string>> names;
    for (ClipId id; id < before.end_clip(); ++id) {
        const ManifestClip& clip = before.clip(id);
        if (!clip.delivered()) continue;
        // An older study may not know its unscored clips again, and their paths say nothing.
        const Path& now = moved.manifest.clip(id).file;
        if (now == clip.file && !clip_exists(study.file_of(id).path)) continue;
        names[clip.model].insert(name_in_its_place(
            before.model(clip.model).name, clip.file.generic_string(), now.generic_string()));
    }
    // A name that one model gives up may be taken by another, so it goes on while any is renamed.
    const auto rename = [&](const auto& entry) {
        const auto& [id, found] = entry;
        const std::string& name = *found.begin();
        const auto has_it = [&](const ManifestModel& model) {
            return fold(model.name) == fold(name);
        };
        if (found.size() > 1 || name.empty() || std::ranges::any_of(moved.manifest.models, has_it))
            return false;
        ManifestModel& model = moved.manifest.models[id.index()];
        moved.notes.push_back(
            fmt::format("{} is now called {}, as its files are.", model.name, name));
        if (moved.manifest.plan.baseline == model.name) moved.manifest.plan.baseline = name;
        for (ManifestModel& any : moved.manifest.models) std::erase(any.formerly, name);
        model.formerly.push_back(std::exchange(model.name, name));
        return true;
    };
    while (std::erase_if(names, rename) > 0) {
    }
}

// A file that may be where a missing clip went. If the study lists it, `displaced` is the clip that
// it used to be.
struct Whereabouts {
    Path file;  // As the study would write it.
    std::optional<ClipId> displaced;
};

std::multimap<std::string, Whereabouts> whereabouts_by_hash(const Study& study,
                                                            std::span<const Path> files,
                                                            const ProgressCallback& progress) {
    std::vector<ClipFile> candidates = unlisted_among(study, files);
    if (candidates.empty()) return {};
    std::vector<std::optional<ClipId>> listed(candidates.size());
    for (ClipId id; id < study.manifest().end_clip(); ++id) {
        const ManifestClip& clip = study.manifest().clip(id);
        if (clip.identity.hash.empty() || !clip.delivered() || !clip_exists(study.file_of(id).path))
            continue;
        candidates.push_back(study.file_of(id));
        listed.emplace_back(id);
    }
    const std::vector<Inspection> seen = inspect_files(candidates, progress);
    std::multimap<std::string, Whereabouts> found;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (!listed[i]) {
            found.insert({seen[i].hash, {written_path(study.paths(), candidates[i].path)}});
        } else if (const ManifestClip& clip = study.manifest().clip(*listed[i]);
                   clip.identity.hash != seen[i].hash) {
            found.insert({seen[i].hash, {clip.file, listed[i]}});
        }
    }
    return found;
}

// A clip may have taken the place of another, which moved on in its turn. Such a chain counts only
// if it ends in a file that the study does not list.
void follow_clip(ClipId clip, std::string hash, std::multimap<std::string, Whereabouts>& found,
                 MovedClips& moved) {
    std::map<ClipId, Path> chain;
    for (std::optional<ClipId> next = clip; next;) {
        const auto [first, last] = found.equal_range(hash);
        if (first == last) return;
        // The same bytes may be listed twice.
        const auto namesake = std::find_if(first, last, [&](const auto& entry) {
            return entry.second.file.filename() == moved.manifest.clip(*next).file.filename();
        });
        const Whereabouts now = found.extract(namesake != last ? namesake : first).mapped();
        chain[*next] = now.file;
        next = now.displaced;
        if (next) hash = moved.manifest.clip(*next).identity.hash;
    }
    for (const auto& [id, file] : chain) moved.manifest.clips[id.index()].file = file;
    moved.count += chain.size();
}

// A clip that was replaced as its folder moved is the unlisted file of its name there.
void follow_folders(const Study& study, const std::multimap<std::string, Whereabouts>& left,
                    MovedClips& moved) {
    std::map<Path, std::set<Path>> went_to;
    std::set<Path> unlisted;
    for (const auto& [hash, place] : left) {
        if (!place.displaced) unlisted.insert(place.file);
    }
    const std::vector<ManifestClip>& before = study.manifest().clips;
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (const Path& now = moved.manifest.clips[i].file; now != before[i].file)
            went_to[before[i].file.parent_path()].insert(now.parent_path());
    }
    for (ManifestClip& clip : moved.manifest.clips) {
        const auto folders = went_to.find(clip.file.parent_path());
        if (folders == went_to.end() || folders->second.size() > 1 || !clip.delivered() ||
            clip_exists(study.paths().resolve(clip.file))) {
            continue;
        }
        const Path there = *folders->second.begin() / clip.file.filename();
        if (unlisted.erase(there) > 0) clip.file = there;
    }
}

std::set<ModelId> models_with_sound(const Manifest& manifest) {
    std::set<ModelId> heard;
    for (const ManifestClip& clip : manifest.clips) {
        if (clip.delivered() && clip.identity.sound) heard.insert(clip.model);
    }
    return heard;
}

// Whoever deletes study.toml to start again still has the same study, if its scores are there.
std::string id_for(const Study& study) {
    const ScoreFolder folder = read_score_folder(study);
    for (const RaterFiles& rater : folder.raters) {
        for (const ScoreFile& file : rater.files) {
            if (!file.study.empty()) return file.study;
        }
    }
    return random_token();
}

}  // namespace

MovedClips follow_moved_clips(const Study& study, const ImportReading& reading,
                              const ProgressCallback& progress) {
    MovedClips moved{.manifest = study.manifest()};
    const std::multimap<std::string, ClipId> missing = missing_clips(study);
    if (missing.empty()) return moved;
    std::vector<Path> files = reading.unplaced;
    for (const ManifestClip& clip : reading.found.clips) {
        if (clip.delivered()) files.push_back(clip.file);
    }
    std::multimap<std::string, Whereabouts> found = whereabouts_by_hash(study, files, progress);
    for (const auto& [hash, clip] : missing) follow_clip(clip, hash, found, moved);
    follow_folders(study, found, moved);
    if (moved.count == 0) return moved;
    moved.notes.push_back(fmt::format("Found {} that had been moved or renamed. No score is lost.",
                                      counted(moved.count, "clip")));
    follow_renames(study, moved);
    return moved;
}

void record_identities(const StudyPaths& paths, Manifest& manifest,
                       const ProgressCallback& progress) {
    make_folder(paths.folder());  // A clip's path may lead through it.
    Study study(paths, manifest, {});
    identify_clips(study, Certainty::exact, progress);
    // Where a silent model's clips were swapped with another's, sound goes with them.
    const std::set<ModelId> heard_before = models_with_sound(manifest);
    const std::set<ModelId> heard = models_with_sound(study.manifest());
    for (ClipId id; id < manifest.end_clip(); ++id) {
        ManifestClip& clip = manifest.clips[id.index()];
        const ClipIdentity& now = study.manifest().clip(id).identity;
        if (!clip.identity.hash.empty() && clip.identity.hash != now.hash &&
            heard.contains(clip.model) != heard_before.contains(clip.model)) {
            manifest.models[clip.model.index()].audio = heard.contains(clip.model);
        }
        clip.identity = now;
    }
    if (manifest.id.empty()) manifest.id = id_for(study);
}

}  // namespace clipjury
