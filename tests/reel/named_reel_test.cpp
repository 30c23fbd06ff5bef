#include "reel/geometry.hpp"
#include "reel/judged_study.hpp"
#include "reel/reel.hpp"
#include "reel/study_script.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {
namespace {

using Ids = std::vector<int>;

testing::Screening screen_named(const testing::Bakeoff& study, bool short_version = false) {
    const Path output = study.scratch / "reel.mp4";
    write_study_reel(
        {.study = study.folder, .rater = "ana", .named = true, .short_version = short_version},
        {.output = output, .preview = true});
    return testing::Screening(output);
}

}  // namespace

TEST_CASE("a named reel keeps each model in its pane, even beside a model with no clip") {
    const testing::BarcodeBakeoff study;
    std::filesystem::remove(study.folder / "b/p1_1.mp4");
    study.init();
    const testing::Screening reel = screen_named(study);
    REQUIRE(reel.frames() == 18);
    CHECK(reel.ids(0) == Ids{0, 1, 2});
    REQUIRE(reel.ids(6) == Ids{4, 6});
    CHECK(reel.ids(12) == Ids{8, 9, 10});
    CHECK(reel.barcodes(6)[0].place == reel.barcodes(0)[0].place);
    CHECK(reel.barcodes(6)[1].place == reel.barcodes(0)[2].place);
}

TEST_CASE("a named reel of a scored study ends on five seconds of its result") {
    const testing::BarcodeBakeoff study;
    study.init();
    study.judge();
    const testing::Screening reel = screen_named(study);
    REQUIRE(reel.frames() == 18 + 5 * 4);
    CHECK(reel.ids(17) == Ids{8, 9, 10});
    CHECK(reel.ids(18).empty());
    // The chosen model's bar is amber, and the longest run of that colour. It scored 4 of 1 to 5.
    int bar = 0;
    for (int y = 0; y < reel.size().height; y += 2) {
        int run = 0;
        for (int x = 0; x < reel.size().width; x += 2) {
            const auto [red, green, blue] = reel.colour(37, x, y);
            run = red > 200 && green > 140 && blue < 110 ? run + 2 : 0;
            bar = std::max(bar, run);
        }
    }
    CHECK(bar == Approx(0.75 * reel::lay_out_card(reel.size()).rows.width).margin(6));
}

TEST_CASE("a short reel has only the prompts that separate the leaders, widest first") {
    const testing::BarcodeBakeoff study;
    study.init();
    CHECK_THROWS_WITH(screen_named(study, true), ContainsSubstring("needs a result"));
    study.judge();
    const testing::Screening reel = screen_named(study, true);
    REQUIRE(reel.frames() == 12 + 5 * 4);
    CHECK(reel.ids(0) == Ids{8, 9, 10});
    CHECK(reel.ids(6) == Ids{4, 5, 6});
}

TEST_CASE("a named reel calls a model by its display name") {
    const Study study({},
                      {.models = {{.name = "veo3_1", .display_name = "Veo 3.1"}},
                       .prompts = {{.id = "p"}},
                       .clips = {{.seed = "7", .file = "x"}}},
                      standard_rubric());
    const reel::Cast cast = reel::named_cast(study, std::array{PromptId{}});
    CHECK(reel::script_of(study, cast, {.names = true}).scenes.at(0).panes.at(0).label ==
          "Veo 3.1, seed 7");
    CHECK(reel::script_of(study, cast, {}).scenes.at(0).panes.at(0).label.empty());
}

TEST_CASE("a cropped reel shows the middle of an odd shape, with its mask in place") {
    const testing::BarcodeBakeoff study;
    // Twice as tall as the others. Only its middle half is a barcode.
    const Path tall = study.folder / "b/p0_1.mp4";
    const Path middle =
        testing::make_barcode_clip(study.scratch / "middle.mp4", {.id = 1, .fps = "4"});
    std::filesystem::remove(tall);
    testing::ffmpeg("-i", {middle, "-vf", "pad=208:236:0:59:blue", tall});
    study.init();
    study.append("[[mask]]\nx = 0.4\ny = 0.6\nwidth = 0.2\nheight = 0.1\n");
    ManifestFile file(study.manifest);
    Manifest cropped = file.opened();
    cropped.crop = true;
    file.save(cropped);

    const testing::Screening reel = screen_named(study);
    REQUIRE(reel.ids(0) == Ids{0, 1, 2});
    const Rect pane = reel.barcodes(0)[1].place;
    CHECK(pane.width == Approx(reel.barcodes(0)[0].place.width).margin(4));
    CHECK(pane.height == Approx(reel.barcodes(0)[0].place.height).margin(8));
    // From 0.6 to 0.7 of the whole is from 0.7 to 0.9 of its middle half.
    for (const double y : {0.65, 0.73, 0.87, 0.95}) {
        const Rect at = pixels_of({0.5, y, 0.001, 0.001}, pane);
        CHECK((std::abs(reel.colour(0, at.x, at.y)[1] - 48) < 8) == (y > 0.7 && y < 0.9));
    }
}

}  // namespace clipjury
