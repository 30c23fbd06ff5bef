// The parts of a reel that are arithmetic alone.

#include "reel/geometry.hpp"
#include "reel/timing.hpp"
#include "shims/rapidcheck.hpp"
#include "support/support.hpp"

namespace clipjury::reel {
namespace {

using namespace std::chrono_literals;

FrameTimes in_milliseconds(double fps, int frames) {
    FrameTimes times;
    for (int i = 0; i <= frames; ++i) times.edges.emplace_back(nearest(1000 * i / fps) * 1ms);
    return times;
}

}  // namespace

TEST_CASE("rounded times give the true frame rate") {
    CHECK(frame_length_for(in_milliseconds(24, 121)) == Time(1s) / 24);
    CHECK(frame_length_for(in_milliseconds(16, 2)) == Time(1s) / 16);
    CHECK(frame_length_for(in_milliseconds(30 / 1.001, 300)) == Time(1001ms) / 30);
    CHECK(frame_length_for(in_milliseconds(1000.0 / 41, 73)) == 41ms);
    CHECK(frame_length_for(in_milliseconds(1000, 10)) == Time(1s) / 120);
    CHECK(frame_length_for(in_milliseconds(0.2, 3)) == 1s);
}

TEST_CASE("an uneven clip gets a rate that shows its briefest frame") {
    CHECK(frame_length_for({{0ms, 100ms, 140ms, 500ms, 600ms}}) == 40ms);
    CHECK(frame_length_for({{0ms, 100ms, 102ms, 500ms, 600ms}}) == Time(1s) / 60);
}

TEST_CASE("turns to be heard are equal, and fall while the clip still plays") {
    using Lengths = std::vector<std::optional<Time>>;
    using Turns = std::vector<SoundTurn>;
    CHECK(sound_turns(Lengths{6s, std::nullopt, 6s}) == Turns{{0, 0s, 3s}, {2, 3s, 6s}});
    CHECK(sound_turns(Lengths{6s, 5950ms}) == Turns{{0, 0s, 3s}, {1, 3s, 5950ms}});
    CHECK(sound_turns(Lengths{9s, 9s, 1s}) == Turns{{2, 0s, 1s}, {0, 1s, 5s}, {1, 5s, 9s}});
    CHECK(sound_turns(Lengths{std::nullopt}).empty());
}

TEST_CASE("clips of one size are shown at that size while they fit") {
    const std::vector<Size> shapes{{1280, 720}};
    CHECK(lay_out({ReelLayout::strip, false, 2, shapes, 1}).pane == Size{1280, 720});
    CHECK(lay_out({ReelLayout::grid, false, 4, shapes, 1}).pane == Size{1280, 720});
    CHECK(lay_out({ReelLayout::grid, false, 4, shapes, 1}).columns == 2);
    CHECK(lay_out({ReelLayout::grid, false, 6, shapes, 1}).columns == 3);
    CHECK(lay_out({ReelLayout::grid, false, 9, shapes, 1}).columns == 3);
}

TEST_CASE("a strip of more than nine clips wraps into a grid") {
    const std::vector<Size> shapes{{1280, 720}};
    CHECK(lay_out({ReelLayout::strip, false, 9, shapes, 1}).columns == 9);
    CHECK(lay_out({ReelLayout::strip, false, 12, shapes, 1}).columns == 4);
    CHECK(lay_out({ReelLayout::strip, false, 48, shapes, 1}).pane.width > 400);
}

#ifdef HAVE_RAPIDCHECK
TEST_CASE("any sheet is even and playable, and nothing on it overlaps") {
    REQUIRE(rc::check([] {
        const std::vector<Size> shapes{{*rc::gen::inRange(1, 8193), *rc::gen::inRange(1, 8193)}};
        const SheetRequest request{*rc::gen::element(ReelLayout::strip, ReelLayout::grid),
                                   *rc::gen::arbitrary<bool>(),
                                   *rc::gen::resize(100, rc::gen::inRange(1, 49)), shapes,
                                   *rc::gen::resize(100, rc::gen::inRange(0, 5))};
        const Sheet sheet = lay_out(request);
        RC_ASSERT(sheet.size.width <= 3840 && sheet.size.height <= 2160);
        RC_ASSERT(((sheet.size.width | sheet.size.height) & 1) == 0);
        RC_ASSERT(!request.preview || sheet.size.height == (request.panes > 9 ? 1080 : 480));
        std::vector<Rect> taken{sheet.title};
        for (const Rect pane : sheet.panes(*rc::gen::inRange(0, request.panes) + 1)) {
            const Rect picture = even_centred(even_fit(shapes[0], pane.size()), pane);
            RC_ASSERT(((picture.x | picture.y | picture.width | picture.height) & 1) == 0);
            RC_ASSERT(!picture.empty() && intersect(picture, pane) == picture);
            for (const Rect area : {pane, sheet.label_of(pane)}) {
                RC_ASSERT(intersect(area, {0, 0, sheet.size.width, sheet.size.height}) == area);
                for (const Rect other : taken) RC_ASSERT(intersect(area, other).empty());
                taken.push_back(area);
            }
        }
    }));
}
#endif

}  // namespace clipjury::reel
