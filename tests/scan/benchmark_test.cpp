#include "scan/evidence/list_file.hpp"
#include "scan/folder.hpp"
#include "support/mutations.hpp"

namespace clipjury::testing {
namespace {

using TagsById = std::map<std::string, Names>;

void add_for_two_models(const ScanFolder& folder, const Names& files) {
    for (const std::string& file : files) {
        folder.add("cogvideox/" + file + ".mp4");
        folder.add("mochi/" + file + ".mp4");
    }
}

std::string as_lines(const Names& lines) { return fmt::format("{}\n", fmt::join(lines, "\n")); }

TEST_CASE("Numbers in a category's folder count the lines of its own list") {
    const ScanFolder folder;
    const std::string take = GENERATE("", "_0");
    add_for_two_models(folder, {"attr/0001" + take, "attr/0002" + take, "motion/0001" + take,
                                "motion/0002" + take});
    SECTION("named after it") {
        folder.add("prompts/1_attr.txt", as_lines({kite, tea}));
        folder.add("prompts/2_motion.txt", as_lines({foxes, tram}));
    }
    SECTION("or its rows in one table") {
        folder.add("bench.csv", as_lines({"Category;Prompt", "attr;" + kite, "motion;" + foxes,
                                          "attr;" + tea, "motion;" + tram}));
    }
    const ScanResult result = folder.scan();
    CHECK(result.prompt_texts == ByName{{"attr-0001", kite},
                                        {"attr-0002", tea},
                                        {"motion-0001", foxes},
                                        {"motion-0002", tram}});
    CHECK(result.prompt_tags.at("motion-0001") == Names{"motion"});
    CHECK(result.clips.size() == 8);
    CHECK(result.doubts.empty());
}

TEST_CASE("Many categories with a list each raise no question") {
    const ScanFolder folder;
    for (const std::string kind : {"sky", "land", "sea", "city", "food", "sport", "pets", "cars"}) {
        add_for_two_models(folder, {kind + "/0001", kind + "/0002"});
        folder.add(kind + ".txt", as_lines({kite + kind, tea + kind}));
    }
    CHECK_FALSE(folder.suggested().has_guess());
    CHECK(folder.scan().prompt_texts.at("sea-0002") == tea + "sea");
}

TEST_CASE("A category's name may end in a number") {
    const ScanFolder folder;
    add_for_two_models(folder, {"set1/0001", "set1/0002", "set2/0001", "set2/0002"});
    folder.add("set1.txt", as_lines({kite, tea}));
    folder.add("set2.txt", as_lines({foxes, tram}));
    CHECK(folder.by_file().at("mochi/set2/0001.mp4") == "mochi|" + foxes);
}

TEST_CASE("Numbers that run on through the categories count the lines of one list") {
    const ScanFolder folder;
    add_for_two_models(folder, {"sky/0", "sky/1", "land/2", "land/3"});
    folder.add("all.txt", as_lines({kite, tea, foxes, tram}));
    CHECK(folder.scan().prompt_texts == ByName{{"0", kite}, {"1", tea}, {"2", foxes}, {"3", tram}});
    CHECK(folder.scan().prompt_tags.at("2") == Names{"land"});
}

TEST_CASE("With no list, padded numbers below a folder could be takes or prompts, so it asks") {
    const ScanFolder folder;
    const std::string take = GENERATE("", "_0");
    add_for_two_models(
        folder, {"sky/0001" + take, "sky/0002" + take, "land/0001" + take, "land/0002" + take});
    CHECK(folder.suggested().has_guess());
    CHECK(std::ranges::any_of(folder.readings(), [](const ScanResult& reading) {
        return reading.clips.front().prompt == "land-0001";
    }));
}

TEST_CASE("Dimension folders are tags, and a prompt that is in two has a place in each") {
    const ScanFolder folder;
    add_for_two_models(folder,
                       {"Anatomy/a man runs-0", "Anatomy/a man runs-1", "Anatomy/a girl waves-0",
                        "Identity/a girl waves-0", "Identity/a boy reads-0"});
    CHECK(folder.scan().prompt_tags == TagsById{{"a man runs", {"Anatomy"}},
                                                {"Anatomy-a girl waves", {"Anatomy"}},
                                                {"Identity-a girl waves", {"Identity"}},
                                                {"a boy reads", {"Identity"}}});
    CHECK(folder.scan().clips.size() == 10);
}

TEST_CASE("A list gives numbered clips their texts under any name and in any format") {
    const auto [name, text] = GENERATE(table<std::string, std::string>({
        {"Bench.txt", as_lines({kite, tea})},
        {"lists/bench.txt", as_lines({"0. " + kite, "1. " + tea})},
        {"bench.csv", as_lines({"prompt,concept", kite + ",sky", tea + ",food"})},
        {"bench.tsv", as_lines({"Our list", "Prompt ID\tCaption", "1.0\t" + tea, "0\t" + kite})},
        {"bench.json", fmt::format(R"(["{}", "{}"])", kite, tea)},
        {"bench.json",
         fmt::format(R"({{"prompts": [{{"prompt_en": "{}"}}, {{"prompt_en": "{}"}}]}})", kite,
                     tea)},
        {"bench.json", fmt::format(R"({{"1": {{"prompt": "{}"}}, "0": "{}"}})", tea, kite)},
        {"bench.json",
         fmt::format(
             R"([{{"video_prompt": "{}", "negative_prompt": "a blur"}}, {{"video_prompt": "{}"}}])",
             kite, tea)},
        {"bench.csv", as_lines({"Prompt type,Video Prompt", "sky," + kite, "food," + tea})},
        {"samples.txt", as_lines({"# first", kite + " --w 640 --d 1", tea + " --n blurry"})},
        {"bench.jsonl",
         fmt::format("{{\"id\": 1, \"text\": \"{}\"}}\n{{\"id\": 0, \"text\": \"{}\"}}", tea,
                     kite)},
    }));
    INFO(text);
    const std::string prefix = GENERATE("", "video_", "sample_");
    INFO(prefix);
    const ScanFolder folder;
    add_for_two_models(folder, {prefix + "0000", prefix + "0001"});
    folder.add(name, text);
    folder.add("README.txt", "These are our clips.\nDo not share them.\n");
    CHECK(folder.by_file().at("mochi/" + prefix + "0000.mp4") == "mochi|" + kite);
    CHECK(folder.by_file().at("mochi/" + prefix + "0001.mp4") == "mochi|" + tea);
    CHECK(folder.doubts().empty());
}

TEST_CASE(
    "Clips that cover part of a list could be numbered from 0, and both readings are offered") {
    const ScanFolder folder;
    add_for_two_models(folder, {"1", "2"});
    folder.add("prompts.txt", as_lines({kite, tea, foxes}));
    CHECK_THAT(folder.doubts(), ContainsSubstring("only part of prompts.txt"));
    CHECK(folder.readings().at(0).prompt_texts == ByName{{"1", kite}, {"2", tea}});
    CHECK(folder.readings().at(1).prompt_texts == ByName{{"1", tea}, {"2", foxes}});
}

TEST_CASE("Two lists that fit equally well are both named") {
    const ScanFolder folder;
    add_for_two_models(folder, {"1", "2"});
    folder.add("en.txt", as_lines({kite, tea}));
    folder.add("long.txt", as_lines({foxes, tram}));
    CHECK_THAT(folder.doubts(), ContainsSubstring("en.txt") && ContainsSubstring("long.txt"));
}

TEST_CASE("Names that models cut at different lengths are one prompt, with the list's text") {
    const ScanFolder folder(
        {"veo/A red kite rises over a wi-0.mp4", "wan/A_red_kite_rises_over_a_windy_be-0.mp4",
         "veo/Steam curls from a glass o-0.mp4", "wan/Steam_curls_from_a_glass_of_mint-0.mp4"});
    folder.add("info.json", fmt::format(R"([{{"prompt_en": "{}", "dimension": ["scene", "colour"]}},
                                            {{"prompt_en": "{}"}}])",
                                        kite, tea));
    const ScanResult result = folder.scan();
    CHECK(result.prompt_texts == ByName{{"A_red_kite_rises_over_a_windy_be", kite},
                                        {"Steam_curls_from_a_glass_of_mint", tea}});
    CHECK(result.prompt_tags ==
          TagsById{{"A_red_kite_rises_over_a_windy_be", {"scene", "colour"}}});
}

