#include "report/wording/baseline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "report/wording/headline.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

bool asks_to_switch(const Scorecard& card) { return card.baseline->test == BaselineTest::better; }

std::vector<const GateResult*> gates_that(const Scorecard& card, Gate gate) {
    std::vector<const GateResult*> found;
    for (const GateResult& each : card.gates) {
        if (each.gate == gate) found.push_back(&each);
    }
    return found;
}

std::string names_of(const Scorecard& card, const std::vector<const GateResult*>& gates) {
    std::vector<std::string> names;
    names.reserve(gates.size());
    for (const GateResult* gate : gates) names.push_back(card.shown(gate->model));
    return join_some(names);
}

// A lead is in points for scores, and a share of the cases for picks.
std::string show_lead(const Scorecard& card, double lead) {
    return card.picks ? show_percent(std::abs(lead)) : show_score(std::abs(lead));
}

// Rounded outwards, so that they never claim more than was shown, and cut to what can be.
ScoreInterval shown_bounds(const Scorecard& card, ScoreInterval bounds) {
    const double widest = card.picks ? 1 : widest_margin;
    return {std::max(-widest, std::floor(bounds.low * 100 + 1e-6) / 100),
            std::min(widest, std::ceil(bounds.high * 100 - 1e-6) / 100)};
}

std::string ahead_or_behind(const Scorecard& card, double lead) {
    if (show_lead(card, lead) == show_lead(card, 0)) return "level";
    return fmt::format("{} {}", show_lead(card, lead), lead > 0 ? "ahead" : "behind");
}

std::string lead_sentence(const Scorecard& card, const GateResult& gate, const std::string& who) {
    const std::string baseline = card.shown(card.baseline->model);
    if (const std::vector<std::string>& unmet = card.model(gate.model)->unmet; !unmet.empty())
        return fmt::format("{} lacks {}, which is required.", who, join_words(unmet));
    if (!gate.bounds || (card.picks && gate.bounds->low <= -1 && gate.bounds->high >= 1))
        return fmt::format("There is too little yet to set {} beside {}.", card.shown(gate.model),
                           baseline);
    std::string sentence =
        ahead_or_behind(card, gate.lead) == "level"
            ? fmt::format("{} is level with {}", who, baseline)
            : fmt::format("{} {} {} by {} {}", who, gate.lead > 0 ? "leads" : "trails", baseline,
                          show_lead(card, gate.lead), card.picks ? "of cases" : "points out of 5");
    const auto [low, high] = shown_bounds(card, *gate.bounds);
    if (gate.gate == Gate::pass)
        return fmt::format("{}. Allowing for luck, it is at worst {}.", sentence,
                           ahead_or_behind(card, low));
    if (gate.gate == Gate::fail) {
        return fmt::format("{}. Allowing for luck, it is at best {}{}.", sentence,
                           ahead_or_behind(card, high),
                           high > 0 ? ", which is too little to matter" : "");
    }
    return fmt::format("{}, but allowing for luck it could be anything from {} to {}.", sentence,
                       ahead_or_behind(card, low), ahead_or_behind(card, high));
}

std::string saving_sentence(const Scorecard& card, const GateResult& gate) {
    const std::optional<double> own = card.model(gate.model)->cost_per_usable_clip;
    const std::optional<double> other = card.model(card.baseline->model)->cost_per_usable_clip;
    if (!own || !other) return card.picks ? "" : cost_sentence(card, *card.model(gate.model));
    if (show_cost(own, card.currency) == show_cost(other, card.currency))
        return fmt::format("A usable clip ({}) costs the same from either.", usable_rule(card));
    return fmt::format("A usable clip ({}) costs {} {} from {}.", usable_rule(card),
                       show_cost(std::abs(*own - *other), card.currency),
                       own < other ? "less" : "more", card.shown(gate.model));
}

std::string settling_sentence(const Scorecard& card, const std::vector<const GateResult*>& open) {
    if (card.picks) return "More picks, on new seeds or prompts, would settle it.";
    int more = 0;
    for (const GateResult* gate : open) {
        if (!gate->more_prompts)
            return "The scores cannot yet say how many more prompts would settle it.";
        more = std::max(more, *gate->more_prompts);
    }
    return fmt::format("About {} would settle {}.",
                       counted(static_cast<std::size_t>(more), "more prompt"),
                       open.size() > 1 ? "them all" : "it");
}

}  // namespace

