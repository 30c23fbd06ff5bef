// Studies that did not go to plan.

#include <cmath>

#include "core/random.hpp"
#include "report/formats/writers.hpp"
#include "report/input/scores_csv.hpp"
#include "report/made_up.hpp"
#include "shims/rapidcheck.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

double four_for_a_else_three(const Subject& subject) { return subject.model == "A" ? 4 : 3; }

Scorecard fully_scored(const MadeUpStudy& study) {
    Evidence evidence = study.evidence();
    score_as(evidence, "ann", four_for_a_else_three);
    return make_scorecard(evidence);
}

// A refuses all of p3, and one seed of p2.
MadeUpStudy study_with_refusals(Undelivered rule) {
    return {.models = {{.name = "A", .price = 2}, {.name = "B", .price = 1}},
            .undelivered = rule,
            .refused = [](const Delivery& clip) {
                return clip.model == "A" &&
                       (clip.prompt == "p3" || (clip.prompt == "p2" && clip.seed == "1"));
            }};
}

}  // namespace

TEST_CASE("a study with no scores has an empty scorecard") {
    const Scorecard card = make_scorecard(MadeUpStudy{}.evidence());
    CHECK(card.verdict.title == "No scores yet.");
    CHECK_FALSE(card.partial);
    CHECK_FALSE(card.models.at(0).score);
    CHECK(card.notes.empty());
    CHECK(make_scorecard({}).models.empty());
}

TEST_CASE("an excluded refusal costs money and its prompt, and not the score") {
    const Scorecard card = fully_scored(study_with_refusals(Undelivered::exclude));
    const ModelResult& a = result_of(card, "A");
    CHECK(*a.score == Approx(4));
    CHECK(a.usable == ClipCount{5, 9});
    CHECK(*a.cost_per_usable_clip == Approx(2.0 * 9 / 5));
    CHECK(card.prompts.size() == 2);
    CHECK_THAT(lines_of(card.notes),
               ContainsSubstring("A delivered 5 of 9") &&
                   ContainsSubstring("p3 is left out for all models: A delivered no clip") &&
                   ContainsSubstring("Seed variance is dropped for all models on p2,"));
}

TEST_CASE("under the worst rule a refusal scores 1 on every axis") {
    const Scorecard card = fully_scored(study_with_refusals(Undelivered::worst));
    CHECK(card.prompts_left_out.empty());
    CHECK(*result_of(card, "A").score == Approx((4 + (1 + 4 + 4) / 3.0 + 1) / 3));
    CHECK(*result_of(card, "B").score == Approx(3));
}

TEST_CASE("every attempt is paid for") {
    Evidence evidence =
        MadeUpStudy{.models = {{.name = "A", .price = 0.5}}, .prompts = 1}.evidence();
    evidence.protocol->deliveries[0].attempts = 4;
    score_as(evidence, "ann", [](const Subject& s) { return s.seed == "3" ? 2 : 5; });
    CHECK(*make_scorecard(evidence).models[0].cost_per_usable_clip == Approx(0.5 * 6 / 2));
}

TEST_CASE("a model without audio takes no 1 on the audio axis, even for a refusal") {
    MadeUpStudy study = study_with_refusals(Undelivered::worst);
    study.models[0].audio = false;
    const Scorecard card = fully_scored(study);
    CHECK(result_of(card, "A").dropped_axes == std::vector<std::string>{"audio_sync"});
    CHECK_THAT(lines_of(card.notes), ContainsSubstring("A has no audio"));
}

TEST_CASE("a rater counts only on the prompts that they finished") {
    Evidence evidence = MadeUpStudy{.prompts = 2}.evidence();
    score_as(evidence, "ann", four_for_a_else_three);
    score_as(evidence, "bob",
             [](const Subject& s) { return s == Subject{"B", "p2", "3", "audio_sync"} ? 0 : 1; });
    const Scorecard card = make_scorecard(evidence);
    CHECK(result_of(card, "A").prompt_totals == std::vector{2.5, 4.0});
    CHECK_THAT(
        lines_of(card.notes),
        ContainsSubstring("bob has not finished, with 51 of 52 scores, and counts on 1 prompt"));
}

TEST_CASE("with no complete prompt, the complete axes are given with no rank") {
    Evidence evidence = MadeUpStudy{}.evidence();
    score_as(evidence, "ann", [](const Subject& s) {
        const bool reached =
            s.axis == "prompt_adherence" || (s.axis == "subject_consistency" && s.model == "A");
        return reached ? four_for_a_else_three(s) : 0;
    });
    const Scorecard card = make_scorecard(evidence);
    CHECK(card.partial);
    CHECK_FALSE(card.ranked());
    const ModelResult& a = result_of(card, "A");
    CHECK(a.axis_means[0] == 4);
    CHECK_FALSE(a.axis_means[1]);
    CHECK_FALSE(a.score);
    CHECK_THAT(lines_of(card.notes), ContainsSubstring("Prompt adherence is complete on 3 of 3"));
}

