#include "decide/evidence/history.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "record/wall_looks.hpp"

namespace clipjury {
namespace {

void note_models_not_ranked(const Study& study, std::span<const ModelId> ranked,
                            std::vector<std::string>& notes) {
    std::vector<std::string> left_out;
    for (ModelId id; id < study.manifest().end_model(); ++id) {
        const ManifestModel& model = study.manifest().model(id);
        const bool is_ranked = std::ranges::count(ranked, id) > 0;
        const bool has_clips =
            std::ranges::count(study.manifest().clips, id, &ManifestClip::model) > 0;
        if (model.withdrawn && !has_clips)
            continue;  // It is listed only for its price and command.
        if (model.withdrawn) {
            notes.push_back(fmt::format("{} is withdrawn, {}.", model.shown_name(),
                                        is_ranked ? "and is ranked here on request"
                                                  : "so it is not ranked. Its scores are kept"));
        } else if (!is_ranked) {
            left_out.push_back(model.shown_name());
        }
    }
    if (left_out.empty()) return;
    notes.push_back(fmt::format("This report leaves out {} on request.", join_words(left_out)));
}

// The plans under which a score was given, and the reveals. Each lists what the study had then.
struct Milestones {
    std::vector<const StoredEvent*> scored_plans;
    std::vector<const StoredEvent*> reveals;
};

Milestones find_milestones(std::span<const RaterRecord> records) {
    Milestones found;
    for (const RaterRecord& record : records) {
        std::map<std::string, const StoredEvent*> unscored_plans;
        for (const StoredEvent& stored : record.events) {
            // Ignore a plan with no lists: the program may have been killed before it wrote them.
            if (stored.event.kind == EventKind::plan && !stored.models.empty()) {
                unscored_plans[stored.id] = &stored;
            }
            if (stored.event.kind == EventKind::reveal) found.reveals.push_back(&stored);
            if (stored.event.kind != EventKind::score && stored.event.kind != EventKind::pick)
                continue;
            if (const auto plan = unscored_plans.extract(stored.plan)) {
                found.scored_plans.push_back(plan.mapped());
            }
        }
    }
    return found;
}

using FieldNames = std::vector<std::string> StoredEvent::*;

// Takes out of `names` those that some milestone lacks, and gives them.
std::vector<std::string> take_latecomers(const Study& study, std::vector<std::string>& names,
                                         FieldNames field,
                                         const std::vector<const StoredEvent*>& milestones) {
    std::vector<std::string> late;
    for (const StoredEvent* milestone : milestones) {
        std::set<std::string> present;
        for (const std::string& name : milestone->*field) {
            // A model may have been renamed since.
            const auto model =
                field == &StoredEvent::models ? study.find_model(name) : std::nullopt;
            present.insert(fold(model ? study.manifest().model(*model).name : name));
        }
        const auto absent = std::ranges::stable_partition(
            names, [&](const std::string& name) { return present.contains(fold(name)); });
        late.insert(late.end(), absent.begin(), absent.end());
        names.erase(absent.begin(), absent.end());
    }
    return late;
}

void note_latecomers(std::string_view noun, std::vector<std::string> names, FieldNames field,
                     const Study& study, const Milestones& milestones,
                     std::vector<std::string>& notes) {
    const auto note = [&](std::vector<std::string> late, std::string_view when) {
        if (late.empty()) return;
        if (field == &StoredEvent::models) {
            for (std::string& name : late)
                name = study.manifest().model(*study.find_model(name)).shown_name();
        }
        const bool many = late.size() > 1;
        notes.push_back(fmt::format("The {}{} {} {} added after {}.", noun, many ? "s" : "",
                                    join_some(late), many ? "were" : "was", when));
    };
    note(take_latecomers(study, names, field, milestones.reveals),
         "a reveal, when a rater had seen the names and the results so far");
    note(take_latecomers(study, names, field, milestones.scored_plans), "scoring began");
}

void note_additions(const Study& study, std::span<const ModelId> ranked,
                    std::span<const RaterRecord> records, std::vector<std::string>& notes) {
    const Manifest& manifest = study.manifest();
    std::set<ModelId> seen_models;
    std::set<PromptId> seen_prompts;
    std::vector<std::string> models;
    std::vector<std::string> prompts;
    const std::set<ModelId> wanted(ranked.begin(), ranked.end());
    for (const ManifestClip& clip : manifest.clips) {
        if (!wanted.contains(clip.model)) continue;
        if (seen_models.insert(clip.model).second)
            models.push_back(manifest.model(clip.model).name);
        if (seen_prompts.insert(clip.prompt).second)
            prompts.push_back(manifest.prompt(clip.prompt).id);
    }
    const Milestones milestones = find_milestones(records);
    note_latecomers("model", std::move(models), &StoredEvent::models, study, milestones, notes);
    note_latecomers("prompt", std::move(prompts), &StoredEvent::prompts, study, milestones, notes);
}

void note_lost_scores(const Study& study, const RaterRecord& record,
                      std::vector<std::string>& notes) {
    std::set<Subject> lost;  // A repeat is not another score.
    for (const StoredEvent* score : scores_without_items(record)) {
        // What took the place of its clips may have been scored since.
        const auto item = study.find_item(*score->subject);
        if (!item || !record.ledger.standing(*item)) lost.insert(*score->subject);
    }
    if (lost.empty()) return;
    notes.push_back(fmt::format(
        "{} by {} cannot count, because the study no longer has the clips that were shown, or no "
        "longer judges their sound. Undoing that change brings them back.",
        counted(lost.size(), "score"), record.name));
}

// Scores that were given under other words, or that have followed their clips to another model.
void note_changed_subjects(const Study& study, std::span<const RaterRecord> records,
                           std::vector<std::string>& notes) {
    std::set<std::string> reworded;
    std::set<std::string> relabelled;
    for (const RaterRecord& record : records) {
        for (const StoredEvent& stored : record.events) {
            if (stored.event.kind != EventKind::score || !stored.event.item) continue;
            const Item& item = study.design().item(*stored.event.item);
            const ManifestPrompt& prompt = study.manifest().prompt(item.prompt);
            if (!stored.event.text.empty() && stored.event.text != prompt.text)
                reworded.insert(prompt.id);
            if (study.find_model(stored.subject->model) != item.model)
                relabelled.insert(study.manifest().model(item.model).shown_name());
        }
    }
    if (!reworded.empty()) {
        notes.push_back(
            fmt::format("The text of {} was reworded after it was scored. The scores still count, "
                        "but raters saw the earlier text.",
                        join_some(std::vector(reworded.begin(), reworded.end()))));
    }
    if (!relabelled.empty()) {
        notes.push_back(fmt::format(
            "Clips of {} were listed under another model when they were scored. The scores have "
            "stayed with the clips.",
            join_some(std::vector(relabelled.begin(), relabelled.end()))));
    }
}

void note_conflicts(const Study& study, const RaterRecord& record,
                    std::vector<std::string>& notes) {
    std::vector<std::string> conflicts;
    for (ItemId id; id < study.design().end_item(); ++id) {
        const auto standing = record.ledger.standing(id);
        if (!standing || !standing->overruled) continue;
        const Item& item = study.design().item(id);
        conflicts.push_back(fmt::format(
            "{} on {}, {} ({}, then {})", study.manifest().model(item.model).shown_name(),
            study.manifest().prompt(item.prompt).id, study.design().axis(item.axis).name,
            *standing->overruled, standing->score()));
    }
    if (conflicts.empty()) return;
    notes.push_back(
        fmt::format("Two copies of the scores of {} differ on {}, and the later one counts: {}.",
                    record.name, counted(conflicts.size(), "score"), join_some(conflicts)));
}

}  // namespace

std::vector<std::string> history_notes(const Study& study, std::span<const ModelId> ranked,
                                       std::span<const RaterRecord> records) {
    std::vector<std::string> notes;
    note_models_not_ranked(study, ranked, notes);
    note_additions(study, ranked, records, notes);
    note_changed_subjects(study, records, notes);
    std::ranges::move(wall_notes(study.paths(), records), std::back_inserter(notes));
    for (const RaterRecord& record : records) {
        note_conflicts(study, record, notes);
        if (record.in_browser) {
            notes.push_back(
                fmt::format("{} scored in a browser, on clips that were re-encoded.", record.name));
        }
        note_lost_scores(study, record, notes);
    }
    return notes;
}

}  // namespace clipjury
