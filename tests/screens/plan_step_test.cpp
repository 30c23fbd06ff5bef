#include "screens/headless.hpp"
#include "study/race_study.hpp"

namespace clipjury::testing {
namespace {

struct PlanOpen {
    explicit PlanOpen(const RaceStudy& study) {
        app.go(go::Setup{study.manifest});
        app.click("Plan");
    }

    void type_beside(const std::string& name, const std::string& text) {
        const ui::Point place = app.place_of(name);
        app.click(ui::Point{24 + 130 + 60, place.y});
        app.press("Ctrl+A");
        app.type(text);
        app.press("Enter");
    }

    Headless app;
};

StudyPlan saved_plan(const RaceStudy& study) { return Study::load(study.folder).manifest().plan; }

TEST_CASE("the Plan step shares the prompts, and suggests a race that one click takes") {
    const RaceStudy study({"top", "rival", "weak"}, 30, {});
    PlanOpen plan(study);
    Headless& app = plan.app;
    app.click("Add a rater by name");
    for (const char* name : {"Ann", "Bob", "ann"}) {
        app.type(name);
        app.press("Enter");
    }
    CHECK(app.shows("Ann is on the list already."));
    CHECK(app.shows("18 prompts, about 9 minutes"));
    CHECK(app.shows("With 30 prompts, a lead of about 0.24 points would usually show a winner"));
    app.click("Use this plan");
    CHECK(saved_plan(study) == StudyPlan{.race = true, .raters = {{"Ann", 30}, {"Bob", 30}}});
    CHECK(app.shows("None is missing."));
    app.press("R M");
    CHECK_FALSE(saved_plan(study).race);
    CHECK(saved_plan(study).require.audio);
    app.click("Remove");
    CHECK(saved_plan(study).raters.size() == 1);
    CHECK_THAT(app.all_text, !ContainsSubstring("`") && !ContainsSubstring("--"));
}

TEST_CASE("the Plan step saves the margin and the requirements, and refuses what is not one") {
    const RaceStudy study({"top", "rival"}, 8, {});
    PlanOpen plan(study);
    plan.type_beside("Margin", "-1");
    CHECK(plan.app.shows("The margin must be a number from 0 to 4."));
    plan.type_beside("Margin", "0,3");
    plan.type_beside("Height", "720");
    plan.type_beside("Currency", "EUR");
    plan.app.click("It must make sound");
    CHECK(saved_plan(study) == StudyPlan{.margin = 0.3, .require = {.height = 720, .audio = true}});
    CHECK(Study::load(study.folder).manifest().currency == "EUR");
}

TEST_CASE("in a race the Plan step lists the next clips, and tells a blind rater of no model") {
    const RaceStudy study({"top", "rival", "weak"}, 12, {.race = true});
    const std::vector<std::string> order = study.order();
    study.keep_first_clips();
    study.sit("ann", close_call);
    const bool blind = GENERATE(true, false);
    if (!blind) record_reveal(Study::load(study.folder), "ann");
    PlanOpen plan(study);
    CHECK(plan.app.shows(order[6] + ": A shot."));
    CHECK(plan.app.shows("From top and rival") == !blind);
    plan.app.click("Copy the list");
    CHECK(plan.app.desktop.copied.contains(blind ? "(from 2 models)" : "(from top and rival)"));

    plan.app.click("Fixed study");
    CHECK(plan.app.shows("It locked with the rubric."));
    CHECK(saved_plan(study).race);
}

}  // namespace
}  // namespace clipjury::testing