TEST_CASE("An input image becomes its prompt's reference") {
    const auto [clips, image] = GENERATE(table<std::string, std::string>({
        {"{prompt}/{model}.mp4", "{}/original.jpeg"},
        {"{prompt}/{model}/1.mp4", "{}/still.png"},
        {"{model}/{prompt}_1.mp4", "inputs/{}.png"},
        {"{model}/{prompt}_1.mp4", "images/{}.jpg"},
        {"{model}/{prompt}_1.mp4", "{}_input.png"},
        {"{model}/{prompt}/1.mp4", "veo/{}/input.png"},
    }));
    const Names prompts = GENERATE(Names{"kite", "tea"}, Names{"001", "002"});
    INFO(image << " " << prompts[0]);
    const ScanFolder folder;
    (void)folder.fill(clips, {"veo", "wan"}, prompts, {""});
    std::map<std::string, Path> expected;
    for (const std::string& prompt : prompts) {
        folder.add(fmt::format(fmt::runtime(image), prompt));
        expected[prompt] = folder.path() / fmt::format(fmt::runtime(image), prompt);
    }
    CHECK(folder.scan().references == expected);
    CHECK(folder.scan().skipped.empty());
}

TEST_CASE("A picture that a model may have made is no reference") {
    const ScanFolder folder({"kite/veo.mp4", "kite/wan.mp4", "kite/veo.png", "kite/wan_last.png",
                             "kite/comparison.jpg", "tea/veo.mp4", "tea/wan.mp4", "tea/a.png",
                             "tea/b.png"});
    CHECK(folder.scan().references.empty());
    CHECK_THAT(folder.doubts(), ContainsSubstring("input of tea,"));
}

