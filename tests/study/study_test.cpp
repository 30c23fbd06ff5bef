// study.toml, and what init and check make of a folder.
#include "check/findings.hpp"
#include "decide/evidence/build_evidence.hpp"
#include "study/bakeoff.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {
namespace {

using namespace testing;

constexpr const char* two_models = R"(format = 1
[[model]]
name = "veo"   # ours
[[model]]
name = "kling"
withdrawn = false
[[prompt]]
id = "tea"
[[clip]]
model = "veo"
prompt = "tea"
file = "veo/tea.mp4"
)";

// The messages of one kind.
std::string findings_on(const Bakeoff& bakeoff, FindingKind kind) {
    const Study study = Study::load(bakeoff.folder);
    std::string text;
    for (const Finding& finding : check_study(Snapshot(study), study.active_models())) {
        if (finding.kind == kind) text += finding.message + "\n";
    }
    return text;
}

TEST_CASE("every key of study.toml is read, and survives being written") {
    const Manifest first = parse_manifest(R"(
title = "Say \"tea\""
synthetic = true
spec = { duration = 5, width = 1280, height = 720, fps = 25 }
scoring = { panes = 2, repeats = 0.5, round = 3, undelivered = "worst", trim = true }
mask = [{ x = 0.5, y = 0.75, width = 0.25, height = 0.125 }]
model = [{ name = "veo", audio = false, price = 0.75, matrix = "bt601", withdrawn = true }]
prompt = [{ id = "tea", text = "One\nTwo", reference = "tea.png" }]
clip = [{ model = "VEO", prompt = "tea", seed = 42, file = "a.mp4", attempts = 3 },
        { model = "veo", prompt = "tea", seed = "43", status = "refused" }])",
                                          "study.toml");
    for (const Manifest& read : {first, parse_manifest(manifest_text(first), "again")}) {
        CHECK(read.title == "Say \"tea\"");
        CHECK((read.synthetic && read.trim == true && read.undelivered == Undelivered::worst));
        CHECK((read.spec.duration == 5 && read.spec.width == 1280 && read.spec.height == 720 &&
               read.spec.fps == 25));
        CHECK((read.scoring.panes == 2 && read.scoring.repeats == 0.5 && read.scoring.round == 3));
        const Region& mask = read.masks.at(0);
        CHECK((mask.x == 0.5 && mask.y == 0.75 && mask.width == 0.25 && mask.height == 0.125));
        const ManifestModel& model = read.models.at(0);
        CHECK((!model.audio && model.price == 0.75 && model.matrix == Matrix::bt601 &&
               model.withdrawn));
        CHECK((read.prompts.at(0).text == "One\nTwo" && read.prompts[0].reference == "tea.png"));
        CHECK((read.clips.at(0).seed == "42" && read.clips[0].attempts == 3));
        CHECK(read.clips.at(1).outcome == ClipOutcome::refused);
    }
}

TEST_CASE("a mistake in study.toml is refused by line, and without a model's name") {
    const std::string clip = "[[clip]]\nmodel = \"veo\"\nprompt = \"tea\"\n";
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"atempts = 2", "line 13: `atempts` is not a known key"},
        {"attempts = 0", "line 13: `attempts` must be a number from 1"},
        {"status = \"refused\"", "line 13: `status` says that no clip came"},
        {"status = \"veo\"", "line 13: `status` must be one of"},
        {"[[model]]\nname = \"VEO\"", "line 14: `name` is the same as an earlier"},
        {"[[model]]\nname = veo", "line 14"},
        {"[[clip]]\nmodel = \"veo2\"", "line 14: `model` is not the name of any"},
        {clip, "line 13: `file` is missing"},
        {clip + "file = \"veo/b.mp4\"", "line 13: `seed` is the same as on line 9"},
        {clip + R"(file = "veo\clips.mp4")", "Write a path with /"},
        {"[[mask]]\nx = 1100", "line 14: `x` must be a number from 0 to 1"},
        {"[scoring]\npanes = 10", "line 14: `panes`"}};
    for (const auto& mistake : mistakes) {
        const std::string error =
            error_of([&] { parse_manifest(two_models + mistake.first, "study.toml"); });
        CHECK_THAT(error, ContainsSubstring(mistake.second));
        CHECK_THAT(fold(error), !ContainsSubstring("veo"));
    }
    CHECK_THAT(error_of([] { parse_manifest("format = 2\nnew_key = 1", "study.toml"); }),
               ContainsSubstring("Install a newer clipjury"));
}

