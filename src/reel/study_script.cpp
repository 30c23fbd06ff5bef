#include "reel/study_script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "core/csv.hpp"
#include "core/random.hpp"
#include "reel/reel.hpp"

namespace clipjury::reel {
namespace {

// Deals out orders of the models so that each stands once in every place before any repeats.
class Rota {
public:
    Rota(std::vector<ModelId> models, std::uint64_t seed)
        : models_(std::move(models)), random_(seed) {}

    std::vector<ModelId> next() {
        if (turns_.empty()) {
            random_.shuffle(models_);
            for (std::ptrdiff_t i = 0; i < std::ssize(models_); ++i) turns_.push_back(i);
            random_.shuffle(turns_);
        }
        std::vector<ModelId> order = models_;
        std::ranges::rotate(order, order.begin() + turns_.back());
        turns_.pop_back();
        return order;
    }

private:
    std::vector<ModelId> models_;
    Shuffler random_;
    std::vector<std::ptrdiff_t> turns_;
};

void add_in_even_groups(Cast& cast, std::span<const ClipId> clips) {
    for (std::size_t left = (clips.size() + max_reel_panes - 1) / max_reel_panes; left > 0;
         --left) {
        const auto group = clips.first((clips.size() + left - 1) / left);
        cast.emplace_back(group.begin(), group.end());
        clips = clips.subspan(group.size());
    }
}

}  // namespace

Cast cast_of(const Study& study) {
    const std::vector<ModelId> models = study.active_models();
    Rota rota(models, hash_text(study.fingerprint()));
    Cast cast;
    for (PromptId prompt; prompt < study.manifest().end_prompt(); ++prompt) {
        std::size_t sources = 0;
        for (const ModelId model : models) {
            sources = std::max(sources, study.clips_of(model, prompt).delivered.size());
        }
        for (std::size_t source = 0; source < sources; ++source) {
            std::vector<ClipId> clips;
            for (const ModelId model : rota.next()) {
                const std::vector<ClipId>& delivered = study.clips_of(model, prompt).delivered;
                if (source < delivered.size()) clips.push_back(delivered[source]);
            }
            add_in_even_groups(cast, clips);
        }
    }
    return cast;
}

Script script_of(const Study& study, const Cast& cast, Disclosure disclosure) {
    const Manifest& manifest = study.manifest();
    Script script{.masks = manifest.masks};
    for (const std::vector<ClipId>& clips : cast) {
        const PromptId prompt_id = manifest.clip(clips.front()).prompt;
        const ManifestPrompt& prompt = manifest.prompt(prompt_id);
        Scene scene{.title = fmt::format("{} / {}{}  ·  {}", script.scenes.size() + 1, cast.size(),
                                         manifest.synthetic ? "  ·  Synthetic" : "",
                                         prompt.text.empty() ? prompt.id : prompt.text)};
        if (manifest.trim) scene.trim_group = prompt_id.value;
        for (const ClipId id : clips) {
            const ManifestClip& clip = manifest.clip(id);
            Pane pane{.file = study.file_of(id), .letter = scene.panes.size()};
            if (disclosure.names) {
                pane.label = manifest.model(clip.model).name +
                             (clip.seed.empty() ? "" : ", seed " + clip.seed);
            }
            pane.known_as = disclosure.paths
                                ? pane.file.path.string()
                                : fmt::format("the clip on line {} of study.toml", clip.line);
            scene.panes.push_back(std::move(pane));
        }
        script.scenes.push_back(std::move(scene));
    }
    return script;
}

std::string key_text(const Study& study, const Cast& cast) {
    const Manifest& manifest = study.manifest();
    std::string text =
        csv_line(std::vector<std::string>{"scene", "letter", "model", "prompt", "seed"});
    for (std::size_t scene = 0; scene < cast.size(); ++scene) {
        for (std::size_t pane = 0; pane < cast[scene].size(); ++pane) {
            const ManifestClip& clip = manifest.clip(cast[scene][pane]);
            text += csv_line(std::vector{std::to_string(scene + 1), std::string{letter_of(pane)},
                                         csv_cell(manifest.model(clip.model).name),
                                         csv_cell(manifest.prompt(clip.prompt).id),
                                         csv_cell(clip.seed)});
        }
    }
    return text;
}

}  // namespace clipjury::reel
