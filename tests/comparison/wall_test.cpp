#include "comparison/wall.hpp"

#include <fmt/ranges.h>

#include "core/pane_letter.hpp"
#include "decide/evidence/history.hpp"
#include "record/wall_looks.hpp"
#include "study/bakeoff.hpp"

namespace clipjury::testing {
namespace {

using Settings = std::map<std::string, std::string>;
using Texts = std::vector<std::string>;

// One prompt, and no files.
struct Sweep {
    void add(const std::string& name, const Settings& settings = {}, const Texts& seeds = {"1"}) {
        for (const std::string& seed : seeds)
            manifest.clips.push_back(
                {manifest.end_model(), {}, seed, fmt::format("{}_{}", name, seed)});
        manifest.models.push_back({.name = name, .settings = settings});
    }
    [[nodiscard]] std::vector<WallSheet> sheets() const {
        return wall_sheets({{"study.toml"}, manifest, load_rubric("standard")}, {});
    }
    // The files of each sheet, with a dash for a pane that has none.
    [[nodiscard]] Texts files() const {
        Texts all;
        for (const WallSheet& sheet : sheets()) {
            Texts own;
            for (const WallPane& pane : sheet.panes)
                own.push_back(pane.clip ? manifest.clip(*pane.clip).file.string() : "-");
            all.push_back(fmt::format("{}", fmt::join(own, " ")));
        }
        return all;
    }

    Manifest manifest{.prompts = {{"cat"}}};
};

Texts notes_on(const Bakeoff& bakeoff) {
    const Snapshot snapshot = Snapshot::load(bakeoff.folder);
    return history_notes(snapshot.study, snapshot.study.active_models(), snapshot.records);
}

}  // namespace

TEST_CASE_METHOD(Sweep, "models without settings go in the natural order of their names") {
    for (const char* name : {"step1000", "step500", "base", "step2000"}) add(name);
    manifest.models.back().withdrawn = true;
    CHECK(files() == Texts{"base_1 step500_1 step1000_1"});
    CHECK(!sheets().front().grid);
}

TEST_CASE_METHOD(Sweep, "a setting orders models by its value, after one that lacks it") {
    add("a", {{"rate", "1e-4"}, {"rank", "16"}});
    add("b", {{"rate", "0.00025"}, {"rank", "16"}});
    add("c", {{"rate", "5e-5"}, {"rank", "16"}});
    add("plain");
    CHECK(files() == Texts{"plain_1 c_1 a_1 b_1"});
    CHECK(sheets().front().order == "by rate");
    CHECK(sheets().front().panes[1].brief == "5e-5");
}

TEST_CASE_METHOD(Sweep, "two settings make rows and columns, with a gap for a missing pair") {
    add("e", {{"step", "2000"}, {"cfg", "10"}});
    add("d", {{"step", "500"}, {"cfg", "10"}});
    add("c", {{"step", "2000"}, {"cfg", "3.5"}});
    add("b", {{"step", "1000"}, {"cfg", "3.5"}});
    add("a", {{"step", "500"}, {"cfg", "3.5"}});
    CHECK(files() == Texts{"a_1 b_1 c_1 d_1 e_1"});
    const WallSheet sheet = sheets().front();
    CHECK(sheet.order == "step across, cfg down");
    REQUIRE(sheet.grid);
    const std::vector<Size> shapes(5, Size{100, 100});
    CHECK(pane_grid(shapes, {0, 0, 300, 200}, {}, *sheet.grid) ==
          std::vector<Rect>{{0, 0, 100, 100},
                            {100, 0, 100, 100},
                            {200, 0, 100, 100},
                            {0, 100, 100, 100},
                            {200, 100, 100, 100}});
    add("twin of a", {{"step", "500"}, {"cfg", "3.5"}});
    CHECK(!sheets().front().grid);
}

TEST_CASE_METHOD(Sweep, "a seed is never shown in another's place") {
    add("a", {}, {"1234", "42"});
    add("b", {}, {"1234"});
    CHECK(files() == Texts{"a_42 -", "a_1234 b_1234"});
    CHECK(sheets().back().seed == "1234");
}

TEST_CASE_METHOD(Sweep, "models with seeds of their own are matched by order, and say so") {
    add("a", {}, {"1", "2"});
    add("b", {}, {"10", "9"});
    CHECK(files() == Texts{"a_1 b_9", "a_2 b_10"});
    CHECK(sheets().back().panes[1].label == "b, seed 10");
}

TEST_CASE_METHOD(Sweep, "more than 48 models are shared among even sheets") {
    for (int model = 1; model <= 49; ++model) add(std::to_string(model));
    const std::vector<WallSheet> all = sheets();
    REQUIRE(all.size() == 2);
    CHECK(all[0].panes.size() == 25);
    CHECK(all[1].panes.front().label == "26");
    CHECK(all[1].panes.back().label == "49");
}

TEST_CASE("a narrow pane keeps the part of its label that differs, and whole numbers") {
    CHECK(differing_parts({"lora_step-500_final.mp4", "lora_step-5000_final.mp4"}) ==
          Texts{"500", "5000"});
    CHECK(differing_parts({"cfg=3.5.mp4", "cfg=4.5.mp4"}) == Texts{"3.5", "4.5"});
    CHECK(differing_parts({"wan", "wan_int4"}) == Texts{"wan", "wan_int4"});
    CHECK(differing_parts({"a_b", "a_b"}) == Texts{"b", "b"});
    CHECK(Texts{pane_letter(25), pane_letter(26), pane_letter(47)} == Texts{"Z", "AA", "AV"});
}

TEST_CASE("the history says who saw the wall before scoring, and nobody who saw it after") {
    const Bakeoff bakeoff({"kling", "veo"}, {"cat", "dog"});
    const StudyPaths paths{bakeoff.manifest};
    record_wall_look(paths, "Ana");
    for (const char* rater : {"ana", "ben", "cy"})
        OpenWindow(bakeoff.folder, rater).score(always(3), 1);
    for (const char* rater : {"ana", "ben", "cy"}) record_wall_look(paths, rater);
    OpenWindow(bakeoff.folder, "ben").score(always(3), 1);
    CHECK(notes_on(bakeoff) ==
          Texts{"ana saw the clips under their models' names, on the wall, before they began.",
                "ben saw the clips under their models' names, on the wall, before the last 2 of "
                "their 4 answers."});
}

TEST_CASE("a look with no name counts for whoever scores in that account") {
    const Bakeoff bakeoff({"kling", "veo"}, {"cat", "dog"});
    record_wall_look({bakeoff.manifest}, "");
    OpenWindow(bakeoff.folder, "ana").score(always(3), 1);
    platform::set_environment("XDG_DATA_HOME", (bakeoff.scratch / "elsewhere").string());
    OpenWindow(bakeoff.folder, "ben").score(always(3), 1);
    CHECK(notes_on(bakeoff) ==
          Texts{"ana may have seen the clips under their models' names: the wall was opened on "
                "their computer before they began."});
    write_file(bakeoff.folder / "scores/wall/cut.toml", "format = 1\nrater = \"b");
    CHECK_THAT(notes_on(bakeoff).front(), ContainsSubstring("cannot be read from scores/wall/cut"));
}

}  // namespace clipjury::testing
