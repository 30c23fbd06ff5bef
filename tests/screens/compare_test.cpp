// Comparing named clips, and what every screen has: menus, help and the scale.
#include "screens/common/notice.hpp"
#include "screens/headless.hpp"
#include "screens/viewing/timeline.hpp"
#include "study/bakeoff.hpp"

namespace clipjury::testing {
namespace {

using namespace std::chrono_literals;

struct Comparing : Bakeoff {
    Comparing() {
        window.clips.look = [](const Path&) { return FakeClip{.frames = 48}; };
        window.drop({scratch / "a.mp4", scratch / "b.mp4"});
    }

    [[nodiscard]] std::vector<int> frames() const {
        std::vector<int> shown;
        for (const PictureDraw& pane : window.shell.scene().pictures)
            shown.push_back(frame_in(pane.picture).frame);
        return shown;
    }

    Headless window;
};

TEST_CASE_METHOD(Comparing,
                 "a menu shows each command's key, runs it, and keeps the keys while it is open") {
    window.click("Playback");
    CHECK(window.shows("Shift+→"));
    window.click("Ten steps forward");
    CHECK(frames() == std::vector{10, 10});
    window.click("View");
    window.press("End Esc");
    CHECK(frames() == std::vector{10, 10});
}

TEST_CASE_METHOD(Comparing, "the timeline has a ruler and scrubs, and a pane has a menu") {
    CHECK(window.shows("1.5s"));
    window.click(ui::Point{14 + 1252 * 0.51, 660});
    CHECK(frames() == std::vector{24, 24});
    window.click(ui::Point{900, 300}, true);
    window.click("Solo");
    REQUIRE(frames().size() == 1);
    CHECK(frame_in(window.shell.scene().pictures[0].picture).file.filename() == "b.mp4");
}

TEST_CASE_METHOD(Comparing, "a transport button has a tooltip once the pointer rests on it") {
    window.shell.input.point({.at = {22, 700}});
    window.settle();
    CHECK_FALSE(window.shows("Go to the start"));
    window.wait(1s);
    CHECK(window.shows("Go to the start"));
}

TEST_CASE_METHOD(Comparing, "every step that is typed ahead is drawn, in order") {
    window.all_text.clear();
    window.queue("→ → → ←");
    window.settle();
    std::string order;
    for (std::size_t at = 0; (at = window.all_text.find("b.mp4", at + 1)) != std::string::npos;)
        order += window.all_text.at(window.all_text.find("frame ", at) + 6);
    CHECK(order.starts_with("1232"));
}

TEST_CASE_METHOD(Comparing, "at rest, nothing is drawn and nothing is waited for") {
    window.press("→");
    CHECK_FALSE(window.shell.advance());
    CHECK_FALSE(window.shell.wake_in());
}

TEST_CASE_METHOD(Comparing,
                 "Ctrl and plus or minus change the scale, as far as the window has room") {
    window.press("Ctrl+= Ctrl+=");
    CHECK(window.shell.metrics().scale == 1.25);
    window.press("Ctrl+= Ctrl+= Ctrl+-");
    CHECK(window.shell.metrics().scale == 1.125);
    window.press("Ctrl+0");
    CHECK(window.shell.metrics().scale == 1);
}

TEST_CASE_METHOD(Comparing, "the list of keys is the screen's own, and keeps keys from the clips") {
    window.press("?");
    CHECK(window.shows("Shift this clip a frame later"));
    CHECK_FALSE(window.shows("Give a 1"));
    window.press("→ ?");
    CHECK(frames() == std::vector{0, 0});
    CHECK_FALSE(window.shows("Shift this clip a frame later"));
}

TEST_CASE("the scale follows the display, and grows more slowly than the window") {
    CHECK(ui::Metrics::of({1920, 1080}).scale == 1.25);
    CHECK(ui::Metrics::of({2560, 1440}, {.display = 2}).scale == 2);
    CHECK(ui::Metrics::of({3840, 2160}, {.display = 2, .fixed = 1.5}).scale == 1.5);
    CHECK(ui::Metrics::of({1280, 720}, {.fixed = 2}).scale == 1.25);
}

TEST_CASE("time is shown to the millisecond, and blind only to the tenth") {
    CHECK(timecode(from_seconds(2.125)) == "00:02.125");
    CHECK(timecode(from_seconds(59.9996)) == "01:00.000");
    CHECK(timecode(from_seconds(2.125), ClockStyle::blind) == "00:02.1");
}

TEST_CASE("an error's advice for a terminal stays out of the window") {
    const Error error("The `file` a --b.mp4 is gone. So is c --d.mp4.",
                      {.in_terminal = "Give --rater NAME.", .in_window = "Put them back."});
    CHECK(in_window_words(error) == "The file a --b.mp4 is gone. So is c --d.mp4. Put them back.");
    CHECK(std::string(error.what()) ==
          "The `file` a --b.mp4 is gone. So is c --d.mp4. Give --rater NAME.");
}

}  // namespace
}  // namespace clipjury::testing
