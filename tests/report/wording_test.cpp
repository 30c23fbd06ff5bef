// Holds the report's sentences against its figures, over random studies.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <memory>
#include <set>

#include "core/random.hpp"
#include "report/compute/race.hpp"
#include "report/formats/writers.hpp"
#include "report/made_up.hpp"
#include "report/wording/sections.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

// Names are "key-a", and what people read is "Shown A", so that a leak of either can be searched
// for.
Evidence random_study(std::uint64_t seed) {
    Shuffler dice(seed);
    const auto one_in = [&](std::size_t count) { return dice.below(count) == 0; };
    const auto up_to = [&](double most) {
        return most * static_cast<double>(dice.below(101)) / 100;
    };
    MadeUpStudy study{.models = {},
                      .prompts = 1 + static_cast<int>(dice.below(one_in(2) ? 4 : 14)),
                      .seeds = 1,
                      .rubric = rubric_of({{"look", 2}, {"motion", 1}}),
                      .undelivered = one_in(2) ? Undelivered::worst : Undelivered::exclude,
                      .refused = [&](const Delivery&) { return one_in(40); }};
    std::map<std::string, double> quality;
    const double apart = up_to(2);
    for (std::size_t i = 0, count = 2 + dice.below(4); i < count; ++i) {
        Entrant model{.name = fmt::format("key-{}", static_cast<char>('a' + i)),
                      .display_name = fmt::format("Shown {}", static_cast<char>('A' + i))};
        if (!one_in(3)) model.price = 0.5 + up_to(2);
        if (one_in(8)) model.unmet = {"sound"};
        quality[model.name] = 2.5 + up_to(apart);
        study.models.push_back(std::move(model));
    }
    Evidence evidence = study.evidence();
    evidence.margin = one_in(2) ? default_margin : up_to(1);
    const double noise = one_in(10) ? 0 : up_to(4);
    const bool whole_numbers = one_in(2);
    score_as(evidence, "ann", [&](const Subject& subject) {
        const double score =
            std::clamp(quality[subject.model] + up_to(noise) - noise / 2, 1.0, 5.0);
        return whole_numbers ? std::round(score) : score;
    });
    if (one_in(2)) return evidence;

    RacePlan plan{.run_off = one_in(3),
                  .may_come = [](const std::string& id, auto) { return id.starts_with("later"); }};
    for (int extra = one_in(2) ? 9 : 0; extra > 0; --extra)
        evidence.prompts.push_back({.id = fmt::format("later{}", extra)});
    for (const PromptText& prompt : evidence.prompts) plan.planned.push_back(prompt.id);
    if (plan.run_off) plan.planned.resize(std::min<std::size_t>(plan.planned.size(), 4));
    if (auto race = run_race(evidence, plan)) evidence.race = std::make_shared<Race>(*race);
    return evidence;
}

std::optional<double> number_after(const std::string& text, const std::string& words) {
    const std::size_t at = text.find(words);
    if (at == std::string::npos ||
        std::isdigit(static_cast<unsigned char>(text[at + words.size()])) == 0)
        return std::nullopt;
    return std::stod(text.substr(at + words.size()));
}

void check_headline(const Scorecard& card) {
    const std::string& headline = card.verdict.headline;
    REQUIRE(headline.starts_with("Take ") ==
            (card.choice && card.choice->kind != ChoiceKind::open));
    if (!card.choice) return;
    const ModelResult& model = result_of(card, card.choice->model);
    REQUIRE((model.unmet.empty() && !model.out_at));
    REQUIRE(headline.contains("ake " + model.display_name));
    REQUIRE(headline.contains("beats every rival") == (card.winner == model.name));
    const auto cost = number_after(headline, "costs ");
    REQUIRE(cost.has_value() == model.cost_per_usable_clip.has_value());
    if (cost) REQUIRE(*cost == Approx(*model.cost_per_usable_clip).margin(0.00501));
    if (const auto loss = number_after(headline, "t worst it is ")) {
        REQUIRE(*loss == Approx(model.max_loss.value()).margin(0.00501));
        REQUIRE(*loss <= 4);
        REQUIRE((*loss <= card.margin) == (card.choice->kind == ChoiceKind::safe));
    }
    for (const ModelResult& other : card.models) {
        if (card.winner || !other.unmet.empty() || other.out_at || !other.max_loss) continue;
        REQUIRE(model.max_loss.value() <= *other.max_loss);
    }
}

