#include "study/check/remedy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/error.hpp"

namespace clipjury {

std::string_view label_of(RemedyKind kind) {
    constexpr std::array<std::string_view, 9> labels{"",
                                                     "Trim to the shortest",
                                                     "Crop to one shape",
                                                     "Mask it",
                                                     "Score in rounds",
                                                     "Match the clips",
                                                     "Show the clips",
                                                     "Edit the prompts",
                                                     "Edit the models"};
    static_assert(labels.size() == std::to_underlying(RemedyKind::edit_models) + 1);
    return labels.at(std::to_underlying(kind));
}

bool is_automatic(RemedyKind kind) {
    return kind != RemedyKind::none && kind < RemedyKind::edit_grid;
}

void apply_remedy(const Remedy& remedy, Manifest& manifest) {
    if (remedy.kind == RemedyKind::trim) manifest.trim = true;
    if (remedy.kind == RemedyKind::crop) manifest.crop = true;
    if (remedy.kind == RemedyKind::rounds) manifest.scoring.round = remedy.round;
    for (const auto& [model, audio] : remedy.audio) manifest.models.at(model.index()).audio = audio;
    if (remedy.kind != RemedyKind::mask || std::ranges::count(manifest.masks, remedy.mask) > 0) {
        return;
    }
    if (manifest.masks.size() >= max_study_masks) {
        throw Error(fmt::format("A study can have {} masks. Remove one first.", max_study_masks));
    }
    manifest.masks.push_back(remedy.mask);
}

}  // namespace clipjury
