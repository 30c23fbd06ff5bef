#include "report/wording/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/compute/ranking.hpp"
#include "report/compute/statistics.hpp"
#include "report/wording/headline.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

using Sentences = std::vector<std::string>;

bool contends(const Scorecard& card, const ModelResult& model) {
    return std::ranges::count(card.contenders, model.name) > 0;
}

template <typename Test>
std::vector<std::string> shown_where(const Scorecard& card, Test test) {
    std::vector<std::string> names;
    for (const ModelResult& model : card.models) {
        if (test(model)) names.push_back(model.display_name);
    }
    return names;
}

std::string more_prompts(int count) {
    return counted(static_cast<std::size_t>(count), "more prompt");
}

// The figures are a checkpoint's, and its stricter bounds decide in place of the 95% intervals.
bool at_a_checkpoint(const Scorecard& card) { return card.race && !card.race->checkpoints.empty(); }

Verdict unranked_verdict(const Scorecard& card) {
    if (card.raters.empty()) {
        return {.sentences = {card.boards.empty()
                                  ? "There is nothing to rank until clips have been scored."
                                  : "The leaderboards below are other people's results. Use them "
                                    "to choose which models to try on your own shots."},
                .title = "No scores yet"};
    }
    if (card.partial) {
        return {
            .sentences =
                {"No prompt has been scored for every model on every axis, so there are no totals.",
                 "The scorecard gives each axis on the prompts where it is complete."},
            .title = "Partial result: no rank yet"};
    }
    return {.sentences = {"Totals over different axes cannot be compared."},
            .title = "No rank: the models have no axis in common"};
}

std::string lead_sentence(const Scorecard& card) {
    const auto leaders = shown_where(card, [](const ModelResult& m) { return m.rank == 1; });
    const bool own_axes_differ = std::ranges::any_of(card.models, [&](const ModelResult& model) {
        return model.dropped_axes != card.models.front().dropped_axes;
    });
    return fmt::format("{} {} {} out of 5{}, over {}, as scored by {}.", join_words(leaders),
                       leaders.size() > 1       ? "share the lead with"
                       : card.models.size() > 1 ? "leads with"
                                                : "has",
                       show_score(card.models.front().shared_score),
                       own_axes_differ ? " on the axes that all models have" : "",
                       counted(card.prompts.size(), "prompt"),
                       card.raters.size() > 1 ? "these raters" : "this rater");
}

// Without a winner the gap that matters is to a rival that is not beaten, which need not be second.
std::string gap_sentence(const Scorecard& card) {
    const std::string& rival = card.models[1].name;
    const PairResult& pair = *std::ranges::find(card.pairs, rival, &PairResult::b);
    const std::string gap =
        card.model(rival)->rank == 1
            ? fmt::format("{} is level with {}", card.shown(pair.a), card.shown(rival))
            : fmt::format("{} is {} ahead of {}", card.shown(pair.a), show_score(pair.difference),
                          card.shown(rival));
    if (pair.interval) {
        return fmt::format("{} (95% interval {}), {}.", gap, show_interval(pair.interval),
                           card.winner ? "and its interval is above zero against every rival"
                                       : "and has not beaten it");
    }
    if (card.prompts.size() < fewest_prompts_for_interval) {
        return gap + ", but an interval and a winner need at least three prompts.";
    }
    return gap + " on every prompt alike. With no spread there is no interval and no winner.";
}

void add_requirement_sentences(const Scorecard& card, Sentences& sentences) {
    for (const ModelResult& model : card.models) {
        if (model.unmet.empty()) continue;
        sentences.push_back(fmt::format("{} cannot be the choice, because it lacks {}.",
                                        model.display_name, join_words(model.unmet)));
    }
}

void add_risk_sentences(const Scorecard& card, Sentences& sentences) {
    const Choice& choice = *card.choice;
    const ModelResult& chosen = *card.model(choice.model);
    const auto eligible = shown_where(card, [](const ModelResult& m) { return m.unmet.empty(); });
    if (choice.kind == ChoiceKind::winner || eligible.size() < 2 || !is_bounded(chosen.max_loss))
        return;
    sentences.push_back(fmt::format(
        "The most that {} can be behind is {} the margin of {}, the loss that does not matter.",
        chosen.display_name, choice.kind == ChoiceKind::safe ? "within" : "more than",
        show_margin(card.margin)));
    const ModelResult& leader = *std::ranges::find_if(
        card.models, [](const ModelResult& model) { return model.unmet.empty(); });
    if (leader.rank != chosen.rank) {
        sentences.push_back(fmt::format("{} scores higher, but less evenly, so {} risks less.",
                                        leader.display_name, chosen.display_name));
    }
}

