#include <fmt/format.h>

#include "core/error.hpp"
#include "setup/init.hpp"
#include "study/manifest/manifest_text.hpp"
#include "support/tiny_clips.hpp"

namespace clipjury::testing {
namespace {

struct BenchmarkFolder : Scratch {
    void add_clips(const std::vector<std::string>& names) const {
        for (const std::string& name : names) {
            write("veo/" + name + ".mp4", silent_clip());
            write("wan/" + name + ".mp4", silent_clip());
        }
    }
    // Gives the warnings.
    std::string init(std::optional<std::size_t> reading = {}) const {
        std::string all;
        for (const std::string& warning :
             init_study({.clips = path(), .out = path(), .reading = reading}).warnings)
            all += warning + "\n";
        return all;
    }
    [[nodiscard]] std::vector<ManifestPrompt> prompts() const {
        return Study::load(path()).manifest().prompts;
    }
    [[nodiscard]] std::string toml() const { return read_text(path() / "study.toml"); }
};

TEST_CASE_METHOD(BenchmarkFolder, "init writes categories as tags and input images as references") {
    add_clips({"sky/kite_1", "food/tea_1"});
    write("inputs/kite.png", "x");
    CHECK(init().empty());
    REQUIRE(prompts().size() == 2);
    CHECK(prompts()[0].reference == "inputs/kite.png");
    CHECK(prompts()[1].tags == std::vector<std::string>{"food"});
    const std::string first = toml();
    CHECK(init().empty());
    CHECK(toml() == first);
}

TEST_CASE_METHOD(BenchmarkFolder, "A late clip numbered 0 changes no text, and the list is named") {
    write("prompts.txt", "Line zero\nLine one\nLine two\nLine three\n");
    add_clips({"1", "2"});
    CHECK_THAT(init(), ContainsSubstring("numbered from 0"));
    const std::string first = toml();
    add_clips({"0"});
    CHECK_THAT(init(), ContainsSubstring("prompts.txt now gives other texts"));
    CHECK(toml().starts_with(first));
    REQUIRE(prompts().size() == 3);
    CHECK(prompts()[2].text == "Line zero");
}

TEST_CASE_METHOD(BenchmarkFolder, "A reading that was picked holds for the clips that come later") {
    write("prompts.txt", "Line zero\nLine one\nLine two\nLine three\nLine four\n");
    add_clips({"1", "2"});
    CHECK_THROWS_WITH(init(9), ContainsSubstring("no reading 9"));
    init(2);
    add_clips({"3"});
    init();
    CHECK(prompts().at(0).text == "Line one");
    CHECK(prompts().at(2).text == "Line three");
}

TEST_CASE_METHOD(BenchmarkFolder,
                 "A study keeps a folder that it lists as one clip when a second run comes") {
    for (const char* file :
         {"veo/tea/a.1.png", "veo/tea/a.2.png", "wan/tea/a.1.png", "wan/tea/a.2.png"})
        write(file, "x");
    init();
    for (const char* file : {"veo/tea/b.1.png", "veo/tea/b.2.png"}) write(file, "x");
    CHECK_THAT(init(), ContainsSubstring("whole folder as one clip"));
    CHECK(ManifestFile(path() / "study.toml").opened().clips.size() == 2);
}

TEST_CASE_METHOD(BenchmarkFolder, "A new text that begins like an old one is a new prompt") {
    const auto add = [&](const std::string& counter, const std::string& text) {
        add_clips({"ComfyUI_" + counter});
        for (const std::string model : {"veo", "wan"})
            write(fmt::format("{}/ComfyUI_{}.txt", model, counter), text);
    };
    add("00002", "A red kite rises at dawn");
    init();
    add("00001", "A red kite rises at dusk");
    init();
    REQUIRE(prompts().size() == 2);
    CHECK(prompts()[1].text == "A red kite rises at dusk");
}

TEST_CASE_METHOD(BenchmarkFolder,
                 "A name that a study spells in another normal form is the same clip") {
    add_clips({"caf\u00E9_1"});
    init();
    const std::string first = toml();
    std::filesystem::rename(path() / "veo/caf\u00E9_1.mp4", path() / "veo/cafe\u0301_1.mp4");
    CHECK(init().empty());
    CHECK(toml() == first);
    CHECK(std::filesystem::exists(Study::load(path()).file_of(ClipId{0}).path));
}

struct SweepFolder : BenchmarkFolder {
    void add(const std::vector<std::string>& models, const std::vector<std::string>& names) const {
        for (const std::string& model : models) {
            for (const std::string& name : names)
                write(fmt::format("{}/{}.mp4", model, name), silent_clip());
        }
    }
    InitOutcome run(InitRequest request = {}) const {
        request.clips = request.out = path();
        return init_study(request);
    }
    [[nodiscard]] Study study() const { return Study::load(path()); }
    [[nodiscard]] bool written() const { return std::filesystem::exists(path() / "study.toml"); }
};

TEST_CASE_METHOD(SweepFolder, "A guess writes nothing, and its answer holds for later clips") {
    const std::vector<std::string> names{"sample_0_42", "sample_0_77", "sample_1_42",
                                         "sample_1_77"};
    add({"checkpoint-500", "checkpoint-1000"}, names);
    const InitOutcome question = run();
    CHECK(question.asks);
    CHECK(question.readings.at(1) ==
          "2 models (checkpoint-500, checkpoint-1000) x 2 prompts (42, 77) x 2 seeds");
    CHECK_FALSE(run({.reading = 2, .dry_run = true}).asks);
    CHECK_FALSE(written());
    CHECK(run({.fields = {{"Second-Number", Role::prompt}, {"first number", Role::seed}}})
              .new_clips == 8);
    add({"checkpoint-1500"}, names);
    CHECK(run().new_clips == 4);
    CHECK(prompts().at(0).id == "42");
    CHECK(prompts().size() == 2);
    CHECK(study().manifest().models.at(2).settings.at("checkpoint") == "1500");
}

TEST_CASE_METHOD(SweepFolder, "A field that starts to vary later is asked about") {
    add({"wan/dark", "ltx/dark"}, {"tea_1", "kite_1"});
    run();
    add({"wan/sharp", "ltx/sharp"}, {"tea_1", "kite_1"});
    CHECK(run().asks);
    CHECK(study().manifest().clips.size() == 4);
    run({.fields = {{"folder 2", Role::model}}});
    CHECK(study().manifest().models.size() == 4);
}

TEST_CASE_METHOD(SweepFolder, "A new pattern or role reads a study anew, unless it has scores") {
    add({"north", "south"}, {"red_1", "blue_1", "tan_1"});
    run();
    const InitRequest turned = GENERATE(InitRequest{.pattern = "{prompt}/{model}_{seed}"},
                                        InitRequest{.fields = {{"folder", Role::prompt}}});
    SECTION("without") {
        CHECK(run(turned).read_anew);
        CHECK(study().manifest().models.size() == 3);
        CHECK(prompts().at(0).id == "north");
        const std::string once = toml();
        CHECK_FALSE(run(turned).read_anew);
        CHECK(toml() == once);
        add({"west"}, {"red_1"});
        CHECK(run().new_prompts == 1);
    }
    SECTION("with") {
        write("scores/ann.sqlite", "her scores");
        const std::string before = toml();
        CHECK_THROWS_WITH(run(turned), ContainsSubstring("has scores"));
        CHECK(toml() == before);
    }
}

TEST_CASE_METHOD(SweepFolder,
                 "The default rubric has only the axes that the clips can be scored on") {
    add({"veo", "wan"}, {"tea_1", "kite_1"});
    run();
    CHECK(study().rubric().find("audio_sync") == nullptr);
    CHECK(study().rubric().find("seed_variance") == nullptr);
    write("sora/tea_1.mp4", clip_with_sound());
    run();
    CHECK(study().rubric().find("audio_sync") != nullptr);
    add({"veo"}, {"tea_2", "tea_3"});
    run();
    CHECK(study().rubric().source == standard_rubric().source);
}

TEST_CASE_METHOD(BenchmarkFolder, "A table or JSON of prompts makes a study, in the file's order") {
    const auto [name, text] = GENERATE(table<std::string, std::string>({
        {"a.csv", "prompt,concept,motion_level\n\"Tea, hot\",food,low\nA kite,sky,low\n"},
        {"a.csv", "Prompts\n\nCategory;Caption\nfood;Tea, hot\nsky;A kite\n"},
        {"a.json", R"([{"prompt_en": "Tea, hot", "dimension": ["food"]}, {"prompt_en": "A kite"},
                       {"prompt_en": "A kite", "dimension": ["sky"]}])"},
        {"a.json", R"({"sky": [], "food": ["Tea, hot"], "Sky": ["A kite"]})"},
        {"a.jsonl", "{\"prompt\": \"Tea, hot\", \"tags\": \"food\"}\n\n{\"Prompt\": \"A kite\"}\n"},
    }));
    INFO(text);
    init_study({.clips = write(name, text), .out = path()});
    REQUIRE(prompts().size() == 2);
    CHECK(prompts()[0].text == "Tea, hot");
    CHECK(prompts()[0].tags == std::vector<std::string>{"food"});
    CHECK(prompts()[1].text == "A kite");
}

TEST_CASE_METHOD(BenchmarkFolder, "A file that lists no prompts is refused with what it needs") {
    CHECK_THROWS_WITH(init_study({.clips = write("a.csv", "x,y\n1,2\n"), .out = path()}),
                      ContainsSubstring("prompt, text or caption"));
    CHECK_THROWS_WITH(init_study({.clips = write("a.json", "[{\"prompt\""), .out = path()}),
                      ContainsSubstring("not valid JSON"));
}

}  // namespace
}  // namespace clipjury::testing
