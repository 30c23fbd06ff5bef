#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "decide/next_clips.hpp"
#include "decide/runoff.hpp"
#include "study/race_study.hpp"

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
    CHECK(study.card().verdict.headline == "Take top. It beats every rival.");
    CHECK_THROWS_WITH(plan_runoff(study.card()), ContainsSubstring("has won"));
}

TEST_CASE("looking at a race between checkpoints shows nothing new") {
    const RaceStudy study(three_runners, 12, {.race = true});
    study.sit("ann", clear_lead, 1, 5);
    CHECK_FALSE(study.card().choice);
    CHECK_FALSE(study.card().winner);
    CHECK(study.card().verdict.title == "No choice yet.");

    const RaceStudy close(three_runners, 12, {.race = true});
    close.sit("ann", close_call, 1);
    const Scorecard at_six = close.card();
    close.sit("ann", clear_lead, 1, 2);
    CHECK(close.card().verdict.headline == at_six.verdict.headline);
    CHECK(close.card().race->complete == 8);
    CHECK_FALSE(close.card({.models = {"top", "weak"}}).winner);
}

TEST_CASE("a correction does not move a checkpoint, and counts from the next for those still in") {
    const RaceStudy study(three_runners, 12, {.race = true});
    const std::string first = study.order().front();
    {
        OpenWindow window(study.folder, "ann");
        window.score(close_call);
        const Scorecard before = study.card();
        window.look_again({"weak", first, "1", "look"}, TrialState::Purpose::correction, 5);
        window.look_again({"top", first, "1", "look"}, TrialState::Purpose::correction, 3);
        const Scorecard after = study.card();
        CHECK(after.model("top")->prompt_totals == before.model("top")->prompt_totals);
        CHECK_THAT(notes_in(after), ContainsSubstring("they count from the next one"));
    }
    study.sit("ann", close_call);
    CHECK(study.card().model("top")->prompt_totals.front() == 3);
    CHECK(study.card().model("weak")->shared_score == 1);
}

TEST_CASE("a prompt that a model refused is passed over, or forfeited") {
    const RaceStudy study(three_runners, 10, {.race = true});
    const std::string refused = study.order().at(1);
    const bool worst = GENERATE(false, true);
    study.change([&](Manifest& manifest) {
        manifest.undelivered = worst ? Undelivered::worst : Undelivered::exclude;
        for (ManifestClip& clip : manifest.clips) {
            if (manifest.prompt(clip.prompt).id != refused || clip.model != ModelId{1}) continue;
            clip.outcome = ClipOutcome::refused;
            clip.file.clear();
        }
    });
    CHECK(prompts_in(study.sit("ann", close_call)).contains(refused) == worst);
    const Scorecard card = study.card();
    CHECK(card.race->checkpoints == (worst ? std::vector{6, 9, 10} : std::vector{6, 9}));
    CHECK(card.model("rival")->usable == ClipCount{9, 10});
    CHECK(notes_in(card).contains("rival delivered no clip") == !worst);
}

TEST_CASE("an absent rater holds no race up, and files that come late change no checkpoint") {
    const RaceStudy study(three_runners, 15, {.race = true, .raters = {{"ann"}, {"bob"}}});
    // Bob scores in a copy that sees nothing of Ann's, and takes a checkpoint of his own, later.
    const Path copy = study.scratch / "copy";
    std::filesystem::copy(study.folder, copy, std::filesystem::copy_options::recursive);
    study.sit("ann", close_call);
    const Scorecard before = study.card();
    REQUIRE(before.race->checkpoints == std::vector{6, 9});
    CHECK_THAT(study.work_of("ann").idle, ContainsSubstring("waiting for the other raters"));

    platform::set_environment("XDG_DATA_HOME", (study.scratch / "bob").string());
    platform::set_environment("XDG_STATE_HOME", (study.scratch / "bob").string());
    for (int round = 0; round < 5; ++round) OpenWindow(copy, "bob").score(close_call);
    REQUIRE(std::filesystem::exists(copy / "scores" / "race"));
    std::filesystem::copy(
        copy / "scores", study.folder / "scores",
        std::filesystem::copy_options::recursive | std::filesystem::copy_options::skip_existing);
    const Scorecard after = study.card();
    CHECK(after.race->checkpoints == std::vector{6, 9, 12, 15});
    for (std::size_t i = 0; i < before.prompts.size(); ++i)
        CHECK(after.prompts[i].id == before.prompts[i].id);
    CHECK(after.model("weak")->max_loss == before.model("weak")->max_loss);
}