void check_gap(const Scorecard& card, const std::string& prose) {
    for (const PairResult& pair : card.pairs) {
        const std::size_t end = prose.find(" ahead of " + card.shown(pair.b));
        if (end == std::string::npos || pair.a != card.models.front().name) continue;
        REQUIRE(std::stod(prose.substr(prose.rfind(' ', end - 1))) ==
                Approx(pair.difference).margin(0.00501));
        // Without a winner, the rival that is quoted is one that stands in the way.
        REQUIRE((pair.interval && pair.interval->low > 0) == card.winner.has_value());
    }
}

void check_advice(const Scorecard& card, const std::string& prose) {
    const bool open = card.choice && card.choice->kind == ChoiceKind::open;
    REQUIRE((open || !prose.contains("Hold a run-off")));
    REQUIRE((open || !prose.contains("more than the margin")));
    REQUIRE_FALSE(prose.contains("unlikely"));
    REQUIRE(prose.contains("about 7%") == (card.race && card.race->run_off && card.ranked()));
    if (const auto more = number_after(prose, "as they look, about ")) {
        REQUIRE((*more == card.choice->more_prompts));
        REQUIRE(*more > 0);
    }
    if (card.race && card.race->decided && card.choice) REQUIRE_FALSE(open);
    if (!card.choice || !card.choice->cheapest) return;
    const ModelResult& cheapest = result_of(card, *card.choice->cheapest);
    REQUIRE(prose.contains("among them is from " + cheapest.display_name));
    REQUIRE(cheapest.max_loss.value() <= card.margin);
}

void check_scale(const Scorecard& card) {
    for (const ReportColumn& column : totals_section(card).columns) {
        for (const std::string& cell : column.cells) {
            if (column.heading != "95% interval" || cell == "-") continue;
            REQUIRE((std::stod(cell) >= 1 && number_after(cell, " to ").value() <= 5));
        }
    }
}

}  // namespace

TEST_CASE("the sentences agree with the figures, and speak a producer's words") {
    std::set<std::string> titles;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        const Scorecard card = make_scorecard(random_study(seed));
        const std::string prose = lines_of(card.verdict.sentences);
        CAPTURE(seed, card.verdict.headline, prose);
        check_headline(card);
        check_gap(card, prose);
        check_advice(card, prose);
        check_scale(card);
        const std::string page = write_report(card, ReportFormat::md);
        for (const char* unwanted :
             {"key-", "`", " --", "clipjury", ".toml", " = ", " nan", " inf"}) {
            REQUIRE_THAT(page, !ContainsSubstring(unwanted));
        }
        titles.insert(card.verdict.title.starts_with("Take") ? card.verdict.detail.substr(0, 8)
                                                             : card.verdict.title);
    }
    for (const char* title : {"It beats", "At worst", "It is th", "Not settled.", "No choice yet.",
                              "No model meets the requirements."}) {
        CHECK(titles.contains(title));
    }
}

TEST_CASE("three prompts that could hide any gap are not called hopeless") {
    const Scorecard card = make_scorecard(evidence_from_totals({{4.5, 2, 3.2}, {3.3, 3.2, 3.02}}));
    CHECK_FALSE(card.choice->more_prompts);
    CHECK_THAT(card.verdict.sentences.back(),
               ContainsSubstring("would bring the risk within the margin"));
}
