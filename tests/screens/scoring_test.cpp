// Blind scoring, as a rater meets it.
#include <regex>

#include "record/records.hpp"
#include "screens/headless.hpp"
#include "study/bakeoff.hpp"

namespace clipjury::testing {
namespace {

using namespace std::chrono_literals;

void write_axes(const Bakeoff& bakeoff, const std::vector<std::string>& axes) {
    std::string text;
    for (const std::string& axis : axes) {
        text += fmt::format(
            "[[axis]]\nid = \"{0}\"\nweight = 1\nstepping = {1}\nscope = \"{2}\"\nanchors = "
            "[\"awful\", \"poor\", \"fair\", \"good\", \"perfect\"]\n",
            axis, axis == "motion", axis == "spread" ? "seeds" : "clip");
    }
    write_file(bakeoff.folder / "rubric.toml", text);
}

// Two models, with no repeats, and rita at the first trial.
struct Rating : Bakeoff {
    explicit Rating(const std::vector<std::string>& axes = {"look"},
                    const std::vector<std::string>& prompts = {"tea"}, int seeds = 1)
        : Bakeoff({"aurora", "borealis"}, prompts, seeds) {
        edit("repeats = 0.1", "repeats = 0");
        write_axes(*this, axes);
    }

    void start() {
        window.go(go::Score{folder, "rita"});
        window.press("Enter");
    }

    [[nodiscard]] Ledger ledger(const std::string& rater = "rita") const {
        const Study study = Study::load(folder);
        for (const RaterRecord& record : records_of(study)) {
            if (record.name == rater) return record.ledger;
        }
        return {};
    }
    [[nodiscard]] int scored() const {
        return progress_of(Study::load(folder).design(), ledger()).scored;
    }

    // What is stored for the clip in each pane.
    [[nodiscard]] std::vector<int> stored_for_panes() const {
        const Study study = Study::load(folder);
        std::vector<int> scores;
        for (const PictureDraw& pane : window.shell.scene().pictures) {
            for (ItemId item; item < study.design().end_item(); ++item) {
                const auto standing = ledger().standing(item);
                if (study.file_of(study.design().item(item).clips[0]).path ==
                    frame_in(pane.picture).file)
                    scores.push_back(standing ? standing->score() : 0);
            }
        }
        return scores;
    }
    [[nodiscard]] int frame() const {
        return frame_in(window.shell.scene().pictures.at(0).picture).frame;
    }

