#include "report/compute/results.hpp"

#include <algorithm>
#include <iterator>

#include "report/compute/race.hpp"
#include "report/compute/ranking.hpp"
#include "report/compute/tipping.hpp"
#include "report/compute/totals.hpp"
#include "report/compute/usable.hpp"

namespace clipjury {
namespace {

void list_prompts(const Tally& tally, Scorecard& card) {
    for (const PromptTally& prompt : tally.prompts) {
        if (prompt.counts()) {
            card.prompts.push_back(prompt.prompt);
        } else {
            card.prompts_left_out.push_back({prompt.prompt.id, prompt.left_out});
        }
    }
}

void add_ranks(const Evidence& evidence, const Tally& tally, Scorecard& card) {
    list_prompts(tally, card);
    card.partial = card.prompts.empty() && !tally.raters.empty();
    const std::vector<PromptMeans> counted = counted_means(evidence, tally);
    card.models = model_totals(evidence, tally, counted, card.axes);
    const std::vector<ClipLedger> ledgers = clip_ledgers(evidence, tally);
    for (std::size_t i = 0; i < ledgers.size(); ++i)
        add_usable_clips(evidence, ledgers[i], card.models[i]);
    rank_models(card);
    card.tipping_points =
        find_tipping_points(evidence.models, tally.shared_axes, counted, card.axes);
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

void set_choice(const ModelResult& model, ChoiceKind kind, Scorecard& card) {
    if (!model.unmet.empty()) return;  // No model meets the requirements.
    card.choice = {.kind = kind,
                   .model = model.name,
                   .prompts = static_cast<int>(card.prompts.size()),
                   .cheapest = cheapest_within_margin(card)};
    if (kind != ChoiceKind::open) return;
    std::vector<Runner> runners{{model.prompt_totals}};
    for (const ModelResult& rival : card.models) {
        if (&rival == &model || rival.out_at) continue;
        runners.push_back({rival.prompt_totals, rival.unmet.empty()});
    }
    const auto needed =
        prompts_to_be_safe(runners, 0, {card.models.size(), run_off_strictness, card.margin});
    if (needed) card.choice->more_prompts = *needed - card.choice->prompts;
}

void add_fixed_choice(Scorecard& card) {
    if (!card.ranked() || card.models.size() < 2) return;
    std::vector<Runner> runners;
    runners.reserve(card.models.size());
    for (const ModelResult& model : card.models) {
        runners.push_back({model.prompt_totals, model.unmet.empty()});
    }
    const Look look = take_look(runners, {.field = runners.size(), .margin = card.margin});
    for (std::size_t i = 0; i < runners.size(); ++i) {
        card.models[i].behind = look.runners[i].behind;
        card.models[i].max_loss = look.runners[i].max_loss;
    }
    if (card.winner && runners.front().eligible) {
        set_choice(card.models.front(), ChoiceKind::winner, card);
    } else {
        set_choice(card.models[look.safest], look.kind, card);
    }
}

// The models that a checkpoint put out, or at the last one all of them, with its figures.
void add_checkpoint_models(const Evidence& evidence, const Checkpoint& checkpoint, const Look& look,
                           Scorecard& card) {
    const bool latest = &checkpoint == &evidence.race->checkpoints.back();
    const auto axes = ranking_axes(evidence.race->start, checkpoint, evidence.rubric);
    std::vector<Entrant> staying;
    std::vector<PromptMeans> counted(checkpoint.prompts.size());
    for (std::size_t i = 0; i < checkpoint.models.size(); ++i) {
        const CheckpointModel& model = checkpoint.models[i];
        const RunnerRisk& risk = look.runners[i];
        const auto entrant = std::ranges::find(evidence.models, model.name, &Entrant::name);
        if (entrant == evidence.models.end() || !(latest || risk.out)) continue;
        ModelResult result = model_result(*entrant, model.means, axes, card.axes);
        add_usable_clips(evidence, model.clips, result);
        result.behind = risk.behind;
        result.max_loss = risk.max_loss;
        if (risk.out) result.out_at = static_cast<int>(checkpoint.prompts.size());
        card.models.push_back(std::move(result));
        if (risk.out) continue;
        staying.push_back(*entrant);
        for (std::size_t p = 0; p < counted.size(); ++p) counted[p].push_back(model.means[p]);
    }
    if (!latest) return;
    for (std::size_t axis = 0; axis < card.axes.size(); ++axis) {
        card.axes[axis].shared = axes.contains(axis);
    }
    if (staying.size() > 1)
        card.tipping_points = find_tipping_points(staying, axes, counted, card.axes);
}

// A what-if weighs the last checkpoint again. It cannot bring back a model that went out before,
// which has no scores on the later prompts.
void add_checkpoint_results(const Evidence& evidence, const Tally& tally, Scorecard& card) {
    const RaceRecord& race = *evidence.race;
    const Checkpoint& latest = race.checkpoints.back();
    const std::set<std::string> used(latest.prompts.begin(), latest.prompts.end());
    std::map<std::string, PromptText> texts;
    for (const PromptTally& prompt : tally.prompts) {
        texts[prompt.prompt.id] = prompt.prompt;
        if (used.contains(prompt.prompt.id)) continue;
        card.prompts_left_out.push_back({prompt.prompt.id, prompt.left_out});
    }
    for (const std::string& id : latest.prompts) {
        card.prompts.push_back(texts.try_emplace(id, PromptText{.id = id}).first->second);
    }
    const std::vector<ScorecardAxis> locked = rubric_weights(evidence.rubric);
    Look look;
    for (const Checkpoint& checkpoint : race.checkpoints) {
        look = look_at(race.start, checkpoint, evidence.rubric,
                       &checkpoint == &latest ? card.axes : locked);
        add_checkpoint_models(evidence, checkpoint, look, card);
    }
    rank_race(card);
    const std::string& safest = latest.models[look.safest].name;
    if (look.kind == ChoiceKind::winner) card.winner = safest;
    if (const ModelResult* model = card.model(safest)) set_choice(*model, look.kind, card);
}

RaceSummary summarise_race(const RaceRecord& race, const Rubric& rubric) {
    RaceSummary summary{.run_off = race.start.run_off,
                        .complete = race.complete,
                        .prompts = static_cast<int>(race.order.size()),
                        .decided = race_standing(race, rubric).decided};
    for (const Checkpoint& checkpoint : race.checkpoints) {
        summary.checkpoints.push_back(static_cast<int>(checkpoint.prompts.size()));
        summary.run_off =
            summary.run_off || (checkpoint.last && &checkpoint != &race.checkpoints.back());
    }
    if (!summary.decided && race.checkpoints.size() < race.due.size()) {
        summary.next = race.due[race.checkpoints.size()];
    }
    return summary;
}

// The prompts that the result rests on: none where it only describes the scores so far.
std::span<const std::string> prompts_looked_at(const RaceRecord& race) {
    if (!race.checkpoints.empty()) return race.checkpoints.back().prompts;
    return race.start.run_off ? race.start.planned : std::span<const std::string>();
}

void leave_out_the_rest(const RaceRecord& race, bool decided, Tally& tally) {
    const std::span<const std::string> looked_at = prompts_looked_at(race);
    const std::set<std::string> used(looked_at.begin(), looked_at.end());
    const std::set<std::string> usable(race.order.begin(), race.order.end());
    for (PromptTally& prompt : tally.prompts) {
        const std::string& id = prompt.prompt.id;
        if (used.contains(id) || !usable.contains(id) || (used.empty() && prompt.counts()))
            continue;
        prompt.left_out =
            decided ? "the race was decided without it" : "no checkpoint has used it yet";
    }
}

}  // namespace

void add_fixed_results(const Evidence& evidence, const Tally& tally, Scorecard& card) {
    add_ranks(evidence, tally, card);
    add_fixed_choice(card);
}

void add_race_results(const Evidence& evidence, const Evidence& still_in, Tally& tally,
                      Scorecard& card) {
    const RaceRecord& race = *evidence.race;
    if (!race.set_aside) {
        card.race = summarise_race(race, evidence.rubric);
        leave_out_the_rest(race, card.race->decided, tally);
        if (!race.checkpoints.empty()) return add_checkpoint_results(evidence, tally, card);
        if (race.start.run_off) return add_fixed_results(still_in, tally, card);
    }
    // Nothing may be concluded between checkpoints, or looking would not be harmless.
    add_ranks(still_in, tally, card);
    card.winner.reset();
    card.more_prompts.reset();
    card.contenders.clear();
    if (!card.ranked()) return;
    std::ranges::transform(card.models, std::back_inserter(card.contenders), &ModelResult::name);
}

}  // namespace clipjury
