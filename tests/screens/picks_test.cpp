// Picks, as a tuner meets them: from set-up to the result.
#include "screens/headless.hpp"
#include "study/pick_study.hpp"

namespace clipjury::testing {
namespace {

struct Picking : PickStudy {
    [[nodiscard]] std::vector<std::string> models_on_screen() const {
        std::vector<std::string> models;
        for (const PictureDraw& pane : window.shell.scene().pictures)
            models.push_back(frame_in(pane.picture).file.parent_path().filename().string());
        return models;
    }
    void press_for(const std::string& model) {
        const std::vector<std::string> models = models_on_screen();
        window.press(std::to_string(std::ranges::find(models, model) - models.begin() + 1));
    }
    [[nodiscard]] std::vector<Vote> votes() const { return card().picks->evidence.votes; }

    Headless window;
};

TEST_CASE_METHOD(Picking, "one key or click answers a trial, and no model is named meanwhile") {
    window.go(go::Score{folder, "rita"});
    CHECK(window.shows("Which is best?"));
    press_for("birch");
    const std::string in_last_pane = models_on_screen().back();
    window.click("Best 3");
    window.press("4");
    CHECK(window.shows("only 3 panes"));
    window.press("0");
    const std::vector<std::string> fourth = models_on_screen();
    window.press("1 Backspace");
    CHECK(models_on_screen() == fourth);
    std::vector<std::string> picked;
    for (const Vote& vote : votes()) {
        const auto best = std::ranges::find_if(vote.models, &VotedModel::picked);
        picked.push_back(best == vote.models.end() ? "" : best->model);
    }
    CHECK(picked == std::vector<std::string>{"birch", in_last_pane, ""});
    CHECK(!window.all_text.contains("birch"));
}

TEST_CASE_METHOD(Picking, "a pick that is typed before the clips appear is not taken") {
    window.clips.decoded = 0;
    window.go(go::Score{folder, "rita"});
    window.press("1 0");
    window.clips.decoded = 100;
    window.wait(std::chrono::seconds(1));
    CHECK(votes().empty());
    window.press("0");
    CHECK(votes().size() == 1);
}

TEST_CASE_METHOD(Picking, "a clip that cannot be shown neither loses nor holds the picks up") {
    window.clips.look = [](const Path& file) {
        return FakeClip{.error = file.parent_path().filename() == "cedar" ? "broken" : ""};
    };
    window.go(go::Score{folder, "rita"});
    window.wait(std::chrono::seconds(1));
    CHECK(models_on_screen().size() == 2);
    press_for("ash");
    CHECK(votes().at(0).models.size() == 2);
}

TEST_CASE_METHOD(Picking,
                 "the picks end in a result with its curve, and lead to a study of the shortlist") {
    edit_manifest(manifest, [](Manifest& edited) {
        for (int step = 0; ManifestModel & model : edited.models)
            model.settings["step"] = std::to_string(step += 500);
    });
    window.go(go::Score{folder, "rita"});
    while (!models_on_screen().empty()) press_for("birch");
    CHECK(window.shows("6 picks made"));
    window.press("R Enter");
    CHECK(window.shows("Take birch."));
    CHECK(window.shows("By step"));
    CHECK(!window.shows("What if"));

    window.press("L Enter");
    const Study next = Study::load(scratch / "study-shortlist");
    CHECK(next.rubric().axes == standard_rubric().axes);
    CHECK(next.manifest().plan.margin == default_margin);
    CHECK(next.manifest().clips.size() == 12);
    CHECK(next.clips_of(next.find_model("birch").value(), {}).delivered.size() == 3);
}

TEST_CASE("set-up suggests picks for a sweep, and three clicks reach the first trial") {
    Bakeoff sweep;
    for (const char* step : {"checkpoint-500", "checkpoint-1000", "checkpoint-1500"})
        sweep.add_model(step, {"tea", "jam"});
    Headless window;
    window.preferences.rater = "rita";
    window.go(go::Setup{sweep.folder});
    window.click("Next");
    CHECK(window.shows("so picks suit them"));
    CHECK(window.shows("but no proof"));
    window.click("Start picking");
    window.click("Start");
    CHECK(window.shell.scene().pictures.size() == 3);
}

}  // namespace
}  // namespace clipjury::testing
