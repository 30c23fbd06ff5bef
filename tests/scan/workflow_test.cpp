#include "scan/evidence/provenance.hpp"

#include "scan/folder.hpp"
#include "scan/prompt_list.hpp"

namespace clipjury::testing {
namespace {

// The negative prompt comes first, and the positive one is two links away from the sampler.
std::string comfy_graph(const std::string& text, const std::string& weights) {
    return R"({"1": {"inputs": {"text": "blurry, ugly"}, "is_changed": NaN},
               "2": {"inputs": {"text": ")" +
           text + R"("}},
               "3": {"inputs": {"positive": ["2", 0], "negative": ["1", 0]}},
               "4": {"inputs": {"positive": ["3", 0], "negative": ["3", 1], "seed": 5}},
               "5": {"inputs": {"unet_name": "video\\)" +
           weights + R"(.safetensors"}}})";
}

void add_comfy_clip(const ScanFolder& folder, const std::string& name, const std::string& graph) {
    folder.add(name);
    ffmpeg("-f lavfi -i color=s=16x16:d=0.04 -c:v mpeg4 -movflags use_metadata_tags -metadata",
           {"prompt=" + graph, (folder.path() / name).string()});
}

TEST_CASE("A workflow gives its positive prompt and its weights") {
    const scan::Provenance found = scan::parse_provenance(comfy_graph("A NaN cat", "wan2.2_5B"));
    CHECK(found.text == "A NaN cat");
    CHECK(found.model == "wan2.2_5B");
    CHECK(scan::parse_provenance(R"({"prompt": "{\"1\": {\"inputs\": {\"prompt\": \"Tea\"}}}"})")
              .text == "Tea");
}

TEST_CASE("A workflow that settles nothing gives no text") {
    const std::string json =
        GENERATE(as<std::string>(), "", "Made with love", "[1, 2]", R"({"1": 3})",
                 R"({"1": {"inputs": {"positive": []}}})",
                 R"({"1": {"inputs": {"positive": "one"}}, "2": {"inputs": {"positive": "two"}}})");
    CHECK(scan::parse_provenance(json).text.empty());
}

TEST_CASE("ComfyUI's numbered files are sorted by the workflows inside them") {
    const ScanFolder folder;
    add_comfy_clip(folder, "ComfyUI_00001_.mp4", comfy_graph("A red kite", "wan"));
    add_comfy_clip(folder, "ComfyUI_00002_.mp4", comfy_graph("The blue mug", "wan"));
    add_comfy_clip(folder, "ComfyUI_00003_.mp4", comfy_graph("The blue mug", "ltx"));
    add_comfy_clip(folder, "ComfyUI_00004_.mp4", comfy_graph("A red kite", "ltx"));
    CHECK(folder.read() ==
          Names{"ltx|blue-mug|5", "ltx|red-kite|5", "wan|blue-mug|5", "wan|red-kite|5"});
    CHECK(folder.scan().prompt_texts.at("red-kite") == "A red kite");
}

TEST_CASE("One clip's workflow gives the text of a prompt that the names show") {
    const ScanFolder folder({"veo/tea_1.mp4", "veo/kite_1.mp4", "wan/kite_1.mp4"});
    add_comfy_clip(folder, "wan/tea_1.mp4", comfy_graph("Tea is poured", "x"));
    CHECK(folder.scan().prompt_texts ==
          std::map<std::string, std::string>{{"tea", "Tea is poured"}});
}

TEST_CASE("The prompt is read from an animated WebP that ComfyUI wrote", "[shared]") {
    const auto file = shared("clips/generators/mochi_simple_checkpoint.webp");
    const ScanFolder folder({"veo/fox.mp4"});
    std::filesystem::create_directory(folder.path() / "mochi");
    std::filesystem::copy_file(file, folder.path() / "mochi/fox.webp");
    const std::string text = folder.scan().prompt_texts.at("fox");
    CHECK(text.size() > 20);
    CHECK_THAT(output_of({"cat", file.string()}), ContainsSubstring(R"("text": ")" + text));
}

TEST_CASE("A list of prompts gets short ids, or keeps its own") {
    using List = std::vector<ListedPrompt>;
    CHECK(
        parse_prompt_list("# Shots\r\nA red kite in the sky\r\n\r\nA red kite, sky: dusk\n!!\n") ==
        List{{"red-kite-sky", "A red kite in the sky"},
             {"red-kite-sky-2", "A red kite, sky: dusk"},
             {"prompt", "!!"}});
    CHECK(parse_prompt_list("tea: Tea is poured\nkite\tA kite\n") ==
          List{{"tea", "Tea is poured"}, {"kite", "A kite"}});
}

TEST_CASE("A scan says how far it has got, and ends when its watcher throws") {
    const ScanFolder folder({"veo/a.mp4", "veo/b.mp4", "wan/a.mp4", "wan/b.mp4"});
    Names said;
    const FolderScan scan(folder.path(), {},
                          [&](const WorkDone& work) { said.push_back(describe(work)); });
    CHECK(std::ranges::count(said, "Looking for clips: 6") > 0);
    CHECK(std::ranges::count(said, "Looking for prompts in the clips: 3 of 4") == 1);
    struct Stopped {};
    CHECK_THROWS_AS(FolderScan(folder.path(), "", [](const WorkDone&) { throw Stopped(); }),
                    Stopped);
}

}  // namespace
}  // namespace clipjury::testing
