// ImGui's text box, for a value that its owner keeps: with wrapping, and for text in any script.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ui/painter.hpp"

namespace clipjury::ui {

struct FieldOptions {
    std::string_view hint;  // Shown while it is empty.
    int lines = 1;          // With more, it wraps, and Shift+Enter starts a new line.
    double width = 0;       // At 100%. By default, all that there is.
    bool focus = false;     // Takes the keyboard. Give it in one layout only.
    bool read_only = false;
};

// Each is set in the one layout in which the user leaves the field.
struct FieldResult {
    std::optional<std::string> text;  // What it now holds, if that is not `value`.
    bool left = false;
    bool entered = false;    // With Enter, and not with Tab or a click.
    bool cancelled = false;  // With Esc.
};

FieldResult text_field(Painter& painter, const char* id, std::string_view value,
                       const FieldOptions& options = {});
// The same under a small heading, which is its id too.
FieldResult labelled_field(Painter& painter, const char* label, std::string_view value,
                           const FieldOptions& options = {});

}  // namespace clipjury::ui
