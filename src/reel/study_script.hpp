// A whole study as scenes, and the key to their letters.
#pragma once

#include <string>
#include <vector>

#include "reel/script.hpp"
#include "study/study.hpp"

namespace clipjury::reel {

// The clips of each scene, in the order of their panes. A scene has one clip from each model for
// one prompt. The same study always gives the same order, so one key fits a preview and its reel.
using Cast = std::vector<std::vector<ClipId>>;
Cast cast_of(const Study& study);

// Whether the models' names are on the screen, and whether an error may give a clip's path.
struct Disclosure {
    bool names = false;
    bool paths = false;
};

Script script_of(const Study& study, const Cast& cast, Disclosure disclosure);

// CSV: scene,letter,model,prompt,seed
std::string key_text(const Study& study, const Cast& cast);

}  // namespace clipjury::reel
