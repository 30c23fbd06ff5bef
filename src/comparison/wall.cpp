#include "comparison/wall.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "core/study_file.hpp"
#include "core/text.hpp"
#include "core/window_options.hpp"

namespace clipjury {
namespace {

// Numbers by their value, so that 5e-5 comes before 1e-4, and then words. None comes first.
bool value_less(const std::string& a, const std::string& b) {
    if (a.empty() || b.empty()) return a.empty() && !b.empty();
    const std::optional<double> x = parse_number(a);
    const std::optional<double> y = parse_number(b);
    if (x || y) return x && (!y || *x < *y);
    return natural_less(a, b);
}

using SettingValues = std::set<std::string, decltype(&value_less)>;

std::string setting_of(const ManifestModel& model, const std::string& key) {
    const auto found = model.settings.find(key);
    return found == model.settings.end() ? "" : found->second;
}

// A setting in which the models differ.
struct SweepAxis {
    std::string key;
    SettingValues values{value_less};  // With an empty one if some model lacks it.

    [[nodiscard]] int place_of(const ManifestModel& model) const {
        return static_cast<int>(std::distance(values.begin(), values.find(setting_of(model, key))));
    }
};

// The one with the most values last, because it goes across.
std::vector<SweepAxis> sweep_axes(const Manifest& manifest, const std::vector<ModelId>& models) {
    std::set<std::string> keys;
    for (const ModelId model : models) {
        for (const auto& [key, value] : manifest.model(model).settings) keys.insert(key);
    }
    std::vector<SweepAxis> axes;
    for (const std::string& key : keys) {
        SweepAxis axis{key};
        for (const ModelId model : models)
            axis.values.insert(setting_of(manifest.model(model), key));
        if (axis.values.size() > (axis.values.contains("") ? 2U : 1U))
            axes.push_back(std::move(axis));
    }
    std::ranges::stable_sort(axes, {}, [](const SweepAxis& axis) { return axis.values.size(); });
    return axes;
}

// Nothing unless each model has a cell of its own, and they fill half of the cells.
std::optional<FixedGrid> sweep_grid(const Manifest& manifest, const std::vector<ModelId>& models,
                                    const std::vector<SweepAxis>& axes) {
    if (axes.size() != 2 || models.size() > max_compared_clips ||
        axes[0].values.size() * axes[1].values.size() > 2 * models.size())
        return std::nullopt;
    FixedGrid grid{static_cast<int>(axes[1].values.size())};
    grid.cells.reserve(models.size());
    for (const ModelId id : models) {
        const ManifestModel& model = manifest.model(id);
        grid.cells.push_back(axes[0].place_of(model) * grid.columns + axes[1].place_of(model));
    }
    if (std::ranges::adjacent_find(grid.cells) != grid.cells.end()) return std::nullopt;
    return grid;
}

// Every model's pane, in order, and as yet with no clip.
WallSheet arranged_models(const Study& study) {
    const Manifest& manifest = study.manifest();
    std::vector<ModelId> models = study.active_models();
    const std::vector<SweepAxis> axes = sweep_axes(manifest, models);
    std::ranges::sort(models, [&](ModelId first, ModelId second) {
        const ManifestModel& a = manifest.model(first);
        const ManifestModel& b = manifest.model(second);
        for (const SweepAxis& axis : axes) {
            if (axis.place_of(a) != axis.place_of(b)) return axis.place_of(a) < axis.place_of(b);
        }
        return natural_less(a.shown_name(), b.shown_name());
    });

    WallSheet sheet{.grid = sweep_grid(manifest, models, axes)};
    std::vector<std::string> keys(axes.size());
    std::ranges::transform(axes, keys.begin(), &SweepAxis::key);
    if (sheet.grid) {
        sheet.order = fmt::format("{} across, {} down", keys[1], keys[0]);
    } else if (!keys.empty()) {
        sheet.order = fmt::format("by {}", fmt::join(keys, ", then "));
    }
    std::vector<std::string> names(models.size());
    std::ranges::transform(models, names.begin(),
                           [&](ModelId id) { return manifest.model(id).shown_name(); });
    const std::vector<std::string> briefs = differing_parts(names);
    sheet.panes.reserve(models.size());
    for (std::size_t i = 0; i < models.size(); ++i) {
        std::vector<std::string> values(keys.size());
        std::ranges::transform(keys, values.begin(), [&](const std::string& key) {
            return setting_of(manifest.model(models[i]), key);
        });
        const bool by_values = !values.empty() && std::ranges::count(values, "") == 0;
        sheet.panes.push_back(
            {.model = models[i],
             .label = names[i],
             .brief = by_values ? fmt::format("{}", fmt::join(values, " · ")) : briefs[i]});
    }
    return sheet;
}

// Clips of one seed go together. Models that mostly have seeds of their own are matched by order.
std::vector<WallSheet> sheets_by_seed(const Study& study, PromptId prompt, const WallSheet& blank) {
    const auto seed_of = [&](ClipId clip) { return study.manifest().clip(clip).seed; };
    std::set<std::string> distinct;
    std::size_t most = 0;
    for (const WallPane& pane : blank.panes) {
        const std::vector<ClipId>& clips = study.clips_of(pane.model, prompt).delivered;
        for (const ClipId clip : clips) distinct.insert(seed_of(clip));
        most = std::max(most, clips.size());
    }
    std::vector<std::string> seeds(distinct.begin(), distinct.end());
    std::ranges::stable_sort(seeds, natural_less);
    const bool shared = seeds.size() < 2 * most;
    std::vector<WallSheet> sheets(shared ? seeds.size() : most, blank);
    for (std::size_t i = 0; i < blank.panes.size(); ++i) {
        std::vector<ClipId> clips = study.clips_of(blank.panes[i].model, prompt).delivered;
        std::ranges::stable_sort(clips, natural_less, seed_of);
        for (std::size_t n = 0; n < clips.size(); ++n) {
            const std::string seed = seed_of(clips[n]);
            const auto named = std::ranges::find(seeds, seed) - seeds.begin();
            WallSheet& sheet = sheets[shared ? static_cast<std::size_t>(named) : n];
            sheet.panes[i].clip = clips[n];
            if (shared) {
                sheet.seed = seed;
            } else {
                sheet.panes[i].label += ", seed " + seed;
            }
        }
    }
    return sheets;
}

}  // namespace

WallSource look_into(const Path& path, const ProgressCallback& progress) {
    if (study_file_at(path)) return {std::make_shared<Draft>(path, progress)};
    if (std::error_code ignored; !std::filesystem::is_directory(path, ignored))
        return {.clips = {path}};
    std::vector<Path> clips = clips_in(path);
    // An image sequence may have previews beside it.
    if (clips.empty() || numbered_images(path).size() > clips.size()) return {.clips = {path}};
    auto draft = std::make_shared<Draft>(path, progress);
    if (draft->manifest().models.size() > 1) return {std::move(draft)};
    if (clips.size() > max_compared_clips) {
        fail(
            "The names of the {} clips in {} do not show which model made each, and at most {} "
            "can be compared at once. Sort them with `clipjury setup`, or name the ones to "
            "compare.",
            clips.size(), path.string(), max_compared_clips);
    }
    std::ranges::stable_sort(clips, natural_less, [](const Path& clip) { return clip.string(); });
    return {.clips = std::move(clips)};
}

bool has_clips_for_wall(const Manifest& manifest) {
    return std::ranges::any_of(manifest.clips, [&](const ManifestClip& clip) {
        return clip.delivered() && !manifest.model(clip.model).withdrawn;
    });
}

void require_clips_for_wall(const Manifest& manifest) {
    if (!has_clips_for_wall(manifest))
        fail("There is nothing to show: no model that is still in the study has a clip.");
}

std::vector<WallSheet> wall_sheets(const Study& study, PromptId prompt) {
    std::vector<WallSheet> sheets;
    for (const WallSheet& whole : sheets_by_seed(study, prompt, arranged_models(study))) {
        std::span<const WallPane> rest = whole.panes;
        for (std::size_t left = (rest.size() - 1) / max_compared_clips + 1; left > 0; --left) {
            const auto part = rest.first((rest.size() + left - 1) / left);
            sheets.push_back({{part.begin(), part.end()}, whole.grid, whole.seed, whole.order});
            rest = rest.subspan(part.size());
        }
    }
    return sheets;
}

std::optional<PromptId> wall_prompt(const Study& study, PromptId from, int step) {
    const int count = study.manifest().end_prompt().value;
    const std::vector<ModelId> models = study.active_models();
    for (int tried = 0; tried < count; ++tried) {
        const PromptId prompt{(from.value + tried * step + count) % count};
        if (std::ranges::any_of(models, [&](ModelId model) {
                return !study.clips_of(model, prompt).delivered.empty();
            }))
            return prompt;
    }
    return std::nullopt;
}

Comparison comparison_of(const Study& study, const WallSheet& sheet) {
    Comparison comparison;
    for (const WallPane& pane : sheet.panes) {
        if (pane.clip && !study.manifest().model(pane.model).withdrawn)
            comparison.clips.push_back({study.file_of(*pane.clip).path, pane.label});
    }
    if (comparison.clips.empty()) fail("None of these models has a clip here.");
    return comparison;
}

}  // namespace clipjury
