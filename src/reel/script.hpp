// What a reel shows, before any clip is opened.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "media/decode/source.hpp"

namespace clipjury::reel {

struct Pane {
    ClipFile file;
    std::size_t letter = 0;  // 0 is A.
    std::string label;       // Beside the letter; empty in a blind reel.
    std::string known_as;    // In an error, which a blind rater may read.
};

// Clips that start together.
struct Scene {
    std::string title;
    std::vector<Pane> panes;
    // Scenes with the same number are cut to the shortest clip among them all.
    std::optional<int> trim_group;
};

struct Script {
    std::vector<Scene> scenes;
    std::vector<Region> masks;
};

inline char letter_of(std::size_t pane) { return static_cast<char>('A' + pane); }

}  // namespace clipjury::reel
