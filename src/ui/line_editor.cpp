#include "ui/line_editor.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace clipjury::ui {

LineEditor::LineEditor(std::string_view text, bool selected) {
    insert(text);
    selected_ = selected;
}

void LineEditor::insert(std::string_view text) {
    if (selected_) press({key::del});
    const std::u32string added =
        to_code_points(printable_line(text)).substr(0, max_length - text_.size());
    text_.insert(cursor_, added);
    cursor_ += added.size();
}

bool LineEditor::press(Chord chord) {
    if (chord == Chord{'a', false, true}) return selected_ = true;
    if (selected_ && (chord.key == key::backspace || chord.key == key::del)) {
        text_.clear();
        cursor_ = 0;
    }
    switch (chord.key) {
        case key::backspace:
            if (cursor_ > 0) text_.erase(--cursor_, 1);
            break;
        case key::del: text_.erase(cursor_, 1); break;
        case key::left: cursor_ -= cursor_ > 0 ? 1 : 0; break;
        case key::right: cursor_ = std::min(cursor_ + 1, text_.size()); break;
        case key::home: cursor_ = 0; break;
        case key::end: cursor_ = text_.size(); break;
        default: return false;
    }
    selected_ = false;
    return true;
}

std::string LineEditor::text() const { return to_utf8(text_); }

std::string LineEditor::before_cursor() const { return to_utf8(text_.substr(0, cursor_)); }

}  // namespace clipjury::ui
