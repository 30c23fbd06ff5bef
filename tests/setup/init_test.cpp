#include "setup/init.hpp"

#include <set>

#include "core/error.hpp"
#include "setup/clip_sheet.hpp"
#include "study/manifest/manifest_text.hpp"
#include "support/tiny_clips.hpp"

namespace clipjury::testing {
namespace {

using ClipLines = std::set<std::string>;

ClipLines clip_lines(const Manifest& manifest) {
    ClipLines lines;
    for (const ManifestClip& clip : manifest.clips) {
        lines.insert(fmt::format("{}|{}|{}|{}", manifest.model(clip.model).name,
                                 manifest.prompt(clip.prompt).id, clip.seed,
                                 clip.file.filename().string()));
    }
    return lines;
}

struct InitFolder : Scratch {
    InitFolder() {
        write("veo/tea_1.mp4", clip_with_sound());
        write("wan/tea_1.mp4", silent_clip());
    }
    InitOutcome init(const ProgressCallback& progress = ignore_progress) const {
        return init_study({.clips = path(), .out = path()}, progress);
    }
    [[nodiscard]] Manifest manifest() const { return Study::load(path()).manifest(); }
    [[nodiscard]] std::string toml() const { return read_text(path() / "study.toml"); }
    void replace(const std::string& from, const std::string& to) const {
        std::string text = toml();
        REQUIRE(text.contains(from));
        for (auto at = text.find(from); at != std::string::npos;
             at = text.find(from, at + to.size()))
            text.replace(at, from.size(), to);
        write("study.toml", text);
    }
};

TEST_CASE_METHOD(InitFolder, "init lists the clips, and hears which models have sound") {
    CHECK(init().created);
    CHECK(clip_lines(manifest()) == ClipLines{"veo|tea|1|tea_1.mp4", "wan|tea|1|tea_1.mp4"});
    CHECK(manifest().models[0].audio);
    CHECK_FALSE(manifest().models[1].audio);
    const std::string first = toml();
    const InitOutcome again = init();
    CHECK_FALSE(again.added_anything());
    CHECK(again.warnings.empty());
    CHECK(toml() == first);
}

TEST_CASE_METHOD(InitFolder, "init again keeps edits and scores, and follows a renamed model") {
    init();
    replace("\"veo\"", "\"Veo 3.1\"");
    replace("audio = true", "audio = true  # mine\nprice = 0.75");
    write("scores/ann.sqlite", "her scores");
    const std::string edited = toml();
    write("veo/kite_7.mp4", silent_clip());
    write("ltx/tea_1.mp4", silent_clip());

    CHECK(init().new_models == std::vector<std::string>{"ltx"});
    CHECK(toml().starts_with(edited));
    CHECK(clip_lines(manifest()) == ClipLines{"Veo 3.1|tea|1|tea_1.mp4", "wan|tea|1|tea_1.mp4",
                                              "Veo 3.1|kite|7|kite_7.mp4", "ltx|tea|1|tea_1.mp4"});
    CHECK(read_text(path() / "scores/ann.sqlite") == "her scores");
}

TEST_CASE_METHOD(InitFolder, "init leaves out the files that a study ignores") {
    init();
    replace("format = 1", "format = 1\nignore = [\"ltx/tea_1.mp4\"]");
    write("ltx/tea_1.mp4", silent_clip());
    CHECK_FALSE(init().added_anything());
}

TEST_CASE_METHOD(InitFolder, "An init that is stopped at any point has written nothing") {
    for (int calls = 0;; ++calls) {
        try {
            init([left = calls](const WorkDone&) mutable {
                if (left-- == 0) fail("stopped");
            });
            CHECK(calls > 4);
            return;
        } catch (const Error&) {
            REQUIRE(std::distance(std::filesystem::directory_iterator(path()), {}) == 2);
        }
    }
}

TEST_CASE("A list of prompts and some models make a study with no clips") {
    const Scratch folder;
    init_study({.clips = folder.write("shots.txt", "A red kite\nThe blue mug\n"),
                .out = folder / "study",
                .models = {"veo", "wan", "VEO"}});
    const Manifest made = Study::load(folder / "study").manifest();
    CHECK(made.models.size() == 2);
    REQUIRE(made.prompts.size() == 2);
    CHECK(made.prompts[1].text == "The blue mug");
}

TEST_CASE("A spreadsheet in the folder places clips whose names say nothing") {
    const Scratch folder;
    for (const char* name : {"9f2c.mp4", "77ab.mp4", "c001.mp4"}) folder.write(name, silent_clip());
    folder.write("log.csv",
                 "Our shots\r\nFile;Model;Prompt;Status\r\n"
                 "9f2c.mp4;veo;A kite in a storm;\r\n77ab.mp4;Veo;A kite in a storm;\r\n"
                 ";sora;A kite in a storm;Refused\r\n");
    const InitOutcome outcome = init_study({.clips = folder.path(), .out = folder.path()});
    const Manifest made = Study::load(folder.path()).manifest();
    CHECK(clip_lines(made) ==
          ClipLines{"veo|kite-storm|1|9f2c.mp4", "veo|kite-storm|2|77ab.mp4", "sora|kite-storm||"});
    CHECK(made.prompts[0].text == "A kite in a storm");
    CHECK(made.clips[2].outcome == ClipOutcome::refused);
    REQUIRE(outcome.warnings.size() == 1);
    CHECK_THAT(outcome.warnings[0], ContainsSubstring("c001.mp4"));
}

TEST_CASE("A faulty spreadsheet is refused with its line") {
    const auto [row, reason] = GENERATE(table<std::string, std::string>({
        {"wan,tea,1,gone.mp4,,", "no file gone.mp4"},
        {"veo,tea,1,a.mp4,,", "same as on line 2"},
        {"wan,tea,1,a.mp4,Other words,", "same words"},
        {"wan,tea,1,a.mp4,,refused", "yet there is a file"},
        {",tea,1,a.mp4,,", "model"},
    }));
    const Scratch folder;
    folder.write("a.mp4", "x");
    const Path sheet =
        folder.write("s.csv", "model,prompt,seed,file,text,status\nveo,tea,1,a.mp4,Tea,\n" + row);
    CHECK_THROWS_WITH(read_clip_sheet(sheet), ContainsSubstring(reason) && ContainsSubstring("3"));
}

TEST_CASE("An edit to study.toml changes only the values that differ") {
    const Scratch folder;
    const Path file = folder.write("study.toml",
                                   "title = 'Mine'\r\n\r\n# Dear\r\n[[model]]\r\n"
                                   "Name = 'café'   # ours\r\nprice = 2\r\n\r\n"
                                   "[[model]]\r\nname = 'gone'\r\n\r\n[[prompt]]\r\nid = 'tea'");
    ManifestFile study(file);
    Manifest edited = study.opened();
    edited.models[0].name = "veo";
    edited.models[0].price.reset();
    edited.models[0].withdrawn = true;
    edited.models.pop_back();
    edited.trim = true;
    study.save(edited);
    CHECK(read_text(file) ==
          "title = 'Mine'\r\n\r\n# Dear\r\n[[model]]\r\nName = \"veo\"   # ours\r\n"
          "withdrawn = true\r\n\r\n[[prompt]]\r\nid = 'tea'\r\n\r\n[scoring]\r\ntrim = true\r\n");
}

TEST_CASE("A model's settings and the fields' roles are read, and edited in place") {
    const Scratch folder;
    ManifestFile study(folder.write("study.toml",
                                    "[fields]\nmodel = ['cfg', 'folder']\n\n[[model]]\nname = 'a'\n"
                                    "settings = { cfg = 3.5, step = 500, sampler = 'euler' }\n"));
    Manifest edited = study.opened();
    CHECK(edited.fields.roles.at("folder") == Role::model);
    CHECK(edited.models[0].settings.at("cfg") == "3.5");
    edited.models[0].settings["step"] = "001000";
    edited.fields.roles["folder"] = Role::prompt;
    study.save(edited);
    CHECK(read_text(folder / "study.toml") ==
          "[fields]\nmodel = [\"cfg\"]\nprompt = [\"folder\"]\n\n[[model]]\nname = 'a'\n"
          "settings = { cfg = 3.5, sampler = \"euler\", step = 1000 }\n");
}

TEST_CASE("A study.toml that cannot be edited by the line is kept beside the new one") {
    const Scratch folder;
    const std::string original = "model = [{name = 'veo'}, {name = 'wan'}]\n";
    ManifestFile study(folder.write("study.toml", original));
    Manifest edited = study.opened();
    edited.models[1].price = 0.5;
    study.save(edited);
    CHECK(Study::load(folder.path()).manifest().models[1].price == 0.5);
    CHECK(read_text(folder / "study.toml.bak") == original);
}

TEST_CASE("A study.toml that someone else has changed is not overwritten") {
    const Scratch folder;
    ManifestFile study(folder.write("study.toml", "title = 'Mine'\n"));
    folder.write("study.toml", "title = 'Theirs'\n");
    CHECK_THROWS_WITH(study.save(study.opened()), ContainsSubstring("has changed"));
    CHECK(read_text(folder / "study.toml") == "title = 'Theirs'\n");
}

}  // namespace
}  // namespace clipjury::testing
