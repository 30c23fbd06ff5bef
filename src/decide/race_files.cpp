#include "decide/race_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/random.hpp"
#include "report/compute/race.hpp"

namespace clipjury {
namespace {

Path race_folder(const Study& study) { return study.paths().scores() / "race"; }

std::optional<RaceEntry> read_race_file(const Path& file, const Rubric& rubric) {
    try {
        return parse_race_entry(read_text(file), rubric);
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace

RaceFiles read_race_files(const Study& study) {
    RaceFiles files;
    std::map<std::pair<double, Path>, RaceEntry> by_time;
    std::error_code absent;
    for (const auto& found : std::filesystem::directory_iterator(race_folder(study), absent)) {
        const Path name = found.path().filename();
        if (name.string().starts_with('.') || name.extension() != ".json") continue;
        if (auto entry = read_race_file(found.path(), study.rubric())) {
            const double at = entry->at;
            by_time.emplace(std::pair(at, name), std::move(*entry));
        } else {
            files.unreadable.push_back(name.string());
        }
    }
    for (auto& [time, entry] : by_time) files.entries.push_back(std::move(entry));
    std::ranges::sort(files.unreadable);
    return files;
}

void add_race_file(const Study& study, const RaceEntry& entry) {
    const std::string stem = entry.checkpoint
                                 ? fmt::format("checkpoint-{:03}", entry.checkpoint->prompts.size())
                                 : "run-off";
    make_folder(race_folder(study));
    write_file(race_folder(study) / fmt::format("{}-{}.json", stem, random_token()),
               race_entry_text(entry, study.rubric()));
}

RaceRecord recorded_race(const RaceFiles& files, const RaceStart& start, const Rubric& rubric) {
    std::multimap<std::size_t, const Checkpoint*> by_size;  // Equal keys keep the order of time.
    for (const RaceEntry& entry : files.entries) {
        if (!entry.checkpoint || entry.start != start) continue;
        by_size.emplace(entry.checkpoint->prompts.size(), &*entry.checkpoint);
    }
    RaceRecord race{.start = start};
    RaceStanding standing{.still_in = start.models};
    for (const auto& [size, checkpoint] : by_size) {
        if (!standing.admits(*checkpoint,
                             race.checkpoints.empty() ? nullptr : &race.checkpoints.back()))
            continue;
        standing.apply(start, *checkpoint, rubric);
        race.checkpoints.push_back(*checkpoint);
    }
    return race;
}

}  // namespace clipjury
