#include "report/compute/score_rows.hpp"

#include <algorithm>
#include <string_view>

namespace clipjury {
namespace {

// A CSV cannot say that a clip never came, so each 1 that it took is written out as a score.
void add_prompt_rows(const Evidence& evidence, const Tally& tally, const PromptTally& prompt,
                     std::vector<Rating>& rows) {
    for (const auto& [slot, ratings] : prompt.slots) {
        for (const auto& [rater, rating] : ratings) rows.push_back(*rating);
    }
    for (const TallySlot& slot : prompt.forfeits) {
        const Subject subject{evidence.models[slot.model].name, prompt.prompt.id, slot.seed,
                              evidence.rubric.axes[slot.axis].id};
        for (const std::size_t rater : prompt.complete_raters) {
            rows.push_back(
                {.rater = tally.raters[rater], .subject = subject, .score = lowest_score});
        }
    }
}

}  // namespace

void add_score_rows(const Evidence& evidence, const Tally& tally, Scorecard& card) {
    Evidence as_read{.rubric = evidence.rubric};
    as_read.ratings.reserve(evidence.ratings.size());
    for (const PromptTally& prompt : tally.prompts) {
        as_read.prompts.push_back({.id = prompt.prompt.id});
        add_prompt_rows(evidence, tally, prompt, as_read.ratings);
    }
    // Nor can it say what is still to be scored, so an unfinished prompt may look finished in it.
    if (evidence.race) {
        for (const PromptTally& prompt : tally.prompts) {
            const auto scored = [](const auto& slot) { return !slot.second.empty(); };
            if (!prompt.counts() && std::ranges::any_of(prompt.slots, scored)) {
                card.incomplete_prompts.insert(prompt.prompt.id);
            }
        }
    } else if (!card.prompts_left_out.empty()) {
        std::set<std::string_view> scored_models;
        for (const Rating& row : as_read.ratings) scored_models.insert(row.subject.model.text());
        for (const Entrant& model : evidence.models) {
            if (scored_models.contains(model.name)) as_read.models.push_back(model);
        }
        const Tally read_back = make_tally(as_read);
        for (std::size_t i = 0; i < tally.prompts.size(); ++i) {
            if (read_back.prompts[i].counts() && !tally.prompts[i].counts()) {
                card.incomplete_prompts.insert(tally.prompts[i].prompt.id);
            }
        }
    }
    card.scores = std::move(as_read.ratings);
}

}  // namespace clipjury
