#include "decide/build_evidence.hpp"

#include <algorithm>
#include <memory>
#include <set>

#include "check/findings.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "decide/division.hpp"
#include "decide/history.hpp"
#include "decide/scored_evidence.hpp"
#include "inspect/requirements.hpp"
#include "report/compute/statistics.hpp"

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

// A clip that never came was asked for at the brief's length, or else at the model's usual one.
void add_lengths(const Study& study, const Inspections& inspections, const ManifestModel& model,
                 std::vector<Delivery>& deliveries) {
    const ModelId id = study.find_model(model.name).value();
    std::vector<double> known;
    for (Delivery& delivery : deliveries) {
        if (delivery.model != model.name) continue;
        const auto seen = inspections.find(
            study.find_clip(id, *study.find_prompt(delivery.prompt), delivery.seed).value());
        if (seen == inspections.end() || !seen->second.facts) continue;
        delivery.seconds = to_seconds(seen->second.facts->duration);
        known.push_back(*delivery.seconds);
    }
    std::optional<double> assumed = study.manifest().spec.duration;
    if (!assumed && !known.empty()) assumed = mean_of(known);
    for (Delivery& delivery : deliveries) {
        if (delivery.model == model.name && !delivery.seconds) delivery.seconds = assumed;
    }
}

// What only the clips themselves can say: which requirements a model misses, and what it bills.
void add_clip_facts(const Study& study, std::span<const ModelId> models, Evidence& evidence,
                    const ProgressCallback& progress) {
    const auto by_length = [](const Entrant& model) { return model.price_per_second.has_value(); };
    if (study.manifest().plan.require == Requirements{} &&
        std::ranges::none_of(evidence.models, by_length))
        return;
    const Inspections inspections = inspect_models(study, models, progress);
    for (std::size_t i = 0; i < models.size(); ++i) {
        evidence.models[i].unmet = unmet_requirements(study, inspections, models[i]);
        if (!by_length(evidence.models[i])) continue;
        add_lengths(study, inspections, study.manifest().model(models[i]),
                    evidence.protocol->deliveries);
    }
}

void add_shares(const Division& division, std::span<const RaterRecord> records,
                Evidence& evidence) {
    for (const RaterRecord& record : records) {
        if (division.is_whole_for(record.name)) continue;
        const Progress progress =
            progress_of(division.design_of(record.name, false), record.ledger);
        evidence.protocol->owed[record.name] = progress.total - progress.scored;
    }
    if (division.shares().size() < 2 || evidence.ratings.empty()) return;
    evidence.notes.emplace_back(
        "The raters shared the prompts: each went whole to one of them, and about one in five to a "
        "second.");
    for (const Share& share : division.shares()) {
        if (share.prompts.empty() || ledger_of(records, share.rater).started()) continue;
        evidence.notes.push_back(
            fmt::format("{} has a share of the prompts, and has given no score.", share.rater));
    }
}

// Scores that a race has stopped at a moment of its own choosing give no verdict on another field.
RaceRecord set_aside_for(const Evidence& evidence) {
    RaceRecord race{.set_aside = true};
    for (const Entrant& model : evidence.models) race.start.models.push_back(model.name);
    for (const Axis& axis : evidence.rubric.axes) race.start.axes.push_back(axis.id);
    return race;
}

void note_margin_set_late(const Study& study, const Roster& roster, Evidence& evidence) {
    const RubricLock* lock = roster.lock();
    if (lock == nullptr || !lock->terms.empty() || study.manifest().plan.margin == default_margin)
        return;
    evidence.notes.emplace_back("The margin was set after scoring began.");
}

std::string title_of(const Study& study) {
    if (!study.manifest().title.empty()) return study.manifest().title;
    return real_path(study.paths().folder()).filename().string();
}

}  // namespace

Evidence build_evidence(const Study& study, const Roster& roster, const EvidenceRequest& request,
                        const ProgressCallback& progress) {
    require_original(study);
    require_locked_rubric(study, roster);
    const std::vector<ModelId> models = choose_models(study, request.models);
    const std::vector<RaterRecord> records = read_records(study, roster);
    const std::vector<Control> controls =
        request.controls
            ? controls_from(check_study(study, models, records, progress), study.manifest())
            : std::vector<Control>{};
    const std::optional<StudyRace> race = current_race(study, roster, records);
    const bool racing = race && models == study.active_models();

    Evidence evidence = scored_evidence(study, models, records, racing);
    evidence.title = title_of(study);
    evidence.protocol->controls = controls;
    evidence.notes = history_notes(study, models, records);
    evidence.notes.insert(evidence.notes.end(), roster.notes.begin(), roster.notes.end());
    evidence.advice = roster.advice;
    add_clip_facts(study, models, evidence, progress);
    add_shares(Division(study, roster, records, race), records, evidence);
    note_margin_set_late(study, roster, evidence);
    if (race) {
        evidence.race =
            std::make_shared<RaceRecord>(racing ? race->record : set_aside_for(evidence));
        evidence.notes.insert(evidence.notes.end(), race->notes.begin(), race->notes.end());
    }
    return evidence;
}

void require_original(const Study& study) {
    if (!study.is_pack()) return;
    fail(
        "{} is a pack, which holds no names and cannot reveal. Send your file in {} to whoever "
        "made it: it counts once it is in the original study's scores/.",
        study.paths().folder().string(), study.paths().scores().string());
}

}  // namespace clipjury
