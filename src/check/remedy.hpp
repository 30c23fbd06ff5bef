// What a button beside a finding does.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "study/manifest/manifest.hpp"

namespace clipjury {

enum class RemedyKind {
    none,
    // These change the study, through apply_remedy.
    trim,
    crop,
    keep_lengths,
    keep_shapes,
    withdraw,
    mask,
    dismiss_logo,
    rounds,
    set_audio,
    same_shot,
    // These take the user to the place where the change is made.
    edit_grid,
    edit_prompts,
    edit_models,
};

struct Remedy {
    RemedyKind kind = RemedyKind::none;
    // The first place that is concerned, where there is one.
    std::optional<ModelId> model;
    std::optional<PromptId> prompt;
    Region mask;
    int round = 0;                  // Prompts in a round.
    std::map<ModelId, bool> audio;  // Whether each of these models makes sound.
    std::map<ClipId, std::set<std::string>> same_shots;  // The hashes of each clip's earlier files.
};

std::string_view name_of(RemedyKind kind);

// The words on the button. Empty for none.
std::string_view label_of(RemedyKind kind);

// Whether apply_remedy does all of it, so that one click is enough.
bool is_automatic(RemedyKind kind);

// To the manifest that was checked. A second time changes nothing. Throws Error if the study has
// as many masks as it may.
void apply_remedy(const Remedy& remedy, Manifest& manifest);

}  // namespace clipjury
