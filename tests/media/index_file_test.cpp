#include "media/decode/index_file.hpp"

#include "core/random.hpp"
#include "media/awkward.hpp"
#include "media/decode/clip_reader.hpp"

namespace clipjury::testing {
namespace {

struct IndexedClip {
    IndexedClip() {
        std::filesystem::copy_file(awkward("plain.mp4"), file);
        opened().finish();
    }
    [[nodiscard]] ClipReader opened() const { return ClipReader({file}, folder); }
    [[nodiscard]] Path index() const { return std::filesystem::directory_iterator(folder)->path(); }

    Scratch dir;
    Path file = dir / "clip.mp4";
    Path folder = dir / "indexes";
};

TEST_CASE("every kind of clip reads the same from its kept index, unless it is damaged") {
    const Scratch folder;
    for (const AwkwardClip& clip : awkward_clips()) {
        INFO(clip.name);
        ClipReader first({awkward(clip.name)}, folder.path());
        first.finish();
        ClipReader again({awkward(clip.name)}, folder.path());
        CHECK(again.complete() != clip.cut_short());
        if (clip.cut_short()) continue;
        CHECK(*again.times() == *first.times());
        CHECK(again.origin() == first.origin());
        for (const int frame : {clip.frames - 1, 1, clip.frames / 2})
            CHECK(is_frame_of(clip.name, frame, again.read({frame}).value()));
    }
}

TEST_CASE_METHOD(IndexedClip, "an index is not used once its clip has changed") {
    REQUIRE(opened().complete());
    const auto time = std::filesystem::last_write_time(file);
    SECTION("its time") { std::filesystem::last_write_time(file, time + std::chrono::hours(1)); }
    SECTION("its size") {
        write_file(file, bytes_in(awkward("index_first.mp4")) + std::string("\0\0\0\10free", 8));
        std::filesystem::last_write_time(file, time);
    }
    CHECK_FALSE(opened().complete());
}

TEST_CASE_METHOD(IndexedClip, "a damaged index is as good as none, and is made again") {
    const Path kept = index();
    const std::string whole = bytes_in(kept);
    Shuffler random(4);
    for (int turn = 0; turn < 30; ++turn) {
        std::string bytes = whole;
        const std::size_t at = random.below(bytes.size());
        if (turn % 3 == 0) bytes.resize(turn == 0 ? 0 : at);
        if (turn % 3 == 1) bytes[at] ^= 0x10;
        if (turn % 3 == 2) bytes.insert(at, 32, 'x');
        write_file(kept, bytes);
        ClipReader reader = opened();
        CHECK_FALSE(reader.complete());
        CHECK(is_frame_of("plain.mp4", 40, reader.read({40}).value()));
        reader.finish();
        CHECK(bytes_in(kept) == whole);
    }
}

TEST_CASE_METHOD(IndexedClip, "an index that is whole but untrue gives way to the clip") {
    const IndexFile kept(folder, {file});
    std::vector<CountedFrame> frames = kept.read().frames;
    REQUIRE(frames.size() == 48);
    std::swap(frames[30].hash, frames[31].hash);
    kept.write(frames, true);
    ClipReader reader = opened();
    CHECK(is_frame_of("plain.mp4", 30, reader.read({30}).value()));
    CHECK(reader.edition() == 1);
    CHECK(kept.read().frames.empty());
}

TEST_CASE_METHOD(IndexedClip, "a folder that cannot hold an index costs only time") {
    ClipReader reader({file}, file / "indexes");
    reader.finish();
    CHECK(is_frame_of("plain.mp4", 30, reader.read({30}).value()));
}

TEST_CASE("the count of a long clip goes on from about where it stopped") {
    const Scratch dir;
    const Path file = dir / "long.mp4";
    ffmpeg("-stream_loop 49 -i", {awkward("plain.mp4").string(), "-c", "copy", file.string()});
    REQUIRE(ClipReader({file}, dir / "indexes").read({2100}));
    ClipReader reader({file}, dir / "indexes");
    CHECK((reader.frontier() >= Frame{2000} && !reader.complete()));
    CHECK(is_frame_of("plain.mp4", 7, reader.read({49 * 48 + 7}, {.may_guess = true}).value()));
    reader.finish();
    CHECK((reader.times()->frames() == 2400 && reader.edition() == 0));
}

}  // namespace
}  // namespace clipjury::testing
