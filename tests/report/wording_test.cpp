// Reads every sentence of the verdict back as claims, over random studies, and holds those against
// each other, the tables, the charts and the figures. A sentence that cannot be read fails the
// test, and so does a form of sentence that never comes up, so a change of wording cannot skip a
// check.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <ranges>
#include <set>

#include "core/random.hpp"
#include "report/compute/race.hpp"
#include "report/formats/charts.hpp"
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
    constexpr std::array rules{Undelivered::exclude, Undelivered::worst, Undelivered::refusals};
    MadeUpStudy study{.models = {},
                      .prompts = 1 + static_cast<int>(dice.below(one_in(4) ? 4 : 14)),
                      .seeds = 1,
                      .rubric = rubric_of({{"look", 2}, {"motion", 1}, {"sound", 3}}),
                      .undelivered = rules.at(dice.below(rules.size())),
                      .refused = [&](const Delivery&) { return one_in(60); }};
    study.rubric.axes.back().needs_audio = true;
    std::map<std::pair<std::string, std::string>, double> quality;
    std::map<std::string, double> noise;
    const double apart = one_in(8) ? 0 : up_to(4);
    const bool steady = one_in(3);
    const bool some_are_silent = one_in(2);
    for (std::size_t i = 0, count = 2 + dice.below(3); i < count; ++i) {
        Entrant model{.name = fmt::format("key-{}", static_cast<char>('a' + i)),
                      .audio = !some_are_silent || one_in(2),
                      .display_name = fmt::format("Shown {}", static_cast<char>('A' + i))};
        if (!one_in(3)) model.price = 0.5 + up_to(2);
        if (one_in(8)) model.unmet = {"sound"};
        for (const Axis& axis : study.rubric.axes)
            quality[{model.name, axis.id}] = 3.2 + up_to(apart) - apart / 2;
        noise[model.name] = steady || one_in(2) ? 0 : up_to(6);
        study.models.push_back(std::move(model));
    }
    Evidence evidence = study.evidence();
    for (Delivery& clip : evidence.protocol->deliveries)
        clip.refused = !clip.delivered && one_in(2);
    evidence.currency = "$";
    evidence.margin = one_in(2) ? default_margin : up_to(1);
    if (one_in(4)) evidence.protocol->controls = {{"Blind", false, "One is longer.", "length"}};
    const bool whole_numbers = one_in(2);
    score_as(evidence, "ann", [&](const Subject& s) {
        const double score = std::clamp(
            quality[{s.model, s.axis}] + up_to(noise[s.model]) - noise[s.model] / 2, 1.0, 5.0);
        return whole_numbers ? std::round(score) : score;
    });
    if (one_in(2)) return evidence;

    RacePlan plan{.run_off = one_in(3),
                  .may_come = [](const std::string& id, auto) { return id.starts_with("later"); }};
    for (int extra = one_in(2) ? 9 : 0; extra > 0; --extra)
        evidence.prompts.push_back({.id = fmt::format("later{}", extra)});
    for (const PromptText& prompt : evidence.prompts) plan.planned.push_back(prompt.id);
    if (plan.run_off) plan.planned.resize(std::min<std::size_t>(plan.planned.size(), 4));
    if (auto race = run_race(evidence, plan))
        evidence.race = std::make_shared<Race>(std::move(*race));
    return evidence;
}

// Two kinds that chance seldom makes: a safe model that trails an uneven one, and a circle.
std::vector<Evidence> rare_studies() {
    std::vector<std::vector<double>> uneven(3);
    std::string circle;
    for (int prompt = 0; prompt < 30; ++prompt) {
        const double swing = prompt % 2 == 0 ? 0.5 : -0.5;
        uneven[0].push_back(3);
        uneven[1].push_back(3.02 + swing);
        uneven[2].push_back(3 - swing);
        circle += fmt::format(
            "r,A,{0},,x,2.5\nr,A,{0},,y,5\nr,B,{0},,x,4.5\nr,B,{0},,y,1\nr,C,{0},,x,3.5\n", prompt);
    }
    std::vector studies{evidence_from_totals(uneven),
                        evidence_from_csv(circle, rubric_of({{"x", 1}, {"y", 1}}))};
    for (Evidence& study : studies) {
        for (Entrant& model : study.models) model.display_name = "Shown " + model.name;
    }
    return studies;
}