TEST_CASE("an unfinished model is named, and the others can be ranked without it") {
    Evidence evidence = MadeUpStudy{.models = {{"A"}, {"B's"}, {"late"}}}.evidence();
    score_as(evidence, "ann", [](const Subject& s) {
        return s.model == "late" && s.prompt != "p1" ? 0 : four_for_a_else_three(s);
    });
    CHECK_THAT(lines_of(make_scorecard(evidence).notes),
               ContainsSubstring("late is incomplete, which costs the other models 2 prompts"));
#ifdef _WIN32
    const std::string quoted = R"("A,B's")";
#else
    const std::string quoted = R"('A,B'\''s')";
#endif
    CHECK_THAT(lines_of(make_scorecard(evidence).advice),
               ContainsSubstring("report --models " + quoted));
    const Scorecard narrowed =
        make_scorecard(narrow_to_models(evidence, std::vector<std::string>{"a", "B's"}));
    CHECK(narrowed.prompts.size() == 3);
    CHECK(narrowed.models.size() == 2);
    CHECK_THROWS_WITH(narrow_to_models(evidence, std::vector<std::string>{"Z"}),
                      ContainsSubstring("A, B's and late"));
}

TEST_CASE("totals take the second look, and agreement the first") {
    Evidence evidence = evidence_from_csv(
        "ann,A,p1,,v,1\nann,A,p2,,v,5\nbob,A,p1,,v,3\nbob,A,p2,,v,5\n", rubric_of({{"v", 1}}));
    const Scorecard before = make_scorecard(evidence);
    CHECK(before.disagreements.size() == 1);
    CHECK(before.raters.at(1).lean == 1);

    evidence.ratings[0].first_score = std::uint8_t{1};
    evidence.ratings[0].score = 3;
    const Scorecard after = make_scorecard(evidence);
    CHECK(after.models[0].score == 4);
    CHECK(after.agreement.at(0).alpha_ordinal == before.agreement.at(0).alpha_ordinal);
    CHECK(after.disagreements.empty());
}

TEST_CASE("the notes mention each event, and repeats do not count twice") {
    Evidence evidence = MadeUpStudy{}.evidence();
    score_as(evidence, "ann", four_for_a_else_three);
    evidence.ratings[0].corrections = 2;
    evidence.ratings[1].first_score = std::uint8_t{1};
    evidence.ratings[2].after_reveal = true;
    evidence.repeats = {{"ann", evidence.ratings[0].subject.whole(), 4, 1},
                        {"ann", evidence.ratings[1].subject.whole(), 4, 4}};
    evidence.protocol->controls = {{"duration", false, "B is shorter."}, {"aspect", true, ""}};
    const Scorecard card = make_scorecard(evidence);
    CHECK(*card.models[0].score == Approx(4));
    CHECK(card.raters.at(0).drift->shift == -1.5);
    CHECK_THAT(lines_of(card.notes),
               ContainsSubstring("2 corrections") && ContainsSubstring("1 second look") &&
                   ContainsSubstring("1 score was given after the reveal") &&
                   ContainsSubstring("1 of 2 unannounced repeats") &&
                   ContainsSubstring("B is shorter.") && !ContainsSubstring("aspect"));
    CHECK_THAT(lines_of(card.advice), ContainsSubstring("clipjury runoff STUDY"));
}

#ifdef HAVE_RAPIDCHECK
TEST_CASE("whatever went wrong, the scores CSV reads back to the same totals") {
    const Scratch scratch;
    CHECK(rc::check([&](std::uint64_t seed, bool worst, bool silent) {
        Shuffler dice(seed);
        const MadeUpStudy study{.models = {{"=A"}, {"B, \"b\"", !silent}, {"C"}},
                                .prompts = 4,
                                .seeds = 1 + static_cast<int>(dice.below(4)),
                                .undelivered = worst ? Undelivered::worst : Undelivered::exclude,
                                .refused = [&](const Delivery&) { return dice.below(10) == 0; }};
        Evidence evidence = study.evidence();
        for (const char* rater : {"ann", "bob"}) {
            const std::string tired_of = "p" + std::to_string(1 + dice.below(4));
            const std::string skipped_axis = study.rubric.axes[dice.below(5)].id;
            score_as(evidence, rater, [&](const Subject& s) {
                const bool skipped =
                    (s.prompt >= tired_of && s.axis == skipped_axis) || dice.below(150) == 0;
                return skipped ? 0 : 1 + static_cast<double>(dice.below(5));
            });
        }
        const Scorecard card = make_scorecard(evidence);
        const Scorecard again = make_scorecard(read_scores_csv(
            scratch.write("scores.csv", write_report(card, ReportFormat::csv)), study.rubric));
        RC_ASSERT(again.scores.size() == card.scores.size());
        RC_ASSERT(again.ranked() == card.ranked());
        if (!card.ranked()) return;
        for (const ModelResult& model : card.models) {
            RC_ASSERT(std::abs(result_of(again, model.name).score.value() - *model.score) < 1e-12);
            RC_ASSERT(std::abs(result_of(again, model.name).shared_score.value() -
                               *model.shared_score) < 1e-12);
        }
    }));
}
#endif

TEST_CASE(
    "the scores CSV of a partial study reads back as partial, however often it is passed on") {
    Evidence evidence = MadeUpStudy{}.evidence();
    const bool only_one_model = GENERATE(false, true);
    score_as(evidence, "ann", [&](const Subject& subject) {
        return (only_one_model ? subject.model == "A" : subject.axis == "prompt_adherence") ? 4 : 0;
    });
    const Scratch scratch;
    const std::string first = write_report(make_scorecard(evidence), ReportFormat::csv);
    CHECK_THAT(first, ContainsSubstring("ann,A,p1,1,prompt_adherence,4,incomplete\n"));
    const Scorecard again =
        make_scorecard(read_scores_csv(scratch.write("scores.csv", first), evidence.rubric));
    CHECK((again.partial && !again.ranked()));
    CHECK(again.models.at(0).axis_means.at(0) == 4);
    CHECK(write_report(again, ReportFormat::csv) == first);
}