void add_cheapest_sentence(const Scorecard& card, Sentences& sentences) {
    const auto safe = shown_where(card, [&](const auto& m) { return is_within_margin(card, m); });
    if (safe.size() < 2) return;
    std::string sentence = fmt::format("{} are {} within the margin", join_words(safe),
                                       safe.size() > 2 ? "all" : "both");
    if (card.choice->cheapest) {
        const ModelResult& cheapest = *card.model(*card.choice->cheapest);
        sentence += fmt::format(", and the cheapest usable clip among them is from {}, at {}",
                                cheapest.display_name,
                                show_cost(cheapest.cost_per_usable_clip, card.currency));
    }
    sentences.push_back(sentence + ".");
}

void add_field_sentence(const Scorecard& card, Sentences& sentences) {
    const auto out = shown_where(card, [&](const auto& model) { return !contends(card, model); });
    sentences.push_back(fmt::format("The contenders are {}. {}", join_shown(card, card.contenders),
                                    out.empty() ? "No model is ruled out."
                                                : fmt::format("{} {} ruled out.", join_words(out),
                                                              out.size() > 1 ? "are" : "is")));
}

void add_race_field_sentence(const Scorecard& card, Sentences& sentences) {
    std::vector<std::string> outs;
    for (const int prompts : card.race->checkpoints) {
        const auto out = shown_where(card, [&](const auto& m) { return m.out_at == prompts; });
        if (out.empty()) continue;
        outs.push_back(fmt::format("{} went out at {} prompts", join_words(out), prompts));
    }
    std::string sentence =
        outs.empty() ? "No model is out." : fmt::format("{}.", fmt::join(outs, "; "));
    if (!outs.empty() && !card.winner) {
        sentence += fmt::format(" {} are still in.", join_shown(card, card.contenders));
    }
    sentences.push_back(std::move(sentence));
}

void add_flaw_sentence(const Scorecard& card, Sentences& sentences) {
    const ModelResult& model = card.choice ? *card.model(card.choice->model) : card.models.front();
    std::string sentence = fmt::format("The weakest axis of {} is {} ({})", model.display_name,
                                       card.axes[*model.weakest_axis].axis.name,
                                       show_score(model.axis_means[*model.weakest_axis]));
    if (model.usable) sentence += fmt::format("; usable clips: {}", show_count(model.usable));
    sentences.push_back(sentence + ".");
}

void add_cost_sentence(const Scorecard& card, Sentences& sentences) {
    std::vector<std::string> costs;
    std::vector<std::string> wasted;
    for (const ModelResult& model : card.models) {
        if (!contends(card, model) && !(card.choice && card.choice->model == model.name)) continue;
        if (model.cost_per_usable_clip) {
            costs.push_back(fmt::format("{} from {}",
                                        show_cost(model.cost_per_100_usable(), card.currency),
                                        model.display_name));
        } else if ((model.price || model.price_per_second) && model.usable &&
                   model.usable->count == 0) {
            wasted.push_back(
                fmt::format("{} made no usable clip, so it has no cost.", model.display_name));
        }
    }
    if (!costs.empty())
        sentences.push_back(fmt::format("100 usable shots cost {}.", join_words(costs)));
    sentences.insert(sentences.end(), wasted.begin(), wasted.end());
}

void add_weight_sentence(const Scorecard& card, Sentences& sentences) {
    if (card.tipping_points.empty()) {
        if (card.models[1].rank > 1 && !card.models[1].out_at &&
            std::ranges::count(card.axes, true, &ScorecardAxis::shared) > 1) {
            sentences.emplace_back("No change to a single weight would change the leader.");
        }
        return;
    }
    const TippingPoint& point = card.tipping_points.front();
    const Axis& axis = card.axes[point.axis].axis;
    sentences.push_back(fmt::format(
        "{} would lead if the weight of {} {} from {} to {} {}.", card.shown(point.new_leader),
        axis.name, point.weight > axis.weight ? "rose" : "fell", show_weight(axis.weight),
        point.weight > axis.weight ? "above" : "below", show_weight(point.weight)));
}

// It promises nothing where the estimates give no number: a few prompts can hide any gap.
std::string run_off_sentence(const Scorecard& card) {
    if (card.prompts.size() < fewest_prompts_for_interval) {
        return fmt::format(
            "Score at least {}.",
            counted(fewest_prompts_for_interval - card.prompts.size(), "more prompt"));
    }
    const auto safe = card.choice->more_prompts;
    if (!safe) return "The scores cannot say how many more prompts would settle it.";
    return fmt::format("Hold a run-off: about {} would settle it.", more_prompts(*safe));
}

