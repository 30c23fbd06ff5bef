// Draws everything in a reel but the pictures. One thread at a time.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "media/encode/yuv_image.hpp"
#include "reel/geometry.hpp"
#include "reel/script.hpp"

namespace clipjury::reel {

// What a label says beside the pane's letter and name.
enum class PaneState { playing, heard, ended, vacant };

class Captions {
public:
    Captions();
    Captions(const Captions&) = delete;
    Captions& operator=(const Captions&) = delete;
    ~Captions();

    // How many lines the title would take on that sheet, if it had room for them all.
    [[nodiscard]] int lines_for(const std::string& title, const Sheet& sheet) const;
    // The whole frame, with empty panes. Text that does not fit ends in an ellipsis.
    YuvImage backdrop(const Sheet& sheet, const Scene& scene, const std::vector<PaneState>& states);
    // A whole frame.
    YuvImage result(const Sheet& sheet, const ResultCard& card);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace clipjury::reel
