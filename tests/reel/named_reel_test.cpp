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

TEST_CASE("a named reel shows its clips whole, whatever raters saw") {
    const testing::BarcodeBakeoff study;
    const Path longer = study.folder / "b/p0_1.mp4";
    std::filesystem::remove(longer);
    testing::make_barcode_clip(longer, {.id = 1, .fps = "4", .frames = 16});
    study.init();
    study.set("trim = true");
    study.append("[[mask]]\nx = 0\ny = 0\nwidth = 1\nheight = 1\n");

    const testing::Screening reel = screen_named(study);
    REQUIRE(reel.ids(15) == Ids{0, 1, 2});
    CHECK(reel.barcodes(15)[1].frame == 15);
}

}  // namespace clipjury