TEST_CASE("A date in a name tells takes apart, and is no model") {
    const std::string layout = GENERATE("{model}_{prompt}_{seed}", "{model}/{seed}_{prompt}",
                                        "{seed}_{model}_{prompt}", "{model}/{seed}/{prompt}");
    const std::string form =
        GENERATE("20250301_1015{:02}", "2025-03-01-10h15m{:02}s", "2025-03-{:02}");
    INFO(layout << " " << form);
    const ScanFolder folder;
    std::set<std::string> expected;
    int count = 0;
    for (const char* model : {"veo", "wan"}) {
        for (const char* prompt : {"kite", "tea", "tea"})
            expected.merge(folder.fill(layout + ".mp4", {model}, {prompt},
                                       {fmt::format(fmt::runtime(form), ++count)}));
    }
    CHECK(as_set(folder.read()) == expected);
}

TEST_CASE("A take's number inside a model's name raises a doubt that names both") {
    const ScanFolder folder;
    (void)folder.fill("{prompt}/{model}.mp4", {"sora_1_t2v", "sora_2_t2v", "veo2_1", "veo2_2"},
                      {"kite", "tea"}, {""});
    CHECK(folder.read().back() == "veo2|tea|2");
    CHECK_THAT(folder.doubts(), ContainsSubstring("sora_1_t2v and sora_2_t2v"));
}

TEST_CASE("A grid that looks misread is doubted, with the cause") {
    const auto [files, cause] = GENERATE(table<Names, std::string>({
        {{"veo/a_1.mp4", "veo/b_1.mp4", "wan/c_1.mp4", "wan/d_1.mp4"}, "only 4 of the 8 pairs"},
        {{"veo/a_1.mp4", "veo/b_1.mp4", "wan/a_1.mp4"}, "only one clip: wan"},
        {{"veo/a_1.mp4", "veo/b_1.mp4"}, "one model, veo"},
        {{"wan/tea_1.mp4", "wan/tea_2.mp4", "ltx/tea_1.mp4", "ltx/tea_2.mp4"}, "one prompt, tea"},
        {{"veo/0.mp4", "veo/1.mp4", "veo/2.mp4", "wan/1.mp4", "wan/2.mp4", "wan/3.mp4"},
         "veo are numbered from 0"},
    }));
    const ScanFolder folder(files);
    CHECK_THAT(folder.doubts(), ContainsSubstring(cause));
    for (const ScanResult& reading : folder.readings()) {
        const std::string words =
            fmt::format("{} {} {}", reading.label, reading.doubts, reading.assumptions);
        CHECK_THAT(words,
                   !ContainsSubstring("--") && !ContainsSubstring("`") && !ContainsSubstring("{"));
    }
}

