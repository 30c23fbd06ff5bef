#include "decide/team.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/text.hpp"
#include "decide/picks/study_picks.hpp"
#include "decide/work_allocation.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {
namespace {

const Handover* handover_of(const StudyPlan& plan, const std::string& rater) {
    const auto found = std::ranges::find(plan.handovers, rater_key(rater),
                                         [](const Handover& each) { return rater_key(each.from); });
    return found == plan.handovers.end() ? nullptr : &*found;
}

Pace own_pace(const Design& design, const RaterRecord& record, Pace pace) {
    for (const StoredEvent& stored : record.events) pace.apply(design, stored.event);
    return pace;
}

std::string race_sentence(const Race& race) {
    const std::string_view noun = race.run_off || race.past_the_plan ? "run-off" : "race";
    if (race.decided)
        return fmt::format("The study is decided, at {} prompts.", race.used().size());
    const auto next = race.next();
    if (!next)
        return fmt::format("The {} has used all of its prompts.", race.run_off ? noun : "race");
    const std::size_t out = race.models.size() - race.still_in().size();
    return fmt::format(
        "The {} has {} of the {} complete prompts for its next checkpoint, and waits for {}.{}",
        noun, *next - std::ssize(race.waiting_for), *next, join_some(race.waiting_for),
        out == 0 ? "" : fmt::format(" {} {} out.", counted(out, "model"), out > 1 ? "are" : "is"));
}

TeamMember team_member(const WorkAllocation& allocation, const std::string& name,
                       const Pace& newcomer) {
    const Study& study = allocation.snapshot().study;
    const RaterRecord& record = allocation.snapshot().record_of(name);
    const Ledger& ledger = record.ledger;
    if (study.manifest().plan.picks) {
        const Progress picks = pick_progress(allocation.snapshot(), name);
        return {.name = name,
                .scores = picks,
                .seconds_left = (picks.total - picks.scored) * typical_pick_seconds,
                .revealed = ledger.revealed(),
                .axes = {picks},
                .noun = "pick"};
    }
    const Design design = allocation.design_of(name, Reach::whole_share);
    TeamMember member{
        .name = name,
        .has_share = allocation.share_of(name) != nullptr,
        .seconds_left = own_pace(study.design(), record, newcomer).seconds_left(design, ledger),
        .revealed = ledger.revealed()};
    for (AxisId axis; axis.index() < design.axes.size(); ++axis) {
        const Progress& progress = member.axes.emplace_back(progress_of(design, ledger, axis));
        member.scores.scored += progress.scored;
        member.scores.total += progress.total;
    }
    member.can_help = member.scores.done() && !allocation.holding_up().empty();
    const std::size_t prompts = study.manifest().prompts.size();
    const std::vector<Progress> asked = progress_by_prompt(design, ledger, prompts);
    const std::vector<Progress> whole = progress_by_prompt(allocation.running(), ledger, prompts);
    for (std::size_t prompt = 0; prompt < prompts; ++prompt) {
        if (asked[prompt].total == 0) continue;
        ++member.prompts.total;
        if (whole[prompt].done()) ++member.prompts.scored;
    }
    if (const Handover* handover = handover_of(study.manifest().plan, name))
        member.handed_to = handover->to;
    return member;
}

}  // namespace

Pace team_pace(const Snapshot& snapshot) {
    Pace pace;
    for (const RaterRecord& record : snapshot.records) {
        pace.add(own_pace(snapshot.study.design(), record, {}));
    }
    return pace;
}

TeamView team_view(const Snapshot& snapshot, std::span<const std::string> newcomers) {
    const WorkAllocation allocation(snapshot);
    std::map<std::string, std::string> names;
    const auto list = [&](const std::string& name) { names.try_emplace(rater_key(name), name); };
    for (const RaterRecord& record : snapshot.records) list(record.name);
    for (const Share& share : allocation.shares()) list(share.rater);
    for (const std::string& name : newcomers) list(name);

    TeamView view;
    const Pace newcomer = Pace::starting_from(team_pace(snapshot));
    for (const auto& [key, name] : names) {
        view.members.push_back(team_member(allocation, name, newcomer));
    }
    if (allocation.race() == nullptr) return view;
    view.race = race_sentence(*allocation.race());
    const std::set<PromptId> begun = begun_prompts(snapshot);
    for (const std::string& id : allocation.race()->waiting_for) {
        if (!begun.contains(snapshot.study.find_prompt(id).value())) view.skippable.push_back(id);
    }
    return view;
}

void skip_prompts(const Snapshot& snapshot, std::span<const std::string> prompts, bool skip) {
    if (skip && !current_race(snapshot, NewPrompts::listed))
        fail("Only a race waits for a prompt. This study counts whichever prompts are complete.");
    const std::set<PromptId> begun = begun_prompts(snapshot);
    std::set<std::string> ids;
    for (const std::string& typed : prompts) {
        const auto prompt = snapshot.study.find_prompt(std::string(trim(typed)));
        if (!prompt) fail("The study has no prompt \"{}\".", typed);
        if (skip && begun.contains(*prompt)) {
            fail(
                "{} has scores, so it cannot be skipped. It is offered to any rater who runs out "
                "of work.",
                typed);
        }
        ids.insert(snapshot.study.manifest().prompt(*prompt).id);
    }
    edit_manifest(snapshot.study.paths().manifest, [&](Manifest& edited) {
        for (ManifestPrompt& prompt : edited.prompts) {
            if (ids.contains(prompt.id)) prompt.skip = skip;
        }
    });
}

void hand_over(StudyPlan& plan, const std::string& from, const std::string& to) {
    const auto is_from = [&](const std::string& name) {
        return rater_key(name) == rater_key(from);
    };
    StudyPlan changed = plan;
    std::erase_if(changed.handovers, [&](const Handover& each) { return is_from(each.from); });
    if (!trim(to).empty()) {
        if (std::ranges::none_of(plan.raters, is_from, &ManifestRater::name) &&
            std::ranges::none_of(plan.handovers, is_from, &Handover::to)) {
            fail("{} has no share of the prompts to hand over.", from);
        }
        const Handover added{std::string(trim(from)), checked_rater_name(to)};
        for (const Handover* link = &added; link != nullptr;
             link = handover_of(changed, link->to)) {
            if (is_from(link->to))
                fail("That would hand the share of {} back to them. Choose someone else.", from);
        }
        changed.handovers.push_back(added);
    }
    plan = std::move(changed);
}

}  // namespace clipjury
