// What must hold of any advice, whatever the rule. Nothing here knows a formula.
#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "report/compute/race.hpp"
#include "report/made_up.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

constexpr int studies = 150;

// Small studies in whole numbers, which are full of ties and constant gaps, and smooth ones.
Evidence random_study(Shuffler& random, std::size_t models) {
    const bool whole = random.below(3) > 0;
    const std::size_t prompts = 2 + random.below(whole ? 9 : 20);
    const std::size_t noise = 1 + random.below(3);
    std::vector<std::vector<double>> totals(models);
    for (std::vector<double>& own : totals) {
        const auto level = static_cast<double>(1 + random.below(6 - noise));
        for (std::size_t prompt = 0; prompt < prompts; ++prompt) {
            own.push_back(level +
                          (whole ? static_cast<double>(random.below(noise))
                                 : static_cast<double>(random.below(100 * noise - 99)) / 100));
        }
    }
    Evidence evidence = evidence_from_totals(totals);
    evidence.margin = 0.25 * static_cast<double>(random.below(5));
    return evidence;
}

bool dominates(const ModelResult& rival, const ModelResult& model) {
    if (rival.prompt_totals.size() < model.prompt_totals.size()) return false;
    return rival.prompt_totals != model.prompt_totals &&
           std::ranges::equal(rival.prompt_totals, model.prompt_totals, std::greater_equal{});
}

const PairResult& pair_of(const Scorecard& card, const std::string& a, const std::string& b) {
    return *std::ranges::find_if(card.pairs, [&](const PairResult& pair) {
        return std::minmax(pair.a, pair.b) == std::minmax(a, b);
    });
}

TEST_CASE("the choice is never out, and no eligible rival is as good everywhere and better once") {
    Shuffler random(1);
    for (int study = 0; study < studies; ++study) {
        Evidence evidence = random_study(random, 2 + random.below(4));
        if (random.below(4) == 0) evidence.models[random.below(2)].unmet = {"sound"};
        for (const Scorecard& card :
             {make_scorecard(evidence), make_scorecard(replay_as_race(evidence))}) {
            CAPTURE(study);
            const ModelResult& chosen = result_of(card, card.choice.value().model);
            CHECK(std::ranges::count(card.contenders, chosen.name) == 1);
            CHECK((chosen.unmet.empty() && !chosen.beaten_by && !chosen.out_at));
            CHECK(card.winner.has_value() == (card.contenders.size() == 1));
            CHECK((card.choice->kind == ChoiceKind::open) == (*chosen.max_loss > card.margin));
            for (const ModelResult& rival : card.models) {
                CHECK(std::isfinite(rival.max_loss.value()));
                CHECK_FALSE((rival.unmet.empty() && dominates(rival, chosen)));
            }
        }
    }
}

TEST_CASE("the order of the rows, the models and the prompts changes no result") {
    Shuffler random(2);
    for (int study = 0; study < studies; ++study) {
        CAPTURE(study);
        Evidence evidence = random_study(random, 2 + random.below(4));
        const bool race = random.below(2) == 0;
        const auto result = [&] {
            return make_scorecard(race ? replay_as_race(evidence) : evidence);
        };
        const Scorecard before = result();
        random.shuffle(evidence.ratings);
        random.shuffle(evidence.models);
        if (!race) random.shuffle(evidence.prompts);  // A replay takes them in the file's order.
        const Scorecard after = result();
        CHECK(after.choice->model == before.choice->model);
        CHECK(after.choice->kind == before.choice->kind);
        CHECK(after.contenders == before.contenders);
        for (const ModelResult& model : before.models) {
            CHECK(result_of(after, model.name).rank == model.rank);
            CHECK(*result_of(after, model.name).max_loss == Approx(*model.max_loss).margin(1e-9));
        }
    }
}

TEST_CASE("a third model, with or without sound, never changes which of two is ahead") {
    Shuffler random(3);
    for (int study = 0; study < studies; ++study) {
        CAPTURE(study);
        Evidence evidence{.rubric = rubric_of({{"picture", 1}, {"audio", 1}}),
                          .prompts = {{"p1"}, {"p2"}, {"p3"}, {"p4"}}};
        const auto enter = [&](const std::string& name, bool sound) {
            evidence.models.push_back({.name = name});
            for (const char* axis : {"picture", "audio"}) {
                const std::size_t level = 1 + random.below(4);
                for (const PromptText& prompt : evidence.prompts) {
                    const auto score = static_cast<double>(level + random.below(2));
                    evidence.ratings.push_back({"r", {name, prompt.id, "", axis}, score});
                }
                if (!sound) break;
            }
        };
        enter("A", true);
        enter("B", true);
        const PairResult two = make_scorecard(evidence).pairs.at(0);
        enter("C", random.below(2) == 0);
        if (random.below(3) == 0) evidence.models.back().unmet = {"sound"};
        const Scorecard three = make_scorecard(evidence);
        const PairResult& same = pair_of(three, "A", "B");
        CHECK((same.a == two.a ? same.difference : -same.difference) == Approx(two.difference));
        // Only a circle of three leads can rank the one that is behind first.
        const bool circle = std::ranges::any_of(
            three.pairs, [](const PairResult& pair) { return pair.difference < 1e-9; });
        if (!circle) CHECK((same.a == two.a && three.choice->model != two.b));
    }
}

}  // namespace
