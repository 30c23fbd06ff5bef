// What a reel shows, before any clip is opened.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/pane_letter.hpp"
#include "core/presentation.hpp"
#include "media/decode/source.hpp"
#include "playback/offset.hpp"

namespace clipjury::reel {

struct Pane {
    ClipFile file;
    std::size_t letter = 0;  // 0 is A.
    std::string label;       // Beside the letter; empty in a blind reel.
    std::string known_as;    // In an error, which a blind rater may read.
    Offset offset;
    // If it is set, it sees each picture that is decoded, on another thread.
    std::function<void(const Picture&, Frame, const FrameTimes&)> watcher;
};

// Clips that play together. One that starts late holds its first frame until then.
struct Scene {
    std::string title;
    std::vector<Pane> panes;
    std::vector<Pane> vacant;  // Places that are kept for models with no clip here.
    Presentation presentation;

    [[nodiscard]] std::size_t places() const { return panes.size() + vacant.size(); }
    // A pane that is shown alone keeps the letter that it has among the others.
    [[nodiscard]] std::size_t place_of(const Pane& pane) const {
        return places() == 1 ? 0 : pane.letter;
    }
};

struct ResultRow {
    std::string name;
    std::string score;
    double share = 0;  // Of the rating scale, from 0 to 1.
    bool chosen = false;
};

// What a named reel ends on.
struct ResultCard {
    std::string title;
    std::string headline;
    std::string detail;
    std::vector<ResultRow> rows;
};

struct Script {
    std::vector<Scene> scenes;
    std::optional<ResultCard> card;
};

}  // namespace clipjury::reel
