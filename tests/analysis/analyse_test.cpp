#include "analysis/analyse.hpp"

#include <fmt/core.h>

#include <set>

#include "analysis/planted.hpp"
#include "core/error.hpp"
#include "support/support.hpp"

namespace clipjury {
namespace {

constexpr Size scene_size{640, 360};

// 60 frames of a camera that pans over a textured card, on which things move.
const Path& panning_scene() {
    static const testing::Scratch dir;
    static const Path file = [] {
        testing::ffmpeg(
            "-filter_complex testsrc2=s=768x432:r=24[card];"
            "color=gray:s=96x54:r=24,noise=alls=90,scale=768:432,noise=alls=12[grain];"
            "[card][grain]blend=all_mode=average,crop=640:360:2*n:36 -frames:v 60 -c:v rawvideo",
            {dir / "scene.nut"});
        return dir / "scene.nut";
    }();
    return file;
}

std::vector<Suspect> suspects_after(const std::string& filters) {
    const testing::Scratch dir;
    testing::ffmpeg("-i", {panning_scene(), "-vf", filters, "-r", "24", "-c:v", "libx264",
                           "-preset", "ultrafast", "-crf", "16", dir / "clip.mp4"});
    return analyse_clip({dir / "clip.mp4"});
}

void check_strongest(const std::vector<Suspect>& suspects, SuspectKind kind, int frame) {
    REQUIRE_FALSE(suspects.empty());
    CHECK(name_of(suspects[0].kind) == name_of(kind));
    CHECK(suspects[0].frame.value == frame);
}

}  // namespace

TEST_CASE("a one-frame fault is the strongest suspect, with its kind") {
    const SuspectKind kind = GENERATE(from_range(testing::plantable));
    const int frame = GENERATE(1, 31, 58);
    CAPTURE(name_of(kind), frame);
    Shuffler random(frame);
    check_strongest(suspects_after(testing::plant(kind, {frame}, scene_size, random).filter), kind,
                    frame);
}

TEST_CASE("faults are found at any depth, in RGB, and at any size") {
    const std::string form = GENERATE("format=yuv420p10le", "format=rgb24", "scale=321:181");
    CAPTURE(form);
    Shuffler random(5);
    const testing::Scratch dir;
    const auto flicker = testing::plant(SuspectKind::flicker, {12}, scene_size, random);
    const auto jolt = testing::plant(SuspectKind::jolt, {24}, scene_size, random);
    testing::ffmpeg("-i", {panning_scene(), "-vf", flicker.filter + "," + jolt.filter + "," + form,
                           "-r", "24", "-frames:v", "36", "-c:v", "rawvideo", dir / "clip.nut"});
    const std::vector<Suspect> suspects = analyse_clip({dir / "clip.nut"});
    REQUIRE(suspects.size() >= 2);
    CHECK(std::set{suspects[0].frame.value, suspects[1].frame.value} == std::set{12, 24});
}

TEST_CASE("held, black and spliced frames are named") {
    const auto hold = [](int frames) {
        return fmt::format("loop={}:1:20,settb=1/24,setpts=N", frames);
    };
    // The loop filter shows frame 19 again, from frame 20 on.
    check_strongest(suspects_after(hold(1)), SuspectKind::repeated, 20);
    check_strongest(suspects_after(hold(10)), SuspectKind::frozen, 20);
    check_strongest(suspects_after("drawbox=c=black:t=fill:enable='between(n,30,31)'"),
                    SuspectKind::black, 30);
    check_strongest(suspects_after("vflip=enable='gte(n,40)'"), SuspectKind::cut, 40);
}

TEST_CASE("a pan, a fade and a soft lens are not faults") {
    const std::string filters = GENERATE("null", "fade=out:10:90", "boxblur=3:1");
    CAPTURE(filters);
    for (const Suspect& suspect : suspects_after(filters)) {
        CAPTURE(suspect.frame.value, name_of(suspect.kind));
        CHECK(suspect.strength < 0.4);
    }
}

TEST_CASE("suspects come strongest first, and a meant cut does not outrank a fault") {
    const std::vector<Suspect> suspects = suspects_after(
        "vflip=enable='gte(n,15)',eq=brightness=0.012:enable='eq(n,30)',"
        "eq=brightness=0.1:enable='eq(n,45)'");
    REQUIRE(suspects.size() >= 3);
    CHECK(std::ranges::is_sorted(suspects, std::greater{}, &Suspect::strength));
    CHECK(suspects[0].frame.value == 45);
    CHECK(suspects[0].strength < 1);
    CHECK(std::set{suspects[1].frame.value, suspects[2].frame.value} == std::set{15, 30});
}

TEST_CASE("a still clip, however short or small, has no suspects") {
    const std::string size = GENERATE("2x2", "64x48");
    const std::string frames = GENERATE("1", "2", "3", "30");
    const testing::Scratch dir;
    testing::ffmpeg("-f lavfi -i color=teal:s=" + size + " -frames:v " + frames + " -c:v rawvideo",
                    {dir / "clip.nut"});
    CHECK(analyse_clip({dir / "clip.nut"}).empty());
}

TEST_CASE("an analysis tells how far it is, and stops when asked") {
    std::vector<double> shares;
    analyse_clip({panning_scene()}, [&](const WorkDone& done) { shares.push_back(done.share()); });
    CHECK(std::ranges::is_sorted(shares));
    CHECK(shares.front() < 0.1);
    CHECK(shares.back() == 1);

    int calls = 0;
    const auto cancel_the_fifth = [&](const WorkDone&) {
        if (++calls == 5) throw Cancelled();
    };
    CHECK_THROWS_AS(analyse_clip({panning_scene()}, cancel_the_fifth), Cancelled);
    CHECK(calls == 5);
}

TEST_CASE("a file that is no clip is refused without its name") {
    const testing::Scratch dir;
    const Path file = dir.write("veo.mp4", "<html>Not found</html>");
    CHECK_THROWS_AS(analyse_clip({file}), Error);
    CHECK_THROWS_WITH(analyse_clip({file}), !ContainsSubstring("veo"));
}

}  // namespace clipjury
