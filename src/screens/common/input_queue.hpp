// Keys, the pointer and what widgets post, in the order that they happened. Polling ImGui for keys
// would lose or reorder fast scores, and repeat a held digit.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <variant>

#include "screens/common/screen.hpp"

namespace clipjury {

struct KeyPress {
    ui::Chord chord;
    bool held = false;
    // A keypad's digit. It has the chord of its arrow, until it shows by typing that NumLock is on.
    bool keypad = false;
    std::string text;  // What it typed.
};

struct FileDrop {
    std::vector<Path> files;
    ui::Point at;
};

struct PostedEvent {
    ScreenEvent event;
    const Screen* from = nullptr;
};

using Input = std::variant<KeyPress, ui::PointerState, FileDrop, ui::Command, PostedEvent>;

class InputQueue {
public:
    // A held key repeats only while no key waits, so it never runs ahead of the screen.
    void press(const KeyPress& key);
    // Repeats that are still waiting are dropped, so that movement stops when the key does.
    void release(int key);
    // For a key that is the desktop's: what it types is dropped too.
    void ignore_key() { last_key_ = LastKey::dropped; }
    // Text joins the key that typed it. The N that opens a note is thus not also typed into it.
    void type(const std::string& text);
    // Of several plain moves in a row, only the last is kept.
    void point(const ui::PointerState& pointer);
    void add(Input input);

    std::deque<Input> waiting;

private:
    enum class LastKey { none, waiting, dropped };

    LastKey last_key_ = LastKey::none;
    ui::PointerState pointer_;
    bool last_was_move_ = false;
};

}  // namespace clipjury
