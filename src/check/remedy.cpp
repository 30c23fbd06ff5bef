#include "check/remedy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/error.hpp"

namespace clipjury {
namespace {

struct RemedyWording {
    std::string_view id;
    std::string_view label;
};

// In the order of RemedyKind.
constexpr std::array<RemedyWording, 14> remedy_wordings{{
    {"none", ""},
    {"trim", "Trim to the shortest…"},
    {"crop", "Crop to one shape…"},
    {"keep_lengths", "Keep the lengths"},
    {"keep_shapes", "Keep the shapes"},
    {"withdraw", "Leave the odd model out"},
    {"mask", "Mask it"},
    {"dismiss_logo", "It is not a logo"},
    {"rounds", "Score in rounds"},
    {"set_audio", "Match the clips"},
    {"same_shot", "Keep the scores"},
    {"edit_grid", "Show the clips"},
    {"edit_prompts", "Edit the prompts"},
    {"edit_models", "Edit the models"},
}};
static_assert(remedy_wordings.size() == std::to_underlying(RemedyKind::edit_models) + 1);

}  // namespace

std::string_view name_of(RemedyKind kind) {
    return remedy_wordings.at(std::to_underlying(kind)).id;
}

std::string_view label_of(RemedyKind kind) {
    return remedy_wordings.at(std::to_underlying(kind)).label;
}

bool is_automatic(RemedyKind kind) {
    return kind != RemedyKind::none && kind < RemedyKind::edit_grid;
}

void apply_remedy(const Remedy& remedy, Manifest& manifest) {
    if (remedy.kind == RemedyKind::trim) manifest.trim = true;
    if (remedy.kind == RemedyKind::crop) manifest.crop = true;
    if (remedy.kind == RemedyKind::keep_lengths) manifest.trim = false;
    if (remedy.kind == RemedyKind::keep_shapes) manifest.crop = false;
    if (remedy.kind == RemedyKind::withdraw)
        manifest.models.at(remedy.model.value().index()).withdrawn = true;
    if (remedy.kind == RemedyKind::rounds) manifest.scoring.round = remedy.round;
    for (const auto& [model, audio] : remedy.audio) manifest.models.at(model.index()).audio = audio;
    for (const auto& [id, hashes] : remedy.same_shots) {
        std::vector<std::string>& same_as = manifest.clips.at(id.index()).same_as;
        for (const std::string& hash : hashes) {
            if (std::ranges::count(same_as, hash) == 0) same_as.push_back(hash);
        }
    }
    if (remedy.kind != RemedyKind::mask && remedy.kind != RemedyKind::dismiss_logo) return;
    std::vector<Region>& list =
        remedy.kind == RemedyKind::mask ? manifest.masks : manifest.dismissed;
    if (std::ranges::count(list, remedy.mask) > 0) return;
    if (list.size() >= max_study_masks) {
        throw Error(fmt::format("A study can have {} masks. Remove one first.", max_study_masks));
    }
    list.push_back(remedy.mask);
}

}  // namespace clipjury
