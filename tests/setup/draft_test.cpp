#include "setup/draft.hpp"

#include "rubric/rubric_edit.hpp"
#include "study/bakeoff.hpp"

namespace clipjury {
namespace {

using namespace testing;
using Lines = std::vector<std::string>;

// As a later command reads them from the disk.
Lines saved_clips(const Bakeoff& bakeoff) {
    const Manifest manifest = Study::load(bakeoff.folder).manifest();
    Lines lines;
    for (const ManifestClip& clip : manifest.clips) {
        lines.push_back(fmt::format("{} {} {} {}", manifest.model(clip.model).name,
                                    manifest.prompt(clip.prompt).id, clip.seed,
                                    clip.file.string()));
    }
    return lines;
}

TEST_CASE("a folder is read without writing, and is a study once it is prepared") {
    Bakeoff bakeoff;
    bakeoff.add_model("veo", {"tea"}, 1, {.sound = true});
    bakeoff.add_model("wan", {"tea"});
    Draft draft(bakeoff.folder, ignore_progress);
    CHECK_FALSE(std::filesystem::exists(bakeoff.manifest));

    // Two clips on three axes at 10, 10 and 25 seconds, and one clip's sound at 10.
    draft.edit([](EditableStudy& editable) { editable.manifest.scoring.repeats = 0; });
    CHECK(draft.check([](Manifest&) {}, ignore_progress).seconds == Approx(100));
    CHECK(saved_clips(bakeoff) == Lines{"veo tea 1 veo/tea_1.mp4", "wan tea 1 wan/tea_1.mp4"});
}

TEST_CASE("the baseline follows its model's name, and goes with the model") {
    EditableStudy editable;
    editable.manifest.models = {{"veo"}, {"wan"}};
    editable.manifest.plan.baseline = "wan";
    editable.rename(ModelId{1}, "wan 2");
    CHECK(editable.manifest.plan.baseline == "wan 2");
    editable.remove(ModelId{0});
    CHECK(editable.manifest.plan.baseline == "wan 2");
    editable.remove(ModelId{0});
    CHECK(editable.manifest.plan.baseline.empty());
}

TEST_CASE("a model that a repeat left out comes back with its first clip, and no other does") {
    EditableStudy editable;
    editable.manifest.previous = "../may";
    editable.manifest.models = {{.name = "veo", .withdrawn = true}};
    const Place place{ModelId{0}, editable.add_prompt("Tea")};
    editable.put(place, "one.mp4");
    CHECK_FALSE(editable.manifest.models[0].withdrawn);
    editable.manifest.models[0].withdrawn = true;
    editable.put(place, "two.mp4");
    CHECK(editable.manifest.models[0].withdrawn);
}

TEST_CASE("downloads that are named after their prompts go to them, in whatever order they come") {
    EditableStudy editable;
    editable.manifest.models = {{"kling"}};
    editable.manifest.prompts = {{"cat"}, {"cat-nap"}, {"tea"}};
    editable.spread({0}, std::vector<Path>{"Tea (1).mp4", "kling_cat_nap.mp4", "cat_7.mp4"});
    std::vector<int> prompts(editable.manifest.clips.size());
    std::ranges::transform(editable.manifest.clips, prompts.begin(),
                           [](const ManifestClip& clip) { return clip.prompt.value; });
    CHECK(prompts == std::vector{2, 1, 0});
}

TEST_CASE("a cancelled scan writes nothing") {
    Bakeoff bakeoff;
    bakeoff.add_model("veo", {"tea"});
    CHECK_THROWS_AS(Draft(bakeoff.folder, [](const WorkDone&) { fail("Stop."); }), Error);
    CHECK_FALSE(std::filesystem::exists(bakeoff.manifest));
}

TEST_CASE("two equal readings are in doubt, and can be swapped") {
    Bakeoff bakeoff;
    for (const char* name : {"north/red.mp4", "north/blue.mp4", "south/red.mp4", "south/blue.mp4"})
        bakeoff.add_clip(name);
    Draft draft(bakeoff.folder, ignore_progress);
    CHECK(draft.in_doubt());
    const std::string before = draft.manifest().models.front().name;
    draft.read_as(with_role({}, draft.reading().fields, "folder", Role::prompt), ignore_progress);
    CHECK_FALSE(draft.in_doubt());
    CHECK(draft.manifest().prompts.front().id == before);
    draft.undo();
    CHECK(Study::load(bakeoff.folder).manifest().models.front().name == before);
}

TEST_CASE("edits keep the author's comments, and outlast a new scan") {
    Bakeoff bakeoff({"veo", "wan"}, {"cat", "tea"});
    bakeoff.edit("[scoring]", "# Agreed with the client.\n[scoring]");
    Draft draft(bakeoff.folder, ignore_progress);
    draft.edit([](EditableStudy& editable) { editable.rename(ModelId{0}, " Veo 3 "); });
    draft.edit([](EditableStudy& editable) { editable.take_out(ClipId{3}); });
    draft.edit([](EditableStudy& editable) { editable.mark_refused({{1}, {1}}); });
    bakeoff.add_clip("veo/tea_2.mp4");

    Draft again(bakeoff.folder, ignore_progress);
    again.finish(ignore_progress);
    CHECK(saved_clips(bakeoff) == Lines{"Veo 3 cat 1 veo/cat_1.mp4", "Veo 3 tea 1 veo/tea_1.mp4",
                                        "wan cat 1 wan/cat_1.mp4", "wan tea 1 ",
                                        "Veo 3 tea 2 veo/tea_2.mp4"});
    REQUIRE(again.editable().tray.size() == 1);
    CHECK(again.editable().tray.front().file == "wan/tea_1.mp4");
    CHECK_THAT(read_text(bakeoff.manifest), ContainsSubstring("# Agreed with the client."));
}

TEST_CASE("a name that is taken merges two models, and a clashing seed gets a free one") {
    const Bakeoff bakeoff({"kling", "veo", "wan"}, {"tea"});
    Draft draft(bakeoff.folder, ignore_progress);
    draft.edit([](EditableStudy& editable) { editable.rename(ModelId{0}, "VEO"); });
    CHECK(saved_clips(bakeoff) ==
          Lines{"veo tea 1 veo/tea_1.mp4", "wan tea 1 wan/tea_1.mp4", "veo tea 2 kling/tea_1.mp4"});
}

TEST_CASE("what has scores cannot be renamed, moved or judged by other rules") {
    Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    OpenWindow(bakeoff.folder, "ann").score(always(3), 1);
    bakeoff.add_model("kling", {"tea"});
    Draft draft(bakeoff.folder, ignore_progress);
    const std::string before = read_text(bakeoff.manifest);
    for (const auto& change : std::vector<std::function<void(EditableStudy&)>>{
             [](EditableStudy& editable) { editable.rename(ModelId{0}, "sora"); },
             [](EditableStudy& editable) { editable.rename(PromptId{0}, "coffee"); },
             [](EditableStudy& editable) { editable.remove(ModelId{1}); },
             [](EditableStudy& editable) { editable.take_out(ClipId{0}); },
             [](EditableStudy& editable) { editable.put({{1}, {0}}, "veo/tea_1.mp4"); },
             [](EditableStudy& editable) { editable.take_out_all(); },
             [](EditableStudy& editable) { editable.manifest.undelivered = Undelivered::worst; }}) {
        CHECK_THAT(error_of([&] { draft.edit(change); }), ContainsSubstring("score"));
    }
    CHECK_THROWS_AS(draft.edit_rubric([](Rubric& rubric) { remove_axis(rubric, 0); }), Error);
    CHECK(read_text(bakeoff.manifest) == before);

    draft.edit([](EditableStudy& editable) { editable.rename(ModelId{2}, "kling-2"); });
    CHECK(saved_clips(bakeoff).back() == "kling-2 tea 1 kling/tea_1.mp4");
    CHECK(OpenWindow(bakeoff.folder, "ann").scored() == 2);
}

TEST_CASE("the rubric locks even if the first score comes while it is open") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    Draft draft(bakeoff.folder, ignore_progress);
    OpenWindow(bakeoff.folder, "ann").score(always(3), 1);
    CHECK_THAT(error_of([&] { draft.edit_rubric([](Rubric& rubric) { remove_axis(rubric, 0); }); }),
               ContainsSubstring("locked"));
}

TEST_CASE("a colleague's score, given while set-up is open, stops a rename and an undo") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    Draft draft(bakeoff.folder, ignore_progress);
    draft.edit([](EditableStudy& editable) { editable.rename(ModelId{0}, "veo-3"); });
    OpenWindow(bakeoff.folder, "ann").score(always(3), 1);
    CHECK_THAT(
        error_of([&] {
            draft.edit([](EditableStudy& editable) { editable.rename(ModelId{1}, "wan-2"); });
        }),
        ContainsSubstring("has scores"));
    CHECK_THAT(error_of([&] { draft.undo(); }), ContainsSubstring("has scores"));
    draft.edit([](EditableStudy& editable) { editable.manifest.models[1].display_name = "Wan 2"; });
    CHECK(OpenWindow(bakeoff.folder, "ann").scored() == 2);
}

