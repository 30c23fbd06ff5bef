#include "report/wording/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/compute/statistics.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

bool contends(const Scorecard& card, const ModelResult& model) {
    return std::ranges::count(card.contenders, model.name) > 0;
}

std::vector<std::string> leader_names(const Scorecard& card) {
    std::vector<std::string> names;
    for (const ModelResult& model : card.models) {
        if (model.rank == 1) names.push_back(model.name);
    }
    return names;
}

Verdict unranked_verdict(const Scorecard& card) {
    if (card.raters.empty()) {
        return {
            "No scores yet",
            {card.boards.empty() ? "There is nothing to rank until clips have been scored."
                                 : "The leaderboards below are other people's results. Use them "
                                   "to choose which models to try on your own shots."}};
    }
    if (card.partial) {
        return {"Partial result: no rank yet",
                {"No prompt has been scored for every model on every axis, so there are no totals.",
                 "The scorecard gives each axis on the prompts where it is complete."}};
    }
    return {"No rank: the models have no axis in common",
            {"Totals over different axes cannot be compared."}};
}

std::string lead_sentence(const Scorecard& card) {
    const std::vector<std::string> leaders = leader_names(card);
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

std::string margin_sentence(const Scorecard& card) {
    const PairResult& pair = card.pairs.front();
    const std::string gap =
        card.models[1].rank == 1
            ? fmt::format("{} is level with {}", pair.a, pair.b)
            : fmt::format("It is {} ahead of {}", show_score(pair.difference), pair.b);
    if (pair.interval) {
        return fmt::format(
            "{} (95% interval {}){}.", gap, show_interval(pair.interval),
            card.winner ? ", and its interval is above zero against every rival" : "");
    }
    if (card.prompts.size() < fewest_prompts_for_interval) {
        return gap + ", but an interval and a verdict need at least three prompts.";
    }
    return gap + " on every prompt alike. With no spread there is no interval and no verdict.";
}

void add_field_sentence(const Scorecard& card, std::vector<std::string>& sentences) {
    std::vector<std::string> ruled_out;
    for (const ModelResult& model : card.models) {
        if (!contends(card, model)) ruled_out.push_back(model.name);
    }
    sentences.push_back(fmt::format("The contenders are {}. {}", join_words(card.contenders),
                                    ruled_out.empty()
                                        ? "No model is ruled out."
                                        : fmt::format("{} {} ruled out.", join_words(ruled_out),
                                                      ruled_out.size() > 1 ? "are" : "is")));
}

void add_flaw_sentence(const Scorecard& card, std::vector<std::string>& sentences) {
    const ModelResult& leader = card.models.front();
    std::string sentence = fmt::format("The weakest axis of {} is {} ({})", leader.name,
                                       card.axes[*leader.weakest_axis].axis.name,
                                       show_score(leader.axis_means[*leader.weakest_axis]));
    if (leader.usable) sentence += fmt::format("; usable clips: {}", show_count(leader.usable));
    sentences.push_back(sentence + ".");
}

void add_cost_sentence(const Scorecard& card, std::vector<std::string>& sentences) {
    std::vector<std::string> costs;
    for (const ModelResult& model : card.models) {
        if (!contends(card, model) || !model.cost_per_usable_clip) continue;
        costs.push_back(
            fmt::format("{} from {}", show_money(model.cost_per_usable_clip), model.name));
    }
    if (!costs.empty())
        sentences.push_back(fmt::format("A usable clip costs {}.", join_words(costs)));
    for (const ModelResult& model : card.models) {
        if (contends(card, model) && model.price && model.usable && model.usable->count == 0) {
            sentences.push_back(
                fmt::format("{} made no usable clip, so it has no cost.", model.name));
        }
    }
}

std::string run_off_sentence(const Scorecard& card, bool from_study) {
    const std::string command = from_study ? " (clipjury runoff STUDY)" : "";
    if (card.more_prompts) {
        return fmt::format(
            "If the gaps are as they look, about {} would settle it: hold a run-off for the "
            "contenders only{}.",
            counted(static_cast<std::size_t>(*card.more_prompts), "more prompt"), command);
    }
    if (card.prompts.size() < fewest_prompts_for_interval) {
        return fmt::format(
            "Score at least {}.",
            counted(fewest_prompts_for_interval - card.prompts.size(), "more prompt"));
    }
    const auto untested = [&](const PairResult& pair) {
        return pair.a == card.models.front().name && !pair.interval;
    };
    if (std::ranges::any_of(card.pairs, untested)) {
        return fmt::format("Hold a run-off on more varied prompts, for the contenders only{}.",
                           command);
    }
    return fmt::format(
        "The nearest gap is so small that even {} prompts are unlikely to settle it. Choose on "
        "cost or on the axis that matters most, or hold a run-off on harder prompts{}.",
        most_prompts_advised, command);
}

void add_weight_sentence(const Scorecard& card, std::vector<std::string>& sentences) {
    if (card.tipping_points.empty()) {
        if (card.models[1].rank > 1 &&
            std::ranges::count(card.axes, true, &ScorecardAxis::shared) > 1) {
            sentences.emplace_back("No change to a single weight would change the leader.");
        }
        return;
    }
    const TippingPoint& point = card.tipping_points.front();
    const Axis& axis = card.axes[point.axis].axis;
    sentences.push_back(fmt::format(
        "{} would lead if the weight of {} {} from {} to {} {}.", point.new_leader, axis.name,
        point.weight > axis.weight ? "rose" : "fell", show_weight(axis.weight),
        point.weight > axis.weight ? "above" : "below", show_weight(point.weight)));
}

Verdict ranked_verdict(const Scorecard& card, bool from_study) {
    Verdict verdict{.sentences = {lead_sentence(card)}};
    const bool rivals = card.models.size() > 1;
    const bool close = rivals && !card.winner;
    verdict.headline = card.winner ? *card.winner + " wins"
                       : close     ? "Too close to call"
                                   : "One model: nothing to compare";
    if (rivals) verdict.sentences.push_back(margin_sentence(card));
    if (close) add_field_sentence(card, verdict.sentences);
    add_flaw_sentence(card, verdict.sentences);
    add_cost_sentence(card, verdict.sentences);
    if (rivals) add_weight_sentence(card, verdict.sentences);
    if (close) verdict.sentences.push_back(run_off_sentence(card, from_study));
    return verdict;
}

}  // namespace

Verdict word_verdict(const Scorecard& card, bool from_study) {
    Verdict verdict = card.ranked() ? ranked_verdict(card, from_study) : unranked_verdict(card);
    // The headline is the part that gets quoted without its page.
    if (card.what_if) verdict.headline.insert(0, "What-if: ");
    verdict.title = verdict.headline;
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
