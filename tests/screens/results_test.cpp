#include <fmt/core.h>

#include <map>
#include <set>

#include "screens/headless.hpp"
#include "study/bakeoff.hpp"

namespace clipjury::testing {
namespace {

const std::string osprey = "Osprey ##2 %s";

// kestrel gets 3 throughout. osprey gets 2 for motion, and for its look, which has three quarters
// of the weight, 4 on "cat", 3 on "tea", and on "dog" 5 from ana and 2 from ben. So osprey leads by
// 3.125 to 3, and would trail if the look had less than two thirds of the weight.
struct ReviewedBakeoff : Bakeoff {
    explicit ReviewedBakeoff(bool revealed = true)
        : Bakeoff({"kestrel", "osprey"}, {"cat", "dog", "tea"}) {
        const char* anchors = "anchors = ['a', 'b', 'c', 'd', 'e']\n";
        write_file(folder / "rubric.toml",
                   fmt::format("format = 1\nname = 'two'\n[[axis]]\nid = 'look'\nweight = 3\n{0}"
                               "[[axis]]\nid = 'motion'\nweight = 1\n{0}",
                               anchors));
        edit("name = \"osprey\"", fmt::format("name = 'osprey'\ndisplay_name = '{}'", osprey));
        for (const std::string rater : {"ana", "ben"}) {
            OpenWindow window(folder, rater);
            window.score([&](const Subject& subject) {
                const std::map<std::string, int> look{
                    {"cat", 4}, {"tea", 3}, {"dog", rater == "ana" ? 5 : 2}};
                return subject.model == "kestrel" ? 3
                       : subject.axis == "motion" ? 2
                                                  : look.at(subject.prompt);
            });
            const ItemId item = window.names.find_item({"osprey", "tea", "1", "look"}).value();
            TrialState(window.session, item, TrialState::Purpose::correction)
                .set_mark(0, {.frame = {rater == "ana" ? 1 : 3},
                              .note = rater + " saw six fingers",
                              .box = Region{0.25, 0.25, 0.5, 0.5},
                              .fault = Fault::limb});
            if (revealed) window.session.reveal();
        }
    }
};

struct OpenReview {
    OpenReview() { window.go(go::Results{study.folder, "ana"}); }

    // Each picture that shows, as "model/prompt@frame".
    [[nodiscard]] std::set<std::string> pictures() const {
        std::set<std::string> shown;
        for (const PictureDraw& draw : window.shell.scene().pictures) {
            const auto& [file, frame] = frame_in(draw.picture);
            shown.insert(fmt::format("{}/{}@{}", file.parent_path().filename().string(),
                                     file.stem().string().substr(0, 3), frame));
        }
        return shown;
    }