using Words = std::vector<std::string>;

Words split(std::string_view text, std::string_view at) {
    Words parts;
    for (const auto part : std::views::split(text, at))
        parts.emplace_back(part.begin(), part.end());
    return parts;
}

// What stands in `text` for each * of `form`.
std::optional<Words> blanks_in(std::string_view text, std::string_view form) {
    const Words fixed = split(form, "*");
    if (!text.starts_with(fixed.front())) return std::nullopt;
    text.remove_prefix(fixed.front().size());
    Words blanks;
    for (const std::string& next : fixed | std::views::drop(1)) {
        const std::size_t at = next.empty() ? text.size() : text.find(next);
        if (at == std::string_view::npos) return std::nullopt;
        blanks.emplace_back(text.substr(0, at));
        text.remove_prefix(at + next.size());
    }
    return text.empty() ? std::optional(blanks) : std::nullopt;
}

Words names_in(const std::string& text) {
    Words names;
    for (auto at = text.find("Shown "); at != std::string::npos; at = text.find("Shown ", at + 1))
        names.push_back(text.substr(at, 7));
    return names;
}

// Whatever is said twice of one topic must be the same, to the rounding of a printed figure.
class Claims {
public:
    std::string it;  // The model that the headline is about.

    void say(const std::string& topic, double value) {
        const auto [earlier, first] = said_.try_emplace(topic, value);
        CAPTURE(topic);
        if (!first) REQUIRE(value == Approx(earlier->second).margin(0.0101));
    }
    void say(const std::string& topic, const std::string& figure) {
        say(topic, std::stod(figure.substr(figure.starts_with('$') ? 1 : 0)));
    }
    void holds(const std::string& topic, bool is_so = true) { say(topic, is_so ? 1.0 : 0.0); }
    void lead(const std::string& a, const std::string& b, double points) {
        say(a + " over " + b, points);
        say(b + " over " + a, -points);
    }
    void takes(const std::string& model, bool settled) {
        it = model;
        holds("taken " + model);
        holds("out " + model, false);
        holds("barred " + model, false);
        holds("settled", settled);
    }
    // Unlike the others, it needs the topic to have come up.
    [[nodiscard]] double about(const std::string& topic) const { return said_.at(topic); }

private:
    std::map<std::string, double> said_;
};

void claim_figures(const Scorecard& card, Claims& c) {
    c.holds("settled", card.choice && card.choice->kind != ChoiceKind::open);
    c.holds("chosen", card.choice.has_value());
    c.say("margin", card.margin);
    c.say("prompts", static_cast<double>(card.prompts.size()));
    c.say("all prompts", static_cast<double>(card.prompts.size() + card.prompts_left_out.size()));
    c.say("more", card.choice ? card.choice->more_prompts.value_or(0) : 0);
    int priced = 0;
    int eligible = 0;
    int running = 0;
    for (const ModelResult& model : card.models) {
        const std::string& name = model.display_name;
        const bool out = std::ranges::count(card.contenders, model.name) == 0;
        c.holds("taken " + name, card.choice && card.choice->model == model.name);
        c.holds("out " + name, out);
        c.holds("barred " + name, !model.unmet.empty());
        c.say("risk " + name, model.max_loss.value_or(-1));
        c.say("price " + name, model.price.value_or(-1));
        c.say("cost " + name, model.cost_per_usable_clip.value_or(-1));
        c.say("usable " + name, model.usable ? model.usable->count : -1);
        c.say("refused " + name, model.refused);
        c.say("undelivered " + name,
              static_cast<double>(std::ranges::count_if(card.prompts_left_out, [&](const auto& p) {
                  return std::ranges::count(p.undelivered_by, model.name) > 0;
              })));
        priced += model.price ? 1 : 0;
        eligible += model.unmet.empty() ? 1 : 0;
        running += model.unmet.empty() && !out ? 1 : 0;
    }
    c.say("priced", priced);
    c.say("eligible", eligible);
    c.say("running", running);
    c.say("left", static_cast<double>(card.contenders.size()));
    for (const PairResult& pair : card.pairs)
        c.lead(card.shown(pair.a), card.shown(pair.b), pair.difference);
}

