#include "core/error.hpp"
#include "scan/folder.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

const Names real_models{"Wan2.2_5B", "kling-2.1", "sora-2", "veo3_1_fast"};
const Names real_prompts{"café à noite", "tea", "red_car", "red-bus"};

}  // namespace

TEST_CASE("model, prompt and seed are found in any order, and their names stay whole") {
    const std::string layout = GENERATE(
        "{model}/{prompt}_{seed}", "{model}/{prompt}-{seed}", "{model}/{prompt}_seed{seed}",
        "{model}/{prompt}_sample_{seed}", "{model}/{prompt}_{seed}_", "{model}/{prompt} ({seed})",
        "{prompt}/{model}_{seed}", "{model}/{prompt}/{seed}", "{prompt}/{model}/seed={seed}",
        "{seed}/{model}/{prompt}", "{model}/seed_{seed}/{prompt}", "{model}/{seed}_{prompt}",
        "{model}_{prompt}_{seed}", "{prompt}_{model}_{seed}", "{prompt}__{model}__s{seed}",
        "{model} - {prompt} - {seed}", "{model}_{seed}_{prompt}", "seed{seed}-{prompt}-{model}",
        "{seed}_{model}_{prompt}", "outputs/{model}/{prompt}_{seed}",
        "clips/{model}_{prompt}_{seed}", "{model}/{model}_{prompt}_{seed}",
        "{model}/{prompt}_{seed}/video", "{model}/{prompt}_seed{seed}_00001_",
        "march/{prompt}/{model}_{seed}");
    INFO(layout);
    const ScanFolder folder;
    const auto expected = folder.fill(layout + ".mp4", real_models, real_prompts, {"00017", "42"});
    CHECK(as_set(folder.read()) == expected);
    CHECK(as_set(folder.read(layout)) == expected);
}

TEST_CASE("a version at the end of a model's name is no seed") {
    const std::string layout = GENERATE("{prompt}/{model}", "{model}/{prompt}", "{prompt}_{model}");
    const Names models = GENERATE(Names(real_models), Names{"sora-2", "gen-3", "gen-4"},
                                  Names{"veo_3_1", "wan_2_2"}, Names{"model_1", "model_2"});
    INFO(layout << " " << models[1]);
    const ScanFolder folder;
    const auto expected = folder.fill(layout + ".mp4", models, {"tea", "cat"}, {""});
    CHECK(as_set(folder.read()) == expected);
}

TEST_CASE("MODEL/PROMPT_SEED needs no other cue") {
    CHECK(ScanFolder({"b/tea_10.mp4", "b/tea_9.mp4", "a/tea_1.MOV"}).read() ==
          Names{"a|tea|1", "b|tea|9", "b|tea|10"});
    CHECK(ScanFolder({"a/x_1.mp4", "a/y_1.mp4", "b/x_1.mp4", "b/y_1.mp4"}).read() ==
          Names{"a|x|1", "a|y|1", "b|x|1", "b|y|1"});
    CHECK(ScanFolder({"a/runway_881.mp4", "a/tea_17.mp4", "b/runway_5.mp4"}).read() ==
          Names{"a|runway|881", "a|tea|17", "b|runway|5"});
    CHECK(ScanFolder({"a/tea.mp4", "a/tea-2.mp4", "b/tea_seed7.mp4", "b/tea_00001_.webp"}).read() ==
          Names{"a|tea|", "a|tea|2", "b|tea|00001", "b|tea|7"});
    CHECK(ScanFolder({"a/tea_pot_1.mp4", "a/cat_nap_1.mp4"}).read() ==
          Names{"a|cat_nap|1", "a|tea_pot|1"});
}

TEST_CASE("a number that is a prompt's name stays in it") {
    const Names prompts = GENERATE(Names{"001", "002"}, Names{"prompt_1", "prompt_2"},
                                   Names{"01_tea", "02_cat"}, Names{"apollo_11", "tea"});
    const ScanFolder folder;
    const auto expected = folder.fill("{model}/{prompt}.mp4", {"veo", "kling"}, prompts, {""});
    CHECK(as_set(folder.read()) == expected);
}

