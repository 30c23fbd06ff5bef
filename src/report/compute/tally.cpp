#include "report/compute/tally.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "core/text.hpp"
#include "report/compute/statistics.hpp"

namespace clipjury {
namespace {

class NamePositions {
public:
    template <typename Named>
    NamePositions(const std::vector<Named>& all, std::string Named::* name) {
        for (std::size_t i = 0; i < all.size(); ++i) positions_.emplace(all[i].*name, i);
    }

    std::optional<std::size_t> operator[](std::string_view name) const {
        const auto found = positions_.find(name);
        return found == positions_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::unordered_map<std::string_view, std::size_t> positions_;
};

// A study says what must be scored. For a CSV, it is whatever any rater scored.
void sort_into_slots(const Evidence& evidence, Tally& tally) {
    const NamePositions models(evidence.models, &Entrant::name);
    const NamePositions prompts(evidence.prompts, &PromptText::id);
    const NamePositions axes(evidence.rubric.axes, &Axis::id);
    const auto ratings_of = [&](const SmallSubject& subject, bool add) -> SlotRatings* {
        const auto model = models[subject.model];
        const auto prompt = prompts[subject.prompt];
        const auto axis = axes[subject.axis];
        if (!model || !prompt || !axis) return nullptr;
        auto& slots = tally.prompts[*prompt].slots;
        const TallySlot slot{*model, *axis, subject.seed};
        return add || slots.contains(slot) ? &slots[slot] : nullptr;
    };

    if (evidence.protocol) {
        for (const Subject& subject : evidence.protocol->required) ratings_of(subject, true);
        for (const Delivery& delivery : evidence.protocol->deliveries) {
            const auto model = models[delivery.model];
            const auto prompt = prompts[delivery.prompt];
            if (model && prompt) tally.prompts[*prompt].deliveries.push_back({*model, &delivery});
        }
    }
    std::unordered_map<std::string_view, std::size_t> raters;
    for (const Rating& rating : evidence.ratings) {
        SlotRatings* ratings = ratings_of(rating.subject, !evidence.protocol);
        if (ratings == nullptr) continue;
        const auto [rater, is_new] = raters.emplace(rating.rater.text(), tally.raters.size());
        if (is_new) tally.raters.push_back(rating.rater);
        const SlotRatings::value_type given(rater->second, &rating);
        ratings->insert(std::ranges::upper_bound(*ratings, given), given);
    }
}

void find_model_axes(const Evidence& evidence, Tally& tally) {
    tally.model_axes.resize(evidence.models.size());
    std::set<std::size_t> in_use;
    for (const PromptTally& prompt : tally.prompts) {
        for (const auto& [slot, ratings] : prompt.slots) {
            tally.model_axes[slot.model].insert(slot.axis);
            in_use.insert(slot.axis);
        }
    }
    for (const std::size_t axis : in_use) {
        for (std::size_t model = 0; evidence.protocol && model < evidence.models.size(); ++model) {
            if (evidence.models[model].audio || !evidence.rubric.axes[axis].needs_audio) {
                tally.model_axes[model].insert(axis);
            }
        }
        const auto has_it = [&](const auto& axes) { return axes.contains(axis); };
        if (std::ranges::all_of(tally.model_axes, has_it)) tally.shared_axes.insert(axis);
    }
}

bool has_slot(const PromptTally& prompt, std::size_t model, std::size_t axis) {
    const auto first = prompt.slots.lower_bound({model, axis, ""});
    return first != prompt.slots.end() && first->first.model == model && first->first.axis == axis;
}

// A CSV may score a seeds axis for the models that have three seeds and not for one that has
// fewer. The axis is then dropped on that prompt for all, as it is in a study.
void drop_uneven_seeds_axes(const Evidence& evidence, const Tally& tally, PromptTally& prompt) {
    std::map<std::size_t, std::set<std::string>> seeds;
    for (const auto& [slot, ratings] : prompt.slots) {
        if (!slot.seed.text().empty()) seeds[slot.model].insert(slot.seed);
    }
    for (const auto& [model, its_seeds] : seeds) {
        if (its_seeds.size() >= seeds_shown) continue;
        for (const std::size_t axis : tally.model_axes[model]) {
            if (evidence.rubric.axes[axis].scope == Scope::clip) continue;
            if (has_slot(prompt, model, axis)) continue;
            std::erase_if(prompt.slots, [&](const auto& slot) { return slot.first.axis == axis; });
        }
    }
}

// Only a seeds axis can be dropped on one prompt. Any other that is absent is unfinished work.
void find_prompt_axes(const Evidence& evidence, const Tally& tally, PromptTally& prompt) {
    for (const auto& [slot, ratings] : prompt.slots) prompt.axes.insert(slot.axis);
    for (const auto& axes : tally.model_axes) {
        for (const std::size_t axis : axes) {
            if (evidence.rubric.axes[axis].scope == Scope::clip) prompt.axes.insert(axis);
        }
    }
}

void find_forfeits_and_absences(const Evidence& evidence, const Tally& tally, PromptTally& prompt) {
    std::vector<std::vector<std::string>> failed_seeds(evidence.models.size());
    for (const auto& [model, delivery] : prompt.deliveries) {
        if (!delivery->delivered && forfeits(evidence.protocol->undelivered, delivery->refused)) {
            failed_seeds[model].push_back(delivery->seed);
        }
    }
    for (std::size_t model = 0; model < evidence.models.size(); ++model) {
        for (const std::size_t axis : tally.model_axes[model]) {
            if (!prompt.axes.contains(axis)) continue;
            const bool scored = has_slot(prompt, model, axis);
            if (failed_seeds[model].empty()) {
                if (scored) continue;
                prompt.absent_models.insert(model);
                prompt.uneven_axes.insert(axis);
            } else if (evidence.rubric.axes[axis].scope == Scope::clip) {
                for (const auto& seed : failed_seeds[model]) {
                    prompt.forfeits.push_back({model, axis, seed});
                }
            } else if (!scored) {
                prompt.forfeits.push_back({model, axis, ""});
            }
        }
    }
}

template <typename Wanted>
std::set<std::size_t> raters_of_every(const PromptTally& prompt, Wanted wanted) {
    std::map<std::size_t, std::size_t> given;
    std::size_t needed = 0;
    for (const auto& [slot, ratings] : prompt.slots) {
        if (!wanted(slot)) continue;
        ++needed;
        for (const auto& [rater, rating] : ratings) ++given[rater];
    }
    std::set<std::size_t> complete;
    for (const auto& [rater, count] : given) {
        if (count == needed) complete.insert(rater);
    }
    return complete;
}

// The models left unfinished by the rater who came nearest, and those with nothing to score.
std::set<std::size_t> models_holding_up(const PromptTally& prompt, std::size_t model_count) {
    std::vector<std::size_t> needed(model_count);
    std::map<std::size_t, std::vector<std::size_t>> given;
    for (const auto& [slot, ratings] : prompt.slots) {
        ++needed[slot.model];
        for (const auto& [rater, rating] : ratings) {
            ++given.try_emplace(rater, model_count).first->second[slot.model];
        }
    }
    std::set<std::size_t> fewest;
    for (std::size_t model = 0; model < model_count; ++model) fewest.insert(model);
    for (const auto& [rater, counts] : given) {
        std::set<std::size_t> unfinished = prompt.absent_models;
        for (std::size_t model = 0; model < model_count; ++model) {
            if (counts[model] < needed[model]) unfinished.insert(model);
        }
        if (unfinished.size() < fewest.size()) fewest = std::move(unfinished);
    }
    return fewest;
}

std::string why_left_out(const Evidence& evidence, const Tally& tally, const PromptTally& prompt) {
    if (prompt.slots.empty()) {
        return evidence.protocol ? "no model delivered a clip" : "it has no scores";
    }
    if (evidence.protocol && !prompt.absent_models.empty()) {
        return join_words(model_names(evidence, prompt.absent_models)) + " delivered no clip";
    }
    if (prompt.complete_raters.empty() || !prompt.absent_models.empty()) {
        if (prompt.holding_up.size() == evidence.models.size()) {
            return "no rater has scored it on every axis";
        }
        return "no rater has finished it for " +
               join_words(model_names(evidence, prompt.holding_up));
    }
    if (prompt.prompt.incomplete) return "the file labels it as incomplete";
    const auto on_prompt = [&](std::size_t axis) { return prompt.axes.contains(axis); };
    if (!tally.shared_axes.empty() && std::ranges::none_of(tally.shared_axes, on_prompt)) {
        return "it has no axis that all models share";
    }
    return {};
}

// As in a crowd test (ITU-T P.910): most prompts have scores for every model, and no one rater who
// gave them all. Two raters who each took a model are no crowd, since the gap between the models
// would be the gap between the two of them. Nor are those of a study that calls itself unfinished.
bool raters_are_spread(const Evidence& evidence, const Tally& tally) {
    if (evidence.protocol || std::ranges::any_of(evidence.prompts, &PromptText::incomplete)) {
        return false;
    }
    std::size_t scored = 0;
    std::size_t spread = 0;
    std::vector<std::set<std::size_t>> models_by_rater(tally.raters.size());
    for (const PromptTally& prompt : tally.prompts) {
        if (prompt.slots.empty() || !prompt.absent_models.empty()) continue;
        ++scored;
        spread += prompt.complete_raters.empty() ? 1 : 0;
        for (const auto& [slot, ratings] : prompt.slots) {
            for (const auto& [rater, rating] : ratings) models_by_rater[rater].insert(slot.model);
        }
    }
    const bool mixed =
        tally.raters.size() > 2 ||
        std::ranges::all_of(models_by_rater, [](const auto& models) { return models.size() > 1; });
    return mixed && 2 * spread > scored;
}

void pool_raters(PromptTally& prompt) {
    for (const auto& [slot, ratings] : prompt.slots) {
        for (const auto& [rater, rating] : ratings) prompt.complete_raters.insert(rater);
    }
    prompt.holding_up = prompt.absent_models;
}

}  // namespace

Tally make_tally(const Evidence& evidence, std::optional<bool> pooled) {
    Tally tally;
    for (const PromptText& prompt : evidence.prompts) tally.prompts.push_back({.prompt = prompt});
    sort_into_slots(evidence, tally);
    find_model_axes(evidence, tally);
    for (PromptTally& prompt : tally.prompts) {
        if (!evidence.protocol) drop_uneven_seeds_axes(evidence, tally, prompt);
        find_prompt_axes(evidence, tally, prompt);
        find_forfeits_and_absences(evidence, tally, prompt);
        prompt.complete_raters = raters_of_every(prompt, [](const TallySlot&) { return true; });
        prompt.holding_up = models_holding_up(prompt, evidence.models.size());
    }
    tally.pooled = pooled ? *pooled : raters_are_spread(evidence, tally);
    for (PromptTally& prompt : tally.prompts) {
        if (tally.pooled) pool_raters(prompt);
        prompt.left_out = why_left_out(evidence, tally, prompt);
    }
    return tally;
}

std::set<std::size_t> raters_complete_on(const PromptTally& prompt, std::size_t axis) {
    return raters_of_every(prompt, [&](const TallySlot& slot) { return slot.axis == axis; });
}

std::map<TallySlot, double> slot_means(const PromptTally& prompt,
                                       const std::set<std::size_t>& raters) {
    std::map<TallySlot, double> means;
    for (const auto& [slot, ratings] : prompt.slots) {
        std::vector<double> scores;
        for (const auto& [rater, rating] : ratings) {
            if (raters.contains(rater)) scores.push_back(rating->score);
        }
        if (!scores.empty()) means[slot] = mean_of(scores);
    }
    for (const TallySlot& slot : prompt.forfeits) means[slot] = lowest_score;
    return means;
}

PromptMeans prompt_means(const Evidence& evidence, const PromptTally& prompt,
                         const std::set<std::size_t>& raters) {
    std::map<std::pair<std::size_t, std::size_t>, std::vector<double>> seeds;
    for (const auto& [slot, mean] : slot_means(prompt, raters)) {
        seeds[{slot.model, slot.axis}].push_back(mean);
    }
    PromptMeans means(evidence.models.size(),
                      std::vector<std::optional<double>>(evidence.rubric.axes.size()));
    for (const auto& [place, values] : seeds) means[place.first][place.second] = mean_of(values);
    return means;
}

std::vector<std::string> model_names(const Evidence& evidence,
                                     const std::set<std::size_t>& models) {
    std::vector<std::string> names;
    names.reserve(models.size());
    for (const std::size_t model : models) names.push_back(evidence.models[model].shown_name());
    return names;
}

}  // namespace clipjury
