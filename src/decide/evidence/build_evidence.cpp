#include "decide/evidence/build_evidence.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <set>

#include "check/findings.hpp"
#include "check/shown.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "decide/evidence/earlier_studies.hpp"
#include "decide/evidence/history.hpp"
#include "decide/evidence/scored_evidence.hpp"
#include "decide/picks/study_picks.hpp"
#include "decide/work_allocation.hpp"

namespace clipjury {
namespace {

std::vector<ModelId> choose_models(const Study& study, const std::vector<std::string>& names) {
    if (names.empty()) return study.active_models();
    std::set<ModelId> chosen;
    for (const std::string& name : names) {
        const auto model = study.find_model(std::string(trim(name)));
        if (!model) {
            std::vector<std::string> known;
            for (const ManifestModel& each : study.manifest().models) known.push_back(each.name);
            fail("There is no model \"{}\" to rank. The models are {}.", name, join_words(known));
        }
        chosen.insert(*model);
    }
    return {chosen.begin(), chosen.end()};
}

void add_shares(const WorkAllocation& allocation, Evidence& evidence) {
    const Snapshot& snapshot = allocation.snapshot();
    for (const RaterRecord& record : snapshot.records) {
        if (allocation.is_whole_for(record.name)) continue;
        const Progress progress =
            progress_of(allocation.design_of(record.name, Reach::next_checkpoint), record.ledger);
        evidence.protocol->owed[record.name] = progress.total - progress.scored;
    }
    if (allocation.shares().size() < 2 || evidence.ratings.empty()) return;
    evidence.notes.emplace_back(
        "The raters shared the prompts. Each prompt went to one rater, and about one in five also "
        "went to a second.");
    for (const Share& share : allocation.shares()) {
        if (share.prompts.empty() || snapshot.record_of(share.rater).ledger.started()) continue;
        evidence.notes.push_back(
            fmt::format("{} has a share of the prompts, and has given no score.", share.rater));
    }
}

// Stopping early biases the scores, so a subset of a race's models gets no verdict.
std::shared_ptr<const Race> set_aside_for(const Evidence& evidence) {
    Race race{.set_aside = true};
    for (const Entrant& model : evidence.models) race.models.push_back({.entrant = model});
    return std::make_shared<Race>(std::move(race));
}

void note_margin_set_late(const Snapshot& snapshot, Evidence& evidence) {
    const RubricLock* lock = snapshot.folder.lock();
    if (lock == nullptr || !lock->terms.empty() || evidence.margin == default_margin) return;
    evidence.notes.emplace_back("The margin was set after scoring began.");
}

std::string title_of(const Study& study) {
    if (!study.manifest().title.empty()) return study.manifest().title;
    return real_path(study.paths().folder()).filename().string();
}

}  // namespace

Evidence build_evidence(const Snapshot& snapshot, const EvidenceRequest& request,
                        const ProgressCallback& progress) {
    const Study& study = snapshot.study;
    require_original(study);
    require_locked_rubric(study, snapshot.folder);
    const std::vector<ModelId> models = choose_models(study, request.models);
    snapshot.require_readable();

    const bool picks = study.manifest().plan.picks.has_value();
    Evidence evidence = picks ? picked_evidence(snapshot, models) : raced_evidence(snapshot);
    const WorkAllocation allocation(snapshot, evidence.race);
    if (!picks && models != study.active_models()) {
        evidence = scored_evidence(snapshot, models, false);
        if (allocation.race() != nullptr) evidence.race = set_aside_for(evidence);
    }
    evidence.title = title_of(study);
    if (request.controls) evidence.protocol->controls = controls_of(snapshot, models, progress);
    ShownRecord shown = shown_when_scored(snapshot);
    std::ranges::move(shown.notes, std::back_inserter(evidence.notes));
    std::ranges::move(history_notes(study, models, snapshot.records),
                      std::back_inserter(evidence.notes));
    std::ranges::copy(snapshot.folder.notes, std::back_inserter(evidence.notes));
    evidence.advice = snapshot.folder.advice;
    if (!picks) add_shares(allocation, evidence);
    note_margin_set_late(snapshot, evidence);
    if (const RubricLock* lock = snapshot.folder.lock()) evidence.began = lock->at;
    if (request.trend) add_earlier_studies(study, request.viewer, evidence, progress);
    return evidence;
}

void require_original(const Study& study) {
    if (!study.is_pack()) return;
    fail(
        "{} is a pack, which holds no model names to reveal. Send your file in {} to whoever "
        "made it: it counts once it is in the original study's scores/.",
        study.paths().folder().string(), study.paths().scores().string());
}

}  // namespace clipjury
