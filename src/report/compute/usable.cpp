#include "report/compute/usable.hpp"

#include <algorithm>

#include "report/compute/statistics.hpp"

namespace clipjury {
namespace {

struct ClipLedger {
    int usable = 0;
    int clips = 0;
    double attempts = 0;
};

// A prompt that is out of the ranking because a model refused it still counts here: the refusal
// was paid for, and so were the other models' clips.
bool every_clip_is_judged(const Evidence& evidence, const PromptTally& prompt) {
    if (!evidence.protocol) return prompt.counts();
    return prompt.slots.empty() || !prompt.complete_raters.empty();
}

void enter_prompt(const Evidence& evidence, const std::set<std::size_t>& axes,
                  const PromptTally& prompt, std::vector<ClipLedger>& ledgers) {
    std::map<std::pair<std::size_t, std::string>, bool> passes;
    for (const auto& [slot, mean] : slot_means(prompt, prompt.complete_raters)) {
        if (!axes.contains(slot.axis)) continue;
        bool& passed = passes.try_emplace({slot.model, slot.seed}, true).first->second;
        passed = passed && mean >= evidence.rubric.axes[slot.axis].usable - tie_tolerance;
    }
    const auto enter = [&](std::size_t model, bool usable, int attempts) {
        ledgers[model].usable += usable ? 1 : 0;
        ledgers[model].clips += 1;
        ledgers[model].attempts += attempts;
    };
    if (!evidence.protocol) {
        for (const auto& [clip, passed] : passes) enter(clip.first, passed, 1);
    }
    for (const auto& [model, delivery] : prompt.deliveries) {
        enter(model, delivery->delivered && passes[{model, delivery->seed}], delivery->attempts);
    }
}

}  // namespace

void add_usable_clips(const Evidence& evidence, const Tally& tally, std::span<ModelResult> models) {
    std::set<std::size_t> axes = tally.shared_axes;
    std::erase_if(axes,
                  [&](std::size_t a) { return evidence.rubric.axes[a].scope != Scope::clip; });
    const bool judged = !axes.empty() && std::ranges::any_of(tally.prompts, &PromptTally::counts);

    std::vector<ClipLedger> ledgers(models.size());
    for (const PromptTally& prompt : tally.prompts) {
        if (judged && every_clip_is_judged(evidence, prompt)) {
            enter_prompt(evidence, axes, prompt, ledgers);
        }
        for (const auto& [model, delivery] : prompt.deliveries) {
            const ClipCount so_far = models[model].delivered.value_or(ClipCount{});
            models[model].delivered = {so_far.count + (delivery->delivered ? 1 : 0), so_far.of + 1};
        }
    }
    for (std::size_t i = 0; i < models.size(); ++i) {
        const ClipLedger& ledger = ledgers[i];
        if (ledger.clips > 0) models[i].usable = {ledger.usable, ledger.clips};
        if (ledger.usable > 0 && models[i].price) {
            models[i].cost_per_usable_clip = *models[i].price * ledger.attempts / ledger.usable;
        }
    }
}

}  // namespace clipjury
