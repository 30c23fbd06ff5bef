#include "screens/common/input_queue.hpp"

#include "support/support.hpp"

namespace clipjury {
namespace {

std::string keys_waiting(InputQueue& queue) {
    std::string keys;
    for (const Input& input : std::exchange(queue.waiting, {}))
        keys += static_cast<char>(std::get<KeyPress>(input).chord.key);
    return keys;
}

TEST_CASE("fast keys are all kept, in order, after they are let go") {
    InputQueue queue;
    for (const char key : std::string("33514")) {
        queue.press({{key}});
        queue.release(key);
    }
    CHECK(keys_waiting(queue) == "33514");
}

TEST_CASE("a held key never runs ahead of the screen, and stops when it is let go") {
    InputQueue queue;
    queue.press({{'.'}});
    for (int repeat = 0; repeat < 5; ++repeat) queue.press({{'.'}, true});
    CHECK(keys_waiting(queue) == ".");
    queue.press({{'.'}, true});
    CHECK(!queue.waiting.empty());
    queue.release('.');
    CHECK(queue.waiting.empty());
}

TEST_CASE("text joins the key that typed it, and composed text stands alone") {
    InputQueue queue;
    queue.press({{'n'}});
    queue.type("n");
    queue.type("日");
    CHECK(std::get<KeyPress>(queue.waiting.at(0)).text == "n");
    CHECK(std::get<KeyPress>(queue.waiting.at(1)).text == "日");
    CHECK(std::get<KeyPress>(queue.waiting.at(1)).chord.key == 0);
}

TEST_CASE("a keypad's key is a digit only if it types one") {
    InputQueue queue;
    queue.press({.chord = {ui::key::end}, .keypad = true});
    queue.press({.chord = {ui::key::end}, .keypad = true});
    queue.type("1");
    CHECK(std::get<KeyPress>(queue.waiting.at(0)).chord.key == ui::key::end);
    CHECK(std::get<KeyPress>(queue.waiting.at(1)).chord.key == '1');
}

TEST_CASE("only the last of several moves is kept, and none swallows a click or jumps over a key") {
    InputQueue queue;
    queue.point({.at = {1, 0}});
    queue.point({.at = {2, 0}});
    queue.point({.at = {2, 0}, .left = true});
    queue.point({.at = {3, 0}, .left = true});
    queue.press({{'x'}});
    queue.point({.at = {4, 0}, .left = true});
    std::vector<double> places;
    places.reserve(queue.waiting.size());
    for (const Input& input : queue.waiting)
        places.push_back(
            std::holds_alternative<KeyPress>(input) ? -1 : std::get<ui::PointerState>(input).at.x);
    CHECK(places == std::vector<double>{2, 2, 3, -1, 4});
}

}  // namespace
}  // namespace clipjury