using Reading = std::function<void(Claims&, const Words&)>;

void read_risk(Claims& c, const Words& w) {
    const bool small = w[2].ends_with("too little to matter");
    c.say("risk " + c.it, w[0]);
    c.holds("settled", small);
    REQUIRE((std::stod(w[0]) <= c.about("margin")) == small);
    REQUIRE(std::stod(w[0]) <= 4);
}

void read_ruled_out(Claims& c, const Words& w) {
    for (const std::string& part : split(w[0], "; ")) {
        const Words names = names_in(part);
        for (const std::string& loser : names | std::views::take(names.size() - 1)) {
            c.holds("out " + loser);
            REQUIRE(c.about(names.back() + " over " + loser) > 0);
        }
    }
}

void read_refusals(Claims& c, const Words& w) {
    const std::string all = w[0] + " refused " + w[1];
    for (const std::string& name : names_in(all))
        c.say("refused " + name, all.substr(all.find(name + " refused ") + 16));
}

// The first form that fits a sentence is the one that it is read by.
std::vector<std::pair<std::string, Reading>> forms() {
    using W = const Words&;
    const auto no_choice = [](Claims& c, W) { c.holds("chosen", false); };
    const auto open = [](Claims& c, W) { c.holds("settled", false); };
    const auto no_estimate = [](Claims& c, W) { c.say("more", 0); };
    const auto no_claim = [](Claims&, W) {};
    return {
        {"Take *", [](Claims& c, W w) { c.takes(w[0], true); }},
        {"If you must choose now, take *", [](Claims& c, W w) { c.takes(w[0], false); }},
        {"Not settled", open},
        {"Too few prompts to tell", open},
        {"No choice yet", no_choice},
        {"The race has only * so far", no_choice},
        {"No model meets the requirements", [](Claims& c, W) { c.say("eligible", 0); }},
        {"They are ranked all the same, and none can be the choice", no_choice},
        {"It leads * by * points out of 5",
         [](Claims& c, W w) {
             REQUIRE(std::stod(w[1]) > 0);
             c.lead(c.it, w[0], std::stod(w[1]));
         }},
        {"It trails * by * points out of 5 on the axes that they share, but * is beaten by *",
         [](Claims& c, W w) {
             c.lead(w[0], c.it, std::stod(w[1]));
             c.holds("out " + w[2]);
             REQUIRE(w[2] == w[0]);
         }},
        {"It trails * by * points out of 5",
         [](Claims& c, W w) { c.lead(w[0], c.it, std::stod(w[1])); }},
        {"It is level with *, and cheaper",
         [](Claims& c, W w) {
             c.lead(c.it, w[0], 0);
             REQUIRE(c.about("cost " + c.it) < c.about("cost " + w[0]));
         }},
        {"It is level with *", [](Claims& c, W w) { c.lead(c.it, w[0], 0); }},
        {"Every rival*is ruled out, so at worst you lose nothing",
         [](Claims& c, W w) {
             c.say(w[0] == " " ? "left" : "running", 1);
             c.say("risk " + c.it, 0);
             c.holds("settled");
         }},
        {"It is the only model that meets the requirements",
         [](Claims& c, W) {
             c.say("eligible", 1);
             c.holds("settled");
         }},
        {"With * prompt*, luck alone could decide the order",
         [](Claims& c, W w) {
             c.say("prompts", w[0]);
             c.holds("settled", false);
         }},
        {"Allowing for luck, it is at worst * points*behind the best*", read_risk},
        {"These figures leave out * that it did not deliver",
         [](Claims& c, W w) { c.say("undelivered " + c.it, w[0]); }},
        {"About * would settle it",
         [](Claims& c, W w) {
             c.say("more", w[0]);
             c.holds("settled", false);
         }},
        {"Score a few more to learn how many would settle it", no_estimate},
        {"Even * more prompts might not settle it", no_estimate},
        {"No prices were given", [](Claims& c, W) { c.say("priced", 0); }},
        {"Its price was not given", [](Claims& c, W) { c.say("price " + c.it, -1); }},
        {"A usable clip (scoring 3 or more on every axis*) costs *",
         [](Claims& c, W w) { c.say("cost " + c.it, w[1]); }},
        {"An attempt costs *", [](Claims& c, W w) { c.say("price " + c.it, w[0]); }},
        {"The scoring was not blind: raters could tell the models apart by length", no_claim},
        {"None of *'s clips was usable (*)", [](Claims& c, W w) { c.say("usable " + w[0], 0); }},
        {"Left out of the * prompts: * *",
         [](Claims& c, W w) {
             c.say("all prompts", w[0]);
             REQUIRE(std::stod(w[1]) <= c.about("all prompts") - c.about("prompts"));
             for (const auto& name : names_in(w[2])) REQUIRE(c.about("undelivered " + name) > 0);
         }},
        {"* scored higher, but less evenly, so * risks less",
         [](Claims& c, W w) {
             REQUIRE(c.about(w[0] + " over " + w[1]) > 0);
             REQUIRE(c.about("risk " + w[0]) > c.about("risk " + w[1]));
         }},
        {"The models lead each other in a circle, each pair on the axes that both have", no_claim},
        {"* is the least far behind", [](Claims& c, W w) { c.holds("taken " + w[0]); }},
        {"*, so * cannot be the choice",
         [](Claims& c, W w) {
             for (const auto& name : names_in(w[0])) c.holds("barred " + name);
         }},
        {"* is a safe choice too, and a usable clip from it costs *$*",
         [](Claims& c, W w) {
             c.holds("settled");
             c.holds("out " + w[0], false);
             c.holds("taken " + w[0], false);
             c.say("cost " + w[0], w[2]);
             REQUIRE(c.about("risk " + w[0]) <= c.about("margin"));
             REQUIRE((w[1] == "only ") == (c.about("cost " + w[0]) < c.about("cost " + c.it)));
         }},
        {"Ruled out: *", read_ruled_out},
        {"* scored higher than *, yet only * is ruled out: * beat it steadily, and no contender "
         "beat * by more than luck could explain",
         [](Claims& c, W w) {
             c.holds("out " + w[0]);
             c.holds("out " + w[1], false);
             REQUIRE(c.about(w[0] + " over " + w[1]) > 0);
         }},
        {"A refused clip scores 1", no_claim},
        {"* refused *", read_refusals},
        {"The * was decided at * of * prompts",
         [](Claims& c, W w) {
             c.say("prompts", w[1]);
             c.holds("settled", c.about("eligible") > 0);
         }},
        {"The * has used all of its prompts", open},
        {"The * gives its next result at * prompts*",
         [](Claims& c, W w) { REQUIRE(std::stod(w[1]) > c.about("prompts") * c.about("chosen")); }},
        {"*% of *'s clips were usable (* of *)",
         [](Claims& c, W w) { c.say("usable " + w[1], w[2]); }},
        {"* is weakest on *", [](Claims& c, W w) { c.holds("taken " + w[0]); }},
        {"* would lead * if the weight of * from *% to * *%",
         [](Claims& c, W w) {
             const double rise = std::stod(w[5]) - std::stod(w[3]);
             REQUIRE(c.about(w[1] + " over " + w[0]) > 0);
             REQUIRE(w[2].ends_with("rose") == (w[4] == "above"));
             REQUIRE((w[4] == "above" ? rise : -rise) >= 0);
             REQUIRE(std::stod(w[5]) <= 100);
         }},
        {"One rater gave all the scores, and others may disagree", no_claim}};
}

