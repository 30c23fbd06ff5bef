#include "reel/study_script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "core/formats/csv.hpp"
#include "core/random.hpp"
#include "reel/reel.hpp"
#include "report/review/leaders.hpp"
#include "report/wording/wording.hpp"
#include "scoring/line_up.hpp"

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

void add_in_even_groups(Cast& cast, PromptId prompt, std::span<const CastPlace> places) {
    const auto has_clip = [](const CastPlace& place) { return place.clip.has_value(); };
    for (std::size_t left = (places.size() + max_strip_panes - 1) / max_strip_panes; left > 0;
         --left) {
        const auto group = places.first((places.size() + left - 1) / left);
        if (std::ranges::any_of(group, has_clip)) {
            cast.push_back({prompt, {group.begin(), group.end()}});
        }
        places = places.subspan(group.size());
    }
}

// The prompt's clips, as they stand side by side.
std::vector<std::map<ModelId, ClipId>> lines_of(const Study& study, std::span<const ModelId> models,
                                                PromptId prompt) {
    std::vector<ClipId> clips;
    std::vector<Take> takes;
    for (const ModelId model : models) {
        for (const ClipId clip : study.clips_of(model, prompt).delivered) {
            clips.push_back(clip);
            takes.push_back({model, hash_text(study.manifest().clip(clip).seed)});
        }
    }
    std::vector<std::map<ModelId, ClipId>> lines;
    for (const std::vector<std::size_t>& line : line_up(takes)) {
        lines.emplace_back();
        for (const std::size_t take : line) lines.back()[takes[take].model] = clips[take];
    }
    return lines;
}

std::vector<CastPlace> places_of(const std::map<ModelId, ClipId>& line,
                                 std::span<const ModelId> models) {
    std::vector<CastPlace> places;
    for (const ModelId model : models) {
        places.push_back({.model = model});
        if (line.contains(model)) places.back().clip = line.at(model);
    }
    return places;
}

void add_pane(const Study& study, const CastPlace& place, Disclosure disclosure, Scene& scene) {
    const ManifestModel& model = study.manifest().model(place.model);
    Pane pane{.letter = scene.places()};
    if (disclosure.names) pane.label = model.display_name.empty() ? model.name : model.display_name;
    if (!place.clip) {
        scene.vacant.push_back(std::move(pane));
        return;
    }
    const ManifestClip& clip = study.manifest().clip(*place.clip);
    if (disclosure.names && !clip.seed.empty()) pane.label += ", seed " + clip.seed;
    pane.file = study.file_of(*place.clip);
    pane.known_as = disclosure.paths ? pane.file.path.string()
                                     : fmt::format("the clip on line {} of study.toml", clip.line);
    scene.panes.push_back(std::move(pane));
}

}  // namespace

Cast blind_cast(const Study& study) {
    const std::vector<ModelId> models = study.active_models();
    Rota rota(models, hash_text(study.fingerprint()));
    Cast cast;
    for (PromptId prompt; prompt < study.manifest().end_prompt(); ++prompt) {
        auto lines = lines_of(study, models, prompt);
        for (auto& line : lines) {
            // An extra take would give its model away by standing alone.
            if (line.size() == 1 && &line != lines.data())
                line.insert(lines.front().begin(), lines.front().end());
            std::vector<CastPlace> places = places_of(line, rota.next());
            std::erase_if(places, [](const CastPlace& place) { return !place.clip; });
            add_in_even_groups(cast, prompt, places);
        }
    }
    return cast;
}

Cast named_cast(const Study& study, std::span<const PromptId> prompts) {
    const std::vector<ModelId> models = study.active_models();
    Cast cast;
    for (const PromptId prompt : prompts) {
        for (const auto& line : lines_of(study, models, prompt)) {
            add_in_even_groups(cast, prompt, places_of(line, models));
        }
    }
    return cast;
}

Script script_of(const Study& study, const Cast& cast, Disclosure disclosure) {
    const Manifest& manifest = study.manifest();
    Script script;
    for (const auto& [prompt_id, places] : cast) {
        const ManifestPrompt& prompt = manifest.prompt(prompt_id);
        Scene scene{.title = fmt::format("{} / {}{}  ·  {}", script.scenes.size() + 1, cast.size(),
                                         manifest.synthetic ? "  ·  Synthetic" : "",
                                         prompt.text.empty() ? prompt.id : prompt.text)};
        for (const CastPlace& place : places) add_pane(study, place, disclosure, scene);
        script.scenes.push_back(std::move(scene));
    }
    return script;
}

ResultCard result_card(const Scorecard& card) {
    ResultCard result{.title = card.title + (card.synthetic ? "  ·  Synthetic" : ""),
                      .headline = card.verdict.title,
                      .detail = card.verdict.detail};
    const std::size_t chosen = chosen_model(card);
    for (const ModelResult& model : card.models) {
        const double score = model.shown_score.value_or(lowest_score);
        result.rows.push_back({model.display_name, show_score(model.shown_score),
                               (score - lowest_score) / (highest_score - lowest_score),
                               result.rows.size() == chosen});
    }
    return result;
}

std::string key_text(const Study& study, const Cast& cast) {
    const Manifest& manifest = study.manifest();
    std::string text =
        csv_line(std::vector<std::string>{"scene", "letter", "model", "prompt", "seed"});
    for (std::size_t scene = 0; scene < cast.size(); ++scene) {
        for (std::size_t pane = 0; pane < cast[scene].places.size(); ++pane) {
            const ManifestClip& clip = manifest.clip(*cast[scene].places[pane].clip);
            text += csv_line(std::vector{std::to_string(scene + 1), pane_letter(pane),
                                         csv_cell(manifest.model(clip.model).name),
                                         csv_cell(manifest.prompt(clip.prompt).id),
                                         csv_cell(clip.seed)});
        }
    }
    return text;
}

}  // namespace clipjury::reel
