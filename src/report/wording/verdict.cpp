#include "report/wording/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/text.hpp"
#include "report/compute/statistics.hpp"
#include "report/picks/pick_words.hpp"
#include "report/wording/baseline.hpp"
#include "report/wording/headline.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

// Each function that gives a sentence gives an empty one where it has nothing to say.

// The model that the headline is about, if there is one.
const ModelResult* subject_of(const Scorecard& card) {
    if (card.choice) return card.model(card.choice->model);
    return card.models.size() == 1 ? &card.models.front() : nullptr;
}

std::string blindness_sentence(const Scorecard& card) {
    std::vector<std::string> signs;
    for (const Control& control : card.controls) {
        if (!control.held && !control.tell.empty()) signs.push_back(control.tell);
    }
    if (signs.empty()) return {};
    return fmt::format("The scoring was not blind: raters could tell the models apart by {}.",
                       join_words(signs));
}

std::string unusable_sentence(const Scorecard& card) {
    const ModelResult* model = subject_of(card);
    if (model == nullptr || !model->usable || model->usable->count > 0) return {};
    return fmt::format("None of {}'s clips was usable (scoring {}).", model->display_name,
                       usable_rule(card));
}

std::string left_out_sentence(const Scorecard& card) {
    std::set<std::string> models;
    std::ptrdiff_t undelivered = 0;
    for (const LeftOutPrompt& prompt : card.prompts_left_out) {
        for (const std::string& model : prompt.undelivered_by) models.insert(card.shown(model));
        if (!prompt.undelivered_by.empty()) ++undelivered;
    }
    const auto all = std::ssize(card.prompts) + std::ssize(card.prompts_left_out);
    // That a race has not needed a prompt is no mishap.
    const auto unscored =
        all - undelivered - (card.race ? card.race->prompts : std::ssize(card.prompts));
    std::vector<std::string> parts;
    if (undelivered > 0)
        parts.push_back(
            fmt::format("{} that {} did not deliver", undelivered, fmt::join(models, " or ")));
    if (unscored > 0) parts.push_back(fmt::format("{} not fully scored", unscored));
    return parts.empty() ? ""
                         : fmt::format("Left out of the {} prompts: {}.", all, join_words(parts));
}

std::string requirements_sentence(const Scorecard& card) {
    std::vector<std::string> parts;
    for (const ModelResult& model : card.models) {
        if (model.eligible()) continue;
        parts.push_back(fmt::format("{} lacks {}", model.display_name, join_words(model.unmet)));
    }
    if (parts.empty()) return {};
    return fmt::format("{}, so {} cannot be the choice.", fmt::join(parts, "; "),
                       parts.size() == 1 ? "it" : "they");
}

// Why the choice is not the model that scored higher.
std::string trailing_sentence(const Scorecard& card) {
    if (!card.choice || card.choice->lead > -tie_tolerance) return {};
    const ModelResult& chosen = *card.model(card.choice->model);
    const ModelResult& rival = *card.model(card.choice->rival);
    if (rival.beaten_by) return {};
    if (card.choice->kind == ChoiceKind::safe && rival.max_loss > card.margin) {
        return fmt::format("{} scored higher, but less evenly, so {} risks less.",
                           rival.display_name, chosen.display_name);
    }
    return fmt::format(
        "The models lead each other in a circle, each pair on the axes that both have. {} is the "
        "least far behind.",
        chosen.display_name);
}

std::string progress_sentence(const Scorecard& card) {
    if (!card.race) return {};
    const RaceSummary& race = *card.race;
    const std::string_view noun = race.run_off ? "run-off" : "race";
    if (race.decided) {
        return fmt::format("The {} {}was decided at {} of {} prompts.", noun,
                           card.what_if ? "under the rubric's weights " : "", card.prompts.size(),
                           race.prompts);
    }
    if (!race.next) return fmt::format("The {} has used all of its prompts.", noun);
    return fmt::format("The {} gives its next result at {} prompts{}{}.", noun, *race.next,
                       race.waiting_for.empty() ? "" : ", and is waiting for scores on ",
                       join_some(race.waiting_for));
}

std::string refusals_sentence(const Scorecard& card) {
    std::vector<std::string> parts;
    for (const ModelResult& model : card.models) {
        if (model.refused == 0) continue;
        parts.push_back(fmt::format("{} refused {}", model.display_name,
                                    counted(static_cast<std::size_t>(model.refused), "clip")));
    }
    return parts.empty() ? "" : join_words(parts) + ". A refused clip scores 1.";
}

std::string cheaper_sentence(const Scorecard& card) {
    if (!card.choice || card.choice->kind == ChoiceKind::open || !card.choice->cheapest) return {};
    const ModelResult& chosen = *card.model(card.choice->model);
    const ModelResult& cheapest = *card.model(*card.choice->cheapest);
    if (cheapest.cost_per_usable_clip == chosen.cost_per_usable_clip) return {};
    return fmt::format("{} is a safe choice too, and a usable clip from it costs {}{}.",
                       cheapest.display_name, chosen.cost_per_usable_clip ? "only " : "",
                       show_cost(cheapest.cost_per_usable_clip, card.currency));
}

