#include "decide/overview.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "decide/assignment.hpp"
#include "record/pack_share.hpp"
#include "study/manifest/model_mentions.hpp"

namespace clipjury {

StudyOverview overview_of(const Path& study, const std::string& rater) {
    const Study loaded = Study::load(study);
    const Roster roster = read_roster(loaded.paths());
    std::vector<std::string> problems;
    const std::vector<RaterRecord> records = readable_records(loaded, roster, &problems);
    StudyOverview overview{.title = blind_title(loaded),
                           .is_pack = loaded.is_pack(),
                           .locked = roster.lock() != nullptr,
                           .total = progress_of(whole_design(loaded), {}).total,
                           .packs = summarise_packs(roster),
                           .unreadable = problems.size()};
    for (const RaterRecord& record : records) {
        overview.raters.push_back(rater_progress(loaded, roster, records, record));
        const bool looking = record.scored_here || rater_key(record.name) == rater_key(rater);
        if (looking && is_blind(record)) overview.blind.push_back(record.name);
    }
    // Whoever cannot be shown to have revealed is taken to be blind.
    for (const UnreadableScores& file : roster.unreadable) {
        if (named_after(file.path, rater)) overview.blind.push_back(rater);
    }
    return overview;
}

std::string blind_title(const Study& study) {
    const ModelMentions mentions(study.manifest());
    for (const std::string& title :
         {study.manifest().title, real_path(study.paths().folder()).filename().string()}) {
        if (!title.empty() && !mentions.in(title)) return title;
    }
    return "Blind study";
}

Design share_of(const Study& study, const Roster& roster, std::span<const RaterRecord> records,
                const std::string& rater) {
    return assign_work(study, roster, records, rater, {.whole_share = true, .read_only = true})
        .design;
}

RaterProgress rater_progress(const Study& study, const Roster& roster,
                             std::span<const RaterRecord> records, const RaterRecord& rater) {
    return {rater.name, progress_of(share_of(study, roster, records, rater.name), rater.ledger),
            rater.ledger.revealed()};
}

std::vector<PackSummary> summarise_packs(const Roster& roster) {
    std::vector<PackSummary> packs;
    packs.reserve(roster.packs.size());
    for (const PackKey& key : roster.packs) {
        packs.push_back(
            {key.id, key.rater, key.web, key.scores, roster.returned(key.id), key.cancelled});
    }
    return packs;
}

}  // namespace clipjury
