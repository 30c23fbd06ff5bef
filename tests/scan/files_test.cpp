#include <map>

#include "scan/folder.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

using TextsById = std::map<std::string, std::string>;

TextsById reasons_for_skipping(const ScanFolder& folder) {
    TextsById reasons;
    for (const SkippedFile& file : folder.scan().skipped) {
        reasons[file.path.lexically_relative(folder.path()).generic_string()] = file.reason;
    }
    return reasons;
}

}  // namespace

TEST_CASE("junk, unfinished downloads and previews are skipped, each with its reason") {
    const ScanFolder folder({"a/tea_1.mp4", "b/tea_1.gif", ".DS_Store", "a/._tea_1.mp4",
                             "a/tea_1.png", "a/tea_1.gif", "a/tea_2.mp4.crdownload", "a/tea_3.mp4",
                             "a/tea_3.mp4.part", "a/notes.pdf", "intro.mp4", "study.toml",
                             "scores/ann.sqlite", "previews/1.jpg", "previews/2.jpg"});
    folder.add("b/tea_2.webp", "RIFF....WEBPVP8 ........");
    folder.add("b/tea_3.webp", "RIFF....WEBPVP8X....\x02...");
#ifndef _WIN32  // There, links are for administrators.
    std::filesystem::create_directory_symlink("..", folder.path() / "a/up");
#endif
    CHECK(folder.read() == Names{"a|tea|1", "b|tea|1", "b|tea|3"});
    CHECK(folder.scan().unplaced == std::vector{folder.path() / "intro.mp4"});
    CHECK(reasons_for_skipping(folder) ==
          TextsById{{".DS_Store", "a hidden or system file"},
                    {"a/._tea_1.mp4", "a hidden or system file"},
                    {"a/notes.pdf", "not a video or an image"},
                    {"a/tea_1.gif", "a preview of the video beside it"},
                    {"a/tea_1.png", "a still or preview image"},
                    {"a/tea_2.mp4.crdownload", "an unfinished download"},
                    {"a/tea_3.mp4", "an unfinished download"},
                    {"a/tea_3.mp4.part", "an unfinished download"},
#ifndef _WIN32
                    {"a/up", "a link back to a folder above it"},
#endif
                    {"b/tea_2.webp", "a still or preview image"},
                    {"previews/1.jpg", "a still or preview image"},
                    {"previews/2.jpg", "a still or preview image"}});
}

TEST_CASE("of a clip and its -audio twin, the one with sound is taken") {
    const ScanFolder folder({"a/tea_00001.mp4", "a/tea_00001-audio.mp4", "a/tea_00001.png"});
    CHECK(folder.read() == Names{"a|tea|00001"});
    CHECK(folder.scan().clips.at(0).clip->path == folder.path() / "a/tea_00001-audio.mp4");
}

TEST_CASE("a folder of numbered images is one clip, unless its video is beside it") {
    const ScanFolder folder(
        {"a/tea_1/f9.png", "a/tea_1/f10.png", "b/tea_1.mp4", "b/tea_1/1.png", "b/tea_1/2.png"});
    CHECK(folder.read() == Names{"a|tea|1", "b|tea|1"});
    CHECK(folder.by_file() == ByName{{"a/tea_1", "a|"}, {"b/tea_1.mp4", "b|"}});
}

TEST_CASE("a second download and FramePack's early sections are no new clips") {
    const ScanFolder folder({"a/tea.mp4", "a/tea (1).mp4", "a/250418_102233_101_4000_9.mp4",
                             "a/250418_102233_101_4000_18.mp4"});
    folder.add("a/tea (2).mp4", "y");
    CHECK(clips_in(folder.path()) == std::vector{folder.path() / "a/250418_102233_101_4000_18.mp4",
                                                 folder.path() / "a/tea (2).mp4",
                                                 folder.path() / "a/tea.mp4"});
}

TEST_CASE("a folder that is missing or has no clips is refused") {
    CHECK_THROWS_WITH(ScanFolder().scan(), ContainsSubstring("Cannot read the folder"));
    CHECK_THROWS_WITH(ScanFolder({"a/notes.txt"}).scan(), ContainsSubstring("no clips"));
}

TEST_CASE("a prompt's text comes from prompt.txt, or from a file named after the clip or prompt") {
    const ScanFolder folder({"tea/veo.mp4", "cat/veo.mp4", "dog/veo.mp4", "owl/veo.mp4"});
    folder.add("tea/prompt.txt", "\xEF\xBB\xBFTea,\r\nhot.\r\n");
    folder.add("cat/veo.txt", "A cat.");
    folder.add("texts/dog.txt", "A dog.");
    folder.add("owl/prompt.txt", "\xFF\xFE");
    folder.add("prompt.txt", "This is above four prompts, so it is the text of none.");
    CHECK(folder.scan().prompt_texts ==
          TextsById{{"cat", "A cat."}, {"dog", "A dog."}, {"tea", "Tea,\nhot."}});
    CHECK_THAT(reasons_for_skipping(folder)["owl/prompt.txt"], ContainsSubstring("UTF-8"));
}

TEST_CASE("a list gives texts by id, by their first words, or by line") {
    const ScanFolder named({"veo/tea_1.mp4", "veo/A_cat_naps_on_1.mp4"});
    named.add("prompts.txt", "# Ours\ntea: Tea: hot.\n\nA cat naps, on a mat.\n");
    CHECK(named.scan().prompt_texts ==
          TextsById{{"tea", "Tea: hot."}, {"A_cat_naps_on", "A cat naps, on a mat."}});

    const int first = GENERATE(0, 1);
    const ScanFolder numbered({fmt::format("veo/{}.mp4", first), "veo/2.mp4", "veo/9.mp4"});
    numbered.add("prompts.txt", "one\ntwo\nthree");
    CHECK(numbered.suggested().prompt_texts ==
          TextsById{{std::to_string(first), "one"}, {"2", first == 0 ? "three" : "two"}});
}

TEST_CASE("different texts for one prompt are pointed out") {
    const ScanFolder folder({"veo/tea_1.mp4", "kling/tea_1.mp4"});
    folder.add("kling/tea_1.txt", "Tea.");
    folder.add("veo/tea_1.txt", "Tea, cinematic.");
    const ScanResult result = folder.scan();
    CHECK(result.prompt_texts == TextsById{{"tea", "Tea."}});
    CHECK_THAT(result.doubts.at(0), ContainsSubstring("different texts for the prompt tea"));
}