TEST_CASE("withdrawing a model keeps the comments and the line ends") {
    const Scratch scratch;
    const Path file =
        scratch.write("study.toml",
                      "# Q3\r\n[[model]]\r\nname = 'a' # ours\r\n[[model]]\r\n"
                      "name = 'b'\r\nwithdrawn = false # yet\r\n[[model]]\r\nname = 'c'");
    edit_manifest(file, [](Manifest& study) {
        study.models[0].withdrawn = study.models[1].withdrawn = true;
    });
    CHECK(read_text(file) ==
          "# Q3\r\n[[model]]\r\nname = 'a' # ours\r\nwithdrawn = true\r\n[[model]]\r\n"
          "name = 'b'\r\nwithdrawn = true # yet\r\n[[model]]\r\nname = 'c'\r\n");
}

TEST_CASE("the comment of a setting that is removed stays") {
    const Scratch scratch;
    const Path file = scratch.write("study.toml",
                                    "currency = '#' # ours\r\nconclusion = 'x'\r\ntitle = 't'\r\n"
                                    "[[model]]\r\nname = 'a'\r\n");
    edit_manifest(file, [](Manifest& study) { study.currency = study.conclusion = ""; });
    CHECK(read_text(file) == "# ours\r\ntitle = 't'\r\n[[model]]\r\nname = 'a'\r\n");
}

TEST_CASE("init sets audio from the clips, and a silent model is left out of the audio axis") {
    Bakeoff bakeoff;
    bakeoff.add_model("veo", {"tea"}, 1, {.sound = true});
    bakeoff.add_model("wan", {"tea"});
    CHECK(bakeoff.init().created);
    const OpenWindow window(bakeoff.folder, "ann");
    CHECK(window.names.find_item({"veo", "tea", "1", "audio_sync"}));
    CHECK_FALSE(window.names.find_item({"wan", "tea", "1", "audio_sync"}));
    for (const Axis& axis : window.names.rubric().axes) {
        CHECK(window.blind.sound_plays_on(axis) == (axis.id == "audio_sync"));
    }
}

TEST_CASE("init run again adds what is new under the author's names, and overwrites nothing") {
    Bakeoff bakeoff({"veo"}, {"tea"});
    bakeoff.edit("name = \"veo\"", "name = \"Veo 3\" # renamed");
    bakeoff.edit("model = \"veo\"", "model = \"Veo 3\"");
    replace_in(bakeoff.folder / "rubric.toml", "weight = 30", "weight = 31");
    const std::string before = read_text(bakeoff.manifest);
    CHECK(bakeoff.init().new_clips == 0);
    CHECK(read_text(bakeoff.manifest) == before);

    bakeoff.add_model("veo", {"cat"});
    bakeoff.add_model("wan", {"tea", "cat"});
    const InitOutcome outcome = bakeoff.init();
    CHECK(outcome.new_models == std::vector<std::string>{"wan"});
    CHECK(outcome.new_prompts == 1);
    CHECK(outcome.new_clips == 3);
    CHECK(read_text(bakeoff.manifest).starts_with(before));
    CHECK(Study::load(bakeoff.folder).rubric().axes[0].weight == 31);
    CHECK_THAT(error_of([&] { init_study({bakeoff.folder, bakeoff.folder, {}, "standard"}); }),
               ContainsSubstring("init overwrites nothing"));
}

TEST_CASE("rounds are suggested for a long study that has none") {
    Bakeoff bakeoff({"veo", "wan"}, {"tea", "cat"}, 3);
    CHECK_FALSE(bakeoff.init().advice);
    bakeoff.add_model("veo", {"a", "b", "c", "d", "e", "f", "g", "h"}, 3);
    bakeoff.add_model("wan", {"a", "b", "c", "d", "e", "f", "g", "h"}, 3);
    CHECK_THAT(bakeoff.init().advice.value(), ContainsSubstring("Set `round = "));
    bakeoff.edit("round = 0", "round = 3");
    CHECK_FALSE(bakeoff.init().advice);
}

