// The tools of the compare screen, by keys and menus.
#include <thread>

#include "screens/compare/compare_screen.hpp"
#include "screens/headless.hpp"
#include "study/bakeoff.hpp"

namespace clipjury::testing {
namespace {

struct UsingTools : Bakeoff {
    UsingTools() {
        window.clips.look = [](const Path&) { return FakeClip{.frames = 48}; };
        window.drop(files);
    }

    // Such as "a3 b3": each picture's clip and frame, in the order drawn.
    [[nodiscard]] std::string panes() const {
        std::string shown;
        for (const PictureDraw& pane : scene().pictures) shown += " " + name_of(pane);
        return shown.substr(1);
    }
    static std::string name_of(const PictureDraw& pane) {
        return frame_in(pane.picture).file.stem().string() +
               std::to_string(frame_in(pane.picture).frame);
    }
    [[nodiscard]] const Scene& scene() const { return window.shell.scene(); }
    void answer(const std::string& keys, const std::string& text) {
        window.press(keys);
        window.type(text);
        window.press("Enter");
    }
    // The window's pictures stay fake, but what reads the files finds these.
    void write_clips() const {
        for (std::size_t i = 0; i < files.size(); ++i) {
            ffmpeg(std::string("-f lavfi -i testsrc2=s=64x36:r=24:d=2 -qp 0") +
                       (i == 1 ? " -vf boxblur=enable='eq(n,31)'" : ""),
                   {files[i].string()});
        }
    }

