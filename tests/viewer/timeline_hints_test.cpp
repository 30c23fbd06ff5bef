#include "viewer/timeline_hints.hpp"

#include <latch>

#include "support/support.hpp"

namespace clipjury {
namespace {

using namespace std::chrono_literals;

FrameTimes at_25_fps(int frames, Time from = {}) {
    FrameTimes times;
    for (int edge = 0; edge <= frames; ++edge) times.edges.push_back(from + edge * 40ms);
    return times;
}

std::vector<int> frames_of(const std::vector<Hint>& hints) {
    std::vector<int> frames(hints.size());
    std::ranges::transform(hints, frames.begin(), [](const Hint& one) { return one.frame.value; });
    return frames;
}

TEST_CASE("the five strongest suspects within a trimmed clip are hints, in order of time") {
    std::vector<Suspect> suspects;
    for (const int frame : {70, 120, 10, 50, 30, 90, 20}) suspects.push_back({{frame}});
    CHECK(frames_of(hints_to(suspects, at_25_fps(100))) == std::vector{10, 30, 50, 70, 90});
    CHECK(hints_to(suspects, at_25_fps(500)).size() == suspects.size());
}

TEST_CASE("an onset keeps its exact time, and moves with a shifted clip") {
    const std::vector<Onset> onsets{{1010ms}, {9s}};
    const std::vector<Hint> hints = hints_to(onsets, at_25_fps(50, 500ms));
    CHECK(frames_of(hints) == std::vector{25});
    CHECK(hints.at(0).time == 1510ms);
}

TEST_CASE("the next hint is past the frame on screen, and goes round at the ends") {
    const std::vector<Hint> hints{{{3}}, {{3}}, {{8}}};
    CHECK(hint_after(hints, {3}, true)->frame.value == 8);
    CHECK(hint_after(hints, {8}, true)->frame.value == 3);
    CHECK(hint_after(hints, {5}, false)->frame.value == 3);
    CHECK(hint_after(hints, {3}, false)->frame.value == 8);
    CHECK(hint_after({}, {3}, true) == nullptr);
}

TEST_CASE("spare time skips work that is cancelled while it waits") {
    std::latch done(1);
    std::string ran;
    std::stop_source cancelled;
    SpareTime spare_time;
    spare_time.hold(true);
    spare_time.add(cancelled.get_token(), [&](const auto& /*give_way*/) { ran += "first "; });
    spare_time.add({}, [&](const auto& /*give_way*/) {
        ran += "second";
        done.count_down();
    });
    cancelled.request_stop();
    spare_time.hold(false);
    done.wait();
    CHECK(ran == "second");
}

}  // namespace
}  // namespace clipjury
