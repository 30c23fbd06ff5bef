#include "report/wording/headline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "report/compute/statistics.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

Verdict titled(std::string title, std::vector<std::string> sentences) {
    std::erase(sentences, "");
    return {.title = std::move(title), .detail = fmt::to_string(fmt::join(sentences, " "))};
}

bool is_level(const Choice& choice) { return show_score(choice.lead) == show_score(0); }

std::string lead_sentence(const Scorecard& card, const ModelResult& model) {
    const Choice& choice = *card.choice;
    const ModelResult* rival = card.model(choice.rival);
    if (rival == nullptr) return {};
    if (is_level(choice)) {
        const bool cheaper =
            model.cost_per_usable_clip && model.cost_per_usable_clip < rival->cost_per_usable_clip;
        return fmt::format("It is level with {}{}.", rival->display_name,
                           cheaper ? ", and cheaper" : "");
    }
    // Models with different axes can beat each other in a circle.
    if (choice.lead < 0 && rival->beaten_by) {
        return fmt::format(
            "It trails {0} by {1} points out of 5 on the axes that they share, but {0} is beaten "
            "by {2}.",
            rival->display_name, show_score(-choice.lead), card.shown(*rival->beaten_by));
    }
    return fmt::format("It {} {} by {} points out of 5.", choice.lead > 0 ? "leads" : "trails",
                       rival->display_name, show_score(std::abs(choice.lead)));
}

// Luck alone spans more than a whole step of the rubric, so the figure would tell a reader nothing.
bool has_too_few_prompts(const Scorecard& card, const ModelResult& model) {
    constexpr double one_step = 1;
    return card.choice->kind == ChoiceKind::open &&
           (!is_bounded(model.max_loss) || *model.max_loss - model.behind.value_or(0) > one_step);
}

std::string risk_sentence(const Scorecard& card, const ModelResult& model) {
    const Choice& choice = *card.choice;
    const auto eligible = std::ranges::count_if(card.models, &ModelResult::eligible);
    if (eligible == 1) return "It is the only model that meets the requirements.";
    const std::string_view among =
        eligible == std::ssize(card.models) ? "" : " that meets the requirements";
    if (std::ranges::count_if(card.models, &ModelResult::in_the_running) == 1)
        return fmt::format("Every rival{} is ruled out, so at worst you lose nothing.", among);
    if (has_too_few_prompts(card, model)) {
        return fmt::format("With {}, luck alone could decide the order.",
                           counted(card.prompts.size(), "prompt"));
    }
    return fmt::format("Allowing for luck, it is at worst {} points{} behind the best{}{}.",
                       show_loss(model.max_loss, card.margin), is_level(choice) ? " out of 5" : "",
                       among,
                       choice.kind == ChoiceKind::safe ? ", which is too little to matter" : "");
}

std::string outlook_sentence(const Scorecard& card) {
    if (const auto more = card.choice->more_prompts) {
        return fmt::format("About {} would settle it.",
                           counted(static_cast<std::size_t>(*more), "more prompt"));
    }
    if (card.prompts.size() < 2) return "Score a few more to learn how many would settle it.";
    return fmt::format("Even {} more prompts might not settle it.", most_prompts_advised);
}

Verdict choice_headline(const Scorecard& card, const ModelResult& model) {
    const bool open = card.choice->kind == ChoiceKind::open;
    return titled(
        !open                              ? fmt::format("Take {}.", model.display_name)
        : has_too_few_prompts(card, model) ? "Too few prompts to tell."
                                           : "Not settled.",
        {open ? fmt::format("If you must choose now, take {}.", model.display_name) : "",
         lead_sentence(card, model), risk_sentence(card, model), undelivered_sentence(card, model),
         open ? outlook_sentence(card) : "", cost_sentence(card, model)});
}

Verdict unranked_headline(const Scorecard& card) {
    if (card.raters.empty()) {
        return titled(
            "No scores yet.",
            {card.boards.empty() ? "There is nothing to rank until clips have been scored."
                                 : "The leaderboards below are other people's results. Use them to "
                                   "choose which models to try on your own shots."});
    }
    if (card.partial) {
        return titled("Partial result: no rank yet.",
                      {"No prompt has been scored for every model on every axis, so there are no "
                       "totals. Each axis is given on the prompts where it is complete."});
    }
    return titled("No rank: the models have no axis in common.",
                  {"Totals over different axes cannot be compared."});
}

}  // namespace

std::string cost_sentence(const Scorecard& card, const ModelResult& model) {
    if (std::ranges::none_of(card.models, &ModelResult::priced)) return "No prices were given.";
    if (!model.priced()) return "Its price was not given.";
    const auto cost = [&](std::optional<double> amount) {
        return show_cost(amount, card.currency) +
               (card.currency.empty() ? ", in a currency that was not given" : "");
    };
    if (model.cost_per_usable_clip) {
        return fmt::format("A usable clip (scoring {}) costs {}.", usable_rule(card),
                           cost(model.cost_per_usable_clip));
    }
    if (!model.price_per_second) return fmt::format("An attempt costs {}.", cost(model.price));
    return fmt::format("Each second costs {}{}.", cost(model.price_per_second),
                       model.price ? ", on top of the price of an attempt" : "");
}

std::string undelivered_sentence(const Scorecard& card, const ModelResult& model) {
    const auto count = std::ranges::count_if(card.prompts_left_out, [&](const auto& prompt) {
        return std::ranges::count(prompt.undelivered_by, model.name) > 0;
    });
    if (count == 0) return {};
    return fmt::format("These figures leave out {} that it did not deliver.",
                       counted(static_cast<std::size_t>(count), "prompt"));
}

Verdict word_headline(const Scorecard& card) {
    if (!card.ranked()) return unranked_headline(card);
    if (card.choice) return choice_headline(card, *card.model(card.choice->model));
    if (const ModelResult& first = card.models.front(); card.models.size() == 1) {
        return titled("One model: nothing to compare.",
                      {fmt::format("{} scores {} out of 5.", first.display_name,
                                   show_score(first.shown_score)),
                       undelivered_sentence(card, first), cost_sentence(card, first)});
    }
    if (std::ranges::none_of(card.models, &ModelResult::eligible)) {
        return titled("No model meets the requirements.",
                      {"They are ranked all the same, and none can be the choice."});
    }
    if (card.race && card.race->next) {
        return titled("No choice yet.",
                      {fmt::format("The race has only {} so far.",
                                   counted(static_cast<std::size_t>(card.race->complete),
                                           "complete prompt"))});
    }
    return titled("No choice here.",
                  {"The race decides among all of its models, and this report ranks others."});
}

}  // namespace clipjury