TEST_CASE("a checkpoint's file that is cut short is reported, and stands again once it is whole") {
    const RaceStudy study(three_runners, 12, {.race = true});
    study.sit("ann", close_call, 1);
    const Scorecard before = study.card();
    const Path file = std::filesystem::directory_iterator(study.folder / "scores" / "race")->path();
    const std::string whole = read_text(file);
    write_file(file, whole.substr(0, 100));
    CHECK_THAT(notes_in(study.card()), ContainsSubstring("cannot be read (checkpoint-006"));
    write_file(file, whole);
    CHECK(study.card().notes == before.notes);
}

TEST_CASE("a model added late starts the race again, from the scores that exist") {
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
    CHECK_THAT(notes_in(card), ContainsSubstring("the race started again"));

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
    study.ask([&](const Study& loaded, const Roster& roster, const auto& records) {
        const auto lacking = lacking_clips(loaded, next_clips(loaded, roster, records).value());
        REQUIRE(lacking.size() == 3);
        CHECK(loaded.manifest().prompt(lacking[0].prompt).id == order[6]);
        CHECK(lacking[0].models == std::vector<ModelId>{{0}, {1}});
    });
}

TEST_CASE("prompts added to a finished study go on as a race, and those added sooner do not") {
    const RaceStudy study({"top", "rival"}, 4, {});
    const bool finished = GENERATE(true, false);
    study.sit("ann", close_call, 1, finished ? 4 : 3);
    const std::string first_look = study.card().verdict.headline;
    study.add_prompts(6);
    study.sit("ann", close_call, 1, 2);
    CHECK((study.card().verdict.headline == first_look) == finished);
    study.sit("ann", close_call);
    const Scorecard card = study.card();
    REQUIRE(card.race.has_value() == finished);
    CHECK(card.prompts.size() == 10);
    // t(1 - 0.05 / (2 * F), 9) / 3, with F = 5 or 1.
    CHECK(*card.models[0].max_loss == Approx((finished ? 3.249836 : 2.262157) / 3));
    if (!finished) return;
    CHECK(card.race->checkpoints == std::vector{7, 10});
    CHECK_THAT(fmt::format("{}", fmt::join(card.verdict.sentences, " ")),
               ContainsSubstring("about 7%"));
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
    bakeoff.append("[require]\nheight = 32\nfps = 24\naudio = true\n");
    OpenWindow(bakeoff.folder, "ann").score([](const Subject& s) {
        return s.model == "whole" ? 3 : 5;
    });
    const auto card = [&] {
        const Study study = Study::load(bakeoff.folder);
        return make_scorecard(build_evidence(study, read_roster(study.paths())));
    };
    CHECK(card().model("small")->unmet ==
          std::vector<std::string>{"a height of 32 pixels", "sound"});
    CHECK(card().model("slow")->unmet == std::vector<std::string>{"24 frames a second", "sound"});
    CHECK(card().verdict.headline ==
          "Take whole. It is the only model that meets the requirements, and a usable clip costs "
          "1.50 EUR.");
    bakeoff.edit("height = 32\nfps", "height = 33\nfps");
    CHECK(card().verdict.title == "No model meets the requirements.");
}

}  // namespace
}  // namespace clipjury::testing
