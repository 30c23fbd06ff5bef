#include "scan/comfy_graphs.hpp"
#include "scan/folder.hpp"

namespace clipjury::testing {
namespace {

// Its clips have their workflows beside them, which reads as a tag does and needs no encoder.
struct TaggedFolder : ScanFolder {
    void make(const std::string& name, const Graph& graph) const {
        add(name + ".mp4");
        add(name + ".json", graph.dump());
    }
    void make(const std::string& name, const std::string& weights, const std::string& text,
              const std::string& model = {}) {
        make(name, core_graph(weights, text));
        expected[name + ".mp4"] = (model.empty() ? weights : model) + "|" + text;
    }

    ByName expected;
};

TEST_CASE_METHOD(TaggedFolder,
                 "Counters, dates and batches in the names give way to the workflows") {
    const auto [layout, named] = GENERATE(table<std::string, bool>({
        {"ComfyUI_{all:05}_", false},
        {"{model}/ComfyUI_{own:05}_", true},
        {"{model}_{own:05}_", true},
        {"video/{model}/ComfyUI_{all:05}_", true},
        {"2025-07-0{own}/{model}/ComfyUI_{all:05}_", true},
        {"2025-07-0{day}/ComfyUI_{own:05}_", false},
        {"batch_{letter}/ComfyUI_{all:05}_", false},
        {"{shot}/ComfyUI_{all:05}_", false},
        {"{model}/{own}", true},
        {"{model}/f{all}c9e{own}", true},
        {"20250301_1015{all:02}", false},
    }));
    INFO(layout);
    int all = 0;
    for (const std::string model : {"a", "b"}) {
        for (int own = 1; own <= 4; ++own) {
            const bool first = (own <= 2) == (model == "a");
            make(fmt::format(fmt::runtime(layout), fmt::arg("model", model), fmt::arg("own", own),
                             fmt::arg("all", ++all), fmt::arg("day", model == "a" ? 1 : 2),
                             fmt::arg("letter", own % 2 == 0 ? 'x' : 'y'),
                             fmt::arg("shot", first ? "kite" : "tea")),
                 "weights_" + model, first ? kite : tea, named ? model : "");
        }
    }
    CHECK(by_file() == expected);
    CHECK(doubts().empty());
}

TEST_CASE_METHOD(TaggedFolder, "Names that the workflows bear out stand, whichever way round") {
    for (const std::string model : {"north", "south"}) {
        make("red/" + model, model + "_14B", kite, model);
        make("blue/" + model, model + "_14B", tea, model);
    }
    CHECK(read() == Names{"north|blue|41", "north|red|41", "south|blue|41", "south|red|41"});
    CHECK(doubts().empty());
}

TEST_CASE_METHOD(TaggedFolder, "A misfiled clip goes where its workflow says, and is named") {
    for (const std::string model : {"wan", "ltx"}) {
        for (const std::string seed : {"1", "2"}) {
            make(fmt::format("{}/kite_{}", model, seed), model + "_14B", kite, model);
            make(fmt::format("{}/tea_{}", model, seed), model + "_14B", tea, model);
        }
    }
    SECTION("under another prompt") { make("wan/kite_3", "wan_14B", tea, "wan"); }
    SECTION("under another model") { make("wan/kite_3", "ltx_14B", kite, "ltx"); }
    CHECK(by_file() == expected);
    CHECK(scan().prompt_texts == ByName{{"kite", kite}, {"tea", tea}});
    CHECK_THAT(doubts(), ContainsSubstring("wan/kite_3.mp4"));
}

TEST_CASE_METHOD(TaggedFolder, "Names that are swapped for one model give way to the workflows") {
    make("wan/kite", "wan", kite);
    make("wan/tea", "wan", tea);
    make("ltx/kite", "ltx", tea);
    make("ltx/tea", "ltx", kite);
    CHECK(by_file() == expected);
}

TEST_CASE_METHOD(TaggedFolder, "Folders with the same weights are models") {
    for (const std::string steps : {"fast", "slow"}) {
        make(steps + "/ComfyUI_00001_", "wan", kite, steps);
        make(steps + "/ComfyUI_00002_", "wan", tea, steps);
    }
    CHECK(by_file() == expected);
}

TEST_CASE_METHOD(TaggedFolder, "One folder with two sets of weights is two models") {
    for (int i = 0; i < 2; ++i) {
        const std::string& text = i == 0 ? kite : tea;
        make(fmt::format("wan/ComfyUI_0000{}_", i + 1), "wan_14B", text);
        make(fmt::format("wan/ComfyUI_0000{}_", i + 3), "wan_5B", text);
        make(fmt::format("ltx/ComfyUI_0000{}_", i + 1), "ltx_2B", text);
    }
    CHECK(by_file() == expected);
}

TEST_CASE_METHOD(TaggedFolder, "Each model's own wording of a prompt is one prompt, with a doubt") {
    for (const std::string model : {"wan", "ltx"}) {
        make(model + "/kite_1", model, fmt::format("{} style. {}", model, kite));
        make(model + "/tea_1", model, fmt::format("{} style. {}", model, tea));
    }
    CHECK(read() == Names{"ltx|kite|1", "ltx|tea|1", "wan|kite|1", "wan|tea|1"});
    CHECK_THAT(doubts(), ContainsSubstring("not fair"));
}

TEST_CASE("Text files in each model's own wording do not turn the grid on its side") {
    const ScanFolder folder;
    const auto expected =
        folder.fill("{model}/{prompt}_{seed}.mp4", {"veo", "wan", "ltx"}, {"kite", "tea"}, {"1"});
    for (const std::string name :
         {"veo/kite", "veo/tea", "wan/kite", "wan/tea", "ltx/kite", "ltx/tea"})
        folder.add(name + "_1.txt", "The words for " + name);
    CHECK(as_set(folder.read()) == expected);
}

TEST_CASE_METHOD(TaggedFolder,
                 "Clips with no workflow join the prompts that they are named after") {
    make("wan/ComfyUI_00001_", "wan", tea);
    make("wan/ComfyUI_00002_", "wan", kite);
    add("wan/ComfyUI_00003_.mp4");
    add("veo/A_red_kite_rises.mp4");
    add("veo/Steam curls from (1).mp4");
    expected["veo/A_red_kite_rises.mp4"] = "veo|" + kite;
    expected["veo/Steam curls from (1).mp4"] = "veo|" + tea;
    CHECK(by_file() == expected);
    CHECK(scan().unplaced == std::vector{path() / "wan/ComfyUI_00003_.mp4"});
}

TEST_CASE_METHOD(TaggedFolder,
                 "One text with two input images is two prompts, each with its image") {
    int count = 0;
    for (const char* weights : {"wan", "ltx"}) {
        for (const char* image : {"cat.png", "dog.png"}) {
            make(fmt::format("output/ComfyUI_{:05}_", ++count),
                 with_input_image(core_graph(weights, "It moves"), image));
            add(Path("input") / image);
        }
    }
    CHECK(read() ==
          Names{"ltx|it-moves|41", "ltx|it-moves-2|41", "wan|it-moves|41", "wan|it-moves-2|41"});
    CHECK(scan().references ==
          std::map<std::string, Path>{{"it-moves", path() / "input/cat.png"},
                                      {"it-moves-2", path() / "input/dog.png"}});
}

TEST_CASE_METHOD(TaggedFolder, "A workflow that is refused is named, and the rest are read") {
    make("wan/kite_1", "wan", kite);
    add("ltx/kite_1.mp4");
    add("ltx/kite_1.json", "{\"a\":" + std::string(1000, '['));
    CHECK(read() == Names{"ltx|kite|1", "wan|kite|1"});
    CHECK_THAT(doubts(), ContainsSubstring("ltx/kite_1.mp4 was not read: it is nested"));
}

TEST_CASE_METHOD(TaggedFolder, "Runs that differ in one of the sampler's inputs are no takes") {
    const auto [input, table] = GENERATE(Catch::Generators::table<std::string, std::string>({
        {"cfg", "counter=ignore, text=prompt, weights=model, stored seed=seed, cfg=model"},
        {"eta", "counter=ignore, text=prompt, weights=model, stored seed=seed, eta=model?"},
    }));
    for (int count = 0; const double value : {3.0, 6.5}) {
        for (const std::string& text : {kite, tea}) {
            Graph graph = core_graph("wan", text);
            graph["5"]["inputs"][input] = value;
            make(fmt::format("ComfyUI_{:05}_", ++count), graph);
        }
    }
    const ScanResult result = suggested();
    CHECK(table_of(result) == table);
    CHECK(result.settings.at("wan " + input + "=6.5") == ByName{{input, "6.5"}});
}

TEST_CASE("Each model's folder may map the same file names to other prompts") {
    const std::string extension = GENERATE(".mp4", "");
    const ScanFolder folder({"north/0.mp4", "north/1.mp4", "south/0.mp4", "south/1.mp4"});
    folder.add("north/map.json", Graph{{"0" + extension, kite}, {"1" + extension, tea}}.dump());
    folder.add("south/map.json", Graph{{"0" + extension, tea}, {"1" + extension, kite}}.dump());
    CHECK(folder.by_file() == ByName{{"north/0.mp4", "north|" + kite},
                                     {"north/1.mp4", "north|" + tea},
                                     {"south/0.mp4", "south|" + tea},
                                     {"south/1.mp4", "south|" + kite}});
}

// Wan's script puts an x for the star on Windows.
std::string as_saved(std::string name) {
#ifdef _WIN32
    std::ranges::replace(name, '*', 'x');
#endif
    return name;
}

TEST_CASE("The names that Wan's and LTX-Video's scripts give are read, and completed from a list") {
    const std::string long_text =
        "A lighthouse keeper climbs the winding stairs, lamp in hand, at night.";
    const ScanFolder folder;
    ByName expected;
    const auto made = [&](const std::string& name, const std::string& label) {
        folder.add(as_saved(name) + ".mp4");
        expected[as_saved(name) + ".mp4"] = label;
    };
    const std::string cut = "A_lighthouse_keeper_climbs_the_winding_stairs,_lam";
    made("t2v-14B_1280*720_1_1_" + cut + "_20250301_101500", "t2v-14B|" + long_text);
    made("t2v-14B_1280*720_1_1_" + cut + "_20250301_113000", "t2v-14B|" + long_text);
    made("t2v-14B_1280*720_1_1_3_cats_nap_20250301_120000", "t2v-14B|3 cats nap");
    made("ti2v-5B_1280x704_1_" + cut + "_20250801_090000", "ti2v-5B|" + long_text);
    made("ti2v-5B_1280x704_1_3_cats_nap_20250801_091000", "ti2v-5B|3 cats nap");
    made("video_output_0_a-lighthouse-keeper-climbs-the_171198_704x1216x121_0",
         "ltx-video|" + long_text);
    CHECK(folder.scan().prompt_texts.size() == 2);
    folder.add("shots.txt", long_text + "\n" + kite);
    CHECK(folder.by_file() == expected);
    CHECK(folder.read().at(0) == "ltx-video|lighthouse-keeper-climbs|171198");
}

TEST_CASE("Where a script's names give no model or all the same, the folders do") {
    const std::string layout = GENERATE("{0}/2025-07-14-10h0{1}m07s_seed41_{2}.mp4",
                                        "{0}/t2v-14B_1280*720_1_1_{2}_20250301_10150{1}.mp4");
    const ScanFolder folder;
    int count = 0;
    for (const char* model : {"base", "tuned"}) {
        for (const char* words : {"A red kite", "Mint tea"}) {
            folder.add(as_saved(fmt::format(fmt::runtime(layout), model, ++count, words)));
        }
    }
    const ScanResult result = folder.scan();
    CHECK(result.label.starts_with("2 models (base, tuned) x 2 prompts"));
    CHECK(result.prompt_texts == ByName{{"mint-tea", "Mint tea"}, {"red-kite", "A red kite"}});
}

TEST_CASE("A map from file to prompt places clips whose names say nothing") {
    const ScanFolder folder({"veo/9f2c.mp4", "veo/77ab.mp4", "wan/c001.mp4", "wan/d4e5.mp4"});
    folder.add("index.json", Graph{{"./out/veo/9f2c.mp4", kite},
                                   {"./out/veo/77ab.mp4", tea},
                                   {"wan\\c001.mp4", tea},
                                   {"d4e5.mp4", kite}}
                                 .dump());
    CHECK(folder.by_file() == ByName{{"veo/9f2c.mp4", "veo|" + kite},
                                     {"veo/77ab.mp4", "veo|" + tea},
                                     {"wan/c001.mp4", "wan|" + tea},
                                     {"wan/d4e5.mp4", "wan|" + kite}});
    CHECK(folder.scan().skipped.empty());
}

}  // namespace
}  // namespace clipjury::testing
