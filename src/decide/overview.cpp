#include "decide/overview.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "decide/picks/study_picks.hpp"
#include "decide/work_allocation.hpp"
#include "record/blindness.hpp"
#include "record/pack_share.hpp"
#include "study/manifest/model_mentions.hpp"

namespace clipjury {

StudyOverview overview_of(const Path& study, const std::string& rater) {
    const Snapshot snapshot = Snapshot::load(study, Certainty::quick);
    const Study& loaded = snapshot.study;
    const ScoreFolder& folder = snapshot.folder;
    const WorkAllocation allocation(snapshot);
    StudyOverview overview{.title = blind_title(loaded),
                           .is_pack = loaded.is_pack(),
                           .locked = folder.lock() != nullptr,
                           .total = progress_of(whole_design(loaded), {}).total,
                           .packs = summarise_packs(folder),
                           .unreadable = snapshot.problems.size()};
    for (const RaterRecord& record : snapshot.records) {
        overview.raters.push_back(rater_progress(allocation, record));
        const bool looking = record.scored_here || rater_key(record.name) == rater_key(rater);
        if (looking && is_blind(record)) overview.blind.push_back(record.name);
    }
    const bool begun = snapshot.record_of(rater).ledger.started();
    overview.yet_to_begin =
        !rater.empty() && !begun && snapshot.problems.empty() && is_blind(snapshot, rater);
    // Whoever cannot be shown to have revealed is taken to be blind.
    for (const UnreadableScores& file : folder.unreadable) {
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

RaterProgress rater_progress(const WorkAllocation& allocation, const RaterRecord& rater) {
    if (allocation.snapshot().study.manifest().plan.picks)
        return {rater.name, pick_progress(allocation.snapshot(), rater.name),
                rater.ledger.revealed()};
    return {rater.name,
            progress_of(allocation.design_of(rater.name, Reach::whole_share), rater.ledger),
            rater.ledger.revealed()};
}

std::vector<PackSummary> summarise_packs(const ScoreFolder& folder) {
    std::vector<PackSummary> packs;
    packs.reserve(folder.packs.size());
    for (const PackKey& key : folder.packs) {
        packs.push_back(
            {key.id, key.rater, key.web, key.scores, folder.returned(key.id), key.cancelled});
    }
    return packs;
}

}  // namespace clipjury
