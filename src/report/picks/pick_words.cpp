#include "report/picks/pick_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "report/picks/pick_rule.hpp"
#include "report/picks/pick_scorecard.hpp"
#include "report/picks/setting_curves.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

// Raters who differ share a case, so a count may have a fraction.
std::string show_cases(double cases) {
    return fmt::format("{:g}", std::round(cases * 10) / 10 + 0.0);
}

// Bounds are rounded outwards, so that they never claim more than was shown.
int percent_above(double lead) { return static_cast<int>(std::ceil(lead * 100 - 1e-6)); }
int percent_below(double lead) { return -percent_above(-lead); }
std::string signed_percent(int percent) {
    return percent == 0 ? "0%" : fmt::format("{:+}%", percent);
}

std::string record_sentence(const Scorecard& card) {
    const PickResult& picks = *card.picks;
    const ModelResult* rival = card.model(card.choice->rival);
    if (rival == nullptr || picks.reference != 0) return {};
    const CaseCounts counts =
        picks.models[static_cast<std::size_t>(rival - card.models.data())].counts.turned();
    return fmt::format(" Against the runner-up, {}, it won {}, tied {} and lost {} of {}.",
                       rival->display_name, show_cases(counts.wins), show_cases(counts.ties),
                       show_cases(counts.losses),
                       counted(static_cast<std::size_t>(nearest(counts.played())), "case"));
}

std::vector<std::string> shown_names(const Scorecard& card, auto wanted) {
    std::vector<std::string> names;
    for (std::size_t i = 1; i < card.models.size(); ++i) {
        if (wanted(card.picks->models[i])) names.push_back(card.models[i].display_name);
    }
    return names;
}

std::string unseen_point(const Scorecard& card) {
    const auto unseen =
        shown_names(card, [](const PickedModel& model) { return model.trials == 0; });
    if (unseen.empty()) return {};
    return fmt::format("No trial has shown {} yet.", join_some(unseen));
}

std::string lacking_point(const Scorecard& card) {
    const auto lacking = card.picks->evidence.cases_lacking.find(card.choice->model);
    if (lacking == card.picks->evidence.cases_lacking.end()) return {};
    return fmt::format("{} has no clip for {}, and that does not count against it.",
                       card.models.front().display_name,
                       counted(static_cast<std::size_t>(lacking->second), "case"));
}

std::string revealed_point(const Scorecard& card) {
    const auto late = std::ranges::count_if(card.picks->evidence.votes, &Vote::after_reveal);
    if (late == 0) return {};
    return fmt::format("{} came after the rater had seen a result.",
                       counted(static_cast<std::size_t>(late), "pick"));
}

std::string ruled_out_point(const Scorecard& card) {
    if (card.choice->kind == ChoiceKind::winner || card.baseline) return {};
    const auto out = shown_names(card, [](const PickedModel& model) { return model.out; });
    if (out.empty()) return "No model is ruled out with 95% confidence.";
    return fmt::format("Ruled out with 95% confidence: {}.", join_some(out));
}

std::string edge_point(const Scorecard& card) {
    for (const CurveChart& curve : setting_curves(card)) {
        const auto chosen = std::ranges::find_if(curve.points, &CurvePoint::chosen);
        if (chosen == curve.points.end() || curve.values.size() < 3) continue;
        if (chosen->value != 0 && chosen->value + 1 != curve.values.size()) continue;
        const bool lowest = chosen->value == 0;
        return fmt::format("The choice has the {} {} that was tried, so a {} one may be better.",
                           lowest ? "lowest" : "highest", curve.setting,
                           lowest ? "lower" : "higher");
    }
    return {};
}

std::string pick_standing_word(const Scorecard& card, std::size_t row) {
    const PickedModel& model = card.picks->models[row];
    if (row == 0) return card.choice->kind == ChoiceKind::open ? "Best so far" : "The choice";
    if (model.out) return "Ruled out";
    if (model.trials == 0) return "Not shown yet";
    return model.close ? "Close" : "Behind so far";
}

}  // namespace

Verdict word_pick_headline(const Scorecard& card) {
    if (!card.choice) {
        return {.title = "No picks yet.",
                .detail = "There is nothing to rank until two models have been compared."};
    }
    const ModelResult& chosen = card.models.front();
    if (card.choice->kind == ChoiceKind::winner) {
        return {.title = fmt::format("Take {}.", chosen.display_name),
                .detail = "Every rival is ruled out, with 95% confidence." + record_sentence(card)};
    }
    if (card.choice->kind == ChoiceKind::safe) {
        return {.title = fmt::format("Take {}.", chosen.display_name),
                .detail = fmt::format("Allowing for luck, no rival that is still in leads it by "
                                      "more than {}% of cases, which is too little to matter.{}",
                                      percent_above(*chosen.max_loss), record_sentence(card))};
    }
    if (card.choice->lead == 0 && card.picks->models[0].rating == card.picks->models[1].rating) {
        return {.title = "No leader so far.",
                .detail = fmt::format("{} is level with {}, and too few cases have been judged to "
                                      "show that they are alike.",
                                      chosen.display_name, card.models[1].display_name)};
    }
    const auto close =
        shown_names(card, [](const PickedModel& model) { return model.close && model.trials > 0; });
    return {.title = fmt::format("Best so far: {}.", chosen.display_name),
            .detail = fmt::format(
                "That is not proved, and could be luck.{}{}", record_sentence(card),
                close.empty() ? "" : fmt::format(" Close to it: {}.", join_some(close)))};
}

