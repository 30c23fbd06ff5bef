#include "media/decode/clip_reader.hpp"

#include <future>
#include <sstream>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "core/random.hpp"
#include "media/awkward.hpp"
#include "media/decode/facts.hpp"

namespace clipjury {
namespace {

using testing::awkward;

// The frames of `order` that are not the ones which the ffmpeg program decodes.
std::vector<int> misread(ClipReader& reader, const std::string& name,
                         const std::vector<int>& order) {
    std::vector<int> wrong;
    for (const int frame : order) {
        const auto picture = reader.read({frame});
        if (!picture || !testing::is_frame_of(name, frame, *picture)) {
            wrong.push_back(frame);
        }
    }
    return wrong;
}

std::string refusal_of(const Path& file) {
    try {
        probe_clip({file}, ProbeDepth::exact);
    } catch (const Error& error) {
        return error.what();
    }
    return "it was opened";
}

struct Counted {
    int promised = 0;
    int decoded = 0;
    bool repeats = false;  // A frame is the same when it is read again.
    bool damaged = false;
};

Counted count_frames(const Path& file) {
    ClipReader reader({file});
    const int promised = reader.times()->frames();
    const std::uint64_t second = reader.read({1}).value().hash();
    reader.finish();
    return {promised, reader.times()->frames(), reader.read({1}).value().hash() == second,
            reader.damaged()};
}

}  // namespace

TEST_CASE("every kind of clip gives the frames of a straight decode, in any order") {
    for (const testing::AwkwardClip& clip : testing::awkward_clips()) {
        INFO(clip.name);
        const ClipFacts facts = probe_clip({awkward(clip.name)}, ProbeDepth::exact);
        CHECK(facts.size == clip.display);
        CHECK(facts.damaged == clip.cut_short());
        const ClipFacts quick = probe_clip({awkward(clip.name)}, ProbeDepth::quick);
        CHECK(quick.damaged == clip.cut_short());
        if (clip.cut_short()) {
            CHECK((facts.frames > 10 && facts.frames < 48));
        } else {
            CHECK(facts.frames == clip.frames);
            CHECK(quick.frames == clip.frames);
        }

        ClipReader reader({awkward(clip.name)});
        if (!clip.name.ends_with(".webp")) {
            CHECK(facts.frames == std::ssize(testing::straight_decode(clip.name)));
        }
        std::vector<int> order = testing::three_orders(facts.frames);
        const std::vector<int> wrong = misread(reader, clip.name, order);
        CAPTURE(wrong, facts.frames);
        CHECK(wrong.empty());
        CHECK_FALSE(reader.read({facts.frames}));

        // Shuffled first, so that seeks come before the clip is known to its end.
        ClipReader fresh({awkward(clip.name)});
        order.erase(order.begin(), order.end() - facts.frames);
        CHECK(misread(fresh, clip.name, order).empty());
        CHECK(fresh.damaged() == clip.cut_short());
    }
}

TEST_CASE("a clip's frames start at zero and keep their own times") {
    for (const char* name :
         {"plain.mp4", "starts_late.mp4", "transport_stream.ts", "no_timestamps.avi", "plain.mkv",
          "fragmented.mp4", "hidden_frames.webm", "raw_stream.h264", "animated.png"}) {
        INFO(name);
        ClipReader reader({awkward(name)});
        reader.finish();
        double worst = 0;
        for (int edge = 0; const Time time : reader.times()->edges) {
            worst = std::max(worst, std::abs(to_seconds(time) - edge++ / 24.0));
        }
        CHECK(worst < 0.0011);
    }
    const FrameTimes uneven = *ClipReader({awkward("variable_rate.mp4")}).times();
    CHECK(to_seconds(uneven.start({1})) == Approx(1 / 6.0));
    CHECK(to_seconds(uneven.start({7})) == Approx(1 + 1 / 24.0));
    for (const char* name : {"animated.webp", "animated.gif", "variable_rate.mp4"}) {
        INFO(name);
        CHECK(to_seconds(probe_clip({awkward(name)}, ProbeDepth::exact).duration) ==
              Approx(2).margin(0.04));
    }
    CHECK(probe_clip({awkward("sequence"), {}, 8}, ProbeDepth::exact).fps == Approx(8));
}

TEST_CASE("a reader that changes its mind during a run-up still seeks afterwards") {
    for (const char* name : {"plain.mp4", "open_gop.mp4", "open_gop_hevc.mp4"}) {
        INFO(name);
        ClipReader reader({awkward(name)});
        reader.finish();
        Shuffler random(3);
        for (int turn = 0; turn < 100; ++turn) {
            reader.advance({static_cast<int>(random.below(48))});
            CHECK(misread(reader, name, {reader.position().value % 48}).empty());
        }
        CHECK(reader.entry_point({47}) > Frame{24});
    }
}

TEST_CASE("a file that is replaced while it is open is an error, not a wrong picture") {
    const testing::Scratch dir;
    std::filesystem::copy_file(awkward("plain.mp4"), dir / "clip.mp4");
    ClipReader reader({dir / "clip.mp4"});
    reader.finish();
    reader.close();
    std::filesystem::copy_file(awkward("red_small_709.mp4"), dir / "clip.mp4",
                               std::filesystem::copy_options::overwrite_existing);
    CHECK_THROWS_WITH(reader.read({30}), ContainsSubstring("changed"));
}

TEST_CASE("damage that the decoder paints over is found with threads as without") {
    const testing::Scratch dir;
    testing::ffmpeg("-f lavfi -i testsrc2=s=160x96:d=2,noise=alls=20:allf=t -pix_fmt yuv420p -bf 3",
                    {dir / "whole.mp4"});
    const std::string whole = testing::bytes_in(dir / "whole.mp4");
    const auto found_damaged = [&](const std::string& bytes, bool on_all_cores) {
        ClipReader reader({.path = dir.write("clip.mp4", bytes), .on_all_cores = on_all_cores});
        reader.finish();
        return reader.damaged();
    };
    CHECK_FALSE(found_damaged(whole, true));
    int found = 0;
    for (std::size_t place = 10; place < 30; ++place) {
        std::string bytes = whole;
        bytes.replace(whole.size() * place / 40, 40, 40, '\0');
        if (!found_damaged(bytes, false)) continue;
        ++found;
        CHECK(found_damaged(bytes, true));
    }
    CHECK(found >= 10);
}

TEST_CASE("an awkward name opens as a bare relative name") {
    const Path before = std::filesystem::current_path();
    std::filesystem::current_path(awkward(""));
    CHECK(refusal_of("100%d é 日本語.mp4") == "it was opened");
#ifndef _WIN32
    CHECK(refusal_of("2025-01-01-12:00:00_seed42_a cat.mp4") == "it was opened");
    CHECK(refusal_of("t2v_1280*720.mp4") == "it was opened");
#endif
    std::filesystem::current_path(before);
}

TEST_CASE("a bad file gives its cause and never its name") {
    const testing::Scratch dir;
    std::filesystem::copy_file(awkward("plain.mp4"), dir / "real.mp4");
    std::filesystem::copy_file(awkward("transport_stream.ts"), dir / "real.ts");
    std::filesystem::copy_file(awkward("plain.mp4"), dir / "kling_no_index.mp4");
    std::filesystem::resize_file(dir / "kling_no_index.mp4", 3000);
    testing::ffmpeg("-f lavfi -i sine=d=0.2", {dir / "kling_sound.mp4"});
    testing::ffmpeg("-f lavfi -i color=s=8200x2 -frames:v 1", {dir / "kling_wide.png"});
    dir.write("kling_folder/notes.txt", "no frames");
    const std::vector<std::pair<Path, std::string>> files{
        {dir.write("kling_empty.mp4", ""), "empty"},
        {dir.write("kling_page.mp4", "<!DOCTYPE html><html><body>403 Forbidden</body></html>\n"),
         "web page"},
        {dir / "kling_no_index.mp4", "index"},
        {dir / "kling_sound.mp4", "no picture"},
        {dir / "kling_gone.mp4", "missing"},
        {dir / "kling_wide.png", "8192"},
        {dir / "kling_folder", "no numbered images"},
        {dir.write("kling_stub.webp", std::string("RIFF\xff\0\0\0WEBPVP8X", 16)), "damaged"},
        {dir.write("kling_list.m3u8",
                   "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nreal.ts\n#EXT-X-ENDLIST\n"),
         "playlist"},
        {dir.write("kling_concat.mp4", "ffconcat version 1.0\nfile real.mp4\n"), "script"},
    };
    for (const auto& [file, cause] : files) {
        INFO(file.filename());
        CHECK_THAT(refusal_of(file), ContainsSubstring(cause));
        CHECK_THAT(refusal_of(file), !ContainsSubstring("kling"));
    }
}

TEST_CASE("a clip is refused from its header or its packets once it is past a limit") {
    const testing::Scratch dir;
    const auto raw_video = [&](const std::string& header, int frames) {
        std::string bytes = "YUV4MPEG2 " + header + " C420\n";
        for (int i = 0; i < frames; ++i) bytes += "FRAME\nYYYYUV";
        return dir.write("clip.y4m", bytes);
    };
    CHECK(refusal_of(raw_video("W2 H2 F1:1", 3600)) == "it was opened");
    CHECK_THAT(refusal_of(raw_video("W2 H2 F1:1", 3601)), ContainsSubstring("one hour"));
    CHECK_THAT(refusal_of(raw_video("W2 H2 F1000:1", 500'001)), ContainsSubstring("500000 frames"));
    CHECK_THAT(refusal_of(raw_video("W9000 H9000 F24:1", 1)), ContainsSubstring("8192"));
    // The size of these is known only to the decoder.
    CHECK_THAT(refusal_of(dir.write("huge.ppm", "P6\n16000 16000\n255\n" + std::string(9000, 'x'))),
               ContainsSubstring("8192"));
    testing::ffmpeg("-f lavfi -i color=s=8200x2 -frames:v 1", {dir / "wide.webp"});
    CHECK_THAT(refusal_of(dir / "wide.webp"), ContainsSubstring("8192"));
    std::filesystem::resize_file(dir / "wide.webp", (std::uintmax_t{1} << 30) + 1);
    CHECK_THAT(refusal_of(dir / "wide.webp"), ContainsSubstring("1 GiB"));
}

TEST_CASE(
    "a clip with scrambled bytes is refused, or gives as many frames whichever way it is read") {
    const testing::Scratch dir;
    Shuffler random(11);
    int opened = 0;
    for (const char* name :
         {"index_first.mp4", "plain.mkv", "transport_stream.ts", "open_gop_hevc.mp4",
          "hidden_frames.webm", "animated.gif", "animated.webp", "click.mp4"}) {
        for (int turn = 0; turn < 6; ++turn) {
            INFO(name << ", turn " << turn);
            std::string bytes = testing::bytes_in(awkward(name));
            for (int i = 0; i < 8; ++i) bytes[random.below(bytes.size())] ^= 0x55;
            const Path file = dir.write("scrambled", bytes);
            if (refusal_of(file) != "it was opened") continue;
            ++opened;
            ClipReader reader({file});
            reader.finish();
            const FrameTimes times = *reader.times();
            CHECK(std::ranges::adjacent_find(times.edges, std::greater_equal{}) ==
                  times.edges.end());
            for (int frame = times.frames() - 1; frame >= 0; frame -= 5)
                REQUIRE(reader.read({frame}));
        }
    }
    CHECK(opened > 24);
}

TEST_CASE("an image sequence is the largest numbered set, and ends at a broken image") {
    const testing::Scratch dir;
    std::filesystem::copy(awkward("sequence"), dir.path());
    dir.write("preview_1.jpg", "not a frame");
    dir.write("._frame_995.png", "not a frame");
    const std::vector<Path> images = numbered_images(dir.path());
    REQUIRE(images.size() == 12);
    CHECK(images[4].filename() == "frame_999.png");
    CHECK(images[5].filename() == "frame_1000.png");

    dir.write("frame_1002.png", "");
    const ClipFacts facts = probe_clip({dir.path()}, ProbeDepth::exact);
    CHECK(facts.frames == 7);
    CHECK(facts.damaged);
}

TEST_CASE("published clips have their listed frame counts and no damage", "[shared]") {
    const auto list = testing::shared("clips/SOURCES.tsv");
    std::istringstream lines(read_text(list));
    std::string line;
    std::getline(lines, line);
    std::vector<std::pair<std::string, std::future<Counted>>> clips;
    while (std::getline(lines, line)) {
        const Path file = list.parent_path() / line.substr(0, line.find('\t'));
        clips.emplace_back(line, std::async(std::launch::async, count_frames, file));
    }
    for (auto& [row, result] : clips) {
        INFO(row);
        const int listed = std::stoi(row.substr(row.find('\t')));
        const Counted counted = result.get();
        CHECK(counted.promised == listed);
        CHECK(counted.decoded == listed);
        CHECK(counted.repeats);
        CHECK_FALSE(counted.damaged);
    }
}

}  // namespace clipjury