std::string ruled_out_sentence(const Scorecard& card) {
    std::map<std::string, std::vector<std::string>> beaten;
    for (const ModelResult& model : card.models) {
        if (model.beaten_by && model.eligible())
            beaten[card.shown(*model.beaten_by)].push_back(model.display_name);
    }
    std::vector<std::string> parts;
    parts.reserve(beaten.size());
    for (const auto& [winner, losers] : beaten)
        parts.push_back(fmt::format("{}, beaten by {}", join_some(losers), winner));
    return parts.empty() ? "" : fmt::format("Ruled out: {}.", fmt::join(parts, "; "));
}

// Without its reason, it looks like a mistake that a model is in while a higher one is out.
std::string spared_sentence(const Scorecard& card) {
    for (const PairResult& pair : card.pairs) {
        if (std::abs(pair.difference) <= tie_tolerance || pair.prompts < std::ssize(card.prompts))
            continue;
        const ModelResult& higher = *card.model(pair.difference > 0 ? pair.a : pair.b);
        const ModelResult& lower = *card.model(pair.difference > 0 ? pair.b : pair.a);
        if (!higher.beaten_by || !higher.eligible() || !lower.in_the_running()) continue;
        return fmt::format(
            "{0} scored higher than {1}, yet only {0} is ruled out: {2} beat it steadily, and no "
            "contender beat {1} by more than luck could explain.",
            higher.display_name, lower.display_name, card.shown(*higher.beaten_by));
    }
    return {};
}

std::string usable_share_sentence(const Scorecard& card) {
    const ModelResult* model = subject_of(card);
    if (model == nullptr || !model->usable || model->usable->count == 0) return {};
    return fmt::format("{} of {}'s clips were usable ({}).", show_percent(model->usable->share()),
                       model->display_name, show_count(model->usable));
}

std::string weakness_sentence(const Scorecard& card) {
    const ModelResult* model = subject_of(card);
    if (model == nullptr || !model->weakest_axis) return {};
    return fmt::format("{} is weakest on {}, at {} out of 5.", model->display_name,
                       card.axes[*model->weakest_axis].axis.name,
                       show_score(model->axis_means[*model->weakest_axis]));
}

std::string weight_sentence(const Scorecard& card) {
    if (!card.choice || card.tipping_points.empty()) return {};
    const TippingPoint& point = card.tipping_points.front();
    const ScorecardAxis& axis = card.axes[point.axis];
    return fmt::format("{} would lead {} if the weight of {} {} from {} to {} {}.",
                       card.shown(point.new_leader), card.shown(card.choice->model), axis.axis.name,
                       point.share > axis.share ? "rose" : "fell", show_percent(axis.share),
                       point.share > axis.share ? "above" : "below", show_percent(point.share));
}

std::string rater_sentence(const Scorecard& card) {
    return card.raters.size() == 1 ? "One rater gave all the scores, and others may disagree." : "";
}

std::vector<std::string> score_points(const Scorecard& card) {
    std::vector<std::string> sentences;
    // The first two undermine the verdict, so each of them is always one of its points.
    for (const auto word :
         {unusable_sentence, left_out_sentence, trailing_sentence, requirements_sentence,
          cheaper_sentence, ruled_out_sentence, spared_sentence, refusals_sentence,
          progress_sentence, usable_share_sentence, weakness_sentence, weight_sentence,
          rater_sentence}) {
        // With a baseline, the question is not which model is best.
        const bool about_the_choice = word == trailing_sentence || word == cheaper_sentence ||
                                      word == ruled_out_sentence || word == spared_sentence ||
                                      word == weight_sentence;
        if (card.gates.empty() || !about_the_choice) sentences.push_back(word(card));
    }
    return sentences;
}

}  // namespace

Verdict word_verdict(const Scorecard& card) {
    Verdict verdict = !card.gates.empty() ? baseline_headline(card)
                      : card.picks        ? word_pick_headline(card)
                                          : word_headline(card);
    // The headline is the part that gets quoted without its page.
    if (card.what_if) verdict.title.insert(0, "What-if: ");
    verdict.headline = verdict.title + " " + verdict.detail;
    if (!card.ranked()) return verdict;
    std::vector<std::string> sentences = card.picks ? word_pick_points(card) : score_points(card);
    sentences.insert(sentences.begin(), blindness_sentence(card));
    for (std::string& sentence : sentences) {
        if (sentence.empty()) continue;
        (verdict.points.size() < Verdict::most_points ? verdict.points : verdict.folded)
            .push_back(std::move(sentence));
    }
    return verdict;
}

std::vector<std::string> word_labels(const Scorecard& card) {
    std::vector<std::string> labels;
    if (card.synthetic) {
        labels.emplace_back(
            "Synthetic: the clips or the scores are made up, and judge no real model.");
    }
    if (card.what_if) {
        double rubric_sum = 0;
        for (const ScorecardAxis& axis : card.axes) rubric_sum += axis.rubric_weight;
        std::vector<std::string> changes;
        for (const ScorecardAxis& axis : card.axes) {
            if (axis.axis.weight == axis.rubric_weight) continue;
            changes.push_back(fmt::format("{} at {} instead of {}", axis.axis.name,
                                          show_percent(axis.share),
                                          show_percent(axis.rubric_weight / rubric_sum)));
        }
        labels.push_back(
            fmt::format("What-if: this is not the study's result. It has {}.",
                        changes.empty() ? "the rubric's weights" : join_words(changes)));
    }
    if (card.partial) labels.emplace_back("Partial: no prompt is complete, so no model is ranked.");
    return labels;
}

}  // namespace clipjury
