#include "app/grid_words.hpp"

#include <fmt/format.h>

#include <map>

#include "core/text.hpp"

namespace clipjury {
namespace {

using ui::Command;

std::string label_of_clip(const ManifestClip& clip) {
    if (clip.delivered()) return clip.file.filename().string();
    return clip.outcome == ClipOutcome::refused ? "Refused" : "Failed";
}

ui::GridCell model_cell(const ManifestModel& model) {
    std::vector<std::string> facts{model.price ? fmt::format("{} an attempt", *model.price)
                                               : "no price"};
    if (!model.audio) facts.emplace_back("silent");
    if (model.withdrawn) facts = {"withdrawn"};
    return {model.name, fmt::format("{}", fmt::join(facts, "  ·  "))};
}

ui::GridCell prompt_cell(const ManifestPrompt& prompt) {
    return {prompt.id + (prompt.reference.empty() ? "" : "  + image"),
            prompt.text.empty() ? "No text yet" : prompt.text, prompt.text.empty()};
}

ui::GridCell clips_cell(const Manifest& manifest, const std::vector<ClipId>& clips) {
    if (clips.empty()) return {"Missing", "Drop a clip here", true};
    std::size_t delivered = 0;
    for (const ClipId clip : clips) delivered += manifest.clip(clip).delivered() ? 1 : 0;
    if (delivered == 0)
        return {label_of_clip(manifest.clip(clips.front())), counted(clips.size(), "attempt")};
    return {counted(delivered, "clip"),
            delivered < clips.size() ? fmt::format("and {} not delivered", clips.size() - delivered)
                                     : label_of_clip(manifest.clip(clips.back()))};
}

}  // namespace

ui::GridView grid_view(const Draft& draft) {
    const Manifest& manifest = draft.manifest();
    std::map<Place, std::vector<ClipId>> places;
    for (ClipId id; id < manifest.end_clip(); ++id)
        places[{manifest.clip(id).model, manifest.clip(id).prompt}].push_back(id);
    const std::size_t missing = manifest.models.size() * manifest.prompts.size() - places.size();
    const auto delivered = std::ranges::count_if(manifest.clips, &ManifestClip::delivered);
    return {.title = manifest.title,
            .summary = fmt::format("{}, {}, {}{}", counted(manifest.models.size(), "model"),
                                   counted(manifest.prompts.size(), "prompt"),
                                   counted(static_cast<std::size_t>(delivered), "clip"),
                                   missing > 0 ? ", " + counted(missing, "empty cell") : ""),
            .size = {manifest.end_model().value, manifest.end_prompt().value},
            .cell =
                [&manifest, places = std::move(places)](ui::GridSpot spot) {
                    if (spot.row < 0) return model_cell(manifest.model({spot.column}));
                    if (spot.column < 0) return prompt_cell(manifest.prompt({spot.row}));
                    const auto found = places.find({{spot.column}, {spot.row}});
                    return clips_cell(
                        manifest, found != places.end() ? found->second : std::vector<ClipId>{});
                },
            .notes = draft.notes()};
}

ui::GridSideView grid_side_view(const Draft& draft, ui::GridSpot selected) {
    const Manifest& manifest = draft.manifest();
    ui::GridSideView view;
    for (const LooseClip& clip : draft.board().tray)
        view.tray.push_back(clip.file.filename().string());
    if (selected.column >= 0 && selected.row >= 0) {
        const Place place{{selected.column}, {selected.row}};
        view.heading =
            manifest.model(place.model).name + "  ·  " + manifest.prompt(place.prompt).id;
        view.words = manifest.prompt(place.prompt).text;
        for (const ClipId clip : draft.board().clips_at(place))
            view.clips.push_back(label_of_clip(manifest.clip(clip)));
        if (!view.tray.empty()) view.choices.push_back({Command::place, "Place the file here"});
        view.choices.insert(view.choices.end(), {{Command::add_files, "Add clips"},
                                                 {Command::refuse, "Refused"},
                                                 {Command::copy_text, "Copy the prompt"}});
        if (!view.clips.empty()) view.choices.push_back({Command::remove, "Take out"});
    } else if (selected.column >= 0) {
        const ManifestModel& model = manifest.model({selected.column});
        view.heading = model.name;
        view.words = "Clips dropped on this name fill its empty cells from the top, oldest first.";
        view.choices = {{Command::rename, "Rename"},
                        {Command::price, "Price"},
                        {Command::add_files, "Add clips"},
                        {Command::withdraw, model.withdrawn ? "Bring back" : "Withdraw"},
                        {Command::remove, "Remove"}};
    } else if (selected.row >= 0) {
        const ManifestPrompt& prompt = manifest.prompt({selected.row});
        view.heading = prompt.id;
        view.words =
            prompt.text.empty() ? "Raters see the text that the models were given." : prompt.text;
        view.choices = {
            {Command::edit, "Text"},
            {Command::copy_text, "Copy"},
            {Command::rename, "Rename"},
            {Command::reference, prompt.reference.empty() ? "Reference image" : "Remove the image"},
            {Command::remove, "Remove"}};
    } else {
        view.heading = "An empty grid";
        view.words =
            "Models go across, and prompts go down. Each download is then dropped on its cell.";
    }
    return view;
}

}  // namespace clipjury
