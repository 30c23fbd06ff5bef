#include "media/cache/frame_cache.hpp"

#include <array>
#include <atomic>

#include "core/random.hpp"
#include "media/awkward.hpp"
#include "media/cache/cache_entry.hpp"
#include "media/false_tables.hpp"

namespace clipjury {
namespace {

constexpr Size roomy_box{4000, 4000};
constexpr std::size_t small_frame_bytes = std::size_t{128} * 64 * 3 / 2;  // 96x64, with padding.

using testing::eventually;

void let_rest(const FrameCache& cache) {
    REQUIRE(eventually([&] { return !cache.busy(); }));
}

PicturePtr delivered(const FrameCache& cache, CachedClip& clip, const ClipDemand& demand) {
    clip.demand(demand);
    eventually([&] { return clip.picture(demand.playhead) || !cache.busy(); });
    PicturePtr picture = clip.picture(demand.playhead);
    REQUIRE(picture);
    return picture;
}

int frames_held(const CachedClip& clip) {
    int count = 0;
    for (const auto& [first, last] : clip.held()) count += last - first + 1;
    return count;
}

}  // namespace

TEST_CASE("a sound track that cannot be decoded leaves every picture") {
    const testing::Scratch dir;
    std::string bytes = testing::ffmpeg(
        "-f lavfi -i testsrc2=s=32x32:r=10 -f lavfi -i sine -t 0.3 -c:v mpeg4 -c:a pcm_s16le "
        "-movflags frag_keyframe+empty_moov -f mov -");
    const Path file = dir.write("clip.mov", bytes.replace(bytes.find("sowt"), 4, "apac"));
    FrameCache cache(std::size_t{64} << 20, [] {});
    const auto clip = cache.open({file}, {.sound = true});
    REQUIRE(eventually([&] { return clip->status().sound || !clip->status().error.empty(); }));
    CHECK(clip->status().error.empty());
    CHECK_FALSE(clip->status().sound->audible());
    CHECK(delivered(cache, *clip, {.playhead = {2}, .box = roomy_box})->display == Size{32, 32});
}

TEST_CASE("a cache of a few frames gives every kind of clip exactly, in any order") {
    for (const testing::AwkwardClip& kind : testing::awkward_clips()) {
        INFO(kind.name);
        ClipReader reader({testing::awkward(kind.name)});
        const auto& expected = testing::straight_decode(kind.name);
        reader.finish();

        FrameCache cache(6 * expected[0].size(), [] {});
        const auto clip = cache.open({testing::awkward(kind.name)}, {});
        std::vector<int> wrong;
        for (int before = 0; const int frame : testing::three_orders(reader.times()->frames())) {
            const PicturePtr picture = delivered(
                cache, *clip, {.playhead = {frame}, .backwards = frame < before, .box = roomy_box});
            if (!testing::is_frame_of(kind.name, frame, *picture)) wrong.push_back(frame);
            before = frame;
        }
        CHECK(wrong.empty());
        let_rest(cache);
        CHECK(frames_held(*clip) <= 7);
        CHECK(clip->status().damaged == kind.cut_short());
    }
}

TEST_CASE("with room, a whole clip is held at its pane's size, and zoom gives its true pixels") {
    std::atomic<int> wakes = 0;
    FrameCache cache(64 << 20, [&] { ++wakes; });
    const Path file = testing::awkward("click.mp4");
    const auto clip = cache.open({file}, {.sound = true, .content_hash = true});
    CHECK(delivered(cache, *clip, {.playhead = {20}, .box = {48, 48}})->size() == Size{48, 32});
    let_rest(cache);
    CHECK(frames_held(*clip) == 48);
    const ClipStatus status = clip->status();
    CHECK((status.complete && status.sound->audible() && status.display == Size{96, 64}));
    CHECK(status.content_hash == content_hash(file));
    CHECK(eventually([&] { return wakes > 0; }));

    const PicturePtr zoomed =
        delivered(cache, *clip, {.playhead = {20}, .box = {192, 192}, .zoomed = true});
    CHECK(testing::samples_of(*zoomed) == testing::straight_decode("click.mp4").at(20));
}

TEST_CASE("frames that were decoded in a hurry get their true pixels before the cache rests") {
    const testing::Scratch dir;
    const Path file = dir / "clip.mp4";
    std::filesystem::copy_file(testing::awkward("click.mp4"), file);
    FrameCache cache(64 << 20, [] {});
    const auto clip = cache.open({file}, {});
    delivered(cache, *clip, {.playhead = {GENERATE(0, 47)}, .box = {48, 48}, .playing = true});
    let_rest(cache);

    std::filesystem::remove(file);  // So that nothing can be decoded again.
    for (Frame frame; frame.value < 48; ++frame) {
        const PicturePtr zoomed =
            delivered(cache, *clip, {.playhead = frame, .box = {192, 192}, .zoomed = true});
        CHECK(testing::is_frame_of("click.mp4", frame.value, *zoomed));
    }
}

TEST_CASE("a clip that cannot be read has an error of its own, and the others carry on") {
    const testing::Scratch dir;
    FrameCache cache(1 << 20, [] {});
    const auto bad = cache.open({dir.write("kling.mp4", "")}, {});
    const auto good = cache.open({testing::awkward("plain.mp4")}, {});
    bad->demand({.box = roomy_box});
    delivered(cache, *good, {.playhead = {30}, .box = roomy_box});
    let_rest(cache);
    CHECK(bad->status().error == "the file is empty");
    CHECK(good->status().error.empty());
}

TEST_CASE("a playhead past the true end settles on the last frame, with exact times") {
    for (const char* name : {"hidden_frames.webm", "cut_short.mp4", "joined_late.ts"}) {
        INFO(name);
        const Path file = testing::awkward(name);
        const auto frames = std::ssize(testing::straight_decode(name));
        FrameCache cache(0, [] {});
        const auto clip = cache.open({file}, {});
        clip->demand({.playhead = {500}, .box = roomy_box});
        let_rest(cache);
        CHECK(clip->status().complete);
        CHECK(clip->status().times->frames() == frames);
        CHECK(clip->picture({static_cast<int>(frames) - 1}));
    }
}

TEST_CASE("whatever is asked of it, the cache delivers, comes to rest and keeps its budget") {
    constexpr std::array names{"one_keyframe.mp4", "open_gop.mp4", "hidden_frames.webm",
                               "animated.webp",    "rotated.mp4",  "size_change.h264"};
    constexpr std::array boxes{Size{30, 30}, Size{60, 50}, Size{96, 64}, roomy_box};
    constexpr std::array uses{ClipUse::shown, ClipUse::shown, ClipUse::poster, ClipUse::upcoming};
    Shuffler random(5);
    for (const std::size_t budget :
         {std::size_t{0}, 40 * small_frame_bytes, std::size_t{3} << 20}) {
        FrameCache cache(budget, [] {});
        std::array<std::unique_ptr<CachedClip>, 4> clips;
        std::array<ClipDemand, 4> demands;
        for (int turn = 0; turn < 300; ++turn) {
            INFO("budget " << budget << ", turn " << turn);
            const std::size_t i = random.below(clips.size());
            if (!clips[i] || random.below(10) == 0) {
                clips[i] = cache.open({testing::awkward(names[random.below(names.size())])}, {});
            }
            demands[i] = {uses[random.below(uses.size())],
                          {static_cast<int>(random.below(48))},
                          random.below(2) == 0,
                          boxes[random.below(boxes.size())],
                          random.below(4) == 0};
            clips[i]->demand(demands[i]);
            if (random.below(3) == 0) delivered(cache, *clips[i], demands[i]);
            if (random.below(4) != 0) continue;
            let_rest(cache);
            for (std::size_t other = 0; other < clips.size(); ++other) {
                if (clips[other]) REQUIRE(clips[other]->picture(demands[other].playhead));
            }
            // However small the budget, each clip may hold two frames, each at two sizes.
            REQUIRE(cache.picture_bytes() <= budget + clips.size() * 2 * 5 * small_frame_bytes);
        }
        clips = {};
        let_rest(cache);
        CHECK(cache.picture_bytes() == 0);
    }
}

TEST_CASE("a clip that grows midway stays within the budget") {
    constexpr std::size_t budget = 40 * small_frame_bytes;
    FrameCache cache(budget, [] {});
    const auto clip = cache.open({testing::awkward("size_change.h264")}, {});
    CHECK(delivered(cache, *clip, {.playhead = {60}, .box = roomy_box})->size() == Size{192, 128});
    let_rest(cache);
    CHECK(cache.picture_bytes() <= budget);
}

TEST_CASE("nothing is decoded beyond a jump's frame until it is on screen") {
    const testing::Scratch dir;
    const Path file = dir / "clip.mp4";
    testing::ffmpeg("-f lavfi -i testsrc2=s=96x64:r=10:d=3 -pix_fmt yuv420p", {file.string()});
    FrameCache cache(std::size_t{64} << 20, [] {});
    auto clip = cache.open({file}, {});
    delivered(cache, *clip, {.playhead = {20}, .box = roomy_box, .landing = true});
    let_rest(cache);
    CHECK(clip->held().back().second == Frame{20});
    clip->demand({.playhead = {20}, .box = roomy_box});
    let_rest(cache);
    CHECK(frames_held(*clip) == 30);
    clip.reset();
    let_rest(cache);
    CHECK(cache.picture_bytes() == 0);
}

TEST_CASE("a poster holds its thumbnail and nothing else") {
    FrameCache cache(64 << 20, [] {});
    for (const Frame frame : {Frame{0}, Frame{24}}) {
        const auto clip = cache.open({testing::awkward("red_small_709.mp4")}, {}, ClipUse::poster);
        const PicturePtr poster =
            delivered(cache, *clip, {.use = ClipUse::poster, .playhead = frame, .box = {64, 64}});
        let_rest(cache);
        CHECK(cache.picture_bytes() == poster->bytes());
    }
}

TEST_CASE("a frame that lost its scaled copy is scaled again when the old size returns") {
    const auto full = std::make_shared<Picture>(
        detached(ClipReader({testing::awkward("plain.mp4")}).read({1}).value()));
    constexpr Size old_box{48, 32};
    CacheEntry entry;
    entry.status.times = ClipReader({testing::awkward("plain.mp4")}).times();
    entry.shape = *full;
    entry.keep_full = true;
    entry.demand.box = {60, 40};
    std::vector<CacheSlot> spent;
    entry.store({1},
                {full, std::make_shared<Picture>(entry.converter.resized(*full, old_box)), old_box},
                spent);
    entry.evict(spent);
    entry.demand.box = old_box;
    REQUIRE_FALSE(entry.ready({1}));
    CHECK(entry.next_to_rescale() == Frame{1});
}

TEST_CASE("a cold jump in the cache is right, and becomes sure in spare time") {
    for (const testing::AwkwardClip& kind : testing::awkward_clips()) {
        if (kind.cut_short()) continue;
        INFO(kind.name);
        FrameCache cache(6 * testing::straight_decode(kind.name)[0].size(), [] {});
        const auto clip = cache.open({testing::awkward(kind.name)}, {});
        for (const int frame : {kind.frames - 1, kind.frames / 2, kind.frames * 3 / 4}) {
            const PicturePtr picture =
                delivered(cache, *clip, {.playhead = {frame}, .box = roomy_box});
            CHECK(testing::is_frame_of(kind.name, frame, *picture));
        }
        let_rest(cache);
        CHECK(clip->status().sure({kind.frames - 1}));
        CHECK(clip->status().edition == 0);
    }
}

TEST_CASE("the cache never holds a wrong picture under a sure number") {
    const bool scored = GENERATE(false, true);
    for (const testing::FalseTable& kind : testing::false_tables()) {
        INFO(kind.name << (scored ? ", being scored" : ""));
        const Frame far{static_cast<int>(kind.checksums.size()) - 6};
        FrameCache cache(0, [] {});
        const auto clip = cache.open({kind.file}, {.content_hash = scored});
        clip->demand({.playhead = far, .box = roomy_box});
        bool misled = false;
        REQUIRE(eventually([&] {
            const bool rested = !cache.busy();
            const bool sure = clip->status().times && clip->status().sure(far);
            const PicturePtr picture = clip->picture(far);
            misled |= picture && (sure || scored) &&
                      testing::checksum_of(*picture) != kind.checksums[far.index()];
            return rested;
        }));
        CHECK_FALSE(misled);
        CHECK(clip->status().sure(far));
        CHECK(clip->picture(far));
    }
}

TEST_CASE("a clip that was counted in spare time is sure as soon as it is opened again") {
    const testing::Scratch indexes;
    for (const bool again : {false, true}) {
        FrameCache cache(0, [] {}, indexes.path());
        const auto clip = cache.open({testing::awkward("plain.mp4")}, {});
        let_rest(cache);
        CHECK(clip->status().sure({47}) == again);
        clip->demand({.box = roomy_box});
        let_rest(cache);
        CHECK(clip->status().complete);
    }
}

TEST_CASE("large clips take turns with the decoders that there is memory for") {
    const testing::Scratch dir;
    testing::ffmpeg("-f lavfi -i color=s=3840x2160 -frames:v 6 -c:v libx264 -preset ultrafast",
                    {dir / "large.mp4"});
    constexpr Size box{160, 90};
    FrameCache cache(1 << 20, [] {});
    std::vector<std::unique_ptr<CachedClip>> clips;
    for (const ClipUse use : {ClipUse::upcoming, ClipUse::shown, ClipUse::shown}) {
        clips.push_back(cache.open({dir / "large.mp4"}, {}, use));
        clips.back()->demand({.use = use, .box = box});
    }
    for (const Frame frame : {Frame{5}, Frame{2}}) {
        for (const int shown : {1, 2}) clips[shown]->demand({.playhead = frame, .box = box});
        let_rest(cache);
        CHECK((clips[0]->picture({0}) && clips[1]->picture(frame) && clips[2]->picture(frame)));
        if (frame == Frame{5}) CHECK((clips[1]->status().complete && clips[2]->status().complete));
    }
}

TEST_CASE("a jump lands in every pane, though the clips share one decoder") {
    const testing::Scratch dir;
    testing::ffmpeg("-f lavfi -i color=s=3840x2160 -frames:v 20 -c:v libx264 -preset ultrafast",
                    {dir / "large.mp4"});
    FrameCache cache(16 << 20, [] {});
    const std::array clips{cache.open({dir / "large.mp4"}, {}),
                           cache.open({dir / "large.mp4"}, {})};
    for (const auto& clip : clips)
        clip->demand({.playhead = {5}, .box = {160, 90}, .landing = true});
    let_rest(cache);
    for (const auto& clip : clips) CHECK(clip->picture({5}));
}

TEST_CASE("clips that share one decoder all take a step before any is decoded to its end") {
    const testing::Scratch dir;
    testing::ffmpeg("-f lavfi -i color=s=3840x2160 -frames:v 30 -c:v libx264 -preset ultrafast",
                    {dir / "large.mp4"});
    std::array<CachedClip*, 2> watched{};
    std::atomic<bool> watching = false;
    std::atomic<int> ended = -1;  // When the step could first be shown.
    FrameCache cache(16 << 20, [&] {
        if (!watching || !watched[0]->picture({1}) || !watched[1]->picture({1})) return;
        if (watching.exchange(false))
            ended = (watched[0]->picture({29}) ? 1 : 0) + (watched[1]->picture({29}) ? 1 : 0);
    });
    const auto first = cache.open({dir / "large.mp4"}, {});
    const auto second = cache.open({dir / "large.mp4"}, {});
    watched = {first.get(), second.get()};
    watching = true;
    for (CachedClip* clip : watched) clip->demand({.playhead = {1}, .box = {160, 90}});
    let_rest(cache);
    CHECK(ended == 0);
    CHECK((frames_held(*first) == 30 && frames_held(*second) == 30));
}

}  // namespace clipjury