TEST_CASE("clips dropped on a model are shared among its empty cells, and settle its sound") {
    Bakeoff bakeoff;
    std::vector<Path> files;
    for (const char* name : {"f3a91c.mp4", "07be22.mp4", "c4d0aa.mp4", "5e1b7f.mp4"}) {
        bakeoff.add_clip(name);
        std::filesystem::last_write_time(
            bakeoff.folder / name,
            std::filesystem::file_time_type(std::chrono::hours(files.size())));
        files.push_back(bakeoff.folder / name);
    }
    Draft draft(bakeoff.folder, ignore_progress);
    CHECK(draft.editable().tray.size() == 4);
    draft.take_in(bakeoff.scratch.write("list.txt", "tea: Some tea.\ncat: A cat.\n"),
                  ignore_progress);
    draft.edit([](EditableStudy& editable) { editable.add_model("veo"); });
    std::ranges::reverse(files);
    const std::vector<Path> clips = draft.clips_among(files);
    CHECK_THROWS_AS(draft.edit([&](EditableStudy& editable) {
        editable.spread({0}, std::span(clips).first(3));
    }),
                    Error);
    draft.edit([&](EditableStudy& editable) { editable.spread({0}, clips); });
    draft.finish(ignore_progress);
    CHECK(saved_clips(bakeoff) == Lines{"veo tea 1 f3a91c.mp4", "veo tea 2 07be22.mp4",
                                        "veo cat 1 c4d0aa.mp4", "veo cat 2 5e1b7f.mp4"});
    CHECK(draft.editable().tray.empty());
    CHECK_FALSE(Study::load(bakeoff.folder).manifest().models.front().audio);
}

