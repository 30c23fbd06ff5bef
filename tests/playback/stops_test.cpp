#include "playback/stops.hpp"

#include <bit>

#include "core/random.hpp"
#include "playback/steady.hpp"
#include "shims/catch.hpp"

namespace clipjury {
namespace {

using namespace std::chrono_literals;
using testing::steady;

FrameTimes rounded_to_milliseconds(FrameTimes times) {
    for (Time& edge : times.edges) edge = std::chrono::round<std::chrono::milliseconds>(edge);
    return times;
}

// Up to three uneven clips, with every edge on a whole millisecond below 12.
std::vector<FrameTimes> uneven_clips(Shuffler& random) {
    std::vector<FrameTimes> clips(1 + random.below(3));
    for (FrameTimes& clip : clips) {
        clip.edges = {Time{}};
        for (std::size_t left = 1 + random.below(4); left > 0; --left) {
            clip.edges.push_back(clip.end() + 1ms * static_cast<int>(1 + random.below(3)));
        }
    }
    return clips;
}

// By trying every set of milliseconds.
int fewest_positions(const std::vector<FrameTimes>& clips) {
    std::vector<unsigned> frames;
    for (const FrameTimes& clip : clips) {
        for (Frame frame; frame.value < clip.frames(); ++frame) {
            frames.push_back((1U << (clip.end(frame) / 1ms)) - (1U << (clip.start(frame) / 1ms)));
        }
    }
    int fewest = 12;
    for (unsigned chosen = 1; chosen < 1U << 12; ++chosen) {
        if (std::ranges::all_of(frames, [&](unsigned frame) { return (frame & chosen) != 0; })) {
            fewest = std::min(fewest, std::popcount(chosen));
        }
    }
    return fewest;
}

void check_shows_every_frame(const Stops& stops) {
    for (std::size_t clip = 0; clip < stops.clips().size(); ++clip) {
        Frame before{-1};
        for (Stop stop; stop <= stops.last(); ++stop) {
            const Frame frame = stops.frame(clip, stop);
            REQUIRE((frame == before || frame == before + 1));
            if (frame != before) REQUIRE(stops.first_showing(clip, frame) == stop);
            REQUIRE(stops.clips()[clip].at(stops.start(stop)) == frame);
            before = frame;
        }
        REQUIRE(before.value == stops.clips()[clip].frames() - 1);
    }
}

}  // namespace

TEST_CASE("two seconds at 16, 24 and 30 fps make 60 stops, which show every frame") {
    const Stops stops({steady(16, 32), steady(24, 48), steady(30, 60)});
    CHECK(stops.count() == 60);
    CHECK(stops.end() == 2s);
    check_shows_every_frame(stops);
}

TEST_CASE("the stops are the fewest that show every frame of any clips") {
    Shuffler random(1);
    for (int run = 0; run < 150; ++run) {
        const Stops stops(uneven_clips(random));
        check_shows_every_frame(stops);
        REQUIRE(stops.count() == fewest_positions(stops.clips()));
        for (Stop stop; stop <= stops.last(); ++stop) {
            REQUIRE(stops.at(stops.position(stop)) == stop);
            REQUIRE(stops.at(stops.start(stop)) == stop);
        }
    }
}

TEST_CASE("equal rates step in lockstep though a container rounded its times") {
    for (const double fps : {16.0, 24.0, 30000.0 / 1001, 60.0}) {
        const Stops stops({steady(fps, 120), rounded_to_milliseconds(steady(fps, 120))});
        REQUIRE(stops.count() == 120);
        for (Stop stop; stop <= stops.last(); ++stop) {
            REQUIRE(stops.frame(0, stop).value == stop.value);
            REQUIRE(stops.frame(1, stop).value == stop.value);
        }
    }
}

TEST_CASE("a clip that is offset holds its first frame until it starts") {
    const Stops stops({steady(24, 48), shifted(steady(24, 48), 500ms)});
    CHECK(stops.count() == 60);
    CHECK(stops.frame(1, {12}) == Frame{0});
    CHECK(stops.frame(1, {13}) == Frame{1});
    check_shows_every_frame(stops);

    Shuffler random(2);
    for (int run = 0; run < 100; ++run) {
        std::vector<FrameTimes> clips = uneven_clips(random);
        for (FrameTimes& clip : clips)
            clip = shifted(clip, 1ms * static_cast<int>(random.below(9)));
        check_shows_every_frame(Stops(clips));
    }
}

TEST_CASE("trimming ends all clips together, and leaves no sliver of a frame") {
    const auto clips = trimmed_to_shortest(
        {steady(24, 100), rounded_to_milliseconds(steady(24, 49)), steady(16, 81)}, 3s);
    CHECK(clips[0].frames() == 49);
    CHECK(clips[1].frames() == 49);
    CHECK(clips[2].frames() == 33);
    for (const FrameTimes& clip : clips) CHECK(clip.end() == 2042ms);
    check_shows_every_frame(Stops(clips));
}

}  // namespace clipjury