void add_progress_sentences(const Scorecard& card, Sentences& sentences) {
    const RaceSummary& race = *card.race;
    const std::string_view noun = race.run_off ? "run-off" : "race";
    const auto used = static_cast<int>(card.prompts.size());
    if (race.decided) {
        sentences.push_back(fmt::format("The {} {} decided at {} of {} prompts.", noun,
                                        card.what_if ? "under the rubric's weights was" : "was",
                                        used, std::max(used, race.prompts)));
    } else if (race.next && (card.choice || at_a_checkpoint(card))) {
        sentences.push_back(
            fmt::format("This is the result at {}, and it stands until the {} reaches its "
                        "checkpoint at {}. {} complete so far.",
                        counted(card.prompts.size(), "prompt"), noun, *race.next,
                        race.complete == 1 ? "1 is" : fmt::format("{} are", race.complete)));
    } else if (!race.next) {
        sentences.push_back(fmt::format("The {} has used all of its prompts.", noun));
    }
    if (!race.run_off) return;
    constexpr std::size_t usual_looks = 10;  // docs/statistics.md has the rates beyond that.
    sentences.push_back(fmt::format(
        "The first look had already spent its 5% of risk, so after a run-off two equal models get "
        "a "
        "false winner about 7% of the time{}.",
        race.checkpoints.size() > usual_looks ? ", and more often after one as long as this" : ""));
}

Verdict compared_verdict(const Scorecard& card) {
    Verdict verdict = word_headline(card);
    Sentences& sentences = verdict.sentences;
    sentences.push_back(lead_sentence(card));
    // Before a race's first checkpoint there are figures, and nothing may be concluded from them.
    const bool concludes = card.models.front().behind.has_value();
    if (concludes && !at_a_checkpoint(card)) sentences.push_back(gap_sentence(card));
    add_requirement_sentences(card, sentences);
    if (card.choice) {
        add_risk_sentences(card, sentences);
        add_cheapest_sentence(card, sentences);
    }
    if (at_a_checkpoint(card)) {
        add_race_field_sentence(card, sentences);
    } else if (concludes && !card.winner) {
        add_field_sentence(card, sentences);
    }
    add_flaw_sentence(card, sentences);
    add_cost_sentence(card, sentences);
    add_weight_sentence(card, sentences);
    if (card.race) add_progress_sentences(card, sentences);
    const bool goes_on = card.race && (card.race->next || card.race->decided);
    if (card.choice && card.choice->kind == ChoiceKind::open && !goes_on) {
        sentences.push_back(run_off_sentence(card));
    }
    return verdict;
}

Verdict lone_verdict(const Scorecard& card) {
    Verdict verdict{.sentences = {lead_sentence(card)}, .title = "One model: nothing to compare"};
    add_requirement_sentences(card, verdict.sentences);
    add_flaw_sentence(card, verdict.sentences);
    add_cost_sentence(card, verdict.sentences);
    return verdict;
}

}  // namespace

Verdict word_verdict(const Scorecard& card) {
    Verdict verdict = !card.ranked()           ? unranked_verdict(card)
                      : card.models.size() > 1 ? compared_verdict(card)
                                               : lone_verdict(card);
    // The headline is the part that gets quoted without its page.
    if (card.what_if) verdict.title.insert(0, "What-if: ");
    verdict.headline = verdict.title + (verdict.detail.empty() ? "" : " " + verdict.detail);
    return verdict;
}

std::vector<std::string> word_labels(const Scorecard& card) {
    std::vector<std::string> labels;
    if (card.synthetic) {
        labels.emplace_back(
            "Synthetic: the clips or the scores are made up, and judge no real model.");
    }
    if (card.what_if) {
        std::vector<std::string> changes;
        for (const ScorecardAxis& axis : card.axes) {
            if (axis.axis.weight == axis.rubric_weight) continue;
            changes.push_back(fmt::format("{} at {} instead of {}", axis.axis.name,
                                          show_weight(axis.axis.weight),
                                          show_weight(axis.rubric_weight)));
        }
        labels.push_back(
            fmt::format("What-if: this is not the study's result. It has {}.",
                        changes.empty() ? "the rubric's weights" : join_words(changes)));
    }
    if (card.partial) labels.emplace_back("Partial: no prompt is complete, so no model is ranked.");
    return labels;
}

}  // namespace clipjury
