#include "decide/study_race.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "decide/evidence/scored_evidence.hpp"
#include "decide/first_look.hpp"
#include "record/terms.hpp"

namespace clipjury {
namespace {

bool is_settled(const Study& study, ModelId model, PromptId prompt) {
    const ClipSet& set = study.clips_of(model, prompt);
    return !set.delivered.empty() ||
           (set.asked && forfeits(study.manifest().undelivered, set.refused));
}

std::set<PromptId> skipped_prompts(const Snapshot& snapshot) {
    const Manifest& manifest = snapshot.study.manifest();
    std::set<PromptId> skipped;
    for (PromptId id; id < manifest.end_prompt(); ++id) {
        if (manifest.prompt(id).skip) skipped.insert(id);
    }
    if (skipped.empty()) return skipped;
    for (const PromptId id : begun_prompts(snapshot)) skipped.erase(id);
    return skipped;
}

// Says which prompts are worth waiting for.
class ClipOutlook {
public:
    ClipOutlook(const Snapshot& snapshot, std::span<const std::string> planned)
        : study_(snapshot.study), skipped_(skipped_prompts(snapshot)) {
        const Manifest& manifest = study_.manifest();
        for (const std::string& id : planned) {
            if (const auto prompt = study_.find_prompt(id))
                places_.emplace(*prompt, places_.size());
        }
        for (PromptId id; id < manifest.end_prompt(); ++id) places_.emplace(id, places_.size());
        for (const ManifestClip& clip : manifest.clips) {
            std::size_t& reach = reached_[clip.model];
            reach = std::max(reach, places_[clip.prompt]);
        }
    }

    bool operator()(const std::string& id, std::span<const std::string> names) const {
        const PromptId prompt = study_.find_prompt(id).value();
        if (skipped_.contains(prompt)) return false;
        const std::vector<ModelId> models = models_named(study_, names);
        const auto awaited = [&](ModelId model) { return awaits(model, prompt); };
        const auto hopeless = [&](ModelId model) {
            return !awaited(model) && !is_settled(study_, model, prompt);
        };
        return has_its_clips(study_, prompt, models) ||
               (std::ranges::any_of(models, awaited) && std::ranges::none_of(models, hopeless));
    }

private:
    // `generate` tries a failed clip again at every run, so an outage only makes the race wait.
    // Clips that are made by hand come in the race's order, so a gap before the last is for good.
    [[nodiscard]] bool awaits(ModelId model, PromptId prompt) const {
        const ClipSet& set = study_.clips_of(model, prompt);
        if (!set.delivered.empty() || set.refused) return false;
        if (!study_.manifest().model(model).command.empty()) return true;
        const auto reach = reached_.find(model);
        return !set.asked && (reach == reached_.end() || reach->second < places_.at(prompt));
    }

    const Study& study_;
    std::set<PromptId> skipped_;
    std::map<PromptId, std::size_t> places_;
    std::map<ModelId, std::size_t> reached_;
};

std::optional<LockedTerms> locked_terms(const Snapshot& snapshot) {
    const RubricLock* lock = snapshot.folder.lock();
    return parse_terms(lock != nullptr ? lock->terms : "");
}

// Nothing for a fixed study.
std::optional<RacePlan> race_plan(const Snapshot& snapshot, NewPrompts new_prompts) {
    const Study& study = snapshot.study;
    if (study.is_pack()) return std::nullopt;
    const std::optional<LockedTerms> locked = locked_terms(snapshot);
    RacePlan plan;
    // A race with one checkpoint is a fixed study, and so can have a run-off.
    if (locked && locked->race && std::ssize(locked->prompts) > first_checkpoint) {
        plan.planned = locked->prompts;
    } else if (auto first_look = find_first_look(snapshot, new_prompts == NewPrompts::listed)) {
        plan = {.planned = std::move(*first_look), .run_off = true};
    } else if (study.manifest().plan.race) {
        plan.planned = shuffled_prompts(study.manifest());
    } else {
        return std::nullopt;
    }
    plan.may_come = ClipOutlook(snapshot, plan.planned);
    return plan;
}

// Withdrawing a model that has been scored must not narrow the bounds of the rest.
std::size_t count_starters(const Snapshot& snapshot) {
    const std::vector<ModelId> active = snapshot.study.active_models();
    std::set<ModelId> starters(active.begin(), active.end());
    for (const RaterRecord& record : snapshot.records) {
        for (const StoredEvent& stored : record.events) {
            if (stored.event.item && stored.event.kind == EventKind::score)
                starters.insert(snapshot.study.design().item(*stored.event.item).model);
        }
    }
    return starters.size();
}

Evidence evidence_with_race(const Snapshot& snapshot, const std::optional<RacePlan>& plan) {
    Evidence evidence = scored_evidence(snapshot, snapshot.study.active_models(), plan.has_value());
    if (!plan) return evidence;
    evidence.starters = count_starters(snapshot);
    if (auto race = run_race(evidence, *plan)) {
        evidence.race = std::make_shared<Race>(std::move(*race));
    }
    return evidence;
}

}  // namespace

Evidence raced_evidence(const Snapshot& snapshot) {
    Evidence evidence = evidence_with_race(snapshot, race_plan(snapshot, NewPrompts::with_clips));
    if (!evidence.race) return evidence;
    const std::optional<LockedTerms> locked = locked_terms(snapshot);
    if (locked && !locked->race && !evidence.race->run_off) {
        evidence.notes.emplace_back("The study was made a race after scoring began.");
    }
    std::vector<std::string> skipped;
    for (const PromptId id : skipped_prompts(snapshot)) {
        skipped.push_back(snapshot.study.manifest().prompt(id).id);
    }
    if (!skipped.empty()) {
        evidence.notes.push_back(fmt::format(
            "The organiser skipped {}, which nobody had begun to score.", join_some(skipped)));
    }
    return evidence;
}

std::shared_ptr<const Race> current_race(const Snapshot& snapshot, NewPrompts new_prompts) {
    const std::optional<RacePlan> plan = race_plan(snapshot, new_prompts);
    return plan ? evidence_with_race(snapshot, plan).race : nullptr;
}

bool has_its_clips(const Study& study, PromptId prompt, std::span<const ModelId> models) {
    const auto delivered = [&](ModelId model) {
        return !study.clips_of(model, prompt).delivered.empty();
    };
    return std::ranges::any_of(models, delivered) &&
           std::ranges::all_of(models,
                               [&](ModelId model) { return is_settled(study, model, prompt); });
}

std::set<PromptId> begun_prompts(const Snapshot& snapshot) {
    std::set<PromptId> begun;
    for (const RaterRecord& record : snapshot.records) {
        for (const StoredEvent& stored : record.events) {
            if (stored.event.item && stored.event.kind == EventKind::score)
                begun.insert(snapshot.study.design().item(*stored.event.item).prompt);
        }
    }
    return begun;
}

std::vector<ModelId> models_named(const Study& study, std::span<const std::string> names) {
    std::vector<ModelId> models;
    for (const std::string& name : names) {
        if (const auto model = study.find_model(name)) models.push_back(*model);
    }
    return models;
}

}  // namespace clipjury
