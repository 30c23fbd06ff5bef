// One line of text being typed. It is fed from the ordered key queue, so that what is typed
// straight after the key that opens it is not lost, as it would be with ImGui's text box.
#pragma once

#include <string>
#include <string_view>

#include "ui/commands.hpp"

namespace clipjury::ui {

class LineEditor {
public:
    static constexpr std::size_t max_length = 20'000;

    // With `selected`, the first thing typed replaces the text.
    explicit LineEditor(std::string_view text, bool selected = false);

    void insert(std::string_view text);
    // False if the key is not one that edits.
    bool press(Chord chord);

    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string before_cursor() const;
    [[nodiscard]] bool selected() const { return selected_; }

private:
    std::u32string text_;
    std::size_t cursor_ = 0;
    bool selected_ = false;
};

}  // namespace clipjury::ui
