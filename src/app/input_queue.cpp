#include "app/input_queue.hpp"

#include <utility>

namespace clipjury {

void InputQueue::press(ui::Chord chord, bool held) {
    last_key_ = held && !inputs_.empty() ? LastKey::dropped : LastKey::waiting;
    if (last_key_ == LastKey::waiting) inputs_.push_back({chord, held});
}

void InputQueue::release(int key) {
    last_key_ = LastKey::none;
    std::erase_if(inputs_,
                  [&](const Input& input) { return input.held && input.chord.key == key; });
}

void InputQueue::type(const std::string& text) {
    const LastKey last = std::exchange(last_key_, LastKey::none);
    if (last == LastKey::dropped) return;
    if (last == LastKey::none) inputs_.emplace_back();
    inputs_.back().text = text;
    // Every layout has its own place for this one.
    if (text == "?") inputs_.back().chord = {'?'};
}

void InputQueue::act(const ui::Action& action) {
    const auto scrubs = [](const std::optional<ui::Action>& one) {
        return one && one->command == ui::Command::scrub;
    };
    if (scrubs(action) && !inputs_.empty() && scrubs(inputs_.back().action)) inputs_.pop_back();
    inputs_.push_back({.action = action});
    last_key_ = LastKey::none;
}

Input InputQueue::take() {
    Input first = std::move(inputs_.front());
    inputs_.pop_front();
    if (inputs_.empty()) last_key_ = LastKey::none;
    return first;
}

}  // namespace clipjury