std::string_view name_of(Gate gate) {
    constexpr std::array<std::string_view, 3> names{"pass", "fail", "open"};
    return names.at(std::to_underlying(gate));
}

Verdict baseline_headline(const Scorecard& card) {
    const std::string baseline = card.shown(card.baseline->model);
    const auto passed = gates_that(card, Gate::pass);
    const auto failed = gates_that(card, Gate::fail);
    const auto open = gates_that(card, Gate::open);
    const auto verb = [](const auto& gates) { return gates.size() > 1 ? "are" : "is"; };

    // The title gives the answer, and the rest speaks of the model that it rests on.
    std::string title = "Not settled.";
    const GateResult* subject = open.empty() ? nullptr : open.front();
    if (asks_to_switch(card) && !passed.empty()) {
        subject = *std::ranges::max_element(passed, {}, [&](const GateResult* gate) {
            return std::pair(card.choice && gate->model == card.choice->model, gate->lead);
        });
        title = fmt::format("Switch to {}.", card.shown(subject->model));
    } else if (asks_to_switch(card) && open.empty()) {
        subject = failed.front();
        title = fmt::format("Stay with {}.", baseline);
    } else if (!asks_to_switch(card) && !failed.empty()) {
        subject = failed.back();
        const bool by_scores = std::ranges::all_of(
            failed, [&](const GateResult* gate) { return card.model(gate->model)->eligible(); });
        title = fmt::format("{} {} {} {}.", names_of(card, failed), verb(failed),
                            by_scores ? "worse than" : "no match for", baseline);
    } else if (open.empty()) {
        subject = passed.back();
        title =
            fmt::format("{} {} no worse than {}.", names_of(card, passed), verb(passed), baseline);
    }

    const ModelResult& model = *card.model(subject->model);
    std::vector<std::string> sentences{lead_sentence(card, *subject, model.display_name),
                                       undelivered_sentence(card, model),
                                       saving_sentence(card, *subject)};
    if (!asks_to_switch(card) && !passed.empty() && subject->gate != Gate::pass)
        sentences.push_back(fmt::format("{} {} no worse.", names_of(card, passed), verb(passed)));
    if (!open.empty() && (subject->gate != Gate::open || open.size() > 1))
        sentences.push_back(fmt::format("It is not settled for {}.", names_of(card, open)));
    if (!open.empty()) sentences.push_back(settling_sentence(card, open));
    if (asks_to_switch(card) && subject->gate == Gate::open)
        sentences.push_back(fmt::format("Until then, stay with {}.", baseline));
    std::erase(sentences, "");
    return {.title = std::move(title), .detail = fmt::to_string(fmt::join(sentences, " "))};
}

ReportSection gates_section(const Scorecard& card) {
    if (card.gates.empty() || !card.choice) return {};
    ReportSection section{
        .title = "Against " + card.shown(card.baseline->model),
        .caption = fmt::format(
            "{} The true lead lies in the range with 95% confidence.",
            asks_to_switch(card)
                ? fmt::format(
                      "A model passes if it is shown to be better, and fails if it is shown "
                      "to lead by {} at most.",
                      show_lead(card, card.margin))
                : fmt::format(
                      "A model passes if it is shown to be {} behind at most, and otherwise "
                      "fails if it is shown to be worse.",
                      show_lead(card, card.margin))),
        .columns = {{"Model"}, {"Result"}, {"Lead", true}, {"Range", true}}};
    const auto with_sign = [&](double lead) {
        return (ahead_or_behind(card, lead) == "level" ? ""
                : lead > 0                             ? "+"
                                                       : "-") +
               show_lead(card, lead);
    };
    for (const GateResult& gate : card.gates) {
        const ScoreInterval bounds = shown_bounds(card, gate.bounds.value_or(ScoreInterval{}));
        section.columns[0].cells.push_back(card.shown(gate.model));
        section.columns[1].cells.emplace_back(gate.gate == Gate::pass   ? "Passes"
                                              : gate.gate == Gate::fail ? "Fails"
                                                                        : "Not settled");
        section.columns[2].cells.push_back(with_sign(gate.lead));
        section.columns[3].cells.push_back(
            gate.bounds ? fmt::format("{} to {}", with_sign(bounds.low), with_sign(bounds.high))
                        : no_value);
    }
    return section;
}

}  // namespace clipjury