// Without their full stops.
Words sentences_of(const Verdict& verdict) {
    std::string text = verdict.headline;
    for (const Words* some : {&verdict.points, &verdict.folded}) {
        for (const std::string& point : *some) text += " " + point;
    }
    text.pop_back();
    return split(text, ". ");
}

void claim_scorecard(const Scorecard& card, Claims& c) {
    const ReportSection table = totals_section(card);
    const Words names = column_of(table, "Model");
    const Words standings = column_of(table, "Standing");
    const Words risks = column_of(table, "Gap at worst");
    const Words scores = column_of(table, "Score");
    REQUIRE(scores.empty() == (card.shown_axes == ShownAxes::none));
    double above = highest_score;
    for (std::size_t row = 0; row < card.models.size(); ++row) {
        const std::string& name = names.at(row);
        if (!scores.empty() && !card.models[row].out_at)
            REQUIRE(std::stod(scores[row]) <= std::exchange(above, std::stod(scores[row])));
        if (!card.choice) continue;
        const std::string& standing = standings.at(row);
        c.holds("taken " + name, standing.starts_with("The choice"));
        c.holds("barred " + name, standing.starts_with("Lacks"));
        if (!standing.starts_with("Lacks")) c.holds("out " + name, standing.starts_with("Beaten"));
        if (risks.at(row) != "unknown") c.say("risk " + name, risks[row]);
    }
}

