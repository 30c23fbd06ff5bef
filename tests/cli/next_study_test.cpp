#include "cli/command.hpp"
#include "study/shared_drive.hpp"

namespace clipjury::testing {
namespace {

namespace fs = std::filesystem;

int likes(const Subject& subject, const std::string& model) {
    return subject.model == model ? 5 : 1;
}

struct FirstStudy : OneAxis {
    FirstStudy() {
        edit("name = \"wan\"", "name = \"wan\"\nprice = 2");
        OpenWindow window(folder, "ann");
        window.score([](const Subject& subject) { return likes(subject, "veo"); }).session.reveal();
    }

    // A newcomer's clips arrive, and are scored as the best.
    void try_newcomer() {
        REQUIRE(
            clipjury({"repeat", folder, "--out", next, "--keep", "veo", "--add", "kling"}).status ==
            0);
        for (const char* prompt : {"tea", "cat", "sea", "fog"})
            add_clip(next / "kling" / (std::string(prompt) + "_1.mp4"));
        REQUIRE(clipjury({"init", next}).status == 0);
        OpenWindow(next, "bob").score([](const Subject& subject) {
            return likes(subject, "kling");
        });
    }

    Path next = scratch / "june";
};

TEST_CASE("a newcomer is held against last month's choice, and the old study stays as it is") {
    FirstStudy study;
    const auto before = snapshot(study.folder);
    study.try_newcomer();
    CHECK(Study::load(study.next).manifest().models.at(1).price == 2);
    CHECK_FALSE(Study::load(study.next).manifest().models.at(2).audio);
    CHECK(counts_in(study.next) == only("bob", 8));

    CHECK(clipjury({"gate", study.next, "--rater", "bob"}).status == 1);  // He is blind.
    const CommandResult gate = clipjury({"gate", study.next, "--rater", "bob", "--reveal"});
    CHECK(gate.status == 0);
    CHECK(gate.json()["gates"]["kling"]["gate"] == "pass");
    CHECK_THAT(gate.err, ContainsSubstring("Switch to kling."));
    CHECK(clipjury({"gate", study.next, "--baseline", "KLING"}).status == 3);

    const auto trend = clipjury({"report", study.next, "--format", "json"}).json()["trend"];
    CHECK(trend["studies"] == nlohmann::json{"study", "june"});
    CHECK(trend["models"][0]["points"][0]["score"] == 5);
    CHECK(trend["models"][0]["points"][1]["score"] == 1);
    CHECK(snapshot(study.folder) == before);
    CHECK(clipjury({"repeat", study.folder, "--out", study.next}).status == 1);
    CHECK(clipjury({"repeat", study.folder, "--out", study.folder / "inside"}).status == 1);
}

TEST_CASE("an earlier study that is missing or circular costs the trend, and not the report") {
    FirstStudy study;
    study.try_newcomer();
    const bool circular = GENERATE(false, true);
    if (circular) {
        study.edit("title = ", "previous = '../june'\ntitle = ");
    } else {
        fs::remove_all(study.folder);
    }
    const CommandResult report = clipjury({"report", study.next, "--rater", "boss"});
    CHECK(report.status == 0);
    CHECK_THAT(report.out, ContainsSubstring("Switch to kling.") &&
                               ContainsSubstring(circular ? "circle" : "missing"));
}

TEST_CASE("gate exits with 4 while it is open, and refuses to run without a baseline") {
    const Scratch scratch;
    const Path rubric = scratch.write("r.toml", rubric_of(axis_of("look")));
    const Path scores =
        scratch.write("s.csv", "rater,model,prompt,score\nr,a,1,3\nr,b,1,3\nr,a,2,4\nr,b,2,3\n");
    CHECK(clipjury({"gate", "--scores", scores, "--rubric", rubric, "--baseline", "a"}).status ==
          4);
    CHECK(clipjury({"gate", "--scores", scores, "--rubric", rubric}).status == 1);
    CHECK_THAT(clipjury({"gate", "--scores", scores, "--rubric", rubric, "--baseline", "c"}).err,
               ContainsSubstring("The models are a and b"));
}

TEST_CASE("selects are the starred takes, or else the best usable ones, in the prompts' order") {
    const FirstStudy study;
    study.edit("file = \"wan/fog_1.mp4\"", "file = \"wan/fog_1.mp4\"\nstar = true");
    study.edit("file = \"veo/sea_1.mp4\"", "file = \"veo/sea_1.mp4\"\nstar = false");
    const Path out = study.scratch / "selects";
    CHECK_THAT(clipjury({"selects", study.folder, "--out", out}).out,
               ContainsSubstring("No take is starred or usable for sea."));
    CHECK(bytes_of(out / "02_fog_wan_1.mp4") == bytes_of(study.folder / "wan/fog_1.mp4"));
    CHECK_THAT(read_text(out / "selects.csv"),
               ContainsSubstring("03_tea_veo_1.mp4,tea,veo,1,5.00,no"));

    const auto clips =
        nlohmann::json::parse(read_text(out / "selects.otio"))["tracks"]["children"][0]["children"];
    REQUIRE(clips.size() == 3);
    CHECK(clips[0]["media_references"]["DEFAULT_MEDIA"]["target_url"] == "01_cat_veo_1.mp4");
    CHECK(clips[0]["source_range"]["duration"]["value"] == 4);
    CHECK(clips[0]["source_range"]["duration"]["rate"].get<double>() == Approx(24));

    const auto before = snapshot(out);
    CHECK(clipjury({"selects", study.folder, "--out", out}).status == 1);
    CHECK(snapshot(out) == before);
}

}  // namespace
}  // namespace clipjury::testing
