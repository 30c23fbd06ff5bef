#include "viewer/viewer.hpp"

#include "support/support.hpp"
#include "viewer/fake_clips.hpp"

namespace clipjury::testing {
namespace {

struct Viewing {
    using Seen = std::vector<std::pair<std::size_t, Frame>>;

    Seen refresh() {
        viewer.update({{0, 0, 800, 450}}, 0);
        return viewer.presented(0).still_frames;
    }
    void step() {
        viewer.move(MoveKind::step, [](Transport& transport) { transport.step(1); });
    }

    FakeClips clips;
    Time now{};
    Playback playback{clips, SoundOutput([] { return nullptr; }), [this] { return now; }, [] {}};
    Viewer viewer{playback, {.files = {{"a"}, {"b"}}, .suspects = false}};
};

TEST_CASE_METHOD(Viewing,
                 "a frame that has not been decoded is not seen, and holds the next key back") {
    clips.decoded = 1;
    CHECK(refresh() == Seen{{0, {0}}, {1, {0}}});
    step();
    CHECK(refresh() == Seen{{0, {0}}, {1, {0}}});
    CHECK_FALSE(viewer.ready(true));
    clips.decoded = 2;
    CHECK(refresh() == Seen{{0, {1}}, {1, {1}}});
    CHECK(viewer.ready(false));
}

TEST_CASE_METHOD(Viewing, "a thumbnail opens no second decoder while a jump is under way") {
    int opened = 0;
    clips.look = [&](const Path&) {
        ++opened;
        return FakeClip{};
    };
    clips.decoded = 1;
    refresh();
    viewer.move(MoveKind::jump, [](Transport& transport) { transport.go_to({2}); });
    viewer.want_thumbnail(Stop{3}, {32, 18});
    refresh();
    CHECK(opened == 0);
    clips.decoded = 3;
    refresh();
    CHECK(opened == 1);
}

TEST_CASE_METHOD(Viewing, "drawing waits for a jump only until it lands or the wait would show") {
    clips.decoded = 1;
    refresh();
    step();
    refresh();
    CHECK_FALSE(viewer.about_to_land());
    viewer.move(MoveKind::jump, [](Transport& transport) { transport.go_to({3}); });
    refresh();
    CHECK(viewer.about_to_land());
    SECTION("it lands") { clips.decoded = 4; }
    SECTION("a tenth of a second passes") { now = std::chrono::milliseconds(100); }
    refresh();
    CHECK_FALSE(viewer.about_to_land());
}

TEST_CASE_METHOD(Viewing, "only whole, still panes count as seen") {
    refresh();
    viewer.view().set_mode(ViewMode::solo, 0);
    CHECK(refresh() == Seen{{0, {0}}});
    viewer.view().set_mode(ViewMode::wipe, 0);
    CHECK(refresh().empty());
    viewer.view().set_mode(ViewMode::onion, 0);
    CHECK(refresh().empty());
    viewer.view().set_mode(ViewMode::grid, 0);
    viewer.view().change_exposure(-1);
    CHECK(refresh().empty());
    viewer.view().change_exposure(1);
    CHECK(refresh().size() == 2);
    viewer.move(MoveKind::jump, &Transport::toggle_play);
    CHECK(refresh().empty());
}

}  // namespace
}  // namespace clipjury::testing