TEST_CASE("a prompt may end in a key's word, or be one of a set that differ in two places") {
    const Names prompts =
        GENERATE(Names{"fashion_model", "close_shot", "tea"}, Names{"big_scale", "dance_step"},
                 Names{"cat_at_dawn", "cat_at_dusk", "dog_at_dawn", "dog_at_dusk"});
    const ScanFolder folder;
    const auto expected =
        folder.fill("{model}/{prompt}_{seed}.mp4", {"veo", "wan"}, prompts, {"1", "2"});
    CHECK(as_set(folder.read()) == expected);
}

TEST_CASE("a changed copy is another take of its prompt") {
    const ScanFolder folder({"veo/tea_1.mp4", "veo/cat_1.mp4", "wan/tea_1.mp4", "wan/cat_1.mp4"});
    const std::string mark = GENERATE(" (1)", "(2)", " copy", " copy 2", " - Copy", " - Copy (2)");
    folder.add("veo/cat_1" + mark + ".mp4", "other bytes");
    CHECK(folder.read().at(1).starts_with("veo|cat|1-"));
}

TEST_CASE("words that prompts or models share do not move the cut between them") {
    const ScanFolder shared_words;
    const auto cars = shared_words.fill("{model}_{prompt}_{seed}.mp4", {"veo", "kling"},
                                        {"red_car", "red_bus", "blue_car"}, {"1"});
    CHECK(as_set(shared_words.read()) == cars);
    CHECK(ScanFolder({"Wan2.2_5B_tea_pot_1.mp4", "Wan2.2_14B_tea_pot_1.mp4"}).read() ==
          Names{"Wan2.2_5B|tea_pot|1", "Wan2.2_14B|tea_pot|1"});
}

TEST_CASE("two equally good readings are a question, and both are offered") {
    const std::string layout = GENERATE("{model}/{prompt}.mp4", "{model}_{prompt}_{seed}.mp4");
    const std::string seed = layout.contains("seed") ? "7" : "";
    const ScanFolder folder;
    const auto meant = folder.fill(layout, {"north", "south"}, {"red", "blue"}, {seed});
    CHECK(folder.suggested().has_guess());
    const std::vector<ScanResult> readings = folder.readings();
    CHECK(as_set(places_of(readings.at(0))) == meant);
    CHECK(places_of(readings.at(1)).front() == "blue|north|" + seed);
    CHECK(readings[1].label == "2 models (blue, red) x 2 prompts (north, south) x 1 seed");
    CHECK_FALSE(readings[1].has_guess());
}

TEST_CASE("any one cue tells the prompts from the models") {
    const ScanFolder folder({"red/north_1.mp4", "red/south_1.mp4", "tan/north_1.mp4"});
    SECTION("prompt.txt") { folder.add("red/prompt.txt"); }
    SECTION("a list") { folder.add("prompts.txt", "red: A red thing\ntan: A tan thing"); }
    SECTION("texts beside the clips") {
        folder.add("red/north_1.txt", "A red thing");
        folder.add("red/south_1.txt", "A red thing");
        folder.add("tan/north_1.txt", "A tan thing");
    }
    CHECK(folder.read() == Names{"north|red|1", "north|tan|1", "south|red|1"});
}

TEST_CASE("with no seeds, weaker cues are enough") {
    CHECK(ScanFolder({"tea/a.mp4", "tea/b.mp4"}).read() == Names{"a|tea|", "b|tea|"});
    CHECK(ScanFolder({"p1/a.mp4", "p1/b.mp4", "p2/a.mp4"}).read().at(0) == "a|p1|");
    CHECK(ScanFolder({"x/a-1.5.mp4", "x/b.mp4", "y/b.mp4"}).read().at(0) == "a-1.5|x|");
}

