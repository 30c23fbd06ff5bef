#include "report/compute/race.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <set>
#include <string_view>

#include "report/compute/totals.hpp"
#include "report/compute/usable.hpp"

namespace clipjury {
namespace {

using NameSet = std::set<std::string_view>;

Evidence evidence_for(const Evidence& whole, std::span<const std::string> models) {
    Evidence part{.title = whole.title,
                  .rubric = whole.rubric,
                  .prompts = whole.prompts,
                  .protocol = whole.protocol};
    for (const std::string& name : models) {
        const auto model = std::ranges::find(whole.models, name, &Entrant::name);
        if (model != whole.models.end()) part.models.push_back(*model);
    }
    const NameSet wanted(models.begin(), models.end());
    std::ranges::copy_if(
        whole.ratings, std::back_inserter(part.ratings),
        [&](const Rating& rating) { return wanted.contains(rating.subject.model); });
    return part;
}

std::set<std::size_t> locked_axes(const RaceStart& start, const Rubric& rubric) {
    std::set<std::size_t> axes;
    for (std::size_t axis = 0; axis < rubric.axes.size(); ++axis) {
        if (std::ranges::count(start.axes, rubric.axes[axis].id) > 0) axes.insert(axis);
    }
    return axes;
}

// The race as it stands for one set of models, which holds until one of them goes out.
class RaceLeg {
public:
    RaceLeg(const Evidence& evidence, const RaceStart& start, std::vector<std::string> models,
            bool pooled)
        : models_(std::move(models)), field_(evidence, start, models_, pooled) {
        for (const PromptTally& prompt : field_.tally.prompts) by_id_[prompt.prompt.id] = &prompt;
    }

    [[nodiscard]] const std::vector<std::string>& models() const { return models_; }

    // Fills in the race's order, and gives the checkpoints that are still to come.
    std::vector<DueCheckpoint> survey(RaceRecord& race, const StillComing& still_coming) const {
        race.order.clear();
        race.complete = 0;
        NameSet seen;
        const auto consider = [&](const std::string& id) {
            if (!by_id_.contains(id) || !seen.insert(id).second) return;
            race.complete += is_complete(id) ? 1 : 0;
            if (is_complete(id) || still_coming(id, models_)) race.order.push_back(id);
        };
        for (const std::string& id : race.start.planned) consider(id);
        const auto planned = static_cast<int>(race.order.size());
        for (const PromptText& prompt : field_.evidence.prompts) consider(prompt.id);
        const auto all = static_cast<int>(race.order.size());

        std::vector<DueCheckpoint> points;
        const auto ended = std::ranges::find_if(race.checkpoints, &Checkpoint::last);
        int first_look = planned;
        if (ended != race.checkpoints.end()) {
            first_look = static_cast<int>(ended->prompts.size());
        } else if (!race.start.run_off) {
            points = race_checkpoints(planned);
        }
        std::ranges::copy(run_off_checkpoints(first_look, all), std::back_inserter(points));

        race.due.clear();
        for (const Checkpoint& taken : race.checkpoints) {
            race.due.push_back(static_cast<int>(taken.prompts.size()));
        }
        const int used = race.due.empty() ? 0 : race.due.back();
        std::erase_if(points, [&](const DueCheckpoint& point) { return point.prompts <= used; });
        for (const DueCheckpoint& point : points) race.due.push_back(point.prompts);
        return points;
    }