TEST_CASE("A list that is huge or deeply nested is refused, and the folder is still read") {
    std::string lines;
    for (std::size_t i = 0; i <= scan::max_list_entries; ++i) lines += "a\n";
    CHECK_THROWS_WITH(scan::parse_list(lines, ".txt", "big.txt"),
                      ContainsSubstring("more than 100000"));
    const ScanFolder folder({"veo/a_1.mp4", "wan/a_1.mp4"});
    folder.add("deep.json", std::string(100'000, '['));
    folder.add("huge.csv");
    std::filesystem::resize_file(folder.path() / "huge.csv", scan::max_list_bytes + 1);
    const ScanResult result = folder.scan();
    REQUIRE(result.skipped.size() == 2);
    CHECK_THAT(result.skipped[0].reason, ContainsSubstring("64 deep"));
    CHECK_THAT(result.skipped[1].reason, ContainsSubstring("32 MiB"));
}

TEST_CASE("A damaged list is refused by name, or gives at least one text") {
    const std::string extension = GENERATE(".json", ".jsonl", ".csv");
    const Mutations mutations{
        .samples =
            extension == ".csv"
                ? Names{"id,Prompt,tags,image\n1,\"A kite, red\",sky;toy,a.png\n",
                        "prompt\nA kite, red\n"}
                : Names{R"([{"prompt_en": "A kite", "dimension": ["a"], "video_list": ["a.mp4"]}])",
                        R"({"a.mp4": "A kite", "sky": ["A cloud"], "b": {"text": "Tea", "id": 3}})"},
        .words = {"null", "[", "{", "}", "\"", "\\", ",", ":", "\n", "NaN", "7", "prompt",
                  "\"prompts\":"},
        .count = 400};
    const auto errors = mutations.feed([&](const std::string& text) {
        const auto entries = scan::parse_list(text, extension, "the.list");
        REQUIRE((entries.empty() ||
                 std::ranges::count(entries, "", &scan::ListEntry::text) < std::ssize(entries)));
    });
    check_all_mention(errors, "the.list");
}

TEST_CASE(
    "counters that run on across the models' folders suggest pairing the clips by their order") {
    const ScanFolder folder({"base/ComfyUI_00001_.mp4", "base/ComfyUI_00002_.mp4",
                             "ours/ComfyUI_00007_.mp4", "ours/ComfyUI_00009_.mp4"});
    folder.add("prompts.txt", foxes + "\n" + tram + "\n");
    const ScanResult result = folder.suggested();
    CHECK(table_of(result) == "folder=model, counter=seed, order in its folder=prompt?");
    CHECK(places_of(result) ==
          Names{"base|1|00001", "base|2|00002", "ours|1|00007", "ours|2|00009"});
    CHECK(result.prompt_texts == ByName{{"1", foxes}, {"2", tram}});
}

TEST_CASE("clips numbered from 0 beside a list numbered from 1 raise a doubt") {
    const ScanFolder folder({"a/0.mp4", "a/1.mp4", "b/0.mp4", "b/1.mp4"});
    folder.add("prompts.csv", "id,prompt\n1," + foxes + "\n2," + tram + "\n");
    CHECK_THAT(folder.doubts(), ContainsSubstring("off by one"));
}

TEST_CASE("numbers within categories are offered as prompts where one list has a text for each") {
    const ScanFolder folder;
    std::ignore =
        folder.fill("{model}/{prompt}/{seed}.mp4", {"wan", "ltx"}, {"colour", "space"}, {"0", "1"});
    folder.add("prompts.txt",
               foxes + "\n" + tram + "\nA cat sleeps on a mat.\nA dog digs a hole.\n");
    CHECK(std::ranges::any_of(folder.readings(), [](const ScanResult& reading) {
        return reading.clips.front().prompt == "colour-0";
    }));
}

TEST_CASE("long prompts that a script's names cannot tell apart raise a doubt") {
    const ScanFolder folder;
    const std::string start = "A_cinematic_shot_in_golden_hour_light_with_shallow";
    for (const std::string model : {"t2v-A14B_1280x720_1_", "ti2v-5B_1280x704_1_"}) {
        folder.add(model + start + "_20260302_100611.mp4");
        folder.add(model + start + "_20260302_100711.mp4");
        folder.add(model + "A_red_fox_20260302_100811.mp4");
    }
    CHECK_THAT(folder.doubts(), ContainsSubstring("several that start alike"));
}

}  // namespace
}  // namespace clipjury::testing
