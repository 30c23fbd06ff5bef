#include "report/wording/headline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

bool meets_requirements(const ModelResult& model) { return model.unmet.empty(); }

// "0.11 behind the best". Nothing where the scores set no bound on the scale.
std::optional<std::string> risk_phrase(const Scorecard& card, const ModelResult& model) {
    if (!is_bounded(model.max_loss)) return std::nullopt;
    const std::string_view best = std::ranges::all_of(card.models, meets_requirements)
                                      ? "the best"
                                      : "the best that meets the requirements";
    if (*model.max_loss == 0) return fmt::format("level with {}", best);
    return fmt::format("{} behind {}", show_loss(model.max_loss, card.margin), best);
}

std::string cost_clause(const Scorecard& card, const ModelResult& model) {
    if (!model.cost_per_usable_clip) return {};
    return ", and a usable clip costs " + show_cost(model.cost_per_usable_clip, card.currency);
}

Verdict choice_headline(const Scorecard& card, const ModelResult& model) {
    const auto risk = risk_phrase(card, model);
    Verdict verdict{.title = fmt::format("Take {}.", model.display_name)};
    if (card.choice->kind == ChoiceKind::winner) {
        verdict.detail = "It beats every rival";
    } else if (std::ranges::count_if(card.models, meets_requirements) == 1) {
        verdict.detail = "It is the only model that meets the requirements";
    } else if (card.choice->kind == ChoiceKind::safe) {
        verdict.detail = "At worst it is " + risk.value();
    } else {
        verdict.title = "Not settled.";
        verdict.detail = fmt::format("If you must choose now, take {}: {}", model.display_name,
                                     risk ? "at worst it is " + *risk
                                          : "the scores cannot yet say how far behind it may be");
    }
    verdict.detail += cost_clause(card, model) + ".";
    return verdict;
}

}  // namespace

Verdict word_headline(const Scorecard& card) {
    if (card.choice) return choice_headline(card, *card.model(card.choice->model));
    if (std::ranges::none_of(card.models, meets_requirements)) {
        return {.title = "No model meets the requirements.",
                .detail = "They are ranked all the same, and none can be the choice."};
    }
    if (card.race && card.race->next) {
        return {.title = "No choice yet.",
                .detail = fmt::format("The first checkpoint of the race falls at {} complete "
                                      "prompts, and it has {}.",
                                      *card.race->next, card.race->complete)};
    }
    return {.title = "No choice here.",
            .detail = "The race decides among all of its models, and this report ranks others."};
}

}  // namespace clipjury
