#include "report/score_rows.hpp"

#include <algorithm>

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
    Evidence as_read{
        .rubric = evidence.rubric, .models = evidence.models, .prompts = evidence.prompts};
    for (const PromptTally& prompt : tally.prompts) {
        add_prompt_rows(evidence, tally, prompt, as_read.ratings);
    }
    // Nor can it say what is still to be scored, so an unfinished prompt may look finished in it.
    std::set<std::string> misleading;
    if (evidence.protocol && !card.prompts.empty()) {
        const Tally read_back = make_tally(as_read);
        for (std::size_t i = 0; i < tally.prompts.size(); ++i) {
            if (read_back.prompts[i].counts() && !tally.prompts[i].counts()) {
                misleading.insert(tally.prompts[i].prompt.id);
            }
        }
    }
    card.scores = std::move(as_read.ratings);
    card.scores_held_back = std::erase_if(
        card.scores, [&](const Rating& row) { return misleading.contains(row.subject.prompt); });
}

}  // namespace clipjury
