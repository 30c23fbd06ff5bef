// The wall, from set-up, and the other screens that show many panes.
#include <fmt/ranges.h>

#include "screens/headless.hpp"
#include "study/bakeoff.hpp"

namespace clipjury::testing {
namespace {

struct AtTheWall : Bakeoff {
    AtTheWall() : Bakeoff({"step1000", "step500", "step2000"}, {"cat", "dog"}, 2) {
        window.clips.look = [](const Path& file) {
            return FakeClip{.error = file.empty() ? "there is no such file" : ""};
        };
    }

    void open() {
        window.go(go::Setup{folder});
        window.click("See the wall");
    }
    // Such as "500/cat_1@0".
    [[nodiscard]] std::string panes() const {
        std::vector<std::string> shown;
        for (const PictureDraw& draw : window.shell.scene().pictures) {
            const auto& [file, frame] = frame_in(draw.picture);
            shown.push_back(fmt::format("{}/{}@{}",
                                        file.parent_path().filename().string().substr(4),
                                        file.stem().string(), frame));
        }
        return fmt::format("{}", fmt::join(shown, " "));
    }
    [[nodiscard]] std::size_t models_in() const {
        return Study::load(folder).active_models().size();
    }

    Headless window;
};

}  // namespace

TEST_CASE_METHOD(AtTheWall, "the wall steps every model together, and turns to prompts and seeds",
                 "[wall]") {
    open();
    window.press("→ →");
    CHECK(panes() == "500/cat_1@2 1000/cat_1@2 2000/cat_1@2");
    CHECK(window.shows("step500"));
    CHECK(!std::filesystem::is_empty(folder / "scores/wall"));
    window.press("N");
    CHECK(panes() == "500/cat_2@0 1000/cat_2@0 2000/cat_2@0");
    window.press("Tab V ↓");
    CHECK(panes() == "1000/dog_2@0");
    CHECK(window.shows("Prompt 2 of 2, seed 2"));
    window.press("Shift+N ↓");
    CHECK(panes() == "1000/cat_1@0");
}

TEST_CASE_METHOD(AtTheWall, "one key leaves a model out, and the last model stays", "[wall]") {
    open();
    window.press("Tab X");
    CHECK(window.shows("Left out"));
    CHECK(models_in() == 2);
    window.press("↓");
    CHECK(panes() == "500/dog_1@0 2000/dog_1@0");
    window.press("X Tab X");
    CHECK(window.shows("This is the last model"));
    CHECK(models_in() == 1);
    window.press("Ctrl+Z Ctrl+Z");
    CHECK(panes() == "500/dog_1@0 1000/dog_1@0 2000/dog_1@0");
    CHECK(models_in() == 3);
}

TEST_CASE_METHOD(AtTheWall, "a model with no clip keeps its pane", "[wall]") {
    add_model("step700", {"dog"});
    init();
    open();
    CHECK(panes() == "500/cat_1@0 1000/cat_1@0 2000/cat_1@0");
    CHECK(window.shows("step700"));
    CHECK(window.shows("No clip"));
    CHECK(!window.shows("cannot be shown"));
}

TEST_CASE_METHOD(AtTheWall, "a blind rater is offered the reveal in place of the wall", "[wall]") {
    OpenWindow(folder, "ana").score(always(3), 1);
    open();
    CHECK(window.shows("The names are hidden"));
    CHECK(panes().empty());
    CHECK(!std::filesystem::exists(folder / "scores/wall"));
}

TEST_CASE_METHOD(AtTheWall, "48 dropped clips step together, each under its own name", "[wall]") {
    std::vector<Path> files(48);
    for (std::size_t i = 0; i < files.size(); ++i)
        files[i] = scratch / fmt::format("a_rather_long_run_name_step-{}_final.mp4", 7000 + i);
    window.drop(files);
    window.press("End ←");
    REQUIRE(window.shell.scene().pictures.size() == 48);
    for (std::size_t i = 0; i < files.size(); ++i) {
        CHECK(frame_in(window.shell.scene().pictures[i].picture).frame == 2);
        CHECK(window.shows(std::to_string(7000 + i)));
    }
}

TEST_CASE("a prompt opened in the review shows all twelve models", "[wall]") {
    std::vector<std::string> models(12);
    for (std::size_t i = 0; i < models.size(); ++i) models[i] = fmt::format("step{}", i);
    const Bakeoff study(models, {"cat", "dog"});
    write_file(study.folder / "rubric.toml",
               "format = 1\nname = 'one'\n[[axis]]\nid = 'look'\nweight = 1\n"
               "anchors = ['a', 'b', 'c', 'd', 'e']\n");
    OpenWindow(study.folder, "ana").score(always(3)).session.reveal();
    Headless window;
    window.go(go::Results{study.folder, "ana"});
    window.press("Tab Enter");
    CHECK(window.shell.scene().pictures.size() == 12);
    CHECK(window.shows("Previous"));
}

}  // namespace clipjury::testing
