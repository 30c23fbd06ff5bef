#include "decide/study_race.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "decide/first_look.hpp"
#include "decide/race_files.hpp"
#include "decide/scored_evidence.hpp"
#include "inspect/requirements.hpp"

namespace clipjury {
namespace {

using NameList = std::vector<std::string>;

bool lists(const NameList& names, const std::string& name) {
    return std::ranges::count(names, name) > 0;
}

// Says which prompts are worth waiting for.
class ClipOutlook {
public:
    ClipOutlook(const Study& study, const RaceStart& start) : study_(study) {
        const Manifest& manifest = study.manifest();
        for (const std::string& id : start.planned) {
            if (const auto prompt = study.find_prompt(id)) places_.emplace(*prompt, places_.size());
        }
        for (PromptId id; id < manifest.end_prompt(); ++id) places_.emplace(id, places_.size());
        for (const ManifestClip& clip : manifest.clips) {
            std::size_t& reach = reached_[clip.model];
            reach = std::max(reach, places_[clip.prompt]);
            // `generate` tries a failed clip again. After two failures the race goes on without it.
            if (clip.outcome == ClipOutcome::failed && clip.attempts < 2 &&
                !manifest.model(clip.model).command.empty()) {
                retried_.emplace(clip.model, clip.prompt);
            }
        }
    }

    bool operator()(const std::string& id, std::span<const std::string> names) const {
        const PromptId prompt = study_.find_prompt(id).value();
        const std::vector<ModelId> models = models_named(study_, names);
        if (has_its_clips(study_, prompt, models)) return true;
        bool awaited = false;
        for (const ModelId model : models) {
            const ClipSet& set = study_.clips_of(model, prompt);
            if (awaits(model, prompt)) {
                awaited = true;
            } else if (set.delivered.empty() &&
                       (!set.asked || study_.manifest().undelivered != Undelivered::worst)) {
                return false;
            }
        }
        return awaited;
    }

private:
    // Clips that are made by hand come in the race's order, so a gap before the last is for good.
    [[nodiscard]] bool awaits(ModelId model, PromptId prompt) const {
        const ClipSet& set = study_.clips_of(model, prompt);
        if (set.asked) return set.delivered.empty() && retried_.contains({model, prompt});
        const auto reach = reached_.find(model);
        return !study_.manifest().model(model).command.empty() || reach == reached_.end() ||
               reach->second < places_.at(prompt);
    }