    // The prompts of the checkpoint before, and then the first in the order that are complete.
    // Thus a rater who is late holds nobody up.
    [[nodiscard]] std::optional<Checkpoint> take(const RaceRecord& race,
                                                 const DueCheckpoint& due) const {
        Checkpoint checkpoint{.strictness = due.strictness, .last = due.last};
        const Checkpoint* before = race.checkpoints.empty() ? nullptr : &race.checkpoints.back();
        if (before != nullptr) checkpoint.prompts = before->prompts;
        const std::set<std::string> used(checkpoint.prompts.begin(), checkpoint.prompts.end());
        for (const std::string& id : race.order) {
            if (std::ssize(checkpoint.prompts) == due.prompts) break;
            if (!used.contains(id) && is_complete(id)) checkpoint.prompts.push_back(id);
        }
        if (std::ssize(checkpoint.prompts) < due.prompts) return std::nullopt;

        const std::vector<ClipLedger> clips = clips_up_to(race, checkpoint.prompts);
        for (std::size_t model = 0; model < models_.size(); ++model) {
            checkpoint.models.push_back({.name = models_[model], .clips = clips[model]});
        }
        for (const std::string& id : checkpoint.prompts) add_means(id, before, checkpoint);
        return checkpoint;
    }

private:
    [[nodiscard]] bool is_complete(const std::string& id) const {
        const auto found = by_id_.find(id);
        return found != by_id_.end() && found->second->counts();
    }

    // A prompt that was complete and is no longer, as when a score is taken back, stays as it was.
    void add_means(const std::string& id, const Checkpoint* before, Checkpoint& checkpoint) const {
        if (!is_complete(id)) {
            for (CheckpointModel& model : checkpoint.models) {
                const auto was =
                    std::ranges::find(before->models, model.name, &CheckpointModel::name);
                model.means.push_back(was->means[model.means.size()]);
            }
            return;
        }
        const PromptTally& prompt = *by_id_.at(id);
        PromptMeans means = prompt_means(field_.evidence, prompt, prompt.complete_raters);
        for (std::size_t model = 0; model < means.size(); ++model) {
            checkpoint.models[model].means.push_back(std::move(means[model]));
        }
    }

    // Also on the prompts that the race had to pass over: a refusal was paid for.
    [[nodiscard]] std::vector<ClipLedger> clips_up_to(const RaceRecord& race,
                                                      std::span<const std::string> prompts) const {
        const NameSet used(prompts.begin(), prompts.end());
        const NameSet usable(race.order.begin(), race.order.end());
        std::vector<ClipLedger> clips(models_.size());
        std::vector<const PromptTally*> passed;
        for (const PromptTally& prompt : field_.tally.prompts) {
            if (!usable.contains(prompt.prompt.id)) passed.push_back(&prompt);
            if (!used.contains(prompt.prompt.id)) continue;
            enter_clips(field_.evidence, field_.tally, prompt, clips);
            for (const PromptTally* skipped : passed) enter_refusals(*skipped, clips);
            passed.clear();
        }
        return clips;
    }

