#include "setup/new_clips.hpp"

#include <algorithm>
#include <map>

#include "core/whole_path.hpp"
#include "setup/merge_import.hpp"

namespace clipjury {

bool is_own_source(const Study& study, const Path& source) {
    const Path folder = real_path(source);
    const auto is_inside = [&](const ManifestClip& clip) {
        const Path file = listed_as(study.paths().resolve(clip.file));
        return clip.delivered() && std::ranges::mismatch(folder, file).in1 == folder.end();
    };
    return folder == source_folder(study.paths().folder()) ||
           std::ranges::any_of(study.manifest().clips, is_inside);
}

ImportSource open_source(const Study& study, const Path& source, const ProgressCallback& progress) {
    return {source, is_own_source(study, source) ? study.manifest().fields.pattern : "", progress};
}

ImportReading read_for(const Study& study, const ImportSource& source) {
    if (study.manifest().clips.empty() || !is_own_source(study, source.path()))
        return source.read({});
    if (study.manifest().fields != FolderRules{}) return source.read(study.manifest().fields);
    std::vector<ImportReading> readings;
    for (const OfferedReading& offered : source.readings({}))
        readings.push_back(source.read(offered.rules));
    const std::optional<std::size_t> in_use = reading_in_use(study, readings);
    return in_use ? std::move(readings[*in_use]) : source.read({});
}

ImportReading read_own_folder(const Study& study, const ImportSource& folder) {
    ImportReading reading = read_for(study, folder);
    reading.assumptions.clear();
    if (study.manifest().fields != FolderRules{} || reading_in_use(study, {&reading, 1}))
        return reading;
    ImportReading loose{{.skipped = reading.skipped, .unplaced = reading.unplaced}};
    for (const ManifestClip& clip : reading.found.clips) {
        if (clip.delivered()) loose.unplaced.push_back(clip.file);
    }
    return loose;
}

bool regroups(const Study& study, const ImportReading& reading) {
    std::map<Path, const ManifestClip*> listed;
    for (const ManifestClip& clip : study.manifest().clips) {
        if (clip.delivered()) listed.emplace(listed_as(study.paths().resolve(clip.file)), &clip);
    }
    const auto differ_in = [&]<typename Id>(Id ManifestClip::* member) {
        std::map<Id, Id> in_study;
        std::map<Id, Id> in_reading;
        return std::ranges::any_of(reading.found.clips, [&](const ManifestClip& clip) {
            const auto there = clip.delivered() ? listed.find(listed_as(clip.file)) : listed.end();
            if (there == listed.end()) return false;
            const Id found = clip.*member;
            const Id own = there->second->*member;
            return in_study.emplace(found, own).first->second != own ||
                   in_reading.emplace(own, found).first->second != found;
        });
    };
    return differ_in(&ManifestClip::model) || differ_in(&ManifestClip::prompt);
}

std::size_t count_new_clips(const Study& study, const ProgressCallback& progress) {
    const ImportSource folder = open_source(study, study.paths().folder(), progress);
    const MergedImport merged = merge_import(study, read_own_folder(study, folder), progress);
    std::error_code ignored;
    const auto set_up_at = std::filesystem::last_write_time(study.paths().manifest, ignored);
    const auto unplaced = std::ranges::count_if(merged.unplaced, [&](const Path& file) {
        return std::filesystem::last_write_time(file, ignored) > set_up_at;
    });
    return merged.manifest.clips.size() - study.manifest().clips.size() + merged.moved +
           static_cast<std::size_t>(unplaced);
}

}  // namespace clipjury