TEST_CASE("an edited rubric is saved, and what it cannot hold is refused") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    Draft draft(bakeoff.folder, ignore_progress);
    const auto set = [&](std::size_t axis, AxisField field, const std::string& typed) {
        draft.edit_rubric([&](Rubric& rubric) { set_field(rubric, axis, field, typed); });
    };
    draft.edit_rubric([](Rubric& rubric) { add_axis(rubric, "Legible text"); });
    set(5, AxisField::weight, "12,5%");
    set(5, AxisField::anchor_2, R"(Says "C:\new" 文字)");
    set(5, AxisField::stepping, "");
    CHECK_THROWS_AS(set(5, AxisField::weight, "0"), Error);
    CHECK_THROWS_AS(set(5, AxisField::anchor_1, " "), Error);
    CHECK_THROWS_AS(set(5, AxisField::name, "audio sync"), Error);

    Rubric saved = Study::load(bakeoff.folder).rubric();
    CHECK(saved.axes.back().id == "legible_text");
    CHECK(saved.axes.back().weight == 12.5);
    CHECK(saved.axes.back().anchors[1] == R"(Says "C:\new" 文字)");
    CHECK(saved.axes.back().stepping);
    saved.axes.pop_back();
    CHECK(saved.axes == standard_rubric().axes);
}

TEST_CASE("no run of edits loses or doubles a file, and the disk always agrees") {
    const Bakeoff bakeoff({"kling", "veo", "wan"}, {"cat", "tea"}, 2);
    Draft draft(bakeoff.folder, ignore_progress);
    Shuffler random(7);
    const auto any = [&](std::size_t count) { return static_cast<int>(random.below(count)); };
    for (int round = 0; round < 150; ++round) {
        draft.edit([&](EditableStudy& editable) {
            const Manifest& now = editable.manifest;
            if (now.models.size() < 2) editable.add_model(fmt::format("m{}", round));
            if (now.prompts.size() < 2) editable.add_prompt(fmt::format("p{}", round));
            const Place place{{any(now.models.size())}, {any(now.prompts.size())}};
            switch (random.below(8)) {
                case 0: return editable.rename(place.model, fmt::format("n{}", any(3)));
                case 1: return editable.rename(place.prompt, fmt::format("n{}", any(3)));
                case 2: return editable.remove(place.model);
                case 3: return editable.remove(place.prompt);
                case 4: return editable.mark_refused(place);
                default: return editable.put(place, fmt::format("veo/tea_{}.mp4", 1 + any(2)));
            }
        });
        if (random.below(5) == 0) draft.undo();
        std::multiset<Path> files;
        for (const LooseClip& clip : draft.editable().tray) files.insert(clip.file);
        for (const ManifestClip& clip : draft.manifest().clips) {
            if (clip.delivered()) files.insert(clip.file);
        }
        REQUIRE(files.size() == 12);
        REQUIRE(std::ranges::adjacent_find(files) == files.end());
        REQUIRE(manifest_text(Study::load(bakeoff.folder).manifest()) ==
                manifest_text(draft.manifest()));
    }
    CHECK_FALSE(std::filesystem::exists(bakeoff.folder / "study.toml.bak"));
}

}  // namespace
}  // namespace clipjury