std::vector<std::string> word_pick_points(const Scorecard& card) {
    if (!card.choice) return {};
    return {unseen_point(card), lacking_point(card), revealed_point(card), edge_point(card),
            ruled_out_point(card)};
}

std::string pick_subtitle(const Scorecard& card) {
    return fmt::format("{}, {} on {}, {}.", counted(card.models.size(), "model"),
                       counted(card.picks->evidence.votes.size(), "pick"),
                       counted(card.picks->cases, "case"), counted(card.raters.size(), "rater"));
}

ReportSection picks_section(const Scorecard& card) {
    if (!card.choice) return {};
    const PickResult& picks = *card.picks;
    ReportSection section{
        .title = "Picks",
        .caption = fmt::format(
            "Cases won, tied and lost against {}. A case is one prompt at one seed. The lead is "
            "the share won less the share lost, and lies in this range with 95% confidence.",
            card.models[picks.reference].display_name),
        .columns = {{"Model"},
                    {"Standing"},
                    {"Trials", true},
                    {"Won", true},
                    {"Tied", true},
                    {"Lost", true},
                    {"Lead", true}}};
    for (std::size_t row = 0; row < picks.models.size(); ++row) {
        const PickedModel& model = picks.models[row];
        const auto if_met = [&](const std::string& cell) {
            return model.counts.played() > 0 ? cell : no_value;
        };
        const std::vector<std::string> cells{
            card.models[row].display_name,
            pick_standing_word(card, row),
            std::to_string(model.trials),
            if_met(show_cases(model.counts.wins)),
            if_met(show_cases(model.counts.ties)),
            if_met(show_cases(model.counts.losses)),
            if_met(fmt::format("{} to {}", signed_percent(percent_below(model.lowest_lead)),
                               signed_percent(percent_above(model.highest_lead))))};
        for (std::size_t i = 0; i < cells.size(); ++i) section.columns[i].cells.push_back(cells[i]);
    }
    return section;
}

ReportSection pick_method_section(const Scorecard& card) {
    ReportSection section{.title = "How the picks count"};
    if (const std::string& question = card.picks->evidence.question; !question.empty())
        section.points.push_back(fmt::format("Raters were asked, blind: {}", question));
    section.points.insert(
        section.points.end(),
        {"The pane that was picked wins that case from each of the others. With no difference, "
         "they all tie. Two models that were both passed over learn nothing about each other.",
         fmt::format("A lead of up to {} of cases is taken not to matter.",
                     show_percent(card.margin)),
         "The ranges hold however often anyone looked. They cover new seeds of these prompts, for "
         "these raters. The order, and which models are close, are estimates with no guarantee."});
    return section;
}

ReportSection pickers_section(const Scorecard& card) {
    ReportSection section{.title = "Raters",
                          .columns = {{"Rater"}, {"Picks", true}, {"No difference", true}}};
    for (const RaterSummary& rater : card.raters) {
        const auto ties = std::ranges::count_if(card.picks->evidence.votes, [&](const Vote& vote) {
            return vote.rater == rater.name &&
                   std::ranges::none_of(vote.models, &VotedModel::picked);
        });
        section.columns[0].cells.push_back(rater.name);
        section.columns[1].cells.push_back(std::to_string(rater.scored));
        section.columns[2].cells.push_back(std::to_string(ties));
    }
    return section;
}

std::string what_cases_can_prove(std::size_t cases, std::size_t models, bool has_baseline,
                                 double margin) {
    if (models < 2 || cases == 0) return "Picks need two models with clips of the same prompt.";
    const std::size_t claims = has_baseline ? models - 1 : claims_among(models);
    const auto fewest = [&](double CaseCounts::* outcome, double lead) {
        CaseCounts counts;
        while (!lead_is_above(counts, lead, claims)) ++(counts.*outcome);
        return nearest(counts.played());
    };
    const std::string alike =
        margin < 0.01 ? ""
                      : fmt::format(" Showing that two are alike takes at least {} tied cases.",
                                    fewest(&CaseCounts::ties, -margin));
    if (const auto wins = wins_to_prove(static_cast<int>(cases), claims)) {
        return fmt::format(
            "With {}, a model is proved better than a rival if it wins {} of them.{} Short of "
            "proof, you get the best so far and those close to it.",
            counted(cases, "case"), *wins, alike);
    }
    return fmt::format(
        "With {}, you get the best so far and those close to it, but no proof. That takes at "
        "least {} cases, so add prompts or seeds if you need it.",
        counted(cases, "case"), fewest(&CaseCounts::wins, 0));
}

}  // namespace clipjury