    std::vector<std::string> models_;
    RaceField field_;
    std::map<std::string_view, const PromptTally*> by_id_;
};

}  // namespace

RaceField::RaceField(const Evidence& whole, const RaceStart& start,
                     std::span<const std::string> models, bool pooled)
    : evidence(evidence_for(whole, models)),
      tally(make_tally(evidence, {.axes = locked_axes(start, whole.rubric), .pooled = pooled})) {}

std::set<std::size_t> ranking_axes(const RaceStart& start, const Checkpoint& checkpoint,
                                   const Rubric& rubric) {
    std::set<std::size_t> axes = locked_axes(start, rubric);
    std::erase_if(axes, [&](std::size_t axis) {
        return std::ranges::none_of(checkpoint.models.front().means, [&](const AxisMeans& means) {
            return means[axis].has_value();
        });
    });
    return axes;
}

Look look_at(const RaceStart& start, const Checkpoint& checkpoint, const Rubric& rubric,
             std::span<const ScorecardAxis> weights) {
    const std::set<std::size_t> axes = locked_axes(start, rubric);
    std::vector<Runner> runners;
    runners.reserve(checkpoint.models.size());
    for (const CheckpointModel& model : checkpoint.models) {
        Runner runner{.eligible = std::ranges::count(start.ineligible, model.name) == 0};
        for (const AxisMeans& means : model.means) {
            runner.totals.push_back(weighted_total(means, weights, axes));
        }
        runners.push_back(std::move(runner));
    }
    return take_look(runners, {start.field, checkpoint.strictness, start.margin, true});
}

bool RaceStanding::admits(const Checkpoint& next, const Checkpoint* before) const {
    if (decided || !std::ranges::equal(next.models, still_in, {}, &CheckpointModel::name)) {
        return false;
    }
    return before == nullptr ||
           (next.prompts.size() > before->prompts.size() &&
            std::equal(before->prompts.begin(), before->prompts.end(), next.prompts.begin()));
}

void RaceStanding::apply(const RaceStart& start, const Checkpoint& checkpoint,
                         const Rubric& rubric) {
    const Look look = look_at(start, checkpoint, rubric, rubric_weights(rubric));
    for (std::size_t model = 0; model < look.runners.size(); ++model) {
        if (!look.runners[model].out) continue;
        out_at[checkpoint.models[model].name] = static_cast<int>(checkpoint.prompts.size());
        std::erase(still_in, checkpoint.models[model].name);
    }
    decided = look.kind != ChoiceKind::open;
}

RaceStanding race_standing(const RaceRecord& race, const Rubric& rubric) {
    RaceStanding standing{.still_in = race.start.models};
    for (const Checkpoint& checkpoint : race.checkpoints) {
        standing.apply(race.start, checkpoint, rubric);
    }
    return standing;
}

bool is_fixed_after_all(const RaceRecord& race) {
    if (!race.checkpoints.empty()) return false;
    return race.start.run_off ? race.due.empty() : race.due.size() < 2;
}

void advance_race(const Evidence& evidence, RaceRecord& race, const StillComing& still_coming) {
    const bool pooled = !evidence.protocol && make_tally(evidence).pooled;
    RaceStanding standing = race_standing(race, evidence.rubric);
    std::optional<RaceLeg> leg;
    while (true) {
        if (!leg || leg->models() != standing.still_in) {
            leg.emplace(evidence, race.start, standing.still_in, pooled);
        }
        const std::vector<DueCheckpoint> ahead = leg->survey(race, still_coming);
        if (standing.decided || ahead.empty() || is_fixed_after_all(race)) return;
        auto checkpoint = leg->take(race, ahead.front());
        if (!checkpoint) return;
        standing.apply(race.start, *checkpoint, evidence.rubric);
        race.checkpoints.push_back(std::move(*checkpoint));
    }
}

Evidence replay_as_race(Evidence evidence) {
    const Tally tally = make_tally(evidence);
    if (evidence.models.size() < 2 || tally.shared_axes.empty()) return evidence;
    RaceStart start{.field = evidence.models.size(), .margin = evidence.margin};
    for (const Entrant& model : evidence.models) start.models.push_back(model.name);
    for (const std::size_t axis : tally.shared_axes)
        start.axes.push_back(evidence.rubric.axes[axis].id);
    std::map<std::string, std::size_t> position;
    std::map<std::string, std::size_t> last_scored;
    for (const PromptTally& prompt : tally.prompts) {
        position[prompt.prompt.id] = start.planned.size();
        for (const auto& [slot, ratings] : prompt.slots) {
            last_scored[evidence.models[slot.model].name] = start.planned.size();
        }
        start.planned.push_back(prompt.prompt.id);
    }

    // In the scores of a real race, a model's rows stop where it went out. So the prompts after a
    // model's last row are first taken to be part of the race, and passed over only if it stays in.
    RaceRecord race{.start = start};
    advance_race(evidence, race, [&](const std::string& prompt, std::span<const std::string> in) {
        return std::ranges::any_of(
            in, [&](const std::string& model) { return last_scored[model] < position[prompt]; });
    });
    if (race.checkpoints.size() < race.due.size() &&
        !race_standing(race, evidence.rubric).decided) {
        race = {.start = std::move(start)};
        advance_race(evidence, race, [](const auto&, const auto&) { return false; });
    }
    if (!is_fixed_after_all(race)) evidence.race = std::make_shared<RaceRecord>(std::move(race));
    return evidence;
}

}  // namespace clipjury
