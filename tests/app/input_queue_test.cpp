#include "app/input_queue.hpp"

#include "support/support.hpp"

namespace clipjury {
namespace {

std::string keys_waiting(InputQueue& queue) {
    std::string keys;
    while (!queue.empty()) keys += static_cast<char>(queue.take().chord.key);
    return keys;
}

TEST_CASE("fast keys are all kept, in order, after they are let go") {
    InputQueue queue;
    for (const char key : std::string("33514")) {
        queue.press({key}, false);
        queue.release(key);
    }
    CHECK(keys_waiting(queue) == "33514");
}

TEST_CASE("a held key never runs ahead of the screen, and stops when it is let go") {
    InputQueue queue;
    queue.press({'.'}, false);
    for (int repeat = 0; repeat < 5; ++repeat) queue.press({'.'}, true);
    CHECK(keys_waiting(queue) == ".");
    queue.press({'.'}, true);
    CHECK(!queue.empty());
    queue.release('.');
    CHECK(queue.empty());
}

TEST_CASE("text joins the key that typed it, and composed text stands alone") {
    InputQueue queue;
    queue.press({'n'}, false);
    queue.type("n");
    queue.type("日");
    CHECK(queue.take().text == "n");
    const Input composed = queue.take();
    CHECK(composed.text == "日");
    CHECK(composed.chord.key == 0);
}

TEST_CASE("only the last of several scrubs is kept, and none jumps over a key") {
    InputQueue queue;
    queue.act({ui::Command::scrub, 1});
    queue.act({ui::Command::scrub, 2});
    queue.press({'x'}, false);
    queue.act({ui::Command::scrub, 3});
    CHECK(queue.take().action->value == 2);
    CHECK(queue.take().chord.key == 'x');
    CHECK(queue.take().action->value == 3);
}

}  // namespace
}  // namespace clipjury