TEST_CASE("check says how clips differ from each other and from the spec") {
    Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    const auto kinds = {FindingKind::duration, FindingKind::aspect, FindingKind::resolution,
                        FindingKind::frame_rate};
    for (const FindingKind kind : kinds) CHECK(findings_on(bakeoff, kind).empty());

    // The facts of the file that this replaces are in the cache.
    bakeoff.add_clip("wan/tea_1.mp4", {.size = {64, 32}, .frames = 16, .fps = 16});
    const std::vector<std::string> expected{"veo 0.17 s; wan 1.00 s", "veo 1.00:1; wan 2.00:1",
                                            "veo 32x32; wan 64x32", "veo 24 fps; wan 16 fps"};
    auto words = expected.begin();
    for (const FindingKind kind : kinds) {
        CHECK_THAT(findings_on(bakeoff, kind), ContainsSubstring(*words++));
    }
    bakeoff.edit("# fps = 25", "fps = 24");
    CHECK_THAT(findings_on(bakeoff, FindingKind::frame_rate),
               ContainsSubstring("not the 24 fps that was asked for: wan 16 fps."));
}

TEST_CASE("check finds missing, unreadable and duplicate files, whatever state its cache is in") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea", "cat"});
    std::filesystem::remove(bakeoff.folder / "veo/tea_1.mp4");
    write_file(bakeoff.folder / "veo/cat_1.mp4", "<html>403 Forbidden</html>");
    std::filesystem::copy_file(bakeoff.folder / "wan/tea_1.mp4", bakeoff.folder / "wan/cat_1.mp4",
                               std::filesystem::copy_options::overwrite_existing);
    if (GENERATE(false, true)) bakeoff.scratch.write("cache/clipjury/facts-1.sqlite", "rubbish");
    CHECK_THAT(findings_on(bakeoff, FindingKind::missing), ContainsSubstring("veo/tea_1.mp4"));
    CHECK_THAT(findings_on(bakeoff, FindingKind::unreadable), ContainsSubstring("veo/cat_1.mp4"));
    CHECK_THAT(findings_on(bakeoff, FindingKind::duplicate), ContainsSubstring("wan/cat_1.mp4"));
}

TEST_CASE("a refusal is not a missing file, and drops seed variance on its prompt alone") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea", "cat"}, 3);
    bakeoff.edit("file = \"wan/cat_2.mp4\"", "status = \"refused\"");
    CHECK(findings_on(bakeoff, FindingKind::missing).empty());
    CHECK_THAT(findings_on(bakeoff, FindingKind::seeds),
               ContainsSubstring("wan has fewer than three seeds on cat,"));
    const auto seeds_judged_on = [&](const std::vector<std::string>& models) {
        const Evidence evidence = build_evidence(Snapshot::load(bakeoff.folder), {models});
        std::multiset<std::string> prompts;
        for (const Subject& subject : evidence.protocol->required) {
            if (subject.axis == "seed_variance") prompts.insert(subject.prompt);
        }
        return prompts;
    };
    CHECK(seeds_judged_on({}) == std::multiset<std::string>{"tea", "tea"});
    // No rater was asked for veo's seeds on cat, so they cannot be owed.
    CHECK(seeds_judged_on({"veo"}) == std::multiset<std::string>{"tea"});
}

TEST_CASE("a clip that is replaced after it was scored is reported, until it is put back") {
    Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    OpenWindow(bakeoff.folder, "ann").score(always(3));
    std::filesystem::rename(bakeoff.folder / "wan/tea_1.mp4", bakeoff.scratch / "first.mp4");
    bakeoff.add_clip("wan/tea_1.mp4");
    CHECK_THAT(findings_on(bakeoff, FindingKind::replaced),
               ContainsSubstring("wan/tea_1.mp4 has changed since it was scored") &&
                   !ContainsSubstring("veo"));
    std::filesystem::rename(bakeoff.scratch / "first.mp4", bakeoff.folder / "wan/tea_1.mp4");
    CHECK(findings_on(bakeoff, FindingKind::replaced).empty());
}

}  // namespace
}  // namespace clipjury
