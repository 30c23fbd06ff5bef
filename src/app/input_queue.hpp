// Keys and pointer actions, in the order that they happened. Polling ImGui for keys would lose
// or reorder fast scores, and repeat a held digit.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "ui/commands.hpp"

namespace clipjury {

struct Input {
    ui::Chord chord;
    bool held = false;
    std::string text;                  // What the key typed.
    std::optional<ui::Action> action;  // In place of a key.
};

class InputQueue {
public:
    // A held key repeats only while nothing waits, so it never runs ahead of the screen.
    void press(ui::Chord chord, bool held);
    // Repeats that are still waiting are dropped, so that movement stops when the key does.
    void release(int key);
    // Text joins the key that typed it. The N that opens a note is thus not also typed into it.
    void type(const std::string& text);
    // Of several scrubs in a row, only the last matters.
    void act(const ui::Action& action);
    void act_first(const ui::Action& action) { inputs_.push_front({.action = action}); }

    [[nodiscard]] bool empty() const { return inputs_.empty(); }
    [[nodiscard]] const Input& front() const { return inputs_.front(); }
    Input take();

private:
    enum class LastKey { none, waiting, dropped };

    std::deque<Input> inputs_;
    LastKey last_key_ = LastKey::none;
};

}  // namespace clipjury
