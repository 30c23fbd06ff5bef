// A study as scenes, the key to their letters, and the card that gives its result.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "reel/script.hpp"
#include "report/scorecard.hpp"
#include "study/study.hpp"

namespace clipjury::reel {

struct CastPlace {
    ModelId model;
    std::optional<ClipId> clip;

    bool operator==(const CastPlace&) const = default;
};

// At most one clip from each model for one prompt, in the order of their panes.
struct CastScene {
    PromptId prompt;
    std::vector<CastPlace> places;

    bool operator==(const CastScene&) const = default;
};

using Cast = std::vector<CastScene>;

// Shuffled, and with no empty pane. The same study always gives the same order, so one key fits a
// preview and its reel.
Cast blind_cast(const Study& study);

// Each model has the same pane in every scene, which is empty where it has no clip.
Cast named_cast(const Study& study, std::span<const PromptId> prompts);

// Whether the models' names are on the screen, and whether an error may give a clip's path.
struct Disclosure {
    bool names = false;
    bool paths = false;
};

Script script_of(const Study& study, const Cast& cast, Disclosure disclosure);

// The scorecard must be ranked.
ResultCard result_card(const Scorecard& card);

// Of a blind cast, as CSV: scene,letter,model,prompt,seed
std::string key_text(const Study& study, const Cast& cast);

}  // namespace clipjury::reel
