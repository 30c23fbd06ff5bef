#include "report/context/trend.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <map>
#include <set>

#include "core/text.hpp"
#include "report/compute/race.hpp"
#include "report/compute/statistics.hpp"
#include "report/compute/totals.hpp"

namespace clipjury {
namespace {

// For each prompt's id, the axes that it was scored on, as positions in the latest rubric.
using SharedPrompts = std::map<std::string, std::set<std::size_t>>;

// A model that a race dropped has too few prompts to set beside the rest.
std::vector<std::string> lasting_models(const Evidence& evidence) {
    std::vector<std::string> names;
    names.reserve(evidence.models.size());
    for (const Entrant& model : evidence.models) names.push_back(model.name);
    if (!evidence.race) return names;
    for (const ModelScores& model : evidence.race->models) {
        if (model.out && model.out->gate == Gate::open) std::erase(names, model.entrant.name);
    }
    return names;
}

// One study's scores, in the terms of the latest.
class StudyScores {
public:
    StudyScores(const Evidence& study, const Evidence& latest)
        : field_(study, lasting_models(study), false) {
        for (std::size_t axis = 0; axis < latest.rubric.axes.size(); ++axis) {
            const auto same =
                std::ranges::find(study.rubric.axes, latest.rubric.axes[axis].id, &Axis::id);
            const auto own = static_cast<std::size_t>(same - study.rubric.axes.begin());
            if (field_.tally.shared_axes.contains(own)) own_axes_[axis] = own;
        }
        std::map<std::string_view, std::string> texts;
        for (const PromptText& prompt : latest.prompts) texts[prompt.id] = fold(prompt.text);
        for (const PromptTally& prompt : field_.tally.prompts) {
            const auto text = texts.find(prompt.prompt.id);
            if (prompt.counts() && text != texts.end() && text->second == fold(prompt.prompt.text))
                prompts_[prompt.prompt.id] = &prompt;
        }
    }

    [[nodiscard]] const std::vector<Entrant>& models() const { return field_.evidence.models; }

    // What is left of `shared` once this study must have it too.
    [[nodiscard]] SharedPrompts narrow(SharedPrompts shared) const {
        for (auto& [id, axes] : shared) {
            std::erase_if(axes, [&, prompt = prompts_.find(id)](std::size_t axis) {
                return prompt == prompts_.end() || !own_axes_.contains(axis) ||
                       !prompt->second->axes.contains(own_axes_.at(axis));
            });
        }
        std::erase_if(shared, [](const auto& prompt) { return prompt.second.empty(); });
        return shared;
    }

    // For each model, its total on each prompt.
    [[nodiscard]] std::vector<std::vector<double>> totals(
        const SharedPrompts& shared, std::span<const ScorecardAxis> weights) const {
        std::vector<std::vector<double>> all(models().size());
        for (const auto& [id, axes] : shared) {
            const PromptTally& prompt = *prompts_.at(id);
            const PromptMeans means = prompt_means(field_.evidence, prompt, prompt.complete_raters);
            for (std::size_t model = 0; model < all.size(); ++model) {
                AxisMeans renumbered(weights.size());
                for (const std::size_t axis : axes)
                    renumbered[axis] = means[model][own_axes_.at(axis)];
                all[model].push_back(weighted_total(renumbered, weights, axes));
            }
        }
        return all;
    }

private:
    RaceField field_;
    std::map<std::size_t, std::size_t> own_axes_;
    std::map<std::string, const PromptTally*> prompts_;
};

std::vector<std::string> raters_of(const Evidence& study) {
    std::set<std::string> names;
    for (const Rating& rating : study.ratings) names.insert(rating.rater.text());
    return {names.begin(), names.end()};
}

void note_differences(const Evidence& older, const Evidence& now, Trend& trend) {
    const std::vector<std::string> then = raters_of(older);
    const std::vector<std::string> since = raters_of(now);
    if (!std::ranges::is_permutation(then, since, {}, fold, fold)) {
        trend.notes.push_back(fmt::format("{} was scored by {}, and this study by {}.", older.title,
                                          join_some(then), join_some(since)));
    }
    if (const auto changes = rubric_changes(older.rubric, now.rubric); !changes.empty()) {
        trend.notes.push_back(
            fmt::format("The rubric has changed since {}: {}.", older.title, join_some(changes)));
    }
}

SharedPrompts every_prompt(const Evidence& now, std::span<const ScorecardAxis> axes) {
    SharedPrompts all;
    for (const PromptText& prompt : now.prompts) {
        for (std::size_t axis = 0; axis < axes.size(); ++axis) {
            if (axes[axis].axis.weight > 0) all[prompt.id].insert(axis);
        }
    }
    return all;
}

void add_points(const StudyScores& study, std::size_t position, const SharedPrompts& shared,
                std::span<const ScorecardAxis> axes, Trend& trend) {
    const std::vector<std::vector<double>> totals = study.totals(shared, axes);
    for (std::size_t model = 0; model < totals.size(); ++model) {
        const Entrant& entrant = study.models()[model];
        auto line = std::ranges::find(trend.lines, entrant.name, &TrendLine::model);
        if (line == trend.lines.end())
            line = trend.lines.insert(line, {entrant.name, entrant.shown_name()});
        const auto test = student_t(totals[model]);
        line->points.insert(line->points.begin(),
                            {position, mean_of(totals[model]),
                             test ? std::optional(test->interval) : std::nullopt});
    }
}

}  // namespace

std::optional<Trend> find_trend(const Evidence& now, std::span<const ScorecardAxis> axes) {
    if (now.earlier.empty()) return std::nullopt;
    Trend trend{.studies = {{now.title, now.began}}};
    std::list<StudyScores> studies;
    SharedPrompts shared = studies.emplace_back(now, now).narrow(every_prompt(now, axes));
    if (shared.empty()) return std::nullopt;
    for (const Evidence& older : now.earlier) {
        SharedPrompts narrowed = studies.emplace_back(older, now).narrow(shared);
        if (narrowed.empty()) {
            studies.pop_back();
            trend.notes.push_back(
                fmt::format("{} is left out: it has no finished prompt with the same text and axes "
                            "as the later "
                            "studies.",
                            older.title));
            continue;
        }
        shared = std::move(narrowed);
        trend.studies.insert(trend.studies.begin(), {older.title, older.began});
        note_differences(older, now, trend);
    }
    if (studies.size() < 2) return trend;
    std::set<std::size_t> used_axes;
    for (const auto& [id, own] : shared) {
        trend.prompts.push_back(id);
        used_axes.insert(own.begin(), own.end());
    }
    for (const std::size_t axis : used_axes) trend.axes.push_back(axes[axis].axis.id);
    std::size_t position = studies.size();
    for (const StudyScores& study : studies) add_points(study, --position, shared, axes, trend);
    return trend;
}

}  // namespace clipjury