    ReviewedBakeoff study;
    Headless window;
};

using Pictures = std::set<std::string>;

}  // namespace

TEST_CASE("the review opens on the choice, and no tab has a word of the terminal") {
    OpenReview review;
    CHECK(review.window.shows("Too few prompts to tell."));
    CHECK(review.window.shows("Margin 0.25"));
    CHECK(review.window.shows(osprey));
    review.window.press("Tab Tab Tab Tab");
    for (int page = 0; page < 4; ++page) review.window.press("Space");
    CHECK_THAT(review.window.all_text,
               ContainsSubstring("Agreement between raters") && ContainsSubstring("Frame rate"));
    for (const char* never : {"`", "--", ".toml", "clipjury r"})
        CHECK_THAT(review.window.all_text, !ContainsSubstring(never));
}

TEST_CASE("that raters could tell the models apart is said in the review, and in its page") {
    Bakeoff study;
    study.add_model("kestrel", {"cat", "dog", "tea"});
    study.add_model("osprey", {"cat", "dog", "tea"}, 1, {.frames = 48});
    study.init();
    study.set("trim = false");
    OpenWindow(study.folder, "ana").score(always(3)).session.reveal();
    Headless window;
    window.go(go::Results{study.folder, "ana"});
    const std::string point = "raters could tell the models apart by length";
    CHECK(window.shows(point));
    window.desktop.next_choice = {study.scratch / "page.html"};
    window.click("Save the page…");
    CHECK_THAT(read_text(study.scratch / "page.html"), ContainsSubstring(point));
}

TEST_CASE("the review shows a blind rater nothing") {
    const ReviewedBakeoff study(false);
    Headless window;
    window.go(go::Results{study.folder, "ana"});
    CHECK(window.shows("The result stays hidden"));
    CHECK_THAT(window.all_text, !ContainsSubstring("kestrel") && !ContainsSubstring("Osprey"));
}

TEST_CASE("the conclusion is written in place, kept in the study, and heads the saved page") {
    OpenReview review;
    review.window.press("Tab E");
    review.window.type("We take <it> & \"go\".");
    review.window.press("Enter");
    CHECK(Study::load(review.study.folder).manifest().conclusion == "We take <it> & \"go\".");

    review.window.desktop.next_choice = {review.study.scratch / "for the board"};
    review.window.click("Save the page…");
    CHECK_THAT(read_text(review.study.scratch / "for the board.html"),
               ContainsSubstring("We take &lt;it&gt; &amp;") &&
                   ContainsSubstring("data:video/mp4") && ContainsSubstring("Frame rate"));
    review.window.click("Open the folder");
    CHECK(review.window.desktop.shown == std::vector{review.study.scratch.path()});
}

TEST_CASE("a conclusion that cannot be stored stays in its field, and can be tried again") {
    OpenReview review;
    const std::string manifest = read_text(review.study.manifest);
    write_file(review.study.manifest, "half synced [");
    review.window.press("E");
    review.window.type("Take it.");
    review.window.press("Enter");
    CHECK(review.window.shows("This is not saved yet."));
    write_file(review.study.manifest, manifest);
    review.window.press("E Enter");
    CHECK(Study::load(review.study.folder).manifest().conclusion == "Take it.");
}

TEST_CASE("the grid opens a clip beside its rival, with every rater's scores and marks") {
    OpenReview review;
    review.window.clips.look = [](const Path& file) {
        return FakeClip{.error =
                            file.generic_string().ends_with("kestrel/cat_1.mp4") ? "gone" : ""};
    };
    review.window.click("Clips");
    CHECK(review.pictures() == Pictures{"osprey/cat@2", "osprey/dog@2", "osprey/tea@2",
                                        "kestrel/dog@2", "kestrel/tea@2"});
    CHECK(review.window.shows("Cannot be read"));
    review.window.click("2 marks");
    CHECK(review.pictures() == Pictures{"osprey/tea@0", "kestrel/tea@0"});
    CHECK(review.window.shows("ana saw six fingers"));
    review.window.click("Limb at frame 3");
    CHECK(review.pictures() == Pictures{"osprey/tea@3", "kestrel/tea@3"});
    review.window.click("Previous");
    CHECK(review.window.shows("Axis look motion ana 5 2 ben 2 2"));
    review.window.press("Esc Enter");
    CHECK(review.pictures() == Pictures{"osprey/dog@0", "kestrel/dog@0"});
}

TEST_CASE("each list is walked by key, and a mark opens on its own frame") {
    OpenReview review;
    review.window.press("Tab Tab Enter");
    CHECK(review.window.shows("look: ana gave 5 and ben gave 2"));
    CHECK(review.pictures().contains("osprey/dog@0"));
    review.window.press("Esc → Enter");
    CHECK(review.window.shows("Scored 2.75, where kestrel scored 3.00"));
    review.window.press("Esc → Enter");
    CHECK(review.pictures().contains("osprey/tea@1"));
    review.window.press("PageDown");
    CHECK(review.pictures().contains("osprey/tea@3"));
    review.window.press("PageDown");
    CHECK(review.window.shows("The list ends here."));
}

TEST_CASE("a what-if ranks anew and says what it is, and the exports stay as locked") {
    OpenReview review;
    const std::string rubric = read_text(review.study.folder / "rubric.toml");
    review.window.click("What if");
    CHECK(review.window.shows("Below 67%, kestrel leads."));
    review.window.press("←");
    CHECK(review.window.shows(osprey + " kestrel Score 3.05 3.00 Locked rank 1 2"));
    review.window.press("← ←");
    CHECK(review.window.shows("kestrel " + osprey + " Score 3.00 2.90 Locked rank 2 1"));
    CHECK(review.window.shows("This is not the study's result"));

    review.window.desktop.next_choice = {review.study.scratch / "scores.csv"};
    review.window.press("Ctrl+Shift+S Enter");
    CHECK_THAT(read_text(review.study.scratch / "scores.csv"),
               ContainsSubstring("ben,osprey,dog,1,look,2,") && !ContainsSubstring("what-if"));
    CHECK(read_text(review.study.folder / "rubric.toml") == rubric);

    review.window.click("Back to the locked weights");
    CHECK(review.window.shows(osprey + " kestrel Score 3.13 3.00"));
    CHECK_FALSE(review.window.shows("This is not the study's result"));

    const ui::Point words = review.window.place_of("Below 67%");
    review.window.click(ui::Point{words.x, words.y - 22});
    CHECK(review.window.shows("Locked rank 2 1"));
}

TEST_CASE("a study that is not settled offers a run-off, which leads to set-up") {
    OpenReview review;
    review.window.click("Run-off…");
    CHECK(review.window.shows("The run-off is between"));
    review.window.click("Start the run-off");
    CHECK(review.window.shell.top().context() != ui::in_results);
    CHECK_FALSE(review.window.shows("Start a run-off?"));
}

TEST_CASE("the grid of 3,000 clips opens only those in sight, a few at a time") {
    const Bakeoff study;
    std::string text = "format = 1\n";
    for (int model = 0; model < 5; ++model) text += fmt::format("[[model]]\nname = 'm{}'\n", model);
    for (int prompt = 0; prompt < 600; ++prompt) {
        text += fmt::format("[[prompt]]\nid = 'p{}'\n", prompt);
        for (int model = 0; model < 5; ++model)
            text += fmt::format("[[clip]]\nmodel = 'm{0}'\nprompt = 'p{1}'\nfile = '{0}-{1}.mp4'\n",
                                model, prompt);
    }
    study.scratch.write("study/study.toml", text);
    Headless window;
    int opened = 0;
    window.clips.look = [&](const Path& /*file*/) {
        ++opened;
        return FakeClip{};
    };
    window.clips.decoded = 0;
    window.go(go::Results{study.folder, "ana"});
    window.press("Tab");
    CHECK(window.shows("p3"));
    CHECK(opened == 4);
    window.clips.decoded = 4;
    window.settle();
    CHECK(window.shell.scene().pictures.size() >= 20);
    CHECK(opened <= 30);
    window.press("PageDown PageDown PageDown");
    CHECK(window.shows("p12"));
    CHECK_FALSE(window.shows("p0"));
}

TEST_CASE_METHOD(OpenReview, "a take that is starred in the review is among the selects") {
    window.press("Tab Enter");
    REQUIRE(window.shows("Star"));
    window.press("Ctrl+D Esc");
    window.desktop.next_choice = {study.scratch.path()};
    window.click("Export the selects");
    CHECK(std::filesystem::exists(study.scratch / "selects/01_cat_Osprey ##2 %s_1.mp4"));
    CHECK_THAT(read_text(study.scratch / "selects/selects.csv"), ContainsSubstring(",yes,"));
}

TEST_CASE_METHOD(OpenReview, "a new model is tried against the choice, by mouse") {
    window.click("Next study");
    window.click("Go on");
    window.type("kling");
    window.click("Start the study");
    const Manifest next = Study::load(study.scratch / "study-kling").manifest();
    CHECK((next.plan.baseline == "osprey" && next.plan.test == BaselineTest::better));
    CHECK(next.clips.size() == 3);
    CHECK(next.title.starts_with("study-20"));
    CHECK(window.shows("kling"));
}

}  // namespace clipjury::testing
