#include "decide/team.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/text.hpp"
#include "decide/division.hpp"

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

std::string race_sentence(const StudyRace& race) {
    const std::string_view noun = race.record.start.run_off ? "run-off" : "race";
    if (race.standing.decided) {
        return fmt::format("The study is decided, at {} prompts.",
                           race.record.checkpoints.back().prompts.size());
    }
    const auto next = race.next_checkpoint();
    if (!next) return fmt::format("The {} has used all of its prompts.", noun);
    const std::size_t out = race.standing.out_at.size();
    return fmt::format(
        "The {} has {} of the {} complete prompts for its next checkpoint.{}", noun,
        race.record.complete, *next,
        out == 0 ? "" : fmt::format(" {} {} out.", counted(out, "model"), out > 1 ? "are" : "is"));
}

}  // namespace

Pace team_pace(const Study& study, std::span<const RaterRecord> records) {
    Pace pace;
    for (const RaterRecord& record : records) pace.add(own_pace(study.design(), record, {}));
    return pace;
}

TeamView team_view(const Study& study, const Roster& roster, std::span<const RaterRecord> records) {
    const auto race = current_race(study, roster, records, {.read_only = true});
    const Division division(study, roster, records, race);
    const Pace newcomer = Pace::starting_from(team_pace(study, records));
    std::map<std::string, std::pair<std::string, Pace>> raters;
    for (const RaterRecord& record : records) {
        raters.try_emplace(rater_key(record.name), record.name,
                           own_pace(study.design(), record, newcomer));
    }
    for (const Share& share : division.shares())
        raters.try_emplace(rater_key(share.rater), share.rater, newcomer);

    TeamView view{.race = race ? race_sentence(*race) : ""};
    for (const auto& [key, rater] : raters) {
        const auto& [name, pace] = rater;
        const Design design = division.design_of(name, true);
        const Ledger& ledger = ledger_of(records, name);
        TeamMember member{.name = name,
                          .has_share = division.share_of(name) != nullptr,
                          .scores = progress_of(design, ledger),
                          .seconds_left = pace.seconds_left(design, ledger),
                          .revealed = ledger.revealed()};
        const std::size_t prompts = study.manifest().prompts.size();
        const std::vector<Progress> asked = progress_by_prompt(design, ledger, prompts);
        const std::vector<Progress> whole = progress_by_prompt(division.running(), ledger, prompts);
        for (std::size_t prompt = 0; prompt < prompts; ++prompt) {
            if (asked[prompt].total == 0) continue;
            ++member.prompts.total;
            if (whole[prompt].done()) ++member.prompts.scored;
        }
        if (const Handover* handover = handover_of(study.manifest().plan, name))
            member.handed_to = handover->to;
        view.members.push_back(std::move(member));
    }
    return view;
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
