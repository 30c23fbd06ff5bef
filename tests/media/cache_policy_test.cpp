#include "media/cache/cache_policy.hpp"

#include <set>

#include "core/random.hpp"
#include "shims/catch.hpp"

namespace clipjury {
namespace {

// A decoder that only runs forwards, and a cache that holds one window, driven by the policy.
struct SimulatedClip {
    int frames = 0;
    int capacity = 0;
    int key_interval = 0;
    std::set<Frame> held;
    std::optional<Frame> position;
    int decoded = 0;
    int restarts = 0;

    [[nodiscard]] Frame key_before(Frame frame) const { return frame - frame.value % key_interval; }

    // False once there is nothing left to do.
    bool decode_one(Frame playhead, bool backwards) {
        const FrameWindow window = window_around(playhead, backwards, capacity, frames);
        const auto target = next_decode({
            .window = window,
            .playhead = playhead,
            .backwards = backwards,
            .holds_whole_clip = capacity >= frames,
            .position = position,
            .missing = [&](Frame frame) { return !held.contains(frame); },
            .entry_point = [&](Frame frame) { return key_before(frame); },
        });
        if (!target) return false;
        if (!position || *position > target->frame || *position < key_before(target->frame)) {
            position = key_before(target->frame);
            ++restarts;
        }
        if (window.contains(*position)) held.insert(*position);
        if (std::ssize(held) > capacity) {
            held.erase(window.contains(*held.begin()) ? *held.rbegin() : *held.begin());
        }
        ++*position;
        ++decoded;
        return true;
    }

    // Decodes until the playhead's frame is there, and then up to `spare` more.
    void visit(Frame playhead, bool backwards, int spare) {
        while (!held.contains(playhead)) REQUIRE(decode_one(playhead, backwards));
        while (spare > 0 && decode_one(playhead, backwards)) --spare;
    }
};

}  // namespace

TEST_CASE("what one clip does not need of the budget goes to the others") {
    using Shares = std::vector<std::size_t>;
    CHECK(share_out(90, {100, 10, 100}) == Shares{40, 10, 40});
    CHECK(share_out(90, {20, 10, 30}) == Shares{20, 10, 30});
    CHECK(share_out(0, {5, 5}) == Shares{0, 0});
}

TEST_CASE("the window lies mostly in the direction of travel, and within the clip") {
    CHECK(window_around({50}, false, 21, 100) == FrameWindow{{45}, {65}});
    CHECK(window_around({50}, true, 21, 100) == FrameWindow{{35}, {55}});
    CHECK(window_around({1}, true, 21, 100) == FrameWindow{{0}, {20}});
    CHECK(window_around({99}, false, 21, 100) == FrameWindow{{79}, {99}});
    CHECK(window_around({3}, false, 500, 10) == FrameWindow{{0}, {9}});
}

TEST_CASE("a walk forwards decodes each frame once") {
    for (const int spare : {0, 3, 10'000}) {
        SimulatedClip clip{.frames = 240, .capacity = 40, .key_interval = 240};
        for (Frame frame; frame.value < clip.frames; ++frame) clip.visit(frame, false, spare);
        CHECK(clip.decoded == clip.frames);
    }
}

TEST_CASE("a walk back through a clip with one key frame decodes in batches") {
    for (const int spare : {0, 3, 20, 10'000}) {
        INFO("frames decoded between steps: " << spare);
        SimulatedClip clip{.frames = 240, .capacity = 40, .key_interval = 240};
        for (Frame frame{239}; frame.value >= 0; frame = frame - 1) clip.visit(frame, true, spare);
        // A batch is at least half of the 30 frames that lie behind the playhead.
        CHECK(clip.restarts <= 240 / 15);
    }
}

TEST_CASE("a jump keeps only the last few frames of its run-up, whichever way it goes") {
    for (const bool backwards : {false, true}) {
        const auto target = next_decode({
            .window = {{0}, {999}},
            .playhead = {500},
            .backwards = backwards,
            .missing = [](Frame frame) { return frame.value > 10 && frame.value < 900; },
            .entry_point = [](Frame) { return Frame{0}; },
        });
        CHECK(target.value().frame == Frame{497});
    }
}

TEST_CASE("a walk back from a jump waits for one short batch, and one more pass fills the rest") {
    const auto next_batch = [&](int held_from) {
        return next_decode({
                               .window = {{0}, {124}},
                               .playhead = {held_from - 1},
                               .backwards = true,
                               .missing = [=](Frame frame) { return frame.value < held_from; },
                               .entry_point = [](Frame) { return Frame{0}; },
                           })
            .value()
            .frame;
    };
    CHECK(next_batch(121) == Frame{88});
    CHECK(next_batch(88) == Frame{0});
}

TEST_CASE("after any move the decoder comes to rest, with the playhead's frame held") {
    Shuffler random(11);
    const auto up_to = [&](int limit) { return 1 + static_cast<int>(random.below(limit)); };
    for (int run = 0; run < 200; ++run) {
        SimulatedClip clip{.frames = up_to(80), .capacity = up_to(50), .key_interval = up_to(90)};
        for (int move = 0; move < 20; ++move) {
            const Frame playhead{up_to(clip.frames) - 1};
            const bool backwards = up_to(2) == 1;
            const bool waits = up_to(2) == 1;
            clip.visit(playhead, backwards, waits ? 3 * clip.frames : up_to(5));
            if (waits) REQUIRE_FALSE(clip.decode_one(playhead, backwards));
            REQUIRE(clip.held.contains(playhead));
        }
    }
}

}  // namespace clipjury
