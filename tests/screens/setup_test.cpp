// From the home screen to the first score, as a producer meets it.
#include "core/text.hpp"
#include "screens/headless.hpp"
#include "study/bakeoff.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury::testing {
namespace {

using namespace std::chrono_literals;

struct SettingUp : Bakeoff {
    SettingUp() {
        for (const char* model : {"kling", "veo"}) add_model(model, {"cat", "tea"});
    }
    void open() { window.drop({folder}); }
    [[nodiscard]] Manifest saved() const { return Study::load(folder).manifest(); }

    Headless window;
};

TEST_CASE_METHOD(SettingUp,
                 "a chosen folder becomes a study by clicks alone, and the name is remembered") {
    window.desktop.next_choice = {folder};
    window.click("Choose a folder");
    CHECK(window.shows("2 models, 2 prompts, 4 clips"));
    window.click("Check and start");
    window.click("Start scoring");
    window.type("Rita");
    window.click("Start");
    CHECK(window.shows("Prompt adherence"));
    window.click("File");
    window.click("Home");
    CHECK(window.shows("Recent studies"));
    CHECK(recent_studies() == std::vector{std::filesystem::canonical(folder)});
    CHECK(Preferences::load().rater == "Rita");
}

TEST_CASE_METHOD(SettingUp, "the first price with no sign asks for its currency") {
    open();
    const auto enter = [&](const std::string& typed) {
        window.type(typed);
        window.press("Enter");
    };
    window.press("C");
    enter("2,500");
    window.press("Enter");
    CHECK(window.shows("Which currency is that price in?"));
    window.press("Enter");
    CHECK(window.shows("A price needs its currency"));
    enter("credits");
    CHECK(saved().currency == "credits");
    CHECK(saved().models[0].price == 2.5);
    window.press("C");
    enter("3");
    CHECK(saved().models[0].price == 3);
}

TEST_CASE_METHOD(SettingUp, "a price is read as it was meant, and an ambiguous one asks") {
    open();
    const auto price_after = [&](const std::string& typed, const std::string& keys) {
        window.press("C");
        window.type(typed);
        window.press(keys);
        return saved().models[0].price;
    };
    CHECK(price_after("$1,200", "Enter") == 1200);
    CHECK(saved().currency == "$");
    CHECK(price_after("1.200,50", "Enter") == 1200.5);
    CHECK(price_after("€0.40", "Enter") == 1200.5);
    CHECK(window.shows("The other prices are in $"));
    CHECK(price_after("0.40", "Enter") == 0.4);
    CHECK(price_after("cheap", "Enter") == 0.4);
    CHECK(price_after("7", "Esc") == 0.4);
    CHECK(price_after("2,500", "Enter") == 0.4);
    CHECK(window.shows("Which price is that?"));
    window.press("↓ Enter");
    CHECK(saved().models[0].price == 2500);
}

TEST_CASE_METHOD(SettingUp,
                 "a prompt keeps its paragraphs and its emoji through paste, edit and copy") {
    open();
    std::string words;
    for (int i = 0; i < 12; ++i) words += "A long line that has to wrap. ";
    window.desktop.copied = words + "\n\nقطة 🐈 100% ##sure";
    window.press("E Ctrl+V Shift+Enter");
    window.type("The end");
    window.press("Enter");
    const std::string whole = words + "\n\nقطة 🐈 100% ##sure\nThe end";
    CHECK(saved().prompts[0].text == whole);

    window.press("E Backspace Ctrl+A Ctrl+C Enter");
    CHECK(window.desktop.copied == whole.substr(0, whole.size() - 1));
    CHECK(saved().prompts[0].text == window.desktop.copied);
    CHECK(window.shows("قطة 🐈"));
}

TEST_CASE_METHOD(SettingUp, "undo in a field brings wrapped text back as it was") {
    open();
    std::string words = "قطة 🐈";
    for (int i = 0; i < 12; ++i) words += " A long line that has to wrap.";
    window.desktop.copied = words;
    window.press("E Ctrl+V Ctrl+A Backspace Ctrl+Z");
    window.type(" One ");
    window.type("two");
    window.press("Ctrl+Z Ctrl+Z Ctrl+Y");
    window.type("more");
    window.press("Enter");
    CHECK(saved().prompts[0].text == words + " One more");

    window.press("N");
    window.type("wrong");
    window.press("Ctrl+Z");
    window.type("2");
    window.press("Enter");
    CHECK(saved().models[0].name == "kling2");
}

TEST_CASE_METHOD(SettingUp, "what is being typed is kept when the window closes") {
    open();
    window.press("N");
    window.type("Kling 2");
    window.shell.close();
    CHECK(saved().models[0].name == "Kling 2");
}

TEST_CASE_METHOD(SettingUp,
                 "a drop lands in the cell under it, at any scale and in any order of rows") {
    add_clip("../download.mp4");
    const double scale = GENERATE(1.0, 1.5, 2.0);
    window.shell.scale.fixed = scale;
    window.shell.resize({2560, 1440}, 1);
    open();
    const ui::Point sorter{window.place_of("cat").x + 60,
                           window.place_of("no price").y - 48 * scale};
    window.click(ui::Point{window.place_of("No text yet").x, sorter.y});
    window.click(ui::Point{window.place_of("No text yet").x, sorter.y});
    const ui::Point last = window.place_of("cat_1.mp4");
    REQUIRE(window.place_of("tea_1.mp4").y < last.y);
    window.drop({scratch / "download.mp4"}, last);
    const ManifestClip added = saved().clips.back();
    CHECK(saved().model(added.model).name == "veo");
    CHECK(saved().prompt(added.prompt).id == "cat");
}

TEST_CASE_METHOD(SettingUp, "a file that was left out is dragged back onto a cell") {
    open();
    window.press("→ X");
    CHECK(window.shows("Left out: 1"));
    const ui::Point list = window.place_of("Left out: 1");
    window.drag({list.x, list.y + 30}, window.place_of("Missing"));
    CHECK(saved().clips.size() == 4);
}

TEST_CASE_METHOD(SettingUp,
                 "a rename is refused once a colleague has scored, though set-up was open") {
    init();
    window.go(go::Setup{folder});
    OpenWindow(folder, "ann").score(always(3), 1);
    window.press("N");
    window.type("sora");
    window.press("Enter");
    CHECK(window.shows("has scores"));
    CHECK(saved().models[0].name == "kling");
}

TEST_CASE_METHOD(SettingUp, "new clips in the folder are offered at home and in set-up") {
    init();
    remember_study(folder);
    add_model("wan", {"cat", "tea"});
    window.shell.refocused();
    window.settle();
    window.click("Add 2 new clips");
    window.click("Check and start");
    CHECK(saved().clips.size() == 6);

    window.click("Clips");
    window.go(go::Home{});
    window.press("E");
    add_clip("wan/tea_2.mp4");
    window.shell.refocused();
    window.settle();
    window.click("Add to the study");
    CHECK(saved().clips.size() == 7);
}

TEST_CASE_METHOD(SettingUp, "the rubric takes a ready axis, and a field is changed in place") {
    open();
    window.press("Enter E");
    window.type("7");
    window.press("Enter A");
    for (const char* axis : {"Picture quality", "Legible text", "Physics", "Camera control",
                             "Likeness to the reference image"})
        CHECK(window.shows(axis));
    window.click("Physics");
    window.press("Enter");
    const Rubric rubric = Study::load(folder).rubric();
    CHECK(rubric.axes.front().weight == 7);
    CHECK(rubric.axes.back().id == "physics");
}

TEST_CASE_METHOD(SettingUp, "a finding has a button that mends it") {
    add_model("wan", {"cat", "tea"}, 1, {.size = {48, 32}, .frames = 40});
    open();
    window.click("Check and start");
    CHECK(window.shows("recognise a model by the length"));
    window.click("Trim to the shortest…");
    CHECK(window.shows("cuts 1.67 s to 0.167 s"));
    CHECK_FALSE(saved().trim);
    window.click("Trim them");
    CHECK(saved().trim == true);
    CHECK_FALSE(window.shows("recognise a model by the length"));
    CHECK_THAT(window.all_text, !ContainsSubstring("`") && !ContainsSubstring("--"));
}

TEST_CASE_METHOD(SettingUp, "a preview names no model, and a mask is drawn by dragging") {
    open();
    window.press("V");
    CHECK(window.shell.scene().pictures.size() == 2);
    CHECK_THAT(window.text(), !ContainsSubstring("veo") && !ContainsSubstring("kling"));
    window.press("Esc K Tab");
    const Rect picture = window.shell.scene().pictures.at(0).place;
    window.drag({picture.x + picture.width / 2.0, picture.y + picture.height / 2.0},
                {picture.right() + 5.0, picture.bottom() + 5.0});
    window.click("Done");
    REQUIRE(saved().masks.size() == 1);
    CHECK(saved().masks[0].x == Approx(0.5).margin(0.005));
    CHECK(saved().masks[0].y + saved().masks[0].height == Approx(1).margin(0.005));
}

TEST_CASE_METHOD(SettingUp,
                 "a folder that reads two ways opens on its fields, and a role turns the grid") {
    const Path both = scratch / "both";
    for (const char* name : {"north/red.mp4", "north/blue.mp4", "south/red.mp4", "south/blue.mp4"})
        add_clip(both / name);
    window.drop({both});
    CHECK(window.shows("a guess"));
    window.press("→");
    CHECK_FALSE(window.shows("a guess"));
    const std::string swapped = Study::load(both).manifest().models[0].name;
    window.press("Ctrl+Z");
    CHECK(Study::load(both).manifest().prompts[0].id == swapped);
}

TEST_CASE_METHOD(SettingUp,
                 "a dozen checkpoints are told apart in the grid, and ticked in a list") {
    const Path sweep = scratch / "sweep";
    for (int step = 500; step <= 6000; step += 500) {
        for (const char* prompt : {"tea", "kite"})
            add_clip(sweep / fmt::format("checkpoint-{}/{}.mp4", step, prompt));
    }
    window.drop({sweep});
    CHECK(window.shows("…1500"));
    window.click("Fields");
    window.click("None");
    window.click("checkpoint-3000");
    const Study study = Study::load(sweep);
    REQUIRE(study.active_models().size() == 1);
    CHECK(study.manifest().model(study.active_models().front()).name == "checkpoint-3000");
    CHECK_FALSE(window.shows("Not placed"));
}

TEST_CASE("of 10,000 prompts in 6,000 Chinese characters, only those in sight are drawn or held") {
    const Bakeoff bakeoff;
    std::string list;
    for (int i = 0; i < 10'000; ++i)
        list += fmt::format("p{}: {}\n", i,
                            to_utf8(std::u32string(12, static_cast<char32_t>(0x4E00 + i % 6000))));
    Headless window;
    window.drop({bakeoff.scratch.write("list/prompts.txt", list)});
    CHECK(window.shows("10000 prompts"));
    for (int page = 0; page < 12; ++page) window.press("PageDown");
    CHECK(window.shows("p96"));
    CHECK(window.drawn.size() < 100);
    CHECK(*window.desktop.texture_bytes < 2'000'000);
}

}  // namespace
}  // namespace clipjury::testing
