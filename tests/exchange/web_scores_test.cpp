#include "exchange/web/web_scores.hpp"

#include "exchange/web/returned_file.hpp"
#include "record/records.hpp"
#include "study/web_page.hpp"
#include "support/mutations.hpp"

namespace clipjury::testing {
namespace {

// Two trials of two panes, with four frames in each, on an axis that needs stepping.
struct Returning {
    Returning() { use_one_axis(bakeoff, true); }

    [[nodiscard]] RaterRecord record() const {
        const Study study = Study::load(bakeoff.folder);
        return records_of(study).at(0);
    }
    [[nodiscard]] std::string refusal(const Path& file) const {
        std::string error = error_of([&] { collect_one(bakeoff, file); });
        CHECK(read_score_folder(Study::load(bakeoff.folder)).raters.empty());
        return error;
    }

    Bakeoff bakeoff{{"ash", "birch"}, {"tea", "jam"}};
};

nlohmann::json action(const std::string& kind, nlohmann::json more = nlohmann::json::object()) {
    more["kind"] = kind;
    return more;
}

TEST_CASE_METHOD(Returning, "an older or a repeated file from the page is harmless") {
    WebPage page(bakeoff, "pack");
    const Path older = page.score(0, 0, 2).save("older.json");
    const Path newer = page.add(action("undo")).score(0, 0, 3).score(0, 1, 1).save();
    CHECK(collect_one(bakeoff, newer).rater == "Rita");
    CHECK(collect_one(bakeoff, older).stored.empty());
    CHECK(collect_one(bakeoff, newer).stored.empty());

    const RaterRecord rita = record();
    std::vector<int> by_pane(2);
    for (const StoredEvent& stored : rita.events) {
        if (stored.event.kind != EventKind::score) continue;
        by_pane.at(stored.event.pane) = rita.ledger.standing(*stored.event.item)->score();
        const Path clip =
            bakeoff.folder / stored.subject->model / (stored.subject->prompt + "_1.mp4");
        CHECK(stored.hashes == std::vector{content_hash(clip)});
    }
    CHECK(by_pane == std::vector{3, 1});
}

TEST_CASE_METHOD(Returning, "collect says what a file added, changed and removed") {
    WebPage page(bakeoff, "pack");
    const auto said = [&] { return describe(collect_one(bakeoff, page.save())); };
    page.score(0, 0, 2);
    CHECK(said() == "scores.json added 1 new score. Rita now has 1 score.");
    page.score(0, 0, 3).score(0, 1, 1);
    CHECK(said() == "scores.json added 1 new score and changed 1 score. Rita now has 2 scores.");
    page.add(action("undo"));
    CHECK(said() == "scores.json removed 1 score. Rita now has 1 score.");
    page.score(0, 0, 3);
    CHECK(said() == "scores.json has no new score from Rita.");
}

TEST_CASE_METHOD(Returning, "a repeated trial is not counted among the scores that were added") {
    bakeoff.edit("repeats = 0", "repeats = 0.5 # ");
    WebPage page(bakeoff, "pack");
    REQUIRE(page.pack["trials"].size() > 2);
    CHECK(collect_one(bakeoff, page.score_trials(page.pack["trials"].size()).save()).added == 4);
}

TEST_CASE_METHOD(Returning, "of two browsers' scores the later counts, and collect says so") {
    WebPage page(bakeoff, "pack");
    const Path fuller = page.score(0, 0, 1).score(0, 1, 1).save("fuller.json");
    page.entries = nlohmann::json::array();
    page.score(0, 0, 3).entries[0].update({{"by", "fedcba9876543210"}, {"at", 1'900'000'000'000}});
    CHECK(collect_one(bakeoff, fuller).warnings.empty());
    const Collected later = collect_one(bakeoff, page.save());
    CHECK(later.changed == 1);
    CHECK(later.total == 2);
    CHECK_THAT(later.warnings.at(0), ContainsSubstring("two browsers"));
}

TEST_CASE_METHOD(Returning, "a folder stands for the returned files in it") {
    WebPage rita(bakeoff, "one");
    WebPage olga(bakeoff, "two", "Olga");
    bakeoff.scratch.write("in/scores-Rita (1).json", read_text(rita.score_trials(2).save()));
    bakeoff.scratch.write("in/from olga.JSON", read_text(olga.score_trials(1).save()));
    bakeoff.scratch.write("in/workflow.json", "{}");
    const Path folder = bakeoff.scratch / "in";
    const Path damaged = bakeoff.scratch.write("in/scores-Ann.json", "{");
    CHECK_THAT(refusal(folder), ContainsSubstring("scores-Ann.json"));
    std::filesystem::remove(damaged);
    const auto taken = collect(Snapshot::load(bakeoff.folder), std::span(&folder, 1));
    REQUIRE(taken.size() == 2);
    CHECK((taken[0].rater == "Olga" && taken[0].added == 2));
    CHECK((taken[1].rater == "Rita" && taken[1].added == 4));
}

TEST_CASE_METHOD(Returning, "a file from the page that breaks a rule is refused whole") {
    WebPage page(bakeoff, "pack");
    const auto score = [](int value) { return action("score", {{"value", value}}); };
    const nlohmann::json fault = action("mark", {{"fault", "warp"}});
    const std::vector<std::pair<std::vector<nlohmann::json>, std::string>> cases{
        {{score(5)}, "A 5 needs every frame of A"},
        {{action("seen", {{"frames", {0, 1, 2}}}), score(5)}, "A 5 needs every frame"},
        {{action("seen", {{"frames", {0, 1, 2, 3}}, {"pane", 1}}), score(5)}, "A 5 needs"},
        {{action("mark"), score(4)}, "A 4 needs"},
        {{fault, score(5)}, "A 5 needs"},
        {{fault, score(4), action("unmark")}, "needs this mark"},
        {{score(6)}, "Scores run from 1 to 5"},
        {{action("seen", {{"frames", {4}}})}, "no such frame"},
        {{action("score", {{"value", 3}, {"pane", 2}})}, "no such pane"},
        {{action("score", {{"value", 3}, {"trial", 1}})}, "out of order"},
        {{action("next")}, "A has no score yet"},
        {{action("undo"), action("undo")}, "nothing to undo"},
        {{action("retry")}, "before the others were done"},
        {std::vector(1001, score(3)), "more often than anyone could"}};
    for (const auto& [actions, cause] : cases) {
        page.entries.clear();
        page.score(0, 1, 3);
        for (const nlohmann::json& each : actions) page.add(each);
        CHECK_THAT(refusal(page.save()),
                   ContainsSubstring("breaks the rules") && ContainsSubstring(cause));
    }
}

TEST_CASE_METHOD(Returning, "a foreign, damaged or oversized file is refused with its cause") {
    WebPage page(bakeoff, "pack");
    const std::string good = read_text(page.score_trials(2).save());
    const auto refusal_of = [&](const std::string& text) {
        return refusal(bakeoff.scratch.write("returned.json", text));
    };
    const auto edited = [&](const std::string& from, const std::string& to) {
        return std::string(good).replace(good.find(from), from.size(), to);
    };
    CHECK_THAT(refusal_of(edited(page.pack["id"], "0000000000000000")),
               ContainsSubstring("another study"));
    CHECK_THAT(refusal_of(edited(page.pack["id"], "../../rubric")), ContainsSubstring("damaged"));
    CHECK_THAT(refusal_of(edited("\"value\":3", "\"value\":2")),
               ContainsSubstring("has changed since"));
    CHECK_THAT(refusal_of(edited("\"version\":1", "\"version\":2")),
               ContainsSubstring("newer clipjury"));
    CHECK_THAT(refusal_of(good.substr(0, good.size() - 30)), ContainsSubstring("cut short"));
    CHECK_THAT(refusal_of("<html>Sign in</html>"), ContainsSubstring("not a file of scores"));
    CHECK_THAT(refusal_of(good + std::string(max_returned_bytes, ' ')),
               ContainsSubstring("limit of 16 MiB"));
    const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
    CHECK_THAT(refusal_of(edited("\"value\":3", "\"value\":" + deep)),
               ContainsSubstring("wrong form"));
    nlohmann::json gap = page.entries;
    gap.erase(1);
    CHECK_THAT(refusal_of(page.text_with(gap)), ContainsSubstring("an entry is missing"));

    const std::string resaved = "\xEF\xBB\xBF" + nlohmann::json::parse(good).dump(2) + "\r\n";
    CHECK(collect_one(bakeoff, bakeoff.scratch.write("resaved.txt", resaved)).added == 4);
}

TEST_CASE_METHOD(Returning, "a box on a cropped clip is stored as a part of the whole picture") {
    bakeoff.add_model("cedar", {"tea", "jam"}, 1, {.size = {64, 32}});
    bakeoff.init();
    bakeoff.set("crop = true");
    WebPage page(bakeoff, "pack");
    for (const int pane : {0, 1, 2}) {
        page.add(action("mark", {{"pane", pane}, {"box", {5000, 0, 5000, 2500}}}));
    }
    collect_one(bakeoff, page.save());
    std::map<std::string, Region> boxes;
    for (const StoredEvent& stored : record().events) {
        if (stored.event.box) boxes[stored.subject->model] = *stored.event.box;
    }
    CHECK(boxes.at("ash") == Region{0.5, 0, 0.5, 0.25});
    CHECK(boxes.at("cedar") == Region{0.5, 0, 0.25, 0.25});
}

TEST_CASE_METHOD(Returning, "no damage to a file from the page gets past its reader unexplained") {
    WebPage page(bakeoff, "pack");
    page.add(action("seen", {{"frames", {0, 1, 2, 3}}})).score(0, 0, 5);
    page.add(
        action("mark", {{"pane", 1}, {"fault", "limb"}, {"note", "é"}, {"box", {1, 2, 3, 4}}}));
    page.score(0, 1, 4)
        .add(action("undo"))
        .add(action("unmark", {{"pane", 1}}))
        .add(action("put_off"));
    page.add(action("pass", {{"trial", 1}}))
        .add(action("pass"))
        .add(action("retry"))
        .score(1, 0, 1);
    const Study study = Study::load(bakeoff.folder);
    const auto read = [&](const std::string& text) {
        read_web_scores(study, saved_quickly(bakeoff.scratch / "mutant.json", text));
    };
    std::vector<std::string> words = awkward_numbers();
    words.insert(words.end(), {"1", "2", "null", "[]", "{}", "\"\"", "\\u0000", "\"pane\":1,"});

    const Mutations whole{.samples = {page.text_with(page.entries)}, .words = words, .count = 1000};
    check_all_mention(whole.feed(read), "mutant.json");
    // The checksum stops nearly all of those, so these are given a right one.
    const Mutations deeper{.samples = {page.entries.dump()}, .words = words, .count = 3000};
    const std::vector<std::string> errors = deeper.feed([&](const std::string& text) {
        const auto entries = nlohmann::json::parse(text, nullptr, false);
        if (!entries.is_discarded()) read(page.text_with(entries));
    });
    check_all_mention(errors, "mutant.json");
    CHECK(std::ranges::any_of(errors, [](const auto& text) { return text.contains("the rules"); }));
}

}  // namespace
}  // namespace clipjury::testing
