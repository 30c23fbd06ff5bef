#include "setup/new_clips.hpp"

#include <algorithm>

#include "setup/merge_import.hpp"

namespace clipjury {

ImportReading read_own_folder(const Study& study, const ProgressCallback& progress) {
    ImportSource offered = read_source(study.paths().folder(), std::nullopt, progress);
    const std::optional<std::size_t> in_use = reading_in_use(study, offered);
    ImportReading reading = std::move(offered.readings[in_use.value_or(0)]);
    reading.assumptions.clear();
    if (in_use) return reading;
    for (const ManifestClip& clip : reading.found.clips) {
        if (clip.delivered()) reading.unplaced.push_back(clip.file);
    }
    return {.unplaced = std::move(reading.unplaced), .skipped = std::move(reading.skipped)};
}

std::size_t count_new_clips(const Study& study, const ProgressCallback& progress) {
    const MergedImport merged = merge_import(study, read_own_folder(study, progress), progress);
    std::error_code ignored;
    const auto set_up_at = std::filesystem::last_write_time(study.paths().manifest, ignored);
    const auto unplaced = std::ranges::count_if(merged.unplaced, [&](const Path& file) {
        return std::filesystem::last_write_time(file, ignored) > set_up_at;
    });
    return merged.manifest.clips.size() - study.manifest().clips.size() + merged.moved +
           static_cast<std::size_t>(unplaced);
}

}  // namespace clipjury
