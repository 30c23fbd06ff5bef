// Wrapping for ImGui's text box, which has none before 1.92. The box is given the text with some
// spaces turned into line feeds, so the two are equally long, and an edit of one fits the other.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace clipjury::ui {

// A word that is wider than `width` keeps a line to itself.
std::u32string soft_wrapped(std::u32string text, double width,
                            const std::function<double(char32_t)>& advance);

struct TextChange {
    std::size_t at = 0;
    std::size_t removed = 0;
    std::u32string inserted;
};

// The one change that makes `after` of `before`, and leaves the cursor at or after its end.
TextChange change_between(std::u32string_view before, std::u32string_view after,
                          std::size_t cursor);

}  // namespace clipjury::ui
