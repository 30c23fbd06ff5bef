#include "decide/planning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "decide/shares.hpp"
#include "decide/team.hpp"
#include "record/terms.hpp"
#include "report/compute/decision.hpp"
#include "report/compute/statistics.hpp"
#include "report/wording/wording.hpp"
#include "scoring/workload.hpp"

namespace clipjury {
namespace {

// The share of a fixed study's scores that a race of about 20 prompts takes; see
// docs/reference/statistics.md.
constexpr double race_effort = 0.74;

double seconds_per_prompt(const Study& study, const Pace& pace) {
    Design design = study.design();
    std::erase_if(design.items, [](const Item& item) { return !item.active; });
    if (design.items.empty()) {
        for (AxisId axis; axis.index() < design.axes.size(); ++axis) {
            for (const ModelId model : study.active_models()) {
                if (design.axis(axis).needs_audio && !study.manifest().model(model).audio) continue;
                const bool by_clip = design.axis(axis).scope == Scope::clip;
                design.items.insert(design.items.end(), by_clip ? seeds_shown : 1, {axis, model});
            }
        }
    }
    std::set<PromptId> prompts;
    for (const Item& item : design.items) prompts.insert(item.prompt);
    return prompts.empty() ? 0
                           : pace.seconds_left(design, {}) / static_cast<double>(prompts.size());
}

std::vector<PlannedShare> planned_shares(const Snapshot& snapshot, double seconds_each) {
    const Study& study = snapshot.study;
    const Manifest& manifest = study.manifest();
    std::vector<PromptId> order;
    for (PromptId id; id < manifest.end_prompt(); ++id) order.push_back(id);
    if (manifest.plan.race) {
        std::ranges::transform(
            shuffled_prompts(manifest), order.begin(),
            [&](const std::string& id) { return study.find_prompt(id).value(); });
    }
    const std::vector<Share> shares = share_prompts(snapshot, study.design(), order);
    std::vector<PlannedShare> planned;
    planned.reserve(manifest.plan.raters.size());
    for (const ManifestRater& rater : manifest.plan.raters) {
        const auto prompts =
            static_cast<int>(std::ranges::find(shares, rater.name, &Share::rater)->prompts.size());
        planned.push_back({rater.name, rater.minutes, prompts, prompts * seconds_each});
    }
    return planned;
}

// How many different prompts the raters finish, if each prompt takes this long.
int prompts_in_time(std::span<const PlannedShare> shares, int prompts, double seconds_each) {
    int dealt = 0;
    int finished = 0;
    for (const PlannedShare& share : shares) {
        const bool fits =
            share.minutes == 0 || share.prompts * seconds_each <= share.minutes * 60.0;
        dealt += share.prompts;
        finished += fits ? share.prompts : static_cast<int>(share.minutes * 60.0 / seconds_each);
    }
    return dealt == 0 ? prompts : nearest(static_cast<double>(prompts) * finished / dealt);
}

// A round must fit the shortest sitting, since only whole prompts count.
int round_for(std::span<const PlannedShare> shares, int prompts, double seconds_each) {
    double sitting = long_study_seconds;
    int largest = shares.empty() ? prompts : 0;
    for (const PlannedShare& share : shares) {
        const double allowed = share.minutes * 60.0;
        if (share.minutes > 0 && share.seconds > allowed) sitting = std::min(sitting, allowed);
        largest = std::max(largest, share.prompts);
    }
    if (largest < 2 || largest * seconds_each <= sitting) return 0;
    return std::max(1, static_cast<int>(sitting / seconds_each));
}

// The last interim analysis that the time allows. None if a race would not reach its first.
std::optional<Checkpoint> last_look(bool race, int prompts, int reachable) {
    if (!race || prompts <= first_checkpoint) {
        if (reachable < static_cast<int>(fewest_prompts_for_interval)) return std::nullopt;
        return Checkpoint{.prompts = reachable};
    }
    std::optional<Checkpoint> last;
    for (const Checkpoint& point : race_checkpoints(prompts)) {
        if (point.prompts <= reachable) last = point;
    }
    return last;
}

void add_outlook(const Study& study, PlanEstimate& estimate) {
    const StudyPlan& plan = study.manifest().plan;
    const auto prompts = static_cast<int>(study.manifest().prompts.size());
    std::vector<std::string>& sentences = estimate.sentences;
    sentences.push_back(
        fmt::format("One prompt takes {}, at {}.", rough_duration(estimate.seconds_per_prompt),
                    estimate.pace_learnt ? "the pace recorded in this study" : "a typical pace"));
    if (estimate.reachable_prompts < prompts) {
        sentences.push_back(fmt::format("The raters' time covers {} of the {} prompts{}.",
                                        estimate.reachable_prompts, prompts,
                                        plan.race ? ", and more once models drop out" : ""));
    }
    const auto look = last_look(plan.race, prompts, estimate.reachable_prompts);
    if (!look) {
        sentences.push_back(fmt::format(
            "That is too few for a verdict, which needs {} complete prompts. Add {}.",
            plan.race && prompts > first_checkpoint ? first_checkpoint
                                                    : static_cast<int>(fewest_prompts_for_interval),
            estimate.reachable_prompts < prompts ? "raters or minutes, or score fewer seeds or axes"
                                                 : "prompts"));
        return;
    }
    const std::size_t models = study.active_models().size();
    const double half = half_width(typical_spread, *look, models);
    const double luck = t_above(0.2, look->prompts - 1) * typical_spread / std::sqrt(look->prompts);
    estimate.gap = half + luck;
    const double safe_lead = half + luck - plan.margin;
    sentences.push_back(fmt::format(
        "{} {} prompts, a lead of about {} points would usually show a winner, and {}.",
        look->strictness > 1 ? "By the checkpoint at" : "With", look->prompts,
        show_score(estimate.gap),
        safe_lead < 0.005 ? "even a tie would give a safe choice"
        : safe_lead < *estimate.gap
            ? fmt::format("a lead of {} would give a safe choice", show_score(safe_lead))
            : "a smaller one would leave the choice open"));
}

}  // namespace

PlanEstimate estimate_plan(const Snapshot& snapshot) {
    const Study& study = snapshot.study;
    const auto prompts = static_cast<int>(study.manifest().prompts.size());
    const Pace pace = team_pace(snapshot);
    const double each = seconds_per_prompt(study, pace);
    PlanEstimate estimate{.seconds_per_prompt = each,
                          .pace_learnt = pace.learnt(),
                          .shares = planned_shares(snapshot, each)};
    estimate.reachable_prompts = prompts_in_time(estimate.shares, prompts, each);
    estimate.suggested_round = round_for(estimate.shares, prompts, each);
    estimate.suggests_race =
        prompts_in_time(estimate.shares, prompts, each * race_effort) >= fewest_prompts_to_race;
    estimate.why =
        estimate.suggests_race
            ? fmt::format(
                  "From about {} prompts a race saves time: it usually needs far fewer scores.",
                  fewest_prompts_to_race)
            : fmt::format(
                  "With {}fewer than {} prompts, a fixed study decides more often than a race.",
                  prompts < fewest_prompts_to_race ? "" : "time for ", fewest_prompts_to_race);
    add_outlook(study, estimate);
    return estimate;
}

void add_sharing_rater(StudyPlan& plan, const std::string& name, int minutes) {
    const std::string checked = checked_rater_name(name);
    for (const ManifestRater& rater : plan.raters) {
        if (rater_key(rater.name) == rater_key(checked))
            fail("{} is on the list already.", rater.name);
    }
    if (plan.raters.size() == max_study_raters)
        fail("A study can list {} raters.", max_study_raters);
    plan.raters.push_back({checked, std::clamp(minutes, 0, max_rater_minutes)});
}

void remove_sharing_rater(StudyPlan& plan, const std::string& name) {
    std::erase_if(plan.raters, [&](const ManifestRater& rater) {
        return rater_key(rater.name) == rater_key(name);
    });
    hand_over(plan, name, "");
    if (plan.raters.empty()) plan.handovers.clear();
}

}  // namespace clipjury
