#include "check/findings.hpp"

#include "study/bakeoff.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {
namespace {

using namespace testing;

std::vector<Finding> all_findings(const Path& folder) {
    const Study study = Study::load(folder);
    return check_study(Snapshot(study), study.active_models());
}

std::vector<Finding> findings_of_kind(const Path& folder, FindingKind kind) {
    std::vector<Finding> findings = all_findings(folder);
    std::erase_if(findings, [&](const Finding& finding) { return finding.kind != kind; });
    return findings;
}

void press_button(const Path& folder, const Finding& finding) {
    REQUIRE(is_automatic(finding.remedy.kind));
    ManifestFile file(folder / "study.toml");
    Manifest edited = file.opened();
    apply_remedy(finding.remedy, edited);
    file.save(edited);
}

// Three prompts of two models, and only `marked` has a logo.
void film_with_logo(const Bakeoff& bakeoff, const std::string& marked) {
    int seed = 0;
    for (const std::string model : {"north", "south"}) {
        std::filesystem::create_directories(bakeoff.folder / model);
        for (const char* prompt : {"tea", "cat", "sea"}) {
            ffmpeg(fmt::format("-f lavfi -i color=gray:s=80x45:d=0.12,noise=alls=70:all_seed={},"
                               "scale=320:180{} -preset ultrafast -pix_fmt yuv420p",
                               ++seed,
                               model == marked ? ",drawtext=font=Inter:text=LOGO:fontsize=16:"
                                                 "fontcolor=white@0.6:x=260:y=155"
                                               : ""),
                   {bakeoff.folder / fmt::format("{}/{}_1.mp4", model, prompt)});
        }
    }
    bakeoff.init();
}

TEST_CASE("the odd model is named by its shape or length, until the button hides that") {
    const auto [kind, look, words] = GENERATE(table<FindingKind, ClipLook, std::string>({
        {FindingKind::told_by_shape, {.size = {48, 32}}, "recognise wan (1.50:1) by the shape"},
        {FindingKind::told_by_length, {.frames = 24}, "recognise wan (1.00 s) by the length"},
    }));
    Bakeoff bakeoff;
    for (const char* model : {"veo", "ray"}) bakeoff.add_model(model, {"tea", "cat"});
    bakeoff.add_model("wan", {"tea", "cat"}, 1, look);
    bakeoff.init();
    const std::vector<Finding> found = findings_of_kind(bakeoff.folder, kind);
    REQUIRE(found.size() == 1);
    CHECK_THAT(found[0].message, ContainsSubstring(words));
    press_button(bakeoff.folder, blinded(found).at(0));
    CHECK(findings_of_kind(bakeoff.folder, kind).empty());
}

TEST_CASE("HDR beside SDR is a finding, and HDR alone is not") {
    Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    const auto film_in_hlg = [&](const char* file) {
        ffmpeg(
            "-f lavfi -i color=s=32x32:d=0.2 -pix_fmt yuv420p -vf setparams=color_trc=arib-std-b67",
            {bakeoff.folder / file});
    };
    const auto found = [&] { return findings_of_kind(bakeoff.folder, FindingKind::dynamic_range); };
    film_in_hlg("wan/tea_1.mp4");
    CHECK_THAT(found().at(0).message, ContainsSubstring("HDR clips of wan"));
    // From the cache, too.
    CHECK_THAT(blinded(found(), Secrecy::looks).at(0).message, !ContainsSubstring("wan"));
    film_in_hlg("veo/tea_1.mp4");
    CHECK(found().empty());
}

TEST_CASE("one odd clip is a difference, and marks no model") {
    Bakeoff bakeoff({"veo", "wan"}, {"tea", "cat"});
    bakeoff.add_clip("wan/tea_1.mp4", {.frames = 24});
    bakeoff.set("trim = false");
    CHECK(findings_of_kind(bakeoff.folder, FindingKind::told_by_length).empty());
    CHECK(findings_of_kind(bakeoff.folder, FindingKind::duration).size() == 1);
}

TEST_CASE("a logo is masked until it is dismissed, and is the same from the cache") {
    const Bakeoff bakeoff;
    film_with_logo(bakeoff, "south");
    const std::vector<Finding> found = findings_of_kind(bakeoff.folder, FindingKind::masked_logo);
    REQUIRE(found.size() == 1);
    CHECK_THAT(found[0].message, ContainsSubstring("south") && ContainsSubstring("bottom right"));
    const Rect mask = pixels_of(found[0].remedy.mask, {0, 0, 320, 180});
    CHECK((mask.contains(260, 155) && mask.contains(300, 166) && !mask.contains(230, 155)));

    const std::vector<Region> masks = BlindStudy(bakeoff.folder).presentation({}).masks;
    REQUIRE(masks.size() == 1);
    CHECK(pixels_of(masks[0], {0, 0, 320, 180}).contains(280, 160));
    CHECK(findings_of_kind(bakeoff.folder, FindingKind::overlay).empty());
    press_button(bakeoff.folder, blinded(found).at(0));
    CHECK(BlindStudy(bakeoff.folder).presentation({}).masks.empty());

    // A check that decoded again would find the logo gone.
    const Path clip = bakeoff.folder / "south/tea_1.mp4";
    for (const auto& entry : std::filesystem::directory_iterator(clip.parent_path())) {
        const auto time = entry.last_write_time();
        const std::string zeros(std::filesystem::file_size(entry), '\0');
        write_file(entry, zeros);
        std::filesystem::last_write_time(entry, time);
    }
    const Finding again = blinded(findings_of_kind(bakeoff.folder, FindingKind::overlay)).at(0);
    CHECK(again.remedy.mask == found[0].remedy.mask);
    press_button(bakeoff.folder, again);
    CHECK(findings_of_kind(bakeoff.folder, FindingKind::overlay).empty());
}

TEST_CASE("every finding says what to do in a producer's words, and blind it names no model") {
    Bakeoff bakeoff({"veo", "wan"}, {"tea", "cat", "sea"});
    bakeoff.add_model("wan", {"tea", "cat"}, 1,
                      {.size = {64, 32}, .frames = 16, .fps = 16, .sound = true});
    bakeoff.edit("# fps = 25", "fps = 25");
    std::filesystem::remove(bakeoff.folder / "veo/sea_1.mp4");
    write_file(bakeoff.folder / "wan/sea_1.mp4", "403 Forbidden");
    std::filesystem::copy_file(bakeoff.folder / "veo/tea_1.mp4", bakeoff.folder / "veo/cat_1.mp4",
                               std::filesystem::copy_options::overwrite_existing);
    bakeoff.append("\n[[prompt]]\nid = \"fog\"\nreference = \"gone.png\"\n");
    const std::vector<Finding> findings = all_findings(bakeoff.folder);
    std::set<FindingKind> kinds;
    for (const Finding& finding : findings) {
        kinds.insert(finding.kind);
        const std::string words = finding.message + finding.advice;
        CAPTURE(words);
        CHECK_FALSE(finding.advice.empty());
        CHECK_FALSE(label_of(finding.remedy.kind).empty());
        for (const char* jargon : {"`", "--", ".toml", " = ", "[", "clipjury"})
            CHECK_FALSE(words.contains(jargon));
    }
    CHECK(kinds.size() >= 13);
    for (const Finding& finding : blinded(findings)) {
        CHECK_FALSE(finding.remedy.model);
        CHECK_THAT(terminal_message(finding) + finding.advice, !ContainsSubstring("veo") &&
                                                                   !ContainsSubstring("wan") &&
                                                                   !ContainsSubstring("line "));
    }
}

TEST_CASE("one button sets every model's sound from its clips") {
    Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    for (const char* model : {"veo", "wan"}) bakeoff.add_model(model, {"tea"}, 1, {.sound = true});
    const std::vector<Finding> found = findings_of_kind(bakeoff.folder, FindingKind::audio);
    CHECK(found.size() == 2);
    press_button(bakeoff.folder, blinded(found).at(0));
    CHECK(findings_of_kind(bakeoff.folder, FindingKind::audio).empty());
}

TEST_CASE("a check can be cancelled at either of its stages") {
    const Bakeoff bakeoff;
    film_with_logo(bakeoff, "");
    std::filesystem::remove_all(bakeoff.scratch / "cache");
    const Study study = Study::load(bakeoff.folder);
    for (const std::string_view stage : {"Opening the clips", "Looking for logos"}) {
        const auto cancel = [&](const WorkDone& done) {
            if (done.stage == stage) throw Cancelled();
        };
        CHECK_THROWS_AS(check_study(Snapshot(study), study.active_models(), cancel), Cancelled);
    }
    CHECK(findings_of_kind(bakeoff.folder, FindingKind::overlay).empty());
}

TEST_CASE("the real bake-off has no logo, and its shapes and lengths are evened out", "[shared]") {
    const Bakeoff bakeoff;
    init_study({.clips = shared("clips/bakeoff"), .out = bakeoff.folder});
    CHECK(findings_of_kind(bakeoff.folder, FindingKind::overlay).empty());
    CHECK(findings_of_kind(bakeoff.folder, FindingKind::masked_logo).empty());
    CHECK(findings_of_kind(bakeoff.folder, FindingKind::told_by_shape).empty());
    CHECK_THAT(findings_of_kind(bakeoff.folder, FindingKind::aspect).at(0).message,
               ContainsSubstring("ltx2 1.50:1"));
    CHECK(findings_of_kind(bakeoff.folder, FindingKind::told_by_length).empty());
    CHECK_THAT(findings_of_kind(bakeoff.folder, FindingKind::duration).at(0).message,
               ContainsSubstring("veo3_1_fast 8.00 s"));
}

}  // namespace
}  // namespace clipjury
