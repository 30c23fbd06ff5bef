#include "report/compute/results.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <list>
#include <map>

#include "report/compute/gates.hpp"
#include "report/compute/race.hpp"
#include "report/compute/ranking.hpp"
#include "report/compute/statistics.hpp"
#include "report/compute/tipping.hpp"
#include "report/compute/totals.hpp"

namespace clipjury {
namespace {

void list_prompts(const Evidence& evidence, const Tally& tally, Scorecard& card) {
    for (const PromptTally& prompt : tally.prompts) {
        if (prompt.counts()) {
            card.prompts.push_back(prompt.prompt);
            continue;
        }
        card.prompts_left_out.push_back({prompt.prompt.id, prompt.left_out});
        if (prompt.slots.empty()) continue;
        for (const std::size_t model : prompt.absent_models) {
            card.prompts_left_out.back().undelivered_by.push_back(evidence.models[model].name);
        }
    }
}

std::vector<ModelScores> scores_that_count(const Evidence& evidence, const Tally& tally) {
    const std::vector<ClipLedger> clips = clip_ledgers(evidence, tally);
    std::vector<ModelScores> models;
    models.reserve(clips.size());
    for (std::size_t model = 0; model < clips.size(); ++model) {
        models.push_back({.entrant = evidence.models[model], .clips = clips[model]});
    }
    for (const PromptTally& prompt : tally.prompts) {
        if (!prompt.counts()) continue;
        PromptMeans means = prompt_means(evidence, prompt, prompt.complete_raters);
        for (std::size_t model = 0; model < means.size(); ++model) {
            models[model].prompts.push_back(std::move(means[model]));
        }
    }
    return models;
}

// Gives the models in the order that the card then has them, which is the one that breaks ties:
// the cheaper first, and then by name, so that the order of a file's rows cannot matter.
std::vector<const ModelScores*> add_models(const Evidence& evidence,
                                           std::span<const ModelScores> models, Scorecard& card) {
    std::set<std::size_t> shared;
    for (std::size_t axis = 0; axis < card.axes.size(); ++axis) {
        if (card.axes[axis].shared) shared.insert(axis);
    }
    std::map<std::pair<double, std::string>, std::pair<const ModelScores*, ModelResult>> sorted;
    for (const ModelScores& model : models) {
        ModelResult result = model_result(model.entrant, model.prompts, shared, card.axes);
        add_usable_clips(evidence, model.clips, result);
        const double cost =
            result.cost_per_usable_clip.value_or(std::numeric_limits<double>::max());
        sorted.try_emplace({cost, model.entrant.name}, &model, std::move(result));
    }
    std::vector<const ModelScores*> order;
    order.reserve(sorted.size());
    for (auto& [place, model] : sorted) {
        order.push_back(model.first);
        card.models.push_back(std::move(model.second));
    }
    return order;
}

// A model with no price may be the cheapest, so it takes two prices to call one so.
std::optional<std::string> cheapest_within_margin(const Scorecard& card) {
    const ModelResult* cheapest = nullptr;
    int priced = 0;
    for (const ModelResult& model : card.models) {
        if (!is_within_margin(card, model) || !(model.price || model.price_per_second)) continue;
        ++priced;
        if (!model.cost_per_usable_clip) continue;
        if (cheapest == nullptr || model.cost_per_usable_clip < cheapest->cost_per_usable_clip) {
            cheapest = &model;
        }
    }
    return priced > 1 && cheapest != nullptr ? std::optional(cheapest->name) : std::nullopt;
}

void add_nearest_rival(const Pairing& pairing, const Leads& leads, std::size_t chosen,
                       Choice& choice) {
    for (std::size_t rival = 0; rival < pairing.size(); ++rival) {
        const Entrant& entrant = pairing.model(rival).entrant;
        if (rival == chosen || !entrant.unmet.empty()) continue;
        if (!choice.rival.empty() && leads.of(chosen, rival).mean >= choice.lead - tie_tolerance)
            continue;
        choice.rival = entrant.name;
        choice.lead = leads.of(chosen, rival).mean;
    }
}

// Those that the schedule has after its first, and then those of a long run-off.
std::vector<Checkpoint> to_come(std::span<const Checkpoint> schedule) {
    std::vector<Checkpoint> later(schedule.begin() + 1, schedule.end());
    std::ranges::copy(run_off_checkpoints(schedule.back().prompts,
                                          schedule.front().prompts + most_prompts_advised),
                      std::back_inserter(later));
    return later;
}

// Each model is judged at the last checkpoint that it was in.
void add_gates(const Evidence& evidence, const Pairing& pairing,
               std::span<const Checkpoint> schedule, Scorecard& card) {
    const std::size_t baseline = find_baseline(pairing, evidence);
    const std::vector<Checkpoint> later = to_come(schedule);
    for (std::size_t model = 0; model < pairing.size(); ++model) {
        if (model == baseline) continue;
        const std::optional<Elimination>& out = pairing.model(model).out;
        card.gates.push_back(hold_against(pairing, model, baseline, evidence,
                                          out ? out->checkpoint : schedule.front(), later));
    }
    std::ranges::stable_sort(card.gates, {},
                             [&](const GateResult& gate) { return card.model(gate.model); });
}

// Runs the last checkpoint with the card's weights, so that a what-if weighs it again. It cannot
// bring back a model that went out before, which has no scores on the later prompts.
// `schedule` starts with that checkpoint. `models` are in the card's order.
void add_choice(const Evidence& evidence, std::span<const ModelScores* const> models,
                std::span<const Checkpoint> schedule, Scorecard& card) {
    // A model that passed its gate has left the race, and must still be there to be chosen.
    Checkpoint now = schedule.front();
    for (const ModelScores* model : models) {
        if (model->out && model->out->gate == Gate::pass &&
            model->out->checkpoint.prompts < now.prompts)
            now = model->out->checkpoint;
    }
    std::list<ModelScores> as_they_were;
    std::vector<const ModelScores*> present;
    std::vector<ModelResult*> results;
    for (std::size_t i = 0; i < models.size(); ++i) {
        const std::optional<Elimination>& out = models[i]->out;
        ModelResult& result = card.models[i];
        if (out && out->gate == Gate::fail) result.out_at = out->checkpoint.prompts;
        if (!out || out->checkpoint.prompts >= now.prompts) {
            as_they_were.emplace_back(*models[i])
                .prompts.resize(static_cast<std::size_t>(now.prompts));
            present.push_back(&as_they_were.back());
            results.push_back(&result);
            continue;
        }
        result.behind = out->behind;
        result.max_loss = out->max_loss;
        result.beaten_by = out->beaten_by;
        result.out_at = out->checkpoint.prompts;
    }
    const Pairing pairing(present, card.axes);
    const Leads leads = pairing.leads();
    DecisionRules rules = pairing.rules(evidence.field(), evidence.margin);
    if (evidence.baseline && evidence.baseline->test == BaselineTest::better)
        rules.incumbent = find_baseline(pairing, evidence);
    const InterimAnalysis analysis = analyse_checkpoint(leads, now, rules);
    for (std::size_t i = 0; i < results.size(); ++i) {
        const ModelRisk& risk = analysis.risks[i];
        results[i]->behind = risk.behind;
        results[i]->max_loss = risk.max_loss;
        if (!risk.beaten_by) continue;
        results[i]->beaten_by = results[*risk.beaten_by]->name;
        // The first look of a run-off puts nobody out if it has a choice.
        if (card.race && !evidence.baseline && (present[i]->out || card.what_if))
            results[i]->out_at = now.prompts;
    }
    card.tipping_points = find_tipping_points(pairing, analysis.choice, card.axes);

    const ModelResult& chosen = *results[analysis.choice];
    if (!chosen.unmet.empty()) return;  // No model meets the requirements.
    Choice& choice = card.choice.emplace(Choice{.kind = analysis.kind,
                                                .model = chosen.name,
                                                .prompts = now.prompts,
                                                .cheapest = cheapest_within_margin(card)});
    add_nearest_rival(pairing, leads, analysis.choice, choice);
    if (choice.kind == ChoiceKind::winner) card.winner = chosen.name;
    if (choice.kind != ChoiceKind::open) return;
    if (const auto needed = prompts_to_settle(leads, analysis, to_come(schedule), rules)) {
        choice.more_prompts = *needed - now.prompts;
    }
}

// With an empty `schedule` the models are ranked, and nothing is concluded.
void add_results(const Evidence& evidence, std::span<const ModelScores> models,
                 std::span<const Checkpoint> schedule, Scorecard& card) {
    const std::vector<const ModelScores*> order = add_models(evidence, models, card);
    if (!card.models.front().shared_score) return;
    const bool concludes = !schedule.empty() && models.size() > 1;
    if (concludes) add_choice(evidence, order, schedule, card);
    const Pairing pairing(order, card.axes);
    rank_models(pairing, concludes ? std::optional(schedule.front()) : std::nullopt,
                evidence.field(), card);
    if (concludes && evidence.baseline) add_gates(evidence, pairing, schedule, card);
    for (const ModelResult& model : card.models) {
        if (!model.beaten_by) card.contenders.push_back(model.name);
    }
}

// On every prompt that counts in the tally.
void add_counted_results(const Evidence& evidence, const Tally& tally, bool concludes,
                         Scorecard& card) {
    list_prompts(evidence, tally, card);
    if (card.prompts.empty() || evidence.models.empty()) {
        card.partial = card.prompts.empty() && !tally.raters.empty();
        card.models = partial_results(evidence, tally, card.axes);
        return;
    }
    std::vector<Checkpoint> schedule;
    if (concludes) schedule.push_back({.prompts = static_cast<int>(card.prompts.size())});
    add_results(evidence, scores_that_count(evidence, tally), schedule, card);
}

RaceSummary summarise_race(const Race& race) {
    RaceSummary summary{.run_off = race.run_off,
                        .next = race.next(),
                        .complete = race.complete,
                        .prompts = static_cast<int>(race.order.size()),
                        .decided = race.decided,
                        .waiting_for = race.waiting_for};
    for (std::size_t i = race.run_off ? 1 : 0; i < race.reached; ++i) {
        summary.checkpoints.push_back(race.schedule[i].prompts);
        summary.run_off = summary.run_off || race.schedule[i].strictness == run_off_strictness;
    }
    return summary;
}

// Before the first checkpoint, the report describes whatever is complete.
void leave_out_the_rest(const Race& race, Tally& tally) {
    const std::set<std::string> used(race.used().begin(), race.used().end());
    const std::set<std::string> usable(race.order.begin(), race.order.end());
    for (PromptTally& prompt : tally.prompts) {
        const std::string& id = prompt.prompt.id;
        if (used.contains(id)) prompt.left_out.clear();
        if (used.contains(id) || !usable.contains(id) || (used.empty() && prompt.counts()))
            continue;
        prompt.absent_models.clear();  // Their clips are still to come.
        prompt.left_out =
            race.decided ? "the race was decided without it" : "no checkpoint has used it yet";
    }
}

}  // namespace

void add_fixed_results(const Evidence& evidence, const Tally& tally, Scorecard& card) {
    add_counted_results(evidence, tally, true, card);
}

void add_race_results(const Evidence& evidence, const Evidence& still_in, Tally& tally,
                      Scorecard& card) {
    const Race& race = *evidence.race;
    if (!race.set_aside) {
        card.race = summarise_race(race);
        leave_out_the_rest(race, tally);
    }
    // Nothing may be concluded between checkpoints, or looking would not be harmless.
    if (race.reached == 0) return add_counted_results(still_in, tally, false, card);
    list_prompts(still_in, tally, card);
    std::map<std::string, PromptText> texts;
    for (PromptText& prompt : card.prompts) texts[prompt.id] = prompt;
    std::ranges::transform(race.used(), card.prompts.begin(),
                           [&](const std::string& id) { return texts.at(id); });
    add_results(evidence, race.models, std::span(race.schedule).subspan(race.reached - 1), card);
}

}  // namespace clipjury
