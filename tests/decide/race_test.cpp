#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "decide/next_clips.hpp"
#include "decide/runoff.hpp"
#include "decide/team.hpp"
#include "exchange/collect.hpp"
#include "exchange/pack.hpp"
#include "study/race_study.hpp"
#include "study/shared_drive.hpp"

namespace clipjury::testing {
namespace {

const std::vector<std::string> three_runners{"top", "rival", "weak"};

std::string notes_in(const Scorecard& card) {
    return fmt::format("{}", fmt::join(card.notes, "\n"));
}

int clear_lead(const Subject& subject) {
    return subject.model == "top" ? 4 + prompt_number(subject.prompt) % 2 : 1;
}

TEST_CASE("a beaten model leaves the trials, however often the window is opened again") {
    const RaceStudy study(three_runners, 12, {.race = true});
    const std::vector<std::string> order = study.order();
    const auto shown = study.sit("ann", close_call, 1000, GENERATE(1, 1000));
    CHECK(prompts_in(shown, "weak") == std::set(order.begin(), order.begin() + 6));
    CHECK(shown.size() == 12 + 12 + 6);

    const Scorecard card = study.card();
    CHECK(card.race->checkpoints == std::vector{6, 9, 12});
    CHECK(card.models.back().out_at == 6);
    CHECK(card.choice->kind == ChoiceKind::open);
    // Level, with differences of 1 and -1: t(1 - 0.05 / 4, 11) / sqrt(11).
    CHECK(*card.models[0].max_loss == Approx(2.593093 / std::sqrt(11)));
    CHECK_THAT(notes_in(card),
               !ContainsSubstring("not finished") && !ContainsSubstring("left out"));
}

TEST_CASE("a decided race tells its raters so, and asks nobody for more") {
    const RaceStudy study(three_runners, 30, {.race = true});
    const Assignment before = study.work_of("ann");
    CHECK(study.sit("ann", clear_lead).size() == 18);
    const Assignment after = study.work_of("bob");
    CHECK(progress_of(after.design, {}).total == 0);
    CHECK(race_notice(before, after) == "The study is decided. There is no more to score.");
    CHECK(study.card().winner == "top");
    CHECK_THROWS_WITH(plan_runoff(study.card()), ContainsSubstring("has won"));
}

TEST_CASE("looking at a race between checkpoints shows nothing new") {
    const RaceStudy study(three_runners, 12, {.race = true});
    study.sit("ann", clear_lead, 1, 5);
    CHECK_FALSE(study.card().choice);
    CHECK_FALSE(study.card().winner);

    const RaceStudy close(three_runners, 12, {.race = true});
    close.sit("ann", close_call, 1);
    const Scorecard at_six = close.card();
    close.sit("ann", clear_lead, 1, 2);
    CHECK(close.card().model("top")->max_loss == at_six.model("top")->max_loss);
    CHECK(close.card().race->complete == 8);
    CHECK_FALSE(close.card({.models = {"top", "weak"}}).winner);
}

TEST_CASE("a correction brings a model back, and its missing trials are asked for") {
    const RaceStudy study(three_runners, 12, {.race = true});
    const std::vector<std::string> order = study.order();
    study.sit("ann", close_call, 2);
    REQUIRE(study.card().model("weak")->out_at == 6);
    {
        OpenWindow window(study.folder, "ann");
        for (const std::string& prompt : std::span(order).first(3)) {
            window.look_again({"weak", prompt, "1", "look"}, TrialState::Purpose::correction, 5);
        }
    }
    CHECK(study.card().contenders.size() == 3);
    CHECK(study.card().race->checkpoints == std::vector{6});
    CHECK(prompts_in(study.sit("ann", close_call, 1), "weak") ==
          std::set(order.begin() + 6, order.begin() + 9));
}

void withhold(const RaceStudy& study, ModelId model, std::span<const std::string> prompts,
              ClipOutcome outcome) {
    study.change([&](Manifest& manifest) {
        for (ManifestClip& clip : manifest.clips) {
            if (clip.model != model ||
                std::ranges::count(prompts, manifest.prompt(clip.prompt).id) == 0)
                continue;
            clip.outcome = outcome;
            clip.file.clear();
        }
    });
}

TEST_CASE("a refusal scores 1 by default, and a failure is passed over") {
    const RaceStudy study(three_runners, 10, {.race = true});
    const std::string absent = study.order().at(1);
    const auto [rule, outcome, scores_1] =
        GENERATE(std::tuple(Undelivered::refusals, ClipOutcome::refused, true),
                 std::tuple(Undelivered::refusals, ClipOutcome::failed, false),
                 std::tuple(Undelivered::exclude, ClipOutcome::refused, false),
                 std::tuple(Undelivered::worst, ClipOutcome::failed, true));
    study.change([given = rule](Manifest& manifest) { manifest.undelivered = given; });
    withhold(study, {1}, std::span(&absent, 1), outcome);
    CHECK(prompts_in(study.sit("ann", close_call)).contains(absent) == scores_1);
    const Scorecard card = study.card();
    CHECK(card.race->checkpoints == (scores_1 ? std::vector{6, 9, 10} : std::vector{6, 9}));
    CHECK(card.model("rival")->usable == ClipCount{9, 10});
    CHECK(card.prompts_left_out.empty() == scores_1);
}

TEST_CASE("a model cannot win by refusing, unless the study locked that rule") {
    const RaceStudy study({"top", "rival"}, 12, {});
    const std::vector<std::string> order = study.order();
    withhold(study, {0}, std::span(order).first(8), ClipOutcome::refused);
    const bool locked = GENERATE(false, true);
    if (locked) study.edit("undelivered = \"refusals\"", "undelivered = \"exclude\"");
    study.sit("ann", [](const Subject& subject) { return subject.model == "top" ? 5 : 3; });
    study.edit("undelivered = ", "# ");
    const Scorecard card = study.card();
    CHECK(card.choice->model == (locked ? "top" : "rival"));
    CHECK(card.model("top")->refused == (locked ? 0 : 8));
    if (locked)
        CHECK(card.prompts_left_out.at(7).undelivered_by == std::vector<std::string>{"top"});
}

TEST_CASE("a race waits out a service that is down, however often it fails") {
    const RaceStudy study(three_runners, 12, {.race = true});
    const std::vector<std::string> order = study.order();
    withhold(study, {1}, std::span(order).first(6), ClipOutcome::failed);
    study.change([](Manifest& manifest) {
        manifest.models[1].command = {"render", "{output}"};
        for (ManifestClip& clip : manifest.clips) clip.attempts = 5;
    });
    const Snapshot now = study.snapshot();
    CHECK(lacking_clips(now.study, next_clips(now).value()).size() == 6);
    CHECK(study.card().race->prompts == 12);
}

TEST_CASE("what an absent rater holds up goes to one who has run out of work") {
    const RaceStudy study(three_runners, 15, {.race = true, .raters = {{"ann"}, {"bob"}}});
    const std::set<std::string> shown = prompts_in(study.sit("ann", close_call));
    CHECK(shown.size() == 15);
    CHECK(study.card().race->checkpoints == std::vector{6, 9, 12, 15});
}

TEST_CASE("the organiser can skip a prompt that nobody has begun, and no other") {
    const RaceStudy study(three_runners, 12, {.race = true});
    const std::string begun = study.sit("ann", close_call, 1, 5).at(0).prompt;
    const std::vector<std::string> waiting = team_view(study.snapshot()).skippable;
    REQUIRE(waiting.size() == 1);
    CHECK_THROWS_WITH(skip_prompts(study.snapshot(), std::span(&begun, 1)),
                      ContainsSubstring("has scores"));
    skip_prompts(study.snapshot(), waiting);
    study.change(
        [&](Manifest& manifest) { manifest.prompts[prompt_number(begun) - 1].skip = true; });
    CHECK_FALSE(prompts_in(study.sit("ann", close_call)).contains(waiting[0]));
    CHECK(study.card().race->checkpoints == std::vector{6, 9, 11});
    CHECK_THAT(notes_in(study.card()), ContainsSubstring("skipped " + waiting[0] + ","));
}

TEST_CASE("a race's result does not depend on which file came first, or on who looked") {
    Bakeoff study;
    std::vector<std::string> prompts;
    for (int number = 1; number <= 18; ++number) prompts.push_back(fmt::format("p{}", number));
    for (const char* model : {"top", "rival"}) study.add_model(model, prompts);
    study.init();
    write_file(study.folder / "rubric.toml", rubric_of(axis_of("look")));
    study.edit("[scoring]", "[scoring]\nrace = true\nraters = ['ann', 'bob', 'cy']");
    // Each rater's own prompts would be enough for a checkpoint, and would give another winner.
    std::vector<Path> packs;
    for (const std::string rater : {"ann", "bob", "cy"}) {
        make_pack(Snapshot::load(study.folder), packs.emplace_back(study.scratch / rater), false,
                  rater);
        const PackKey key = Snapshot::load(study.folder).folder.packs.back();
        OpenWindow(packs.back(), rater).score([&](const Subject& subject) {
            return (key.models.at(subject.model) == "top") == (rater == "ann") ? 5 : 1;
        });
    }
    const auto result = [&] {
        const auto before = snapshot(study.folder);
        Scorecard card = make_scorecard(evidence_from(study.folder));
        CHECK(snapshot(study.folder) == before);
        return card;
    };
    std::set<std::string> outcomes;
    for (int order = 0; order < 3; ++order) {
        std::filesystem::remove_all(study.folder / "scores");
        CHECK_FALSE(result().choice);
        std::ranges::rotate(packs, packs.begin() + 1);
        for (const Path& pack : packs) {
            collect(Snapshot::load(study.folder), std::span(&pack, 1));
            result();
        }
        const Scorecard card = result();
        outcomes.insert(fmt::format("{} {} {:.9f}", card.choice->model, card.choice->prompts,
                                    *card.model("top")->max_loss));
    }
    CHECK(outcomes.size() == 1);
}

TEST_CASE("a pack of a race holds as many prompts as its rater has minutes for") {
    // Three clips at ten seconds each: two prompts a minute.
    const RaceStudy study(three_runners, 40, {.race = true, .raters = {{"ann", 8}}});
    const Snapshot now = study.snapshot();
    const std::vector<std::string> order = study.order();
    const Assignment work = assign_pack(WorkAllocation(now), "ann");
    std::set<std::string> packed;
    for (const Item& item : work.design.items) {
        if (item.active) packed.insert(now.study.manifest().prompt(item.prompt).id);
    }
    CHECK(packed == std::set(order.begin(), order.begin() + 16));
}

TEST_CASE("a model added late joins the race from its start") {
    const RaceStudy study({"top", "weak"}, 12, {.race = true});
    study.sit("ann", close_call);
    REQUIRE(study.card().winner == "top");
    study.change([](Manifest& manifest) { manifest.models.push_back({.name = "rival"}); });
    study.deliver();
    CHECK_FALSE(study.card().choice);
    study.sit("ann", close_call);
    const Scorecard card = study.card();
    CHECK(card.contenders.size() == 2);
    CHECK(card.model("weak")->out_at == 6);

    // Withdrawing a model that is out changes nothing for the others.
    withdraw_ruled_out(StudyPaths::locate(study.folder), plan_runoff(card));
    CHECK(study.card().model("top")->max_loss == card.model("top")->max_loss);
}

TEST_CASE("the margin and the race lock at the first score") {
    const RaceStudy study(three_runners, 9, {.race = true, .margin = 0.3});
    study.sit("ann", close_call, 1, 1);
    study.edit("margin = 0.3", "margin = 0.5");
    CHECK_THROWS_WITH(study.card(), ContainsSubstring("it was 0.3 and is now 0.5"));
    study.edit("margin = 0.5", "margin = 0.3");
    study.edit("race = true", "race = false");
    CHECK_THROWS_WITH(study.card(), ContainsSubstring("locked as a race"));
}

TEST_CASE("a race asks for the clips of its next checkpoint, from the models still in") {
    const RaceStudy study(three_runners, 12, {.race = true});
    const std::vector<std::string> order = study.order();
    study.keep_first_clips();
    study.sit("ann", close_call);
    CHECK_THAT(study.work_of("ann").idle, ContainsSubstring("next clips"));
    const Snapshot now = study.snapshot();
    const auto lacking = lacking_clips(now.study, next_clips(now).value());
    REQUIRE(lacking.size() == 3);
    CHECK(now.study.manifest().prompt(lacking[0].prompt).id == order[6]);
    CHECK(lacking[0].models == std::vector<ModelId>{{0}, {1}});
}

TEST_CASE("prompts added to a finished study go on as a race, and those added sooner do not") {
    const RaceStudy study({"top", "rival"}, 4, {});
    const bool finished = GENERATE(true, false);
    study.sit("ann", close_call, 1, finished ? 4 : 3);
    const auto first_look = study.card().models[0].max_loss;
    study.add_prompts(6);
    study.sit("ann", close_call, 1, 2);
    CHECK((study.card().models[0].max_loss == first_look) == finished);
    study.sit("ann", close_call);
    const Scorecard card = study.card();
    REQUIRE(card.race.has_value() == finished);
    CHECK(card.prompts.size() == 10);
    // t(1 - 0.05 / (2 * F), 9) / 3, with F = 20 or 1.
    CHECK(*card.models[0].max_loss == Approx((finished ? 4.145789 : 2.262157) / 3));
    if (!finished) return;
    CHECK(card.race->checkpoints == std::vector{7, 10});
}

TEST_CASE("prompts added to a study that has a winner are scored, and can overturn it") {
    const RaceStudy study({"top", "rival"}, 3, {});
    study.sit("ann", [](const Subject& subject) { return subject.model == "top" ? 5 : 1; });
    study.add_prompts(9);
    CHECK(study.card().winner == "top");
    study.sit("ann", [](const Subject& subject) { return subject.model == "top" ? 1 : 5; });
    CHECK(study.card().choice->model == "rival");
}

TEST_CASE("a run-off that is started before the study is finished is a race too") {
    const RaceStudy study(three_runners, 9, {});
    study.sit("ann", close_call, 1, 6);
    withdraw_ruled_out(StudyPaths::locate(study.folder), plan_runoff(study.card()));
    CHECK(prompts_in(study.sit("ann", close_call), "weak").empty());
    CHECK(study.card().race->run_off);
    CHECK(study.card().race->checkpoints == std::vector{9});
}

TEST_CASE("requirements and prices by the second are read from the clips") {
    Bakeoff bakeoff;
    bakeoff.add_model("small", {"a", "b", "c"}, 1, {.size = {32, 16}, .frames = 12});
    bakeoff.add_model("slow", {"a", "b", "c"}, 1, {.frames = 4, .fps = 8});
    bakeoff.add_model("whole", {"a", "b", "c"}, 1, {.frames = 12, .sound = true});
    bakeoff.init();
    bakeoff.edit("name = \"whole\"", "name = \"whole\"\nprice_per_second = 3");
    bakeoff.edit("format = 1", "format = 1\ncurrency = \"EUR\"");
    bakeoff.set("crop = true");
    bakeoff.append("[require]\nheight = 32\nfps = 24\naudio = true\n");
    OpenWindow(bakeoff.folder, "ann").score([](const Subject& s) {
        return s.model == "whole" ? 3 : 5;
    });
    const auto card = [&] {
        const Study study = Study::load(bakeoff.folder);
        return make_scorecard(build_evidence(Snapshot(study)));
    };
    CHECK(card().model("small")->unmet ==
          std::vector<std::string>{"a height of 32 pixels", "sound"});
    CHECK(card().model("slow")->unmet == std::vector<std::string>{"24 frames a second", "sound"});
    CHECK(card().choice->model == "whole");
    CHECK(*card().model("whole")->cost_per_usable_clip == Approx(1.5));
    bakeoff.edit("[require]\nheight = 32", "[require]\nheight = 33");
    CHECK_FALSE(card().choice);
}

}  // namespace
}  // namespace clipjury::testing
