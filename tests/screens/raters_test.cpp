#include "record/score_folder.hpp"
#include "screens/headless.hpp"
#include "study/web_page.hpp"

namespace clipjury::testing {
namespace {

struct Organiser {
    Organiser() {
        use_one_axis(bakeoff, false);
        window.go(go::Home{});
        window.go(go::Raters{bakeoff.folder});
    }

    void add_rater(const std::string& name, const std::string& keys = "Enter") {
        window.press("A");
        window.type(name);
        window.press("Enter");
        window.press(keys);
    }
    [[nodiscard]] ScoreFolder roster() const {
        return read_score_folder(Study::load(bakeoff.folder));
    }

    Bakeoff bakeoff{{"sequoia", "juniper"}, {"tea", "jam", "pie", "rye"}};
    Headless window;
};

TEST_CASE_METHOD(Organiser, "a rater is added, is packed their share, and gets a message") {
    add_rater("Rita");
    add_rater("Ann", "↓ Enter");
    add_rater("Sam");
    const std::vector<ManifestRater> sharing{{"Rita"}, {"Sam"}};
    CHECK(Study::load(bakeoff.folder).manifest().plan.raters == sharing);
    CHECK(window.shows("Every prompt"));

    window.desktop.next_choice = {bakeoff.scratch / "for sam"};
    window.click("Make their pack");
    CHECK(window.shows("The pack for Sam is ready"));
    CHECK(std::filesystem::is_regular_file(bakeoff.scratch / "for sam.zip"));
    const PackKey key = roster().packs.at(0);
    CHECK(key.rater == "Sam");
    CHECK(key.scores < 8);
    window.press("Enter");
    CHECK(window.shows("Not back yet"));
    window.press("Ctrl+C");
    CHECK_THAT(window.desktop.copied,
               Catch::Matchers::StartsWith("Hello Sam,") && ContainsSubstring("minute"));

    window.press("X Enter");
    CHECK(roster().lock() == nullptr);
    CHECK_FALSE(window.shows("Not back yet"));
    for (const char* word : {"sequoia", "juniper", "`", "--"}) {
        CHECK_FALSE(window.all_text.contains(word));
    }
}

TEST_CASE_METHOD(Organiser, "a share is handed over and back") {
    add_rater("Rita");
    window.click("Hand over");
    window.type("Sam");
    window.press("Enter");
    CHECK(window.shows("Handed over to Sam"));
    window.click("Hand back");
    CHECK(Study::load(bakeoff.folder).manifest().plan.handovers.empty());
}

TEST_CASE_METHOD(Organiser, "a returned file is collected wherever it is dropped") {
    WebPage page(bakeoff, "pack");
    const Path early = page.score_trials(1).save("early.json");
    window.press("Esc");
    window.drop({early});
    CHECK(window.shows("added 2 new scores. Rita now has 2"));
    window.press("Enter");

    window.go(go::Raters{bakeoff.folder});
    CHECK(window.shows("Came back in part"));
    CHECK(window.shows("2 of 8 scores"));
    window.drop({page.score(1, 0, 6).save()});
    CHECK(window.shows("Nothing was collected"));
    CHECK(window.shows("Scores run from 1 to 5"));
    window.press("Enter");
    page.entries.clear();
    window.drop({page.score_trials(page.outcome.trials).save()});
    window.press("Enter");
    CHECK(window.shows("Finished"));
}

}  // namespace
}  // namespace clipjury::testing
