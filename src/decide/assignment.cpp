#include "decide/assignment.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/random.hpp"
#include "decide/division.hpp"
#include "record/pack_share.hpp"

namespace clipjury {
namespace {

constexpr std::string_view decided_notice = "The study is decided. There is no more to score.";

std::string fingerprint_of(const Study& study, const Design& design) {
    std::string rounds;
    for (ItemId id; id < design.end_item(); ++id) {
        if (!study.design().item(id).active) continue;
        const Item& item = design.item(id);
        rounds += item.active ? fmt::format("{} ", design.round_of(item.prompt)) : "- ";
    }
    return fmt::format("{:016x}", hash_text(rounds, hash_text(study.fingerprint())));
}

std::string why_idle(const Study& study, const StudyRace& race) {
    if (race.standing.decided) return std::string(decided_notice);
    const auto next = race.next_checkpoint();
    if (!next) return "The race has used all of its prompts. There is no more to score.";
    const std::vector<ModelId> still_in = models_named(study, race.standing.still_in);
    const auto ready = std::ranges::count_if(race.record.order, [&](const std::string& id) {
        return has_its_clips(study, study.find_prompt(id).value(), still_in);
    });
    return ready < *next ? "There is nothing to score until the next clips have been made."
                         : "Your share is done for now. The race is waiting for the other raters.";
}

}  // namespace

Assignment assign_work(const Study& study, const Roster& roster,
                       std::span<const RaterRecord> records, const std::string& rater,
                       const AssignmentRequest& request) {
    if (study.is_pack()) return {.design = whole_design(study), .fingerprint = study.fingerprint()};
    const auto race = current_race(study, roster, records, {.read_only = request.read_only});
    const Division division(study, roster, records, race);
    Assignment work{.design = division.design_of(rater, request.whole_share)};
    work.fingerprint =
        division.is_whole_for(rater) ? study.fingerprint() : fingerprint_of(study, work.design);
    if (!race) return work;
    work.models_out = static_cast<int>(race->standing.out_at.size());
    work.decided = race->standing.decided;
    if (progress_of(work.design, ledger_of(records, rater)).done())
        work.idle = why_idle(study, *race);
    return work;
}

std::string race_notice(const Assignment& before, const Assignment& now) {
    if (now.decided) return std::string(before.decided ? "" : decided_notice);
    if (now.models_out <= before.models_out) return {};
    return now.models_out == before.models_out + 1
               ? "A model is out, so its clips no longer appear."
               : "More than one model is out, so their clips no longer appear.";
}

}  // namespace clipjury
