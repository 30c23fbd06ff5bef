#include "comparison/as_study.hpp"
#include "comparison/keeping.hpp"
#include "comparison/mark_lists.hpp"
#include "study/bakeoff.hpp"

namespace clipjury::testing {
namespace {

using Catch::Matchers::EndsWith;

FrameNames steady_names(int fps, int frames, ClipNumbering numbering = {}) {
    FrameTimes times;
    for (int edge = 0; edge <= frames; ++edge)
        times.edges.push_back(Time(std::chrono::seconds(edge)) / fps);
    return {std::move(numbering), std::make_shared<FrameTimes>(times)};
}

TEST_CASE("an offset is whole frames or seconds, and says which") {
    CHECK(parse_offset("+12f") == Offset{12});
    CHECK(parse_offset("0") == Offset{});
    CHECK(parse_offset("-0.5s")->in_frames(*steady_names(30, 7).times()) == -15);
    for (const char* wrong : {"", "f", "12", "1.5f", "1,5s", "nans", "3601s", "100001f"})
        CHECK_FALSE(parse_offset(wrong));
}

TEST_CASE_METHOD(Bakeoff, "a saved comparison comes back whole, after its folder has moved") {
    Comparison saved = comparison_of({scratch / "old/x/a.mp4", scratch / "old/y/a.mp4"});
    CHECK(saved.labels() == std::vector<std::string>{"x/a.mp4", "y/a.mp4"});
    CHECK(comparison_of({"/p/q/x/a", "/r/x/a", "/s/t/b"}).labels() ==
          std::vector<std::string>{"q/x/a", "r/x/a", "t/b"});
    saved.clips[0].label = R"(v2 "final" 文字)";
    saved.clips[1].offset = {-3};
    saved.set_mark(1,
                   {.frame = {7}, .note = "two\nlines \\", .box = Region{0.25, 0.5, 0.125, 0.5}});
    save_comparison_as(saved, scratch.write("old/c.clipjury", "Replaced, and not read"));
    std::filesystem::rename(scratch / "old", scratch / "new");

    const Comparison read = reopen_comparison({scratch / "new/c.clipjury"});
    CHECK(read.labels() == saved.labels());
    CHECK(read.clips[1].file == scratch / "new/y/a.mp4");
    CHECK(read.clips[1].offset == Offset{-3});
    CHECK(read.marks_of(0).empty());
    REQUIRE(read.marks_of(1).size() == 1);
    CHECK(read.marks_of(1)[0].note == "two\nlines \\");
    CHECK(read.marks_of(1)[0].box == saved.marks_of(1)[0].box);
}

TEST_CASE_METHOD(Bakeoff, "unsaved, marks follow a clip anywhere, and offsets only the same set") {
    const Path a = scratch / "a.mp4";
    const Path b = scratch / "b.mp4";
    Comparison first = reopen_comparison({a, b});
    first.clips[1].offset = {2};
    keep_comparison(first, [&] { first.set_mark(1, {.frame = {5}}); });
    CHECK(reopen_comparison({b, a}).clips[0].offset == Offset{2});
    Comparison other = reopen_comparison({b, scratch / "c.mp4"});
    CHECK(other.clips[0].offset == Offset{});
    REQUIRE(other.marks_of(0).size() == 1);
    keep_comparison(other, [&] { other.remove_mark(0, {5}); });
    CHECK(reopen_comparison({a, b}).marks_of(1).empty());
}

TEST_CASE_METHOD(Bakeoff, "two windows on one clip keep each other's marks, saved or not") {
    std::vector<Path> files{scratch / "a.mp4"};
    if (GENERATE(false, true)) {
        Comparison saved = comparison_of(files);
        save_comparison_as(saved, scratch / "c.clipjury");
        files = {saved.file};
    }
    Comparison one = reopen_comparison(files);
    Comparison two = reopen_comparison(files);
    const auto mark = [](Comparison& window, std::size_t clip, int frame) {
        keep_comparison(window, [&] { window.set_mark(clip, {.frame = {frame}}); });
    };
    mark(one, 0, 1);
    mark(two, 0, 2);
    mark(one, 0, 3);
    keep_comparison(two, [&] { two.remove_mark(0, {1}); });
    add_compared_clip(two, scratch / "b.mp4");
    mark(two, 1, 9);
    one.clips[0].label = "A change that is no mark";
    keep_comparison(one);

    if (one.file.empty()) files.push_back(scratch / "b.mp4");
    const Comparison kept = reopen_comparison(files);
    REQUIRE(kept.clips.size() == 2);
    REQUIRE(kept.marks_of(0).size() == 2);
    CHECK(kept.marks_of(0)[0].frame == Frame{2});
    CHECK(kept.marks_of(0)[1].frame == Frame{3});
    CHECK(kept.marks_of(1).size() == 1);
}

TEST_CASE_METHOD(Bakeoff, "a faulty comparison is refused") {
    for (const char* text :
         {"", "format = 2\n[[clip]]\nfile = 'a'", "[[clip]]\nlabel = 'a'",
          "[[clip]]\nfile = 'a'\noffset = 3", "[[clip]]\nfile = 'a'\nofset = '3f'",
          "[[clip]]\nfile = 'a'\n[[clip.mark]]\nframe = -1"})
        CHECK_THROWS_AS(read_comparison(scratch.write("c.clipjury", text)), Error);
}

TEST_CASE_METHOD(Bakeoff, "a sequence's frames go by the numbers in their names") {
    for (const char* name : {"v2.1001.png", "v2.1002.png", "v2.1003.png"})
        scratch.write(Path("shot") / name, "");
    const FrameNames names = steady_names(24, 3, ClipNumbering::of(scratch / "shot"));
    CHECK(names.number({2}) == 1003);
    CHECK(names.timecode({0}) == "00:00:41:17");
    for (const char* typed : {"1002", " 00:00:41:18", "0.05s"})
        CHECK(names.find(typed) == Frame{1});
    CHECK_THROWS_WITH(names.find("1"), EndsWith("from 1001 to 1003."));
    for (const char* typed : {"", "00:00:41:16", "00:00:41:20", "9s", "x"})
        CHECK_THROWS_AS(names.find(typed), Error);
}

TEST_CASE("marks are listed for a spreadsheet and for Resolve, and a note stays text") {
    Comparison comparison{{{"a.mov"}, {"b.mov", "2nd|try", {12}}}};
    comparison.set_mark(0, {.frame = {30}, .note = "=1+1"});
    comparison.set_mark(1, {.frame = {18}, .note = "x |M:y\n002"});
    comparison.set_mark(1, {.frame = {0}});
    const std::vector<std::optional<FrameNames>> names{
        steady_names(24, 48, {.timecode = "10:00:00:00"}), steady_names(24, 48)};
    CHECK(marks_csv(comparison, names).contains("A,a.mov,a.mov,30,10:00:01:06,1.250,'=1+1,,,,"));
    CHECK(marks_edl(comparison, names) ==
          "TITLE: clipjury marks\r\nFCM: NON-DROP FRAME\r\n\r\n"
          "001  001      V     C        01:00:00:12 01:00:00:13 01:00:00:12 01:00:00:13  \r\n"
          " |C:ResolveColorGreen |M:B: 2nd/try |D:1\r\n\r\n"
          "002  001      V     C        01:00:01:06 01:00:01:07 01:00:01:06 01:00:01:07  \r\n"
          "A: =1+1; B: x /M:y 002 |C:ResolveColorBlue |M:A: a.mov; B: 2nd/try |D:1\r\n\r\n");
}

TEST_CASE_METHOD(Bakeoff, "a comparison becomes a study, or leaves nothing behind") {
    const Path clip = scratch / "a.mp4";
    ffmpeg("-f lavfi -i testsrc2=s=64x36:d=0.2", {clip.string()});
    const Path made = scratch / "studies/made";
    CHECK_THROWS_WITH(write_as_study({{{clip}, {clip}}}, "", made),
                      EndsWith("Relabel one of them first."));
    CHECK_THROWS_WITH(write_as_study({{{clip}, {scratch / "b.mp4"}}}, "", made),
                      EndsWith("the file is missing."));
    CHECK_FALSE(std::filesystem::exists(made));
    write_as_study({{{clip}, {clip, "new"}}}, "A kettle", made);
    const Study study = Study::load(made);
    CHECK(study.manifest().models.at(1).name == "new");
    CHECK_FALSE(study.manifest().models.at(1).audio);
    CHECK(study.manifest().prompts.at(0).text == "A kettle");
    CHECK(study.file_of({1}).path == clip);
}

}  // namespace
}  // namespace clipjury::testing
