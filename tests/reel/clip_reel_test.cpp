#include <cstring>
#include <numbers>

#include "core/error.hpp"
#include "reel/barcodes.hpp"
#include "reel/reel.hpp"

namespace clipjury {
namespace {

using testing::BarcodeClip;
using testing::Scratch;
using testing::Screening;
using testing::stream_facts;

ClipReel barcode_reel(const Scratch& dir, const std::vector<BarcodeClip>& clips,
                      const char* extension = ".mp4") {
    ClipReel reel;
    for (const BarcodeClip& clip : clips) {
        const Path file = dir / "clips" / (std::to_string(clip.id) + extension);
        reel.clips.push_back({"clip", {testing::make_barcode_clip(file, clip)}});
    }
    return reel;
}

Screening screen(const ClipReel& reel, const ReelOptions& options) {
    write_clip_reel(reel, options);
    return Screening(options.output);
}

// The amplitude of one pitch in the reel's sound, between two times.
double tone_in(const Path& video, double hertz, double from, double to) {
    const std::string bytes =
        testing::ffmpeg("-i", {video, "-ac", "1", "-ar", "8000", "-f", "s16le", "-"});
    std::vector<std::int16_t> samples(bytes.size() / 2);
    std::memcpy(samples.data(), bytes.data(), samples.size() * 2);
    double along = 0;
    double across = 0;
    for (int i = nearest(from * 8000); i < nearest(to * 8000); ++i) {
        along += samples.at(i) * std::cos(2 * std::numbers::pi * hertz * i / 8000);
        across += samples.at(i) * std::sin(2 * std::numbers::pi * hertz * i / 8000);
    }
    return 2 * std::hypot(along, across) / 32768 / ((to - from) * 8000);
}

std::ptrdiff_t entries_in(const Path& folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

}  // namespace

TEST_CASE("an offset moves a pane's pictures and its sound") {
    const Scratch dir;
    ClipReel clips = barcode_reel(
        dir, {{1, "24", 24}, {2, "24", 24, {208, 118}, "0.5*sin(2*PI*440*t)"}}, ".mkv");
    clips.clips[0].offset = {-2};
    clips.clips[1].offset = {.time = from_seconds(0.5)};
    const Screening reel = screen(clips, {.output = dir / "reel.mp4", .preview = true});
    REQUIRE(reel.frames() == 38);
    for (int frame = 0; frame < reel.frames(); ++frame) {
        const auto codes = reel.barcodes(frame);
        REQUIRE(codes.size() == 2);
        CHECK(codes[0].frame == std::min(frame, 23));
        CHECK(codes[1].frame == std::max(frame - 14, 0));
    }
    CHECK(tone_in(dir / "reel.mp4", 440, 0, 0.5) < 0.001);
    CHECK(tone_in(dir / "reel.mp4", 440, 1.1, 1.5) > 0.02);
}

TEST_CASE("every pane is on the right frame, across rates, and the shorter hold their last") {
    const Scratch dir;
    // Matroska rounds its times to a millisecond.
    const auto [layout, extension] =
        GENERATE(std::pair(ReelLayout::strip, ".mp4"), std::pair(ReelLayout::grid, ".mkv"));
    const std::vector<BarcodeClip> clips{
        {1, "24", 36}, {2, "30", 33}, {3, "16", 9, {160, 160}}, {4, "8", 11}};
    const Screening reel =
        screen(barcode_reel(dir, clips, extension), {dir / "reel.mp4", layout, true});
    CHECK(reel.size().height == 480);
    REQUIRE(reel.frames() == 45);  // The longest lasts 1.5 s, and the quickest has 30 a second.
    for (int frame = 0; frame < reel.frames(); ++frame) {
        CAPTURE(frame);
        const auto codes = reel.barcodes(frame);
        REQUIRE(codes.size() == clips.size());
        for (std::size_t i = 0; i < clips.size(); ++i) {
            CHECK(codes[i].id == clips[i].id);
            CHECK(codes[i].frame ==
                  std::min(frame * std::stoi(clips[i].fps) / 30, clips[i].frames - 1));
        }
    }
    const auto codes = reel.barcodes(0);
    CHECK((codes[3].place.y > codes[0].place.bottom()) == (layout == ReelLayout::grid));
    CHECK(codes[0].place.width == Approx(codes[3].place.width).margin(4));
    CHECK(codes[2].place.width == Approx(codes[2].place.height).margin(6));
}

TEST_CASE("a sequence plays each clip whole, one after another") {
    const Scratch dir;
    const Screening reel = screen(barcode_reel(dir, {{1, "24", 5}, {2, "12", 3}}),
                                  {dir / "reel.mp4", ReelLayout::sequence});
    std::vector<std::pair<int, int>> seen;
    for (int frame = 0; frame < reel.frames(); ++frame) {
        for (const auto& code : reel.barcodes(frame)) seen.emplace_back(code.id, code.frame);
    }
    CHECK(seen == decltype(seen){{1, 0},
                                 {1, 1},
                                 {1, 2},
                                 {1, 3},
                                 {1, 4},
                                 {2, 0},
                                 {2, 0},
                                 {2, 1},
                                 {2, 1},
                                 {2, 2},
                                 {2, 2}});
}

TEST_CASE("a reel is tagged H.264 4:2:0, with AAC only where there is sound") {
    const Scratch dir;
    const Path out = dir / "reel.MP4";
    const auto outcome = write_clip_reel(barcode_reel(dir, {{1, "30000/1001", 6}}), {out});
    CHECK(stream_facts(out,
                       "codec_name,pix_fmt,color_range,color_space,color_transfer,"
                       "color_primaries,r_frame_rate") ==
          "h264,yuv420p,tv,bt709,bt709,bt709,30000/1001\n");
    CHECK(to_seconds(outcome.length) == Approx(0.2002));
    CHECK(outcome.size == Screening(out).size());
    CHECK(outcome.key.empty());

    write_clip_reel(barcode_reel(dir, {{.id = 1, .sound = "0"}}), {.output = out, .preview = true});
    CHECK(stream_facts(out, "codec_name") == "h264\n");
    write_clip_reel(barcode_reel(dir, {{.id = 1}, {.id = 2, .sound = "sin(3000*t)"}}),
                    {.output = out, .preview = true});
    CHECK(stream_facts(out, "codec_name") == "h264\naac\n");
}

TEST_CASE("one pane is heard at a time, at one loudness") {
    const Scratch dir;
    const ClipReel reel =
        barcode_reel(dir, {{.id = 1, .fps = "8", .frames = 16, .sound = "0.6*sin(2*PI*500*t)"},
                           {.id = 2, .fps = "8", .frames = 16},
                           {.id = 3, .fps = "8", .frames = 16, .sound = "0.05*sin(2*PI*700*t)"}});
    ReelOptions options{.output = dir / "reel.mp4", .preview = true};
    write_clip_reel(reel, options);
    const double first = tone_in(options.output, 500, 0.1, 0.9);
    CHECK(first > 0.05);
    CHECK(tone_in(options.output, 700, 1.1, 1.9) == Approx(first).epsilon(0.15));
    CHECK(tone_in(options.output, 700, 0.1, 0.9) < 0.002);
    CHECK(tone_in(options.output, 500, 1.1, 1.9) < 0.002);

    options.sound = {ReelSound::From::one_pane, 2};
    write_clip_reel(reel, options);
    CHECK(tone_in(options.output, 700, 0.1, 1.9) > 0.05);
    CHECK(tone_in(options.output, 500, 0.1, 1.9) < 0.002);

    options.sound = {ReelSound::From::one_pane, 1};
    CHECK_THAT(write_clip_reel(reel, options).notes.at(0),
               ContainsSubstring("No pane B has sound"));
}

TEST_CASE("sound stays with its picture in a later scene") {
    const Scratch dir;
    const ReelOptions options{dir / "reel.mp4", ReelLayout::sequence, true};
    write_clip_reel(
        barcode_reel(dir,
                     {{1, "24", 18},
                      {.id = 2, .frames = 24, .sound = "between(t,0.5,0.6)*sin(2*PI*1000*t)/2"}}),
        options);
    const double middle = tone_in(options.output, 1000, 1.28, 1.32);
    CHECK(middle > 0.05);
    CHECK(tone_in(options.output, 1000, 1.253, 1.263) > middle * 0.8);
    CHECK(tone_in(options.output, 1000, 1.237, 1.247) < middle * 0.2);
}

TEST_CASE("a title takes a band of its own, and draws any script as plain text") {
    const Scratch dir;
    ClipReel reel = barcode_reel(dir, {{.frames = 1}});
    const auto band_of = [&](const std::string& title) {
        reel.title = title;
        const Screening shown = screen(reel, {.output = dir / "reel.mp4", .preview = true});
        REQUIRE(shown.size().height == 480);
        std::vector<bool> lit;
        for (int y = 0; y < shown.barcodes(0).at(0).place.y - 28; y += 2) {
            for (int x = 0; x < 400; x += 2) lit.push_back(shown.colour(0, x, y)[1] > 90);
        }
        return lit;
    };
    const auto ink_of = [&](const std::string& title) {
        return std::ranges::count(band_of(title), true);
    };
    CHECK(ink_of("") == 0);
    // The boxes of a missing font would hold about as much ink for one character as for another.
    CHECK(ink_of("鬱鬱鬱鬱鬱鬱鬱鬱") > 3 * ink_of("一一一一一一一一"));
    CHECK(ink_of("ÉÜÑÅÉÜÑÅÉÜÑÅ") > ink_of("EUNAEUNAEUNA"));
    CHECK(ink_of("<span size='1'>x</span> %s &amp;") > 10 * ink_of("x"));
    CHECK(ink_of("not UTF-8: \xFF\xFE") > 0);
    std::string speech;
    for (int i = 0; i < 500; ++i) speech += "many words ";
    CHECK(band_of(speech).size() > 3 * band_of("short").size());
    CHECK(band_of(speech).size() < 5 * band_of("short").size());
}

TEST_CASE("a stopped export leaves nothing, and keeps the file that was there") {
    const Scratch dir;
    const ClipReel reel = barcode_reel(dir, {{1}, {2}});
    const Path out = dir.write("out/reel.mp4", "earlier");
    const double when = GENERATE(0.0, 0.5, 1.0);
    std::vector<double> shares;
    const auto cancel_then = [&](const WorkDone& done) {
        shares.push_back(done.share());
        if (done.share() >= when) throw Cancelled();
    };
    CHECK_THROWS_AS(write_clip_reel(reel, {.output = out, .preview = true}, cancel_then),
                    Cancelled);
    CHECK(std::ranges::is_sorted(shares));
    CHECK(shares.back() == Approx(when).margin(0.1));
    CHECK(read_text(out) == "earlier");
    CHECK(entries_in(dir / "out") == 1);
}

TEST_CASE("a damaged clip is shown as far as it decodes, with a note") {
    const Scratch dir;
    std::filesystem::create_directories(dir / "frames");
    testing::ffmpeg("-f lavfi -i testsrc=s=64x48 -frames:v 9", {dir / "frames/%d.png"});
    dir.write("frames/7.png", "gone");
    const auto outcome = write_clip_reel({{{"", {dir / "frames"}}}}, {dir / "reel.mp4"});
    CHECK_THAT(outcome.notes.at(0), ContainsSubstring("damaged"));
    CHECK(Screening(dir / "reel.mp4").frames() == 6);
}

TEST_CASE("a failed export names the cause and leaves nothing") {
    const Scratch dir;
    ClipReel reel = barcode_reel(dir, {{1}});
    const auto fails_with = [&](const Path& out, const std::string& words) {
        CHECK_THROWS_WITH(write_clip_reel(reel, {out}), ContainsSubstring(words));
        CHECK(entries_in(dir.path()) == 1);
    };
    fails_with(dir / "nowhere/reel.mp4", "folder is not there");
    fails_with(dir / "reel.txt", "must end in .mp4");
    fails_with(dir / "clips/../clips/1.mp4", "is one of the clips");

    // The second clip goes missing when the file is half written.
    reel.clips.push_back(barcode_reel(dir, {{2}}).clips[0]);
    const auto take_it_away = [&](const WorkDone& done) {
        if (done.share() > 0.2) std::filesystem::remove(dir / "clips/2.mp4");
    };
    CHECK_THROWS_WITH(write_clip_reel(reel, {dir / "reel.mp4", ReelLayout::sequence}, take_it_away),
                      ContainsSubstring((Path("clips") / "2.mp4").string()));
    CHECK(entries_in(dir.path()) == 1);

    reel.clips.back() = {"page", {dir.write("clips/page.mp4", "<html>")}};
    fails_with(dir / "reel.mp4", "page.mp4");
    reel.clips.assign(49, reel.clips.front());
    fails_with(dir / "reel.mp4", "1 to 48");
}

}  // namespace clipjury
