#include "playback/transport.hpp"

#include "playback/steady.hpp"
#include "shims/catch.hpp"

namespace clipjury {
namespace {

using namespace std::chrono_literals;
using testing::steady;

Transport transport_over(std::vector<FrameTimes> clips) {
    return Transport(std::make_shared<Stops>(std::move(clips)));
}

Transport mixed_rates() { return transport_over({steady(16, 32), steady(24, 48), steady(30, 60)}); }

std::vector<int> on_screen(const Transport& transport) {
    return {transport.frame(0).value, transport.frame(1).value, transport.frame(2).value};
}

}  // namespace

TEST_CASE("stepping back shows what stepping forwards showed, and stops at each end") {
    Transport transport = mixed_rates();
    std::vector<std::vector<int>> shown;
    for (int step = 0; step < 60; ++step, transport.step(1)) shown.push_back(on_screen(transport));
    CHECK(shown.front() == std::vector{0, 0, 0});
    CHECK(on_screen(transport) == std::vector{31, 47, 59});
    for (; !shown.empty(); shown.pop_back(), transport.step(-1)) {
        REQUIRE(on_screen(transport) == shown.back());
    }
    CHECK(transport.stop() == Stop{0});
    CHECK(transport.backwards());
}

TEST_CASE("playing follows the clock and loops, at any speed and either way") {
    Transport transport = transport_over({steady(25, 50)});
    transport.advance(1s);
    CHECK(transport.frame(0) == Frame{0});
    CHECK_FALSE(transport.until_next_change());
    transport.toggle_play();
    transport.advance(1010ms);
    CHECK(transport.frame(0) == Frame{25});
    transport.advance(1200ms);
    CHECK(transport.frame(0) == Frame{5});
    transport.change_speed(false);
    transport.advance(800ms);
    CHECK(transport.frame(0) == Frame{15});
    transport.shuttle(true);
    transport.advance(800ms);
    CHECK(transport.frame(0) == Frame{45});
    transport.shuttle(true);
    transport.advance(200ms);
    CHECK(transport.frame(0) == Frame{35});
    transport.pause();
    CHECK(transport.frame(0) == Frame{35});
    CHECK(transport.speed() == 1);
}

TEST_CASE("starting to play leaves the picture as it is") {
    for (Stop stop; stop.value < 60; ++stop) {
        Transport transport = mixed_rates();
        transport.go_to(stop);
        const std::vector<int> before = on_screen(transport);
        transport.toggle_play();
        REQUIRE(on_screen(transport) == before);
    }
}

TEST_CASE("waking only when told to shows every frame once, either way") {
    for (const bool backwards : {false, true}) {
        Transport transport = transport_over({steady(24, 48)});
        transport.shuttle(backwards);
        for (int wake = 1; wake <= 100; ++wake) {
            transport.advance(transport.until_next_change().value());
            REQUIRE(transport.frame(0).value == (backwards ? 480 - wake : wake) % 48);
        }
    }
}

TEST_CASE("a loop range holds playback, and each end clears when set again") {
    Transport transport = transport_over({steady(25, 50)});
    transport.go_to({10});
    transport.toggle_loop_in();
    transport.go_to({14});
    transport.toggle_loop_out();
    transport.go_to({40});
    transport.toggle_play();
    for (int tick = 0; tick < 20; ++tick, transport.advance(40ms)) {
        REQUIRE(transport.frame(0).value == 10 + tick % 5);
    }
    transport.go_to({14});
    transport.toggle_loop_out();
    CHECK(transport.loop_last() == Stop{49});
    transport.go_to({10});
    transport.toggle_loop_in();
    CHECK_FALSE(transport.has_loop_range());
}

TEST_CASE("inspecting takes 8 stops a second, skips none when late, and ends paused") {
    Transport transport = mixed_rates();
    transport.toggle_play();
    transport.advance(700ms);
    transport.toggle_inspect();
    CHECK(transport.stop() == Stop{0});
    for (int tick = 0; tick < 100; ++tick) transport.advance(10ms);
    CHECK(transport.stop() == Stop{8});
    for (int expected = 9; expected < 60; ++expected) {
        transport.advance(5s);
        REQUIRE(transport.stop() == Stop{expected});
    }
    transport.advance(5s);
    CHECK(transport.motion() == Motion::paused);
}

TEST_CASE("a clip that has ended holds its last frame and says so") {
    Transport transport = transport_over({steady(24, 24), steady(24, 48)});
    transport.go_to({23});
    CHECK_FALSE(transport.ended(0));
    transport.step(1);
    CHECK((transport.ended(0) && !transport.ended(1)));
    CHECK(transport.frame(0) == Frame{23});
}

TEST_CASE("corrected times leave the playhead on its frame, and within the clip") {
    Transport transport = transport_over({steady(24, 50)});
    transport.go_to({20});
    transport.replace_stops(std::make_shared<Stops>(std::vector{steady(24.01, 48)}));
    CHECK(transport.frame(0) == Frame{20});
    transport.go_to({47});
    transport.toggle_loop_in();
    transport.replace_stops(std::make_shared<Stops>(std::vector{steady(24, 10)}));
    CHECK(transport.frame(0) == Frame{9});
    transport.toggle_play();
    transport.advance(1s);
    CHECK(transport.frame(0) == Frame{9});
}

}  // namespace clipjury
