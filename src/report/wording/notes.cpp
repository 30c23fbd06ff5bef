#include "report/wording/notes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/text.hpp"
#include "platform/shell.hpp"
#include "report/compute/race.hpp"
#include "report/compute/totals.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

using NoteList = std::vector<std::string>;

constexpr double notable_lean = 0.25;

void note_axes_of_one_model(const Evidence& evidence, const Tally& tally, const Scorecard& card,
                            NoteList& notes) {
    for (std::size_t model = 0; model < evidence.models.size(); ++model) {
        const ModelResult& result = *card.model(evidence.models[model].name);
        std::vector<std::string> lacks;
        std::vector<std::string> weights;
        for (std::size_t axis = 0; axis < card.axes.size(); ++axis) {
            const auto has_it = [&](const auto& axes) { return axes.contains(axis); };
            const std::string& name = card.axes[axis].axis.name;
            if (result.axis_shares[axis] > 0) {
                weights.push_back(
                    fmt::format("{} {}", name, show_percent(result.axis_shares[axis])));
            }
            const bool silent = !evidence.models[model].audio && card.axes[axis].axis.needs_audio;
            if (has_it(tally.model_axes[model])) continue;
            if (silent || std::ranges::any_of(tally.model_axes, has_it)) lacks.push_back(name);
        }
        if (lacks.empty()) continue;
        notes.push_back(fmt::format(
            "{} has {} {}. That is not counted as a 1: its score is taken over {}.",
            result.display_name,
            evidence.models[model].audio ? "no scores on" : "no audio, so it is left out of",
            join_words(lacks), weights.empty() ? "no axis at all" : join_words(weights)));
    }
}

void note_axes_of_all_models(const Evidence& evidence, const Tally& tally, const Scorecard& card,
                             NoteList& notes) {
    for (std::size_t index = 0; index < card.axes.size(); ++index) {
        const Axis& axis = card.axes[index].axis;
        std::vector<std::string> dropped;
        std::size_t in_play = 0;
        for (const PromptTally& prompt : tally.prompts) {
            if (!card.partial && !prompt.counts()) continue;
            ++in_play;
            if (!prompt.axes.contains(index)) dropped.push_back(prompt.prompt.id);
        }
        if (dropped.empty()) continue;
        if (evidence.protocol && axis.scope == Scope::clip) continue;  // No model has audio.
        notes.push_back(fmt::format("{} is dropped for all models on {}, because {}.", axis.name,
                                    dropped.size() == in_play ? "every prompt" : join_some(dropped),
                                    evidence.protocol ? "a model has fewer than three seeds there"
                                                      : "there are no scores to compare there"));
    }
}

void note_partial_axes(const Tally& tally, const Scorecard& card, NoteList& notes) {
    for (std::size_t axis = 0; axis < card.axes.size(); ++axis) {
        const auto complete = std::ranges::count_if(tally.prompts, [&](const PromptTally& prompt) {
            return axis_is_complete(prompt, axis);
        });
        if (complete == 0) continue;
        notes.push_back(fmt::format("{} is complete on {} of {}.", card.axes[axis].axis.name,
                                    complete, counted(tally.prompts.size(), "prompt")));
    }
}

void note_deliveries(const Evidence& evidence, const Scorecard& card, NoteList& notes) {
    for (const ModelResult& model : card.models) {
        if (!model.delivered || model.delivered->count == model.delivered->of) continue;
        const Undelivered rule = evidence.protocol->undelivered;
        notes.push_back(fmt::format(
            "{} delivered {} clips. An undelivered clip is paid for, is unusable and {}.",
            model.display_name, show_count(model.delivered),
            rule == Undelivered::worst ? "scores 1 on every axis"
            : rule == Undelivered::exclude
                ? "is left out of the score"
                : "scores 1 if it was refused. A failed attempt is left out of the score"));
    }
}

void note_prompts_left_out(const Evidence& evidence, const Scorecard& card, NoteList& notes) {
    // That a race has not used a prompt is no mishap, and the verdict says how far it has come.
    std::set<std::string> waiting;
    if (card.race) waiting.insert(evidence.race->order.begin(), evidence.race->order.end());
    std::map<std::string, std::vector<std::string>> by_reason;
    for (const LeftOutPrompt& prompt : card.prompts_left_out) {
        if (!waiting.contains(prompt.id)) by_reason[prompt.reason].push_back(prompt.id);
    }
    for (const auto& [reason, ids] : by_reason) {
        notes.push_back(fmt::format("{} {} {} left out for all models: {}{}.",
                                    ids.size() > 1 ? "Prompts" : "Prompt", join_some(ids),
                                    ids.size() > 1 ? "are" : "is",
                                    ids.size() > 1 ? "on each, " : "", reason));
    }
}