    Headless window;
};

TEST_CASE("a score is given by key, by its number above the pane, or by its anchor") {
    Rating rating;
    rating.start();
    rating.window.press("2");
    CHECK(rating.stored_for_panes() == std::vector{2, 0});
    rating.window.click("perfect");
    CHECK(rating.stored_for_panes() == std::vector{2, 5});
    const Rect first = rating.window.shell.scene().pictures[0].place;
    rating.window.click(ui::Point{first.x + 24 + 6 + 3 * 24 + 11.0, first.y - 14.0});
    CHECK(rating.stored_for_panes() == std::vector{4, 5});
}

TEST_CASE("a button acts when it is let go, and not if the pointer has left it") {
    Rating rating;
    rating.start();
    rating.window.drag(rating.window.place_of("perfect"), {600, 690});
    CHECK(rating.scored() == 0);
}

TEST_CASE("scores typed ahead never go to clips that were not on screen") {
    Rating rating({"look"}, {"tea", "cat", "fox"});
    rating.start();
    const std::string ahead =
        GENERATE("1 2 Enter 1 2 Enter 1 2 Enter", "1 2 Enter → 1 2 Enter → 1 2");
    rating.window.queue(ahead);
    rating.window.settle();
    rating.window.press("4");
    CHECK(rating.scored() == 2);
    rating.window.wait(1s);
    rating.window.press("4");
    CHECK(rating.scored() == 3);
}

TEST_CASE("frames are not seen, and clips cannot be scored, while the window is out of sight") {
    Rating rating({"motion"});
    rating.window.go(go::Score{rating.folder, "rita"});
    rating.window.in_sight = false;
    rating.window.press("Enter 1");
    CHECK(rating.scored() == 0);
    rating.window.in_sight = true;
    rating.window.press("S");
    rating.window.in_sight = false;
    rating.window.wait(5s);
    rating.window.in_sight = true;
    rating.window.press("5");
    CHECK(rating.scored() == 0);
    rating.window.wait(1s);
    rating.window.press("5");
    CHECK(rating.scored() == 1);
}

TEST_CASE("inspecting starts at the first frame that is owed, wherever the clip was paused") {
    Rating rating({"motion"});
    rating.window.clips.look = [](const Path&) { return FakeClip{.frames = 24}; };
    rating.start();
    rating.window.wait(500ms);
    rating.window.press("Space");
    REQUIRE(rating.frame() > 5);
    rating.window.press("S");
    CHECK(rating.frame() == 0);
}

TEST_CASE("a bare mark earns no 4, and one that says what is wrong does") {
    Rating rating({"motion"});
    rating.start();
    rating.window.press("X");
    CHECK(rating.window.shows("What is wrong with this frame of A?"));
    rating.window.press("4");
    CHECK(rating.scored() == 0);
    rating.window.press("X X W");
    CHECK(rating.window.shows("Warp"));
    rating.window.press("4");
    CHECK(rating.scored() == 1);
}

TEST_CASE(
    "a note takes what is typed straight after its key, and keeps it if it cannot be stored") {
    Rating rating;
    rating.start();
    rating.window.queue("N 3 Space X Enter");
    rating.window.settle();
    CHECK(rating.scored() == 0);
    CHECK(rating.window.shows("3 x"));

    rating.window.press("Esc → N");
    std::filesystem::rename(rating.folder, rating.scratch / "elsewhere");
    rating.window.type("six fingers");
    rating.window.press("Enter");
    CHECK(rating.window.shows("A note on this frame"));
    CHECK(rating.window.shows("six fingers"));
    CHECK(rating.window.shows("rita.sqlite"));
}

TEST_CASE("Esc and Quit do not wait for ever behind a step whose frame never comes") {
    Rating rating;
    rating.window.clips.decoded = 1;
    rating.start();
    rating.window.press("Home → →");
    const bool quits = GENERATE(false, true);
    rating.window.press(quits ? "Ctrl+Q" : "Esc");
    rating.window.wait(2s);
    CHECK(rating.window.desktop.has_quit == quits);
    CHECK(rating.window.shows("Stop here?") == !quits);
}

TEST_CASE("an axis with nothing to score is not in the bar, and a notice hides no control") {
    Rating rating({"look", "spread", "motion"});
    rating.start();
    rating.window.press("Enter");
    CHECK(rating.window.shows("has no score yet"));
    CHECK(rating.window.shows("Inspect"));
    CHECK(rating.window.shows("motion"));
    CHECK_FALSE(rating.window.shows("spread"));
}

TEST_CASE("a slip is corrected on the contact sheet, by key or from its menu") {
    Rating rating;
    rating.start();
    rating.window.press("1 2 Enter C 4");
    const Rect lowest = rating.window.shell.scene().pictures.at(0).place;
    rating.window.click(ui::Point{lowest.x + 5.0, lowest.y + 5.0}, true);
    rating.window.click("Give a 5");
    CHECK(rating.stored_for_panes() == std::vector{4, 5});
}

TEST_CASE("a second look is offered where raters are far apart, and keeps the first score") {
    Rating rating;
    OpenWindow(rating.folder, "ann").score(always(5), 1);
    rating.start();
    rating.window.press("1 4 Enter");
    CHECK(rating.window.shows("two or more points away on 1 score"));
    rating.window.click("Look again");
    rating.window.press("3 Enter");
    CHECK_FALSE(rating.window.shows("Look again"));
    const Ledger ledger = rating.ledger();
    const Standing looked = *ledger.standing({ledger.standing({0})->second_look ? 0 : 1});
    CHECK(looked.first == 1);
    CHECK(looked.second_look == 3);
}

TEST_CASE("a rater's mask covers every pane at once, and is there for the next rater") {
    Rating rating;
    rating.start();
    rating.window.press("Shift+M 4 Enter");
    const Region corner{0.75, 0.875, 0.25, 0.125};
    REQUIRE(rating.window.shell.scene().pictures.size() == 2);
    for (const PictureDraw& pane : rating.window.shell.scene().pictures)
        CHECK(pane.masks == std::vector{corner});
    CHECK(BlindStudy(rating.folder).presentation({}).masks == std::vector{corner});
}

TEST_CASE("cropped clips of different shapes cover the same part of their panes") {
    Rating rating;
    rating.add_clip("aurora/tea_1.mp4", {.size = {40, 32}});
    rating.window.clips.look = [](const Path& file) {
        return FakeClip{.size = {file.string().contains("aurora") ? 150 : 180, 100}};
    };
    rating.start();
    const std::vector<PictureDraw>& panes = rating.window.shell.scene().pictures;
    CHECK(panes.at(0).visible.size() == panes.at(1).visible.size());
    for (const PictureDraw& pane : panes)
        CHECK(pane.place.size().aspect() == Approx(pane.picture->display.aspect()).epsilon(0.01));
}

TEST_CASE("no blind screen shows a name, a path, a size, a rate or a count of frames") {
    Rating rating({"motion", "spread"}, {"tea"}, 3);
    OpenWindow(rating.folder, "ann").score(always(3), 9);
    Headless& window = rating.window;
    window.clips.look = [](const Path& file) {
        if (file.string().ends_with("borealis/tea_3.mp4")) return FakeClip{{704, 396}, 53, 29};
        return file.string().contains("aurora") ? FakeClip{{832, 468}, 37, 17}
                                                : FakeClip{{704, 396}, 53, 29};
    };
    window.all_text.clear();
    const auto look_around = [&] {
        window.press("End ← X Esc X N Esc V V V V P P Z F ? Esc");
        window.press("Shift+O W Shift+A Shift+D V A E Y Shift+C H Shift+P T Ctrl+G");
        for (const ui::Point at : {ui::Point{300, 250}, ui::Point{390, 650}}) {
            window.shell.input.point({.at = at});
            window.settle();
        }
        window.press("Shift+R H Shift+P");
        for (const char* menu : {"File", "Score", "View", "Picture", "Playback", "Marks"}) {
            window.click(menu);
            window.press("Esc");
        }
        window.click(ui::Point{400, 650});
        window.wait(1s);
    };
    window.go(go::Score{rating.folder, "rita"});
    window.all_text = window.text();
    window.press("Enter");
    look_around();
    window.press("Shift+M Esc 5 1 1 Enter 1 1 Enter 1 1 C Enter");
    look_around();
    window.press("Esc Esc Enter Enter");
    look_around();
    window.press("1 Enter 1 Enter L");
    look_around();
    window.press("Esc C Tab Esc R");
    REQUIRE(window.shows("See the model names?"));

    const std::string& all = window.all_text;
    for (const char* seen :
         {"Trial 3 of 3", "Correction", "Second look", "all three seeds", "Mask logos",
          "Ten steps back", "not counted as seen", "Point at a pixel", "Histogram"})
        CHECK_THAT(all, ContainsSubstring(seen));
    for (const char* secret : {"aurora", "borealis", ".mp4", "fps", "832", "468", "704", "396"})
        CHECK_THAT(all, !ContainsSubstring(secret));
    CHECK_THAT(all, !ContainsSubstring(rating.scratch.path().filename().string()));
    std::smatch found;
    std::regex_search(all, found, std::regex(R"(\b(16|17|29|3[5-7]|5[1-3])\b|\d\.\d\d\d)"));
    CHECK(found.str().empty());
}

TEST_CASE("results stay hidden on the home screen until the rater has revealed") {
    Rating rating({"look"}, {"tea", "cat", "fox"});
    rating.start();
    rating.window.press("1 2 Enter Ctrl+H");
    CHECK(rating.window.shows("rita 2 of 6"));
    rating.window.click("Results");
    CHECK(rating.window.shows("The results are hidden"));
    rating.window.click("Go to the reveal");
    rating.window.press("R Enter");
    CHECK(rating.ledger().revealed());
    CHECK(rating.window.shows("aurora"));
}

TEST_CASE("the planned raters are offered by name") {
    Rating study;
    study.edit("[scoring]", "[scoring]\nraters = [\"Maya\", \"Ann\"]");
    study.window.go(go::Score{study.folder});
    study.window.click("Ann");
    study.window.click("Start");
    CHECK(study.window.preferences.rater == "Ann");
}

TEST_CASE("rules that were changed after the first score are put back with a click") {
    Rating study;
    study.start();
    study.window.press("3");
    study.window.go(go::Home{});
    const std::string rubric = read_text(study.folder / "rubric.toml");
    const bool axes = GENERATE(true, false);
    if (axes) {
        write_axes(study, {"look", "motion"});
    } else {
        study.edit("[scoring]", "[scoring]\nmargin = 0.5");
    }
    study.window.go(go::Score{study.folder, "rita"});
    study.window.click(axes ? "Put the rules back" : "Put the margin back");
    CHECK(read_text(study.folder / "rubric.toml") == rubric);
    CHECK(Study::load(study.folder).manifest().plan.margin == 0.25);
    CHECK(study.scored() == 1);
}

}  // namespace
}  // namespace clipjury::testing
