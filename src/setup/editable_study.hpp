// A study's models, prompts and clips while they are being arranged: a value, so that an edit can
// be tried on a copy and undone. An edit that cannot be made throws Error.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "study/manifest/manifest.hpp"

namespace clipjury {

struct Place {
    ModelId model;
    PromptId prompt;

    auto operator<=>(const Place&) const = default;
};

// A file that has no place yet. One that was taken out keeps what was known of it.
struct LooseClip {
    Path file;  // As study.toml would hold it, like every path here.
    std::string seed;
    int attempts = 1;
};

struct EditableStudy {
    Manifest manifest;
    std::vector<LooseClip> tray;
    std::set<std::string> unheard;  // Models whose `audio` is to be set from their clips.

    [[nodiscard]] std::vector<ClipId> clips_at(Place place) const;

    ModelId add_model(std::string_view name);
    PromptId add_prompt(std::string_view text);
    // Onto a name that is taken, the two become one.
    void rename(ModelId model, std::string_view name);
    void rename(PromptId prompt, std::string_view name);
    // Their files go to the tray.
    void remove(ModelId model);
    void remove(PromptId prompt);
    void take_out(ClipId clip);
    void take_out_all();
    // Drops these files, and the models and prompts that had no others, as if they had never come.
    void forget(const std::set<Path>& files);
    // Prices, texts and the like, for the models and prompts that have their names again.
    void take_details_from(const Manifest& earlier);

    void set_text(PromptId prompt, std::string_view text);

    // From the tray, from another place, or new to the study.
    void put(Place place, const Path& file);
    // If every file is named after a prompt, it goes there. Otherwise they are shared evenly, in
    // order, among the prompts on which the model has nothing.
    void spread(ModelId model, std::span<const Path> files);
    void add_to_tray(const Path& file);
    void mark_refused(Place place);
};

}  // namespace clipjury
