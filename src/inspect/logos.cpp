#include "inspect/logos.hpp"

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "inspect/cache_database.hpp"

namespace clipjury {
namespace {

constexpr std::size_t most_logo_clips = 6;
constexpr std::size_t enough_logo_clips = 3;
constexpr std::size_t most_logo_shapes = 3;
constexpr int smallest_logo_picture = 64;

// A few of one model's clips that have one shape, since a logo's place depends on the shape.
struct LogoSample {
    ModelId model;
    Size size;  // Of their edge maps.
    std::vector<ClipId> clips;
    SteadyCells steady;
};

// One clip from each prompt, because seeds of one prompt are more alike. Seeds make up the number
// in a small study, unless they all start from one reference image.
std::vector<ClipId> varied_clips(const Manifest& manifest, const Inspections& inspections,
                                 std::span<const ClipId> clips) {
    std::vector<ClipId> chosen;
    std::set<PromptId> prompts;
    std::set<std::string_view> hashes;
    const auto choose = [&](ClipId clip) {
        if (hashes.insert(inspections.at(clip).hash).second) chosen.push_back(clip);
    };
    for (const ClipId clip : clips) {
        if (chosen.size() == most_logo_clips) break;
        if (prompts.insert(manifest.clip(clip).prompt).second) choose(clip);
    }
    for (const ClipId clip : clips) {
        if (chosen.size() >= enough_logo_clips) break;
        if (manifest.prompt(manifest.clip(clip).prompt).reference.empty()) choose(clip);
    }
    return chosen;
}

std::vector<LogoSample> choose_logo_samples(const Manifest& manifest,
                                            const Inspections& inspections) {
    std::map<ModelId, std::vector<LogoSample>> shapes;
    for (const auto& [clip, seen] : inspections) {
        if (!seen.facts) continue;
        const Size size = edge_map_size(seen.facts->size);
        if (std::min(size.width, size.height) < smallest_logo_picture) continue;
        const ModelId model = manifest.clip(clip).model;
        std::vector<LogoSample>& list = shapes[model];
        auto shape = std::ranges::find(list, size, &LogoSample::size);
        if (shape == list.end()) shape = list.insert(list.end(), {model, size});
        shape->clips.push_back(clip);
    }
    std::vector<LogoSample> samples;
    for (auto& [model, list] : shapes) {
        std::ranges::stable_sort(list, std::greater{},
                                 [](const LogoSample& shape) { return shape.clips.size(); });
        list.resize(std::min(list.size(), most_logo_shapes));
        for (LogoSample& sample : list) {
            sample.clips = varied_clips(manifest, inspections, sample.clips);
            if (sample.clips.size() > 1) samples.push_back(std::move(sample));
        }
    }
    return samples;
}

// By the clips' contents, so that it outlasts a move of the study.
class SteadyCellCache {
public:
    std::optional<SteadyCells> recall(const std::string& key, Size size) {
        std::optional<SteadyCells> found;
        cache_.attempt([&](SQLite::Database& database) {
            SQLite::Statement row(database, "SELECT cells FROM steady WHERE clips = ?");
            row.bind(1, key);
            if (!row.executeStep()) return;
            const std::string bytes = row.getColumn(0).getString();
            std::vector<SteadyCell> cells(bytes.size() / sizeof(SteadyCell));
            std::copy_n(bytes.data(), cells.size() * sizeof(SteadyCell),
                        reinterpret_cast<char*>(cells.data()));
            found = SteadyCells{size, std::move(cells)};
        });
        return found;
    }

    void remember(const std::string& key, const SteadyCells& steady) {
        cache_.attempt([&](SQLite::Database& database) {
            SQLite::Statement row(database, "REPLACE INTO steady VALUES (?, ?)");
            row.bind(1, key);
            row.bind(2, steady.cells.data(),
                     static_cast<int>(steady.cells.size() * sizeof(SteadyCell)));
            row.exec();
        });
    }

private:
    CacheDatabase cache_;
};

SteadyCells steady_cells_of(const Study& study, const Inspections& inspections,
                            const LogoSample& sample, SteadyCellCache& cache,
                            const ProgressCallback& progress) {
    std::string key;
    for (const ClipId clip : sample.clips) key += inspections.at(clip).hash;
    if (auto known = cache.recall(key, sample.size)) return std::move(*known);
    std::vector<EdgeMap> maps(sample.clips.size());
    run_in_parallel({}, maps.size(), progress, [&](std::size_t i, const ProgressCallback& /*own*/) {
        try {
            maps[i] = read_edge_map(study.file_of(sample.clips[i]), sample.size);
        } catch (const Error&) {  // The other clips can do without it.
            maps[i] = {};
        }
    });
    const bool whole =
        std::erase_if(maps, [](const EdgeMap& map) { return map.pixels.empty(); }) == 0;
    SteadyCells steady = find_steady_cells(maps);
    if (whole) cache.remember(key, steady);
    return steady;
}

// One sample of each other model: that of the same shape, if it has one.
std::vector<const SteadyCells*> rivals_of(const LogoSample& own, std::span<const LogoSample> all,
                                          const std::set<ModelId>& models) {
    static const SteadyCells nothing;
    std::vector<const SteadyCells*> rivals;
    for (const ModelId model : models) {
        if (model == own.model) continue;
        const auto rival = std::ranges::find_if(all, [&](const LogoSample& sample) {
            return sample.model == model && sample.size == own.size;
        });
        rivals.push_back(rival == all.end() ? &nothing : &rival->steady);
    }
    return rivals;
}

}  // namespace

std::vector<Logo> find_logos(const Study& study, const Inspections& inspections,
                             const ProgressCallback& progress) {
    const Manifest& manifest = study.manifest();
    std::vector<LogoSample> samples = choose_logo_samples(manifest, inspections);
    if (samples.empty()) return {};
    SteadyCellCache cache;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i].steady = steady_cells_of(
            study, inspections, samples[i], cache,
            [&](const WorkDone&) { progress({"Looking for logos", i, samples.size()}); });
    }
    std::set<ModelId> models;
    for (const auto& [clip, seen] : inspections) models.insert(manifest.clip(clip).model);
    std::vector<Logo> logos;
    for (const LogoSample& sample : samples) {
        for (const Overlay& overlay :
             find_overlays(sample.steady, rivals_of(sample, samples, models))) {
            logos.push_back({sample.model, sample.size, overlay});
        }
    }
    return logos;
}

}  // namespace clipjury
