// Undo and redo in one text field. ImGui's own would bring a wrapped space back as a line feed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/soft_wrap.hpp"

namespace clipjury::ui {

class TextHistory {
public:
    // Makes the change. The letters of a word that is typed are one step.
    void change(std::u32string& text, const TextChange& change);
    // Each gives where the cursor goes, or nothing if there is no such step.
    std::optional<std::size_t> undo(std::u32string& text);
    std::optional<std::size_t> redo(std::u32string& text);

private:
    struct Step {
        std::size_t at = 0;
        std::u32string before;
        std::u32string after;
    };

    std::vector<Step> steps_;
    std::size_t done_ = 0;
    bool in_word_ = false;
};

}  // namespace clipjury::ui
