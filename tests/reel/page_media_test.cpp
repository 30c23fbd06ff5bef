#include "reel/page_media.hpp"

#include "reel/judged_study.hpp"
#include "reel/reel.hpp"

namespace clipjury {
namespace {

testing::Barcode barcode_in(const testing::Scratch& scratch, const PageStill& still) {
    // Screening halves the picture, so both sides are made even first.
    const Path even = scratch / "still.png";
    testing::ffmpeg("-y -i",
                    {scratch.write("still.jpg", still.jpeg), "-vf", "scale=416:236", even});
    return testing::Screening(even).barcodes(0).at(0);
}

}  // namespace

TEST_CASE("the page's stills are the right frames, and its videos the leaders in step") {
    const testing::BarcodeBakeoff study;
    study.init();
    study.judge();
    Evidence evidence = study.evidence();
    evidence.marks = {{.subject = {"b", "p1", "1"}, .frame = 5},
                      {.subject = {"b", "p1", "1"}, .frame = 99}};
    const PageMedia media = make_page_media(Study::load(study.folder), make_scorecard(evidence));

    // Only "a" has a best and a worst: the others scored alike throughout. One mark has a frame.
    CHECK(media.stills.size() == 2 + 1 + 1 + 1);
    const testing::Barcode best = barcode_in(study.scratch, media.stills.at({{"a", "p2", "1"}}));
    CHECK(std::pair(best.id, best.frame) == std::pair(8, 3));
    const testing::Barcode marked =
        barcode_in(study.scratch, media.stills.at({{"b", "p1", "1"}, 5}));
    CHECK(std::pair(marked.id, marked.frame) == std::pair(5, 5));

    REQUIRE(media.videos.size() == 2);
    const testing::Screening video(study.scratch.write("video.mp4", media.videos.at(2).mp4));
    CHECK(video.size().width <= 1200);
    REQUIRE(video.frames() == 6);
    const std::vector<testing::Barcode> panes = video.barcodes(4);
    REQUIRE(panes.size() >= 2);
    CHECK(std::pair(panes[0].id, panes[0].frame) == std::pair(8, 4));
    CHECK(std::pair(panes[1].id, panes[1].frame) == std::pair(9, 4));

    const testing::Screening stacked(
        study.scratch.write("stacked.mp4", media.stacked_videos.at(2).mp4));
    CHECK(stacked.size().width == 480);
    CHECK(stacked.size().height > 2 * 480 * 9 / 16);
    CHECK(stacked.ids(4) == video.ids(4));
}

TEST_CASE("a missing or broken clip costs the page a picture, and nothing else") {
    const testing::BarcodeBakeoff study;
    study.init();
    study.judge();
    const Scorecard card = make_scorecard(study.evidence());
    std::filesystem::remove(study.folder / "a/p2_1.mp4");
    write_file(study.folder / "a/p0_1.mp4", "not a video");
    const PageMedia media = make_page_media(Study::load(study.folder), card);
    CHECK(media.stills.size() == 2);
    const testing::Screening video(study.scratch.write("video.mp4", media.videos.at(2).mp4));
    CHECK(video.ids(0).at(0) == 9);
}

TEST_CASE("making the page's media can be stopped at either stage") {
    const testing::BarcodeBakeoff study;
    study.init();
    study.judge();
    const std::string stage = GENERATE("videos", "stills");
    const auto stop = [&](const WorkDone& done) {
        if (done.stage.ends_with(stage)) throw Cancelled();
    };
    CHECK_THROWS_AS(
        make_page_media(Study::load(study.folder), make_scorecard(study.evidence()), stop),
        Cancelled);
}

TEST_CASE("an excerpt of noise keeps to its length and its size") {
    const testing::Scratch scratch;
    testing::ffmpeg(
        "-f lavfi -i color=gray:s=320x180:r=8:d=6,noise=alls=100:allf=t -preset ultrafast",
        {scratch / "noise.mp4"});
    const ReelExcerpt limits{.longest = std::chrono::seconds(3),
                             .most_bytes = 250'000,
                             .as_column = scratch / "column.mp4"};
    const ReelOutcome outcome =
        write_clip_reel({{{"noise", {scratch / "noise.mp4"}}}},
                        {.output = scratch / "out.mp4", .preview = true, .excerpt = limits});
    CHECK(outcome.length == limits.longest);
    CHECK(std::filesystem::file_size(scratch / "out.mp4") <= limits.most_bytes);
    CHECK(std::filesystem::file_size(limits.as_column) <= limits.most_bytes);
}

}  // namespace clipjury