void note_models_holding_up(const Evidence& evidence, const Tally& tally, NoteList& notes,
                            NoteList& advice) {
    std::map<std::set<std::size_t>, std::size_t> lost;
    for (const PromptTally& prompt : tally.prompts) {
        const std::size_t blockers = prompt.holding_up.size();
        if (blockers > 0 && evidence.models.size() - blockers >= 2) ++lost[prompt.holding_up];
    }
    if (lost.empty()) return;
    const auto worst =
        std::ranges::max_element(lost, {}, [](const auto& entry) { return entry.second; });
    std::vector<std::string> others;
    for (std::size_t model = 0; model < evidence.models.size(); ++model) {
        if (!worst->first.contains(model)) others.push_back(evidence.models[model].name);
    }
    notes.push_back(fmt::format(
        "{} {} the other models {}.", join_words(model_names(evidence, worst->first)),
        worst->first.size() > 1 ? "are incomplete, which costs" : "is incomplete, which costs",
        counted(worst->second, "prompt")));
    advice.push_back(
        fmt::format("To rank the other models on all that they have, use report --models {}",
                    platform::shell_word(fmt::format("{}", fmt::join(others, ",")))));
}

void note_raters(const Scorecard& card, NoteList& notes) {
    for (const RaterSummary& rater : card.raters) {
        if (rater.scored < rater.required) {
            notes.push_back(
                fmt::format("{} has not finished, with {} of {} scores, and counts on {}.",
                            rater.name, rater.scored, rater.required,
                            counted(static_cast<std::size_t>(rater.prompts_counted), "prompt")));
        }
        if (rater.lean && std::abs(*rater.lean) >= notable_lean) {
            notes.push_back(fmt::format("{} scores {} {} than the other raters on the same clips.",
                                        rater.name, show_score(std::abs(*rater.lean)),
                                        *rater.lean > 0 ? "higher" : "lower"));
        }
    }
}

void note_changed_scores(const Scorecard& card, NoteList& notes) {
    const auto note = [&](int RaterSummary::* count, std::string_view noun, std::string_view rest) {
        std::size_t total = 0;
        for (const RaterSummary& rater : card.raters)
            total += static_cast<std::size_t>(rater.*count);
        if (total == 0) return;
        notes.push_back(
            fmt::format("{} {} {}.", counted(total, noun), total > 1 ? "were" : "was", rest));
    };
    note(&RaterSummary::corrections, "correction", "made on the blind contact sheet");
    note(&RaterSummary::second_looks, "second look",
         "taken, still blind. Totals use the later scores, and agreement the first");
    note(&RaterSummary::after_reveal, "score",
         "given after the reveal, with the clips still shown blind");

    std::size_t repeats = 0;
    int same = 0;
    for (const RaterSummary& rater : card.raters) {
        repeats += static_cast<std::size_t>(rater.drift.value_or(RaterDrift{}).repeats);
        same += rater.drift.value_or(RaterDrift{}).same;
    }
    if (repeats == 0) return;
    notes.push_back(fmt::format(
        "{} of {} got the same score again. Repeats measure drift, and do not count twice.", same,
        counted(repeats, "unannounced repeat")));
}

void add_terminal_advice(const Evidence& evidence, Scorecard& card) {
    const bool goes_on = card.race && (card.race->next || card.race->decided);
    if (evidence.protocol && card.choice && card.choice->kind == ChoiceKind::open && !goes_on) {
        card.advice.emplace_back("To hold a run-off for the contenders, use clipjury runoff STUDY");
    }
    card.advice.insert(card.advice.end(), evidence.advice.begin(), evidence.advice.end());
}

}  // namespace

void add_notes(const Evidence& evidence, const Evidence& ranked, const Tally& tally,
               Scorecard& card) {
    NoteList notes = card.labels;
    if (tally.pooled) {
        notes.emplace_back(
            "The raters were spread over the clips, so each clip counts with the mean of whoever "
            "scored it. A rater who is harsh or generous then adds to the spread between models.");
    }
    if (!card.raters.empty()) {
        note_axes_of_one_model(ranked, tally, card, notes);
        note_axes_of_all_models(ranked, tally, card, notes);
        if (card.partial) note_partial_axes(tally, card, notes);
        note_prompts_left_out(evidence, card, notes);
        if (!evidence.race) note_models_holding_up(evidence, tally, notes, card.advice);
    }
    note_deliveries(evidence, card, notes);
    note_raters(card, notes);
    note_changed_scores(card, notes);
    for (const Control& control : card.controls) {
        if (!control.held) notes.push_back(control_note(control));
    }
    notes.insert(notes.end(), evidence.notes.begin(), evidence.notes.end());
    card.notes = std::move(notes);
    add_terminal_advice(evidence, card);
}

std::string control_note(const Control& control) {
    return fmt::format("Control not held ({}): {}", control.name, control.detail);
}

}  // namespace clipjury
