#include "decide/assignment.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/random.hpp"
#include "decide/team.hpp"
#include "decide/work_allocation.hpp"

namespace clipjury {
namespace {

constexpr std::string_view decided_notice = "The study is decided. There is no more to score.";

std::string fingerprint_of(const WorkAllocation& allocation, const std::string& rater,
                           const Design& design) {
    const Study& study = allocation.snapshot().study;
    std::string changes;
    for (ItemId id; !allocation.is_whole_for(rater) && id < design.end_item(); ++id) {
        if (!study.design().item(id).active) continue;
        const Item& item = design.item(id);
        changes += item.active ? fmt::format("{} ", design.round_of(item.prompt)) : "- ";
    }
    // A trial that was finished may have lost its scores to another.
    if (const std::uint64_t displacement = allocation.snapshot().record_of(rater).displacement)
        changes += std::to_string(displacement);
    if (changes.empty()) return study.fingerprint();
    return fmt::format("{:016x}", hash_text(changes, hash_text(study.fingerprint())));
}

std::string why_idle(const Race& race) {
    if (race.decided) return std::string(decided_notice);
    return race.next() ? "There is nothing to score until the next clips have been made."
                       : "The race has used all of its prompts. There is no more to score.";
}

Assignment assign(const WorkAllocation& allocation, const std::string& rater, Reach reach) {
    Assignment work{.design = allocation.offer_to(rater, reach)};
    work.fingerprint = fingerprint_of(allocation, rater, work.design);
    const Race* race = allocation.race();
    if (race == nullptr) return work;
    work.models_out = static_cast<int>(race->models.size() - race->still_in().size());
    work.decided = race->decided;
    if (progress_of(work.design, allocation.snapshot().record_of(rater).ledger).done())
        work.idle = why_idle(*race);
    return work;
}

// Keeps whole prompts, in the race's order, and always the first.
void cut_to_minutes(const WorkAllocation& allocation, int minutes, Design& design) {
    const Study& study = allocation.snapshot().study;
    const std::vector<Progress> asked =
        progress_by_prompt(design, {}, study.manifest().prompts.size());
    const double seconds_per_score = team_pace(allocation.snapshot()).seconds_left(design, {}) /
                                     std::max(1, progress_of(design, {}).total);
    std::set<PromptId> kept;
    double seconds = 0;
    for (const std::string& id : allocation.race()->order) {
        const PromptId prompt = study.find_prompt(id).value();
        if (asked[prompt.index()].total == 0) continue;
        seconds += seconds_per_score * asked[prompt.index()].total;
        if (!kept.empty() && seconds > minutes * 60.0) break;
        kept.insert(prompt);
    }
    for (Item& item : design.items) item.active = item.active && kept.contains(item.prompt);
}

}  // namespace

Assignment assign_work(const WorkAllocation& allocation, const std::string& rater) {
    return assign(allocation, rater, Reach::next_checkpoint);
}

Assignment assign_pack(const WorkAllocation& allocation, const std::string& rater) {
    Assignment work = assign(allocation, rater, Reach::whole_share);
    const Ledger& done = allocation.snapshot().record_of(rater).ledger;
    for (ItemId id; id < work.design.end_item(); ++id) {
        if (done.standing(id)) work.design.items[id.index()].active = false;
    }
    for (const ManifestRater& listed : allocation.snapshot().study.manifest().plan.raters) {
        if (allocation.race() != nullptr && listed.minutes > 0 &&
            rater_key(listed.name) == rater_key(rater)) {
            cut_to_minutes(allocation, listed.minutes, work.design);
        }
    }
    return work;
}

std::string race_notice(const Assignment& before, const Assignment& now) {
    if (now.decided) return std::string(before.decided ? "" : decided_notice);
    if (now.models_out == before.models_out) return {};
    if (now.models_out < before.models_out)
        return "A score has changed, and that brings a model back into the race.";
    return now.models_out == before.models_out + 1
               ? "A model is out, so its clips no longer appear."
               : "More than one model is out, so their clips no longer appear.";
}

}  // namespace clipjury