// A model that is ruled out never stands above the choice, unless the headline says that it leads.
void check_cost_chart(const Scorecard& card, const Claims& c) {
    const auto chart = cost_chart(card);
    if (!chart || !chart->points.front().highlighted) return;
    const PricedPoint& chosen = chart->points.front();
    REQUIRE(chosen.label == c.it);
    for (const PricedPoint& point : chart->points | std::views::drop(1)) {
        if (c.about("barred " + point.label) == 0 && card.choice->lead >= 0)
            REQUIRE(point.quality <= chosen.quality + 1e-6);
    }
}

void check_what_undermines(const Scorecard& card, const Claims& c) {
    const std::string points = lines_of(card.verdict.points);
    REQUIRE(card.verdict.points.size() <= 3);
    REQUIRE(points.contains("tell the models apart") == !card.controls.empty());
    if (!card.race) REQUIRE(points.contains("Left out") == !card.prompts_left_out.empty());
    if (!card.choice) return;
    REQUIRE(points.contains("clips was usable") == (c.about("usable " + c.it) == 0));
    const std::string& headline = card.verdict.headline;
    REQUIRE(headline.contains("did not deliver") == (c.about("undelivered " + c.it) > 0));
    REQUIRE(headline.contains("settle it") == (c.about("settled") == 0));
    REQUIRE(headline.contains("costs $") == (c.about("price " + c.it) > 0));
}

}  // namespace

TEST_CASE("no two sentences of one report contradict each other, its tables or its figures") {
    const auto readings = forms();
    std::set<std::string> unseen;
    for (const auto& [form, reading] : readings) unseen.insert(form);
    const std::vector<Evidence> rare = rare_studies();
    for (std::size_t seed = 0; seed < 1000; ++seed) {
        const Scorecard card = make_scorecard(seed < rare.size() ? rare[seed] : random_study(seed));
        if (!card.ranked()) continue;
        const std::string report = write_report(card, ReportFormat::md);
        CAPTURE(seed, report);
        Claims claims;
        claim_figures(card, claims);
        for (const std::string& sentence : sentences_of(card.verdict)) {
            CAPTURE(sentence);
            const auto fitting = std::ranges::find_if(readings, [&](const auto& each) {
                return blanks_in(sentence, each.first).has_value();
            });
            REQUIRE(fitting != readings.end());
            fitting->second(claims, *blanks_in(sentence, fitting->first));
            unseen.erase(fitting->first);
        }
        claim_scorecard(card, claims);
        check_cost_chart(card, claims);
        check_what_undermines(card, claims);
        for (const char* unwanted : {"key-", "`", " --", "clipjury", ".toml", " = ", " nan", " inf",
                                     "95% interval", "Holm"}) {
            REQUIRE_THAT(report, !ContainsSubstring(unwanted));
        }
    }
    CAPTURE(unseen);
    CHECK(unseen.empty());
}