    const Study& study_;
    std::map<PromptId, std::size_t> places_;
    std::map<ModelId, std::size_t> reached_;
    std::set<std::pair<ModelId, PromptId>> retried_;
};

NameList ineligible_models(const Study& study) {
    NameList names;
    if (study.manifest().plan.require == Requirements{}) return names;
    const std::vector<ModelId> models = study.active_models();
    const Inspections inspections = inspect_models(study, models);
    for (const ModelId model : models) {
        if (unmet_requirements(study, inspections, model).empty()) continue;
        names.push_back(study.manifest().model(model).name);
    }
    return names;
}

// How a race would start now, without its requirements. Nothing if the study is a fixed one.
std::optional<RaceStart> start_now(const Study& study, const std::optional<LockedTerms>& locked,
                                   const RaceFiles& files, std::span<const RaterRecord> records,
                                   bool unmade_too) {
    const LockedTerms now = terms_of(study);
    const RaceStart* earlier = files.entries.empty() ? nullptr : &files.entries.front().start;
    RaceStart start{
        .models = now.models, .field = now.models.size(), .axes = now.axes, .margin = now.margin};
    if (locked)
        std::erase_if(start.axes, [&](const auto& axis) { return !lists(locked->axes, axis); });
    if (now.models.size() < 2 || start.axes.empty()) return std::nullopt;

    // A race with one checkpoint is a fixed study, and so can have a run-off.
    const bool began_as_race =
        locked ? locked->race && std::ssize(locked->prompts) > first_checkpoint : now.race;
    std::optional<NameList> first_look;
    if (earlier != nullptr && earlier->run_off) first_look = earlier->planned;
    if (earlier == nullptr && !began_as_race)
        first_look = find_first_look(study, locked, records, unmade_too);
    if (first_look) {
        start.run_off = true;
        start.planned = std::move(*first_look);
        return start;
    }
    if (earlier == nullptr && !now.race) return std::nullopt;

    std::set<std::string> field(now.models.begin(), now.models.end());
    if (earlier != nullptr) {
        start.planned = earlier->planned;
        field.insert(earlier->models.begin(), earlier->models.end());
    } else if (locked && locked->race) {
        start.planned = locked->prompts;
    }
    if (locked) field.insert(locked->models.begin(), locked->models.end());
    start.field = field.size();
    // Until the first checkpoint no risk is spent, so prompts that were added can still join.
    std::set<std::string> planned(start.planned.begin(), start.planned.end());
    for (std::string& id : shuffled_prompts(study.manifest())) {
        if (planned.insert(id).second) start.planned.push_back(std::move(id));
    }
    return start;
}

// A recorded race holds while it has every model of the study, and each that has left it was out.
bool still_holds(const RaceRecord& recorded, const RaceStart& now, const Rubric& rubric) {
    const auto same_as_then = [&](const std::string& model) {
        return lists(recorded.start.models, model) &&
               lists(recorded.start.ineligible, model) == lists(now.ineligible, model);
    };
    return !recorded.checkpoints.empty() && std::ranges::all_of(now.models, same_as_then) &&
           std::ranges::all_of(race_standing(recorded, rubric).still_in,
                               [&](const std::string& model) { return lists(now.models, model); });
}

StudyRace resume_race(const Study& study, const RaceFiles& files, const RaceStart& now) {
    StudyRace race{.record = {.start = now}};
    const RaceStart* tried = nullptr;
    bool restarted = false;
    for (const RaceEntry& entry : files.entries) {
        if (!entry.checkpoint || (tried != nullptr && *tried == entry.start)) continue;
        tried = &entry.start;
        require_locked_margin(study, entry.start.margin);
        RaceRecord recorded = recorded_race(files, entry.start, study.rubric());
        if (still_holds(recorded, now, study.rubric())) {
            race.record = std::move(recorded);
            break;
        }
        restarted = restarted || !recorded.checkpoints.empty();
    }
    if (restarted) {
        race.notes.emplace_back(
            "The models or the requirements changed after a checkpoint, so the race started again "
            "from the scores that there were.");
    }
    if (!files.unreadable.empty()) {
        race.notes.push_back(fmt::format(
            "Part of the race's record cannot be read ({}). Until it can, any checkpoint that it "
            "held is taken from the scores as they are now.",
            join_some(files.unreadable)));
    }
    return race;
}

// Someone who may only read the study still gets its result.
void record_checkpoints(const Study& study, std::size_t from, StudyRace& race) {
    try {
        for (const Checkpoint& checkpoint : std::span(race.record.checkpoints).subspan(from)) {
            add_race_file(study, {seconds_since_1970(), race.record.start, checkpoint});
        }
    } catch (const Error&) {
        race.notes.emplace_back(
            "The last checkpoint could not be saved in the study's folder, so scores that come "
            "later may still change it.");
    }
}

}  // namespace

std::optional<int> StudyRace::next_checkpoint() const {
    const std::size_t taken = record.checkpoints.size();
    if (standing.decided || taken >= record.due.size()) return std::nullopt;
    return record.due[taken];
}

std::optional<StudyRace> current_race(const Study& study, const Roster& roster,
                                      std::span<const RaterRecord> records,
                                      const RaceRequest& request) {
    if (study.is_pack()) return std::nullopt;
    const RubricLock* lock = roster.lock();
    const auto locked = parse_terms(lock != nullptr ? lock->terms : "");
    const RaceFiles files = read_race_files(study);
    auto start = start_now(study, locked, files, records, request.unmade_too);
    if (!start) return std::nullopt;
    start->ineligible = ineligible_models(study);

    StudyRace race = resume_race(study, files, *start);
    const std::size_t recorded = race.record.checkpoints.size();
    advance_race(scored_evidence(study, study.active_models(), records, true), race.record,
                 ClipOutlook(study, race.record.start));
    if (is_fixed_after_all(race.record)) return std::nullopt;
    race.standing = race_standing(race.record, study.rubric());
    if (!request.read_only) record_checkpoints(study, recorded, race);
    if (locked && !locked->race && !race.record.start.run_off) {
        race.notes.emplace_back("The study was made a race after scoring began.");
    }
    return race;
}

void announce_run_off(const Study& study, std::vector<std::string> first_look) {
    add_race_file(study, {.at = seconds_since_1970(),
                          .start = {.run_off = true, .planned = std::move(first_look)}});
}

bool has_its_clips(const Study& study, PromptId prompt, std::span<const ModelId> models) {
    const auto delivered = [&](ModelId model) {
        return !study.clips_of(model, prompt).delivered.empty();
    };
    if (study.manifest().undelivered == Undelivered::exclude)
        return std::ranges::all_of(models, delivered);
    return std::ranges::any_of(models, delivered) &&
           std::ranges::all_of(models,
                               [&](ModelId model) { return study.clips_of(model, prompt).asked; });
}

std::vector<ModelId> models_named(const Study& study, std::span<const std::string> names) {
    std::vector<ModelId> models;
    for (const std::string& name : names) {
        if (const auto model = study.find_model(name)) models.push_back(*model);
    }
    return models;
}

}  // namespace clipjury