TEST_CASE("a flat folder of models is one prompt, and random names are refused") {
    CHECK(ScanFolder({"veo-3.mp4", "kling.mp4"}).read() == Names{"kling|shoot|", "veo-3|shoot|"});
    CHECK(ScanFolder({"a_1.mp4", "a_2.mp4", "b_1.mp4", "prompt.txt"}).read() ==
          Names{"a|shoot|1", "a|shoot|2", "b|shoot|1"});
    CHECK_THROWS_WITH(ScanFolder({"9f3c-aa.mp4", "77be-f0.mp4"}).scan(),
                      ContainsSubstring("MODEL/PROMPT_SEED.mp4"));
}

TEST_CASE("below a model and a prompt, any file name serves as the seed") {
    CHECK(ScanFolder({"veo/tea/9f3c.mp4", "veo/tea/77be.mp4", "kling/tea/c0de.mp4"}).read() ==
          Names{"kling|tea|c0de", "veo|tea|9f3c", "veo|tea|77be"});
}

TEST_CASE("a time stamp in each name is passed over") {
    const ScanFolder folder({"veo/12:00_seed1_cat.mp4", "veo/12:05_seed1_dog.mp4",
                             "kling/13:10_seed1_cat.mp4", "kling/13:15_seed1_dog.mp4"});
    CHECK(folder.read() == Names{"kling|cat|1", "kling|dog|1", "veo|cat|1", "veo|dog|1"});
}

TEST_CASE("spellings of one prompt are joined, and the scan says so") {
    const ScanFolder folder({"a/Caf\u00E9 noir_1.mp4", "b/cafe\u0301_noir_1.mp4"});
    CHECK(folder.read() == Names{"a|Café noir|1", "b|Café noir|1"});
    CHECK_THAT(folder.scan().assumptions.back(), ContainsSubstring("one prompt"));
}

TEST_CASE("a pattern is obeyed, with or without an extension") {
    const ScanFolder folder({"veo/tea_a.mp4", "veo/tea_pot_2.MP4", "veo/cat_3.mov", "loose.mp4"});
    CHECK(folder.read("{prompt}/{model}_{seed}") ==
          Names{"cat|veo|3", "tea|veo|a", "tea_pot|veo|2"});
    CHECK(folder.read("{model}/{prompt}_{seed}.mp4") == Names{"veo|tea|a", "veo|tea_pot|2"});
    CHECK(folder.read("{model}/{prompt}_*.mov") == Names{"veo|cat|"});
    CHECK(folder.scan("{model}/{prompt}").unplaced == std::vector{folder.path() / "loose.mp4"});
}

TEST_CASE("a faulty pattern is refused with the reason") {
    const ScanFolder folder({"veo/tea_1.mp4"});
    CHECK_THROWS_WITH(folder.scan("{modle}/{prompt}"), ContainsSubstring("`{modle}`"));
    CHECK_THROWS_WITH(folder.scan("{model}/{prompt"), ContainsSubstring("`{prompt`"));
    CHECK_THROWS_WITH(folder.scan("{model}"), ContainsSubstring("needs both"));
    CHECK_THROWS_WITH(folder.scan("{model}_{prompt}"), ContainsSubstring("such as veo/tea_1.mp4"));
}

TEST_CASE("two files for one clip are refused by name") {
    CHECK_THROWS_WITH(
        ScanFolder({"a/tea_1.mp4", "a/tea_1.mov", "b/tea_1.mp4"}).scan(),
        ContainsSubstring("tea_1.mov and ") && ContainsSubstring("tea_1.mp4 are both"));
}

TEST_CASE("the outside bake-off is read with its prompts", "[shared]") {
    const Path dir = shared("clips/bakeoff");
    const FolderScan scan(dir, "");
    const ScanResult result = scan.read({});
    REQUIRE(result.clips.size() == 9);
    CHECK(places_of(result).front() == "ltx2|guitar-note|");
    CHECK(result.clips[3].model == "ovi");
    CHECK(result.clips[8].model == "veo3_1_fast");
    CHECK(result.prompt_texts.size() == 3);
}
