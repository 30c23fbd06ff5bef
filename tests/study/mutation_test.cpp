// A study's own files and init's pattern, damaged at random.
#include <sstream>

#include "decide/evidence/build_evidence.hpp"
#include "scan/scan.hpp"
#include "study/bakeoff.hpp"
#include "study/manifest/manifest_text.hpp"
#include "support/mutations.hpp"

namespace clipjury {
namespace {

using namespace testing;

std::vector<std::string> toml_words() {
    std::vector<std::string> words = awkward_numbers();
    words.insert(words.end(), {"[",  "]",      "[[",         "]]",       "{",      "}",      "=",
                               ",",  ".",      "\"",         "'",        "\"\"\"", "\\",     "#",
                               "\n", "\r",     "true",       "\\u0000",  "“",      "\u00A0", "é",
                               "日", "\uFEFF", "2026-03-01", "10:30:00", "0x"});
    return words;
}

TEST_CASE("a damaged study.toml is refused by line, or can be written again and planned") {
    const Mutations mutations{.samples = {R"(format = 1
title = "Tea"
[spec]
duration = 5.0
[scoring]
panes = 2
repeats = 0.5
round = 1
undelivered = "worst"
[[model]]
name = "a"
price = 0.75
[[model]]
name = "b"
audio = false
[[prompt]]
id = "tea"
text = """One
Two"""
[[clip]]
model = "a"
prompt = "tea"
seed = 1
file = "a.mp4"
[[clip]]
model = "b"
prompt = "tea"
status = "refused"
)",
                                          R"(mask = [{ x = 0, y = 0.5, width = 1, height = 0.1 }]
model = [{ name = 'a' }]
prompt = [{ id = 'p' }]
clip = [{ model = 'A', prompt = 'p', file = 'a', attempts = 2 }]
scoring.repeats = 1
)"},
                              .words = toml_words(),
                              .count = 20'000};
    const Rubric rubric = standard_rubric();
    const auto errors = mutations.feed([&](const std::string& text) {
        const Study study({"study.toml"}, parse_manifest(text, "study.toml"), rubric);
        const std::string written = manifest_text(study.manifest());
        REQUIRE(manifest_text(parse_manifest(written, "what was written")) == written);
        std::set<ItemId> planned;
        for (const Trial& trial : make_plan(study.design(), {}, 1)) {
            for (const Pane& pane : trial.panes) planned.insert(pane.item);
        }
        REQUIRE(std::ssize(planned) == progress_of(study.design(), {}).total);
    });
    check_all_mention(errors, "study.toml");
}

TEST_CASE("a damaged rubric is refused by name, or has axes that can be scored") {
    const Mutations mutations{
        .samples = {standard_rubric().source,
                    "[[axis]]\nid = 'a'\nweight = 1\nusable = 2.5\nscope = 'seeds'\n"
                    "anchors = ['1', '2', '3', '4', '5']\n"},
        .words = toml_words(),
        .count = 4000};
    const auto errors = mutations.feed([&](const std::string& text) {
        const Rubric rubric = parse_rubric(text, "rubric.toml");
        for (const Axis& axis : rubric.axes) {
            REQUIRE((axis.weight > 0 && std::isfinite(axis.weight)));
            REQUIRE(rubric.find(axis.id) == &axis);
            REQUIRE(std::ranges::count(axis.anchors, "") == 0);
        }
    });
    check_all_mention(errors, "rubric.toml");
}

TEST_CASE("a damaged pattern is refused, or names each clip once with parts of its path") {
    const Scratch scratch;
    for (const char* name :
         {"veo/tea_1.mp4", "veo/tea_pot_2.mp4", "wan_2/tea_1.mp4", "a-b-3.mp4"}) {
        scratch.write(name, "Only the name is read.");
    }
    const Mutations mutations{
        .samples = {"{model}/{prompt}_{seed}", "{model}/{prompt}.mp4", "{prompt}-{model}-*"},
        .words = {"{", "}", "{model}", "{prompt}", "{seed}", "*", "/", "\\", "_", ".", "..", "é"}};
    const auto errors = mutations.feed([&](const std::string& pattern) {
        std::set<std::array<std::string, 3>> names;
        const FolderScan folder(scratch.path(), pattern);
        const ScanResult scan = folder.read({});
        if (!scan.obstacle.empty()) throw Error(scan.obstacle);
        for (const Placement& clip : scan.clips) {
            REQUIRE(names.insert({clip.model, clip.prompt, clip.seed}).second);
            REQUIRE_FALSE((clip.model.empty() || clip.prompt.empty()));
            REQUIRE(clip.clip->path.string().contains(clip.seed));
        }
    });
    CHECK_FALSE(errors.empty());
}

TEST_CASE("a damaged score file is refused by name, or gives scores in range") {
    const Bakeoff bakeoff;
    std::filesystem::copy(source_dir() / "tests/fixtures/format1/study", bakeoff.folder,
                          std::filesystem::copy_options::recursive);
    const Path file = bakeoff.scores_of("first");
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    const Study study = Study::load(bakeoff.folder);
    const Mutations mutations{
        .samples = {bytes.str()},
        .words = {std::string(1, '\0'), "\1", "\x08", "\x09", "\xFF", "-", "undo", "plan"},
        .count = 1000};
    const auto errors = mutations.feed([&](const std::string& damaged) {
        saved_quickly(file, damaged);
        const Scorecard card = make_scorecard(build_evidence(Snapshot(study)));
        REQUIRE(std::ranges::all_of(card.scores, [](const Rating& rating) {
            return rating.score >= 1 && rating.score <= 5;
        }));
    });
    check_all_mention(errors, ".sqlite");
}

}  // namespace
}  // namespace clipjury