    std::vector<Path> files{scratch / "a.mp4", scratch / "b.mp4", scratch / "c.mp4"};
    Headless window;
};

TEST_CASE_METHOD(UsingTools, "clips are moved, relabelled and removed, and the playhead stays",
                 "[tools]") {
    window.press("Shift+→ Ctrl+Shift+→");
    CHECK(panes() == "b10 a10 c10");
    answer("Shift+N", "First try");
    CHECK(window.shows("First try"));
    window.press("Delete");
    CHECK(panes() == "b10 c10");
    window.drop({files[0]});
    CHECK(panes() == "b10 c10 a10");
    window.press("Delete Delete Delete");
    CHECK(panes() == "b10");
    CHECK(window.shows("two or more clips"));
}

TEST_CASE_METHOD(UsingTools, "any two clips can be wiped, mixed or differenced", "[tools]") {
    window.press("V V");
    CHECK(panes() == "b0 a0");
    window.click("C");
    CHECK(panes() == "c0 a0");
    window.press("Tab Shift+O W");
    CHECK(panes() == "c0 b0");
    CHECK(window.shows("55% B, 45% C"));
    CHECK(nearest(100 * scene().pictures[1].opacity) == 55);
    window.press("Shift+A D D");
    REQUIRE(scene().difference);
    CHECK(name_of(scene().difference->second) == "a0");
    CHECK(scene().difference->gain == 32);
}

TEST_CASE_METHOD(UsingTools, "an adjustment is on every pane, and flagged until it is reset",
                 "[tools]") {
    window.press("E E E Shift+Y Shift+C");
    for (const PictureDraw& pane : scene().pictures)
        CHECK(pane.adjustment == Adjustment{1.5, 0.8, Channel::red});
    CHECK(std::ranges::count_if(window.drawn, [](const DrawnText& run) {
              return run.text.starts_with("Exposure +1.5");
          }) == 3);
    window.press("Shift+R");
    CHECK(scene().pictures[0].adjustment.neutral());
    CHECK_FALSE(window.shows("Exposure"));
}

TEST_CASE_METHOD(UsingTools, "a frame is reached by its number or its timecode", "[tools]") {
    answer("Ctrl+G", "99");
    CHECK(window.shows("from 0 to 47."));
    window.press("Esc");
    answer("Ctrl+G", "00:00:01:06");
    CHECK(panes() == "a30 b30 c30");
    window.press("T");
    CHECK(window.shows("00:00:01:06"));
}

TEST_CASE_METHOD(UsingTools, "a thumbnail follows the pointer, and goes at a key", "[tools]") {
    window.shell.input.point({.at = {600, 660}});
    window.settle();
    window.shell.input.point({.at = {14 + 1252 * 0.51, 660}});
    window.settle();
    REQUIRE(scene().thumbnail);
    CHECK(name_of(*scene().thumbnail) == "a24");
    CHECK(panes() == "a0 b0 c0");
    window.press("→");
    CHECK_FALSE(scene().thumbnail);
}

TEST_CASE_METHOD(UsingTools, "offsets, marks and notes outlast the screen, saved or not",
                 "[tools]") {
    const bool saved = GENERATE(false, true);
    window.desktop.next_choice = {scratch / "mine"};
    if (saved) window.press("Ctrl+Shift+S");
    window.press("Tab Shift+] Shift+] Shift+→");
    answer("N", "A soft frame");
    window.press("Esc");
    window.drop(saved ? std::vector{scratch / "mine.clipjury"} : files);
    CHECK(window.shows("2 frames late"));
    window.press("↓");
    CHECK(panes() == "a10 b8 c10");
    CHECK(window.shows("A soft frame"));
    window.desktop.next_choice = {scratch / "marks.edl"};
    window.press("Ctrl+Shift+M");
    CHECK(read_text(scratch / "marks.edl").contains("01:00:00:11  \r\nB: A soft frame |C:"));
}

TEST_CASE_METHOD(UsingTools, "recent comparisons open again, from another and from home",
                 "[tools]") {
    const Path quoted = scratch / "day 2" / "d's.mp4";
    make_folder(quoted.parent_path());
    for (const Path& file : {files[0], quoted}) write_file(file, "");
    window.press("Ctrl+R");
    CHECK(window.shows("There is no earlier comparison"));
    answer("Shift+N", "Warmer");
    window.press("Esc");
    window.drop({quoted});
    window.press("Ctrl+R");
    CHECK(window.shows("Warmer · b.mp4 · c.mp4"));
    window.press("Enter");
    CHECK(panes() == "a0 b0 c0");

    window.desktop.next_choice = {scratch / "mine"};
    window.press("Ctrl+Shift+S Esc");
    window.click("Recent comparisons");
    CHECK(window.shows("mine.clipjury"));
    window.press("↓ Enter");
    CHECK(panes() == "d's0");

    std::filesystem::remove(quoted);
    window.press("Esc Ctrl+R");
    CHECK_FALSE(window.shows("d's.mp4"));
    CHECK(window.shows("mine.clipjury"));
}

TEST_CASE_METHOD(UsingTools, "the same clips in another order are one recent comparison",
                 "[tools]") {
    window.press("Esc");
    window.drop({files[2], files[0], files[1]});
    window.press("Esc");
    CHECK(recent_comparisons() == std::vector(1, std::vector{files[2], files[0], files[1]}));
}

TEST_CASE_METHOD(UsingTools, "versions with long names can be told apart, on screen and later",
                 "[tools]") {
    const auto version = [&](int number) {
        return scratch / fmt::format("shot010_comp_with_a_very_long_name_v{}.mp4", number);
    };
    write_file(version(1), "");
    std::vector<Path> versions(46);
    for (int number = 1; Path & file : versions) file = version(number++);
    window.drop(versions);
    CHECK(window.shows("There was no room for all"));
    CHECK_FALSE(window.shows(version(7).filename().string()));
    CHECK(window.shows("v46"));
    window.press("Esc");
    window.drop({version(1), version(4)});
    window.press("Esc Ctrl+R");
    CHECK(window.shows("_name_v1.mp4 · …v4.mp4"));
}

TEST_CASE_METHOD(UsingTools, "ten frames of one run open as its sequence, and two as stills",
                 "[tools]") {
    std::vector<Path> frames;
    for (int i = 1001; i <= 1010; ++i) frames.push_back(scratch / fmt::format("shot.{}.png", i));
    window.desktop.next_choice = frames;
    window.press("Ctrl+O");
    CHECK(panes() == "a0 b0 c0 shot.%04d0");
    window.desktop.next_choice = frames;
    window.press("Esc C");
    CHECK(panes() == "shot.%04d0");
    window.press("Esc");
    window.drop({frames[0], frames[1]});
    CHECK(panes() == "shot.10010 shot.10020");
}

TEST_CASE_METHOD(UsingTools, "the worst frame is a key away, against the chosen pane", "[tools]") {
    write_clips();
    window.press("U");
    CHECK(panes() == "a31 b31 c31");
    CHECK(window.shows("PSNR of B against A"));
    CHECK(window.shows("identical"));
    window.press("A C");
    CHECK(window.shows("SSIM of C against B"));
    std::filesystem::remove(files[2]);
    window.press("Shift+]");
    CHECK(window.shows("Not measured: the file is missing."));
}

TEST_CASE_METHOD(UsingTools, "Score these opens a blind study, with no way back to the names",
                 "[tools]") {
    write_clips();
    answer("Ctrl+Enter", "A test card");
    window.all_text.clear();
    window.press("Enter Enter");
    CHECK(window.shows("A test card"));
    CHECK(scene().pictures.size() == 3);
    window.press("Esc Esc Esc");
    CHECK_FALSE(window.all_text.contains(".mp4"));
}

TEST_CASE_METHOD(Bakeoff, "the readout gives a stored pixel, though its pane is far smaller",
                 "[tools]") {
    // Columns of 0 and 200 in turn, which any scaling would blend.
    const Path image = scratch / "stripes.png";
    ffmpeg("-f lavfi -i color=s=3000x200,format=gbrp,geq=r='200*mod(X,2)':g=10:b=20 -frames:v 1",
           {image.string()});
    const std::unique_ptr<ClipLibrary> clips = decoding_library(std::size_t{64} << 20, [] {});
    Playback playback{*clips, SoundOutput([] { return nullptr; }), [] { return Time{}; }, [] {}};
    Headless window;
    window.shell.apply(
        [&] { return open_over(compare_screen(playback, comparison_of({image}), true)); });
    window.queue("Shift+P");
    window.shell.input.point({.at = {640, 335}});
    for (int tries = 0; tries < 5000 && !window.text().contains("8-bit"); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        window.settle();
    }
    CHECK(window.shows("8-bit RGB 200 10 20 x 1501"));
    const PictureDraw& pane = window.shell.scene().pictures.at(0);
    CHECK(pane.picture->size() == pane.place.size());
}

}  // namespace
}  // namespace clipjury::testing
