// Jumps to frames that have not been counted.
#include <sstream>

#include "core/random.hpp"
#include "media/awkward.hpp"
#include "media/decode/clip_reader.hpp"
#include "media/decode/single_frame.hpp"
#include "media/false_tables.hpp"

namespace clipjury::testing {
namespace {

constexpr Approach by_table{.may_guess = true};

void confirm_all(ClipReader& reader) {
    while (reader.worth_confirming()) reader.confirm();
}

TEST_CASE("every kind of clip gives the frames of a straight decode from cold, in any order") {
    const Approach approach{.may_guess = true, .threads = GENERATE(1, 3)};
    Shuffler random(static_cast<std::uint64_t>(approach.threads));
    for (const AwkwardClip& clip : awkward_clips()) {
        INFO(clip.name << ", threads " << approach.threads);
        const int frames =
            clip.cut_short() ? 10 : static_cast<int>(straight_decode(clip.name).size());
        std::vector<int> wrong;
        for (int run = 0; run < 3; ++run) {
            ClipReader reader({awkward(clip.name)});
            for (int turn = 0; turn < 12; ++turn) {
                const int frame =
                    run + turn == 0 ? frames - 1 : static_cast<int>(random.below(frames));
                const auto picture = reader.read({frame}, approach);
                if (!picture || !is_frame_of(clip.name, frame, *picture)) wrong.push_back(frame);
                // It changes its mind, is closed, or has spare time.
                const std::size_t next = random.below(4);
                if (next == 0) reader.advance({static_cast<int>(random.below(frames))}, approach);
                if (next == 1) reader.close();
                for (int i = 0; next == 2 && i < 5; ++i) reader.confirm(approach.threads);
            }
            confirm_all(reader);
            CHECK(reader.edition() == 0);
            CHECK(reader.damaged() == clip.cut_short());
        }
        CAPTURE(wrong);
        CHECK(wrong.empty());
    }
}

TEST_CASE("a jump goes by the table only where the file's kind allows, and the caller does") {
    const auto counts_its_way = [](const std::string& name, Approach approach) {
        ClipReader reader({awkward(name)});
        const Frame last{reader.times()->frames() - 1};
        REQUIRE(reader.read(last, approach));
        return last < reader.frontier();
    };
    for (const char* name :
         {"one_keyframe.mp4", "plain.mp4", "plain.mkv", "open_gop.mp4", "open_gop_hevc.mp4",
          "fragmented.mp4", "trimmed.mp4", "variable_rate.mp4", "hidden_frames.webm",
          "webm_named.mp4", "alpha_prores.mov", "motion_jpeg.avi", "yuv422p12le.mkv"}) {
        INFO(name);
        CHECK_FALSE(counts_its_way(name, by_table));
        CHECK(counts_its_way(name, {}));
    }
    for (const char* name : {"transport_stream.ts", "no_timestamps.avi", "raw_stream.h264",
                             "animated.gif", "animated.webp"}) {
        INFO(name);
        CHECK(counts_its_way(name, by_table));
    }
}

TEST_CASE("a run-up leaves out the frames that nothing refers to, and hands out none") {
    ClipReader reader({awkward("one_keyframe.mp4")});
    REQUIRE(reader.read({3}));
    int pictures = 1;
    for (; !reader.advance({47}, by_table); ++pictures) REQUIRE(pictures < 48);
    CHECK(reader.position() == Frame{48});
    CHECK(pictures < 40);
}

TEST_CASE("a false table is found out, and every frame is right afterwards") {
    for (const FalseTable& clip : false_tables()) {
        const int frames = static_cast<int>(clip.checksums.size());
        for (const int frame : {frames - 1, frames - 5, frames - 10}) {
            INFO(clip.name << ", frame " << frame);
            ClipReader reader({clip.file});
            const auto is_right = [&] {
                return checksum_of(reader.read({frame}, by_table).value()) == clip.checksums[frame];
            };
            CHECK(is_right() != clip.shows_only_in_a_count);
            if (clip.shows_only_in_a_count) CHECK(Frame{frame} >= reader.frontier());
            confirm_all(reader);
            CHECK((reader.edition() > 0) == clip.shows_only_in_a_count);
            CHECK(is_right());
            reader.finish();
            CHECK(reader.times()->frames() == frames);
            // It is small enough to be counted.
            const SingleFrame single = read_single_frame({clip.file}, {frame});
            CHECK((single.sure && checksum_of(single.picture.value()) == clip.checksums[frame]));
        }
    }
}

TEST_CASE("a jump past a broken image is withdrawn when the count reaches that") {
    const Scratch dir;
    ffmpeg("-f lavfi -i testsrc2=s=32x32 -frames:v 40 -start_number 0",
           {(dir / "%02d.png").string()});
    dir.write("20.png", "");
    ClipReader reader({dir.path()});
    CHECK(reader.read({35}, by_table));
    confirm_all(reader);
    CHECK((reader.edition() == 1 && reader.damaged() && reader.times()->frames() == 20));
    CHECK_FALSE(reader.read({35}, by_table));
}

TEST_CASE("a single far frame is found by the table, and is sure once the clip has been counted") {
    const Scratch dir;
    ffmpeg("-f lavfi -i testsrc2=s=640x360:r=25:d=1 -c:v libx264 -preset veryfast",
           {(dir / "loop.mp4").string()});
    const Path file = dir / "long.mp4";
    ffmpeg("-stream_loop 11 -i", {(dir / "loop.mp4").string(), "-c", "copy", file.string()});
    const std::vector<std::uint32_t> expected = straight_checksums(file);
    for (const bool counted : {false, true}) {
        const SingleFrame found = read_single_frame({file}, {290}, dir / "indexes");
        CHECK(checksum_of(found.picture.value()) == expected.at(290));
        CHECK(found.sure == counted);
        const SingleFrame beyond = read_single_frame({file}, {300}, dir / "indexes");
        CHECK((!beyond.picture && beyond.frames == 300));
    }
}

TEST_CASE("published clips give the ffmpeg program's frames from cold, in any order", "[shared]") {
    const Path list = shared("clips/SOURCES.tsv");
    std::istringstream lines(read_text(list));
    std::string line;
    std::getline(lines, line);
    Shuffler random(19);
    int guessed = 0;
    while (std::getline(lines, line)) {
        const Path file = list.parent_path() / line.substr(0, line.find('\t'));
        if (file.extension() == ".webp") continue;  // The program cannot read it.
        INFO(line);
        const std::vector<std::uint32_t> expected = straight_checksums(file);
        ClipReader reader({file});
        for (int turn = 0; turn < 4; ++turn) {
            const std::size_t frame =
                turn == 0 ? expected.size() - 1 : random.below(expected.size());
            const auto picture =
                reader.read({static_cast<int>(frame)}, {.may_guess = true, .threads = 2});
            CHECK(checksum_of(picture.value()) == expected[frame]);
            if (turn == 0 && frame >= reader.frontier().index()) ++guessed;
        }
    }
    CHECK(guessed >= 25);
}

}  // namespace
}  // namespace clipjury::testing
