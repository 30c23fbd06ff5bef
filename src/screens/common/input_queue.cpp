#include "screens/common/input_queue.hpp"

#include <algorithm>
#include <utility>

namespace clipjury {

void InputQueue::press(const KeyPress& key) {
    const auto is_key = [](const Input& input) { return std::holds_alternative<KeyPress>(input); };
    last_key_ =
        key.held && std::ranges::any_of(waiting, is_key) ? LastKey::dropped : LastKey::waiting;
    if (last_key_ == LastKey::waiting) waiting.emplace_back(key);
}

void InputQueue::release(int key) {
    last_key_ = LastKey::none;
    std::erase_if(waiting, [&](const Input& input) {
        const auto* press = std::get_if<KeyPress>(&input);
        return press != nullptr && press->held && press->chord.key == key;
    });
}

void InputQueue::type(const std::string& text) {
    const LastKey last = std::exchange(last_key_, LastKey::none);
    if (last == LastKey::dropped) return;
    if (last == LastKey::none || waiting.empty() ||
        !std::holds_alternative<KeyPress>(waiting.back()))
        waiting.emplace_back(KeyPress{});
    auto& key = std::get<KeyPress>(waiting.back());
    key.text = text;
    if (key.keypad && text.size() == 1 && text[0] >= '0' && text[0] <= '9') key.chord = {text[0]};
}

void InputQueue::point(const ui::PointerState& pointer) {
    const bool moves = pointer.left == pointer_.left && pointer.right == pointer_.right &&
                       pointer.wheel.x == 0 && pointer.wheel.y == 0;
    if (moves && last_was_move_ && !waiting.empty() &&
        std::holds_alternative<ui::PointerState>(waiting.back()))
        waiting.pop_back();
    pointer_ = pointer;
    last_was_move_ = moves;
    add(pointer);
}

void InputQueue::add(Input input) {
    waiting.push_back(std::move(input));
    last_key_ = LastKey::none;
}

}  // namespace clipjury
