#include "report/compute/usable.hpp"

#include <algorithm>

#include "report/compute/statistics.hpp"

namespace clipjury {
namespace {

// A prompt that is out of the ranking because a model refused it still counts here: the refusal
// was paid for, and so were the other models' clips.
bool every_clip_is_judged(const Evidence& evidence, const PromptTally& prompt) {
    if (!evidence.protocol) return prompt.counts();
    return prompt.slots.empty() || !prompt.complete_raters.empty();
}

void enter_clip(const Delivery& clip, bool usable, ClipLedger& ledger) {
    ledger.usable += usable ? 1 : 0;
    ledger.clips += 1;
    ledger.attempts += clip.attempts;
}

// The mean over the model's attempts. None if a length is not known.
std::optional<double> seconds_per_attempt(const Evidence& evidence, const std::string& model) {
    if (!evidence.protocol) return std::nullopt;
    double seconds = 0;
    double attempts = 0;
    for (const Delivery& clip : evidence.protocol->deliveries) {
        if (clip.model != model) continue;
        if (!clip.seconds) return std::nullopt;
        seconds += *clip.seconds * clip.attempts;
        attempts += clip.attempts;
    }
    return attempts > 0 ? std::optional(seconds / attempts) : std::nullopt;
}

}  // namespace

void enter_clips(const Evidence& evidence, const Tally& tally, const PromptTally& prompt,
                 std::span<ClipLedger> ledgers) {
    const auto judges_a_clip = [&](std::size_t axis) {
        return evidence.rubric.axes[axis].scope == Scope::clip;
    };
    if (std::ranges::none_of(tally.shared_axes, judges_a_clip)) return;
    if (!every_clip_is_judged(evidence, prompt)) return;
    std::map<std::pair<std::size_t, std::string>, bool> passes;
    for (const auto& [slot, mean] : slot_means(prompt, prompt.complete_raters)) {
        if (!judges_a_clip(slot.axis)) continue;
        bool& passed = passes.try_emplace({slot.model, slot.seed}, true).first->second;
        passed = passed && mean >= evidence.rubric.axes[slot.axis].usable - tie_tolerance;
    }
    if (!evidence.protocol) {
        for (const auto& [clip, passed] : passes) enter_clip({}, passed, ledgers[clip.first]);
    }
    for (const auto& [model, clip] : prompt.deliveries) {
        enter_clip(*clip, clip->delivered && passes[{model, clip->seed}], ledgers[model]);
    }
}

void enter_refusals(const PromptTally& prompt, std::span<ClipLedger> ledgers) {
    for (const auto& [model, clip] : prompt.deliveries) {
        if (!clip->delivered) enter_clip(*clip, false, ledgers[model]);
    }
}

std::vector<ClipLedger> clip_ledgers(const Evidence& evidence, const Tally& tally) {
    std::vector<ClipLedger> ledgers(evidence.models.size());
    if (std::ranges::none_of(tally.prompts, &PromptTally::counts)) return ledgers;
    for (const PromptTally& prompt : tally.prompts) enter_clips(evidence, tally, prompt, ledgers);
    return ledgers;
}

void add_usable_clips(const Evidence& evidence, const ClipLedger& ledger, ModelResult& model) {
    if (ledger.clips > 0) model.usable = {ledger.usable, ledger.clips};
    std::optional<double> price = model.price;
    if (model.price_per_second) {
        const auto seconds = seconds_per_attempt(evidence, model.name);
        if (!seconds) return;
        price = price.value_or(0) + *model.price_per_second * *seconds;
    }
    if (ledger.usable > 0 && price)
        model.cost_per_usable_clip = *price * ledger.attempts / ledger.usable;
}

void add_deliveries(const Evidence& evidence, const Tally& tally, std::span<ModelResult> models) {
    std::vector<ClipCount> counts(evidence.models.size());
    std::vector<int> refused(counts.size());
    for (const PromptTally& prompt : tally.prompts) {
        for (const auto& [model, clip] : prompt.deliveries) {
            refused[model] +=
                clip->refused && forfeits(evidence.protocol->undelivered, true) ? 1 : 0;
            counts[model].count += clip->delivered ? 1 : 0;
            counts[model].of += 1;
        }
    }
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const auto model = std::ranges::find(models, evidence.models[i].name, &ModelResult::name);
        if (model == models.end() || counts[i].of == 0) continue;
        model->delivered = counts[i];
        model->refused = refused[i];
    }
}

}  // namespace clipjury
