#include "decide/picks/study_picks.hpp"

#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "core/text.hpp"
#include "record/terms.hpp"
#include "report/picks/pick_words.hpp"
#include "scoring/line_up.hpp"
#include "study/requirements.hpp"

namespace clipjury {
namespace {

// In the order of their names, as the report numbers them, so that both break a tie alike.
std::vector<ModelId> models_to_pick_from(const Study& study, std::span<const ModelId> wanted) {
    const Manifest& manifest = study.manifest();
    std::vector<ModelId> models(wanted.begin(), wanted.end());
    std::erase_if(models, [&](ModelId id) {
        return manifest.model(id).name != manifest.plan.baseline &&
               !unmet_requirements(study, id).empty();
    });
    std::ranges::sort(models, {}, [&](ModelId id) { return manifest.model(id).name; });
    return models;
}

// Clips make a case as they would stand side by side for scoring.
std::vector<PickCase> cases_of(const Study& study, std::span<const ModelId> models,
                               PromptId prompt) {
    const Manifest& manifest = study.manifest();
    std::vector<Take> takes;
    std::vector<std::pair<std::size_t, PickCase::Entry>> entries;
    std::map<std::string, std::size_t> looks;
    for (std::size_t model = 0; model < models.size(); ++model) {
        for (const ClipId clip : study.clips_of(models[model], prompt).delivered) {
            const Subject subject{manifest.model(models[model]).name, manifest.prompt(prompt).id,
                                  manifest.clip(clip).seed, study.design().axes.front().id};
            const ItemId item = study.find_item(subject).value();
            const std::string& hash = manifest.clip(clip).identity.hash;
            const std::size_t look =
                hash.empty() ? clip.index() : looks.try_emplace(hash, clip.index()).first->second;
            takes.push_back({models[model], study.design().item(item).seed});
            entries.emplace_back(model, PickCase::Entry{{item, clip}, look});
        }
    }
    std::vector<PickCase> cases;
    for (const std::vector<std::size_t>& line : line_up(takes)) {
        if (line.size() < 2) continue;
        PickCase& found = cases.emplace_back(PickCase{prompt});
        for (const std::size_t take : line) found.entries.insert(entries[take]);
    }
    return cases;
}

PickField field_of(const Study& study, std::span<const ModelId> models) {
    const Manifest& manifest = study.manifest();
    PickField field{.models = models.size(),
                    .panes = std::clamp(static_cast<std::size_t>(manifest.scoring.panes),
                                        std::size_t{2}, most_pick_panes),
                    .margin = manifest.plan.margin,
                    .test = manifest.plan.test};
    for (std::size_t model = 0; model < models.size(); ++model) {
        if (manifest.model(models[model]).name == manifest.plan.baseline) field.baseline = model;
    }
    std::multimap<std::size_t, PickCase> by_round;
    for (const std::string& id : shuffled_prompts(manifest)) {
        std::size_t round = 0;
        for (PickCase& found : cases_of(study, models, study.find_prompt(id).value()))
            by_round.emplace(round++, std::move(found));
    }
    field.cases.reserve(by_round.size());
    for (auto& [round, found] : by_round) field.cases.push_back(std::move(found));
    return field;
}

void add_votes(const Study& study, const PickField& field, std::span<const ModelId> models,
               const RaterRecord& record, Evidence& evidence) {
    const Manifest& manifest = study.manifest();
    const std::vector<Pick>& picks = record.ledger.picks();
    for (const PlacedPick& placed : place_picks(field, picks)) {
        const PickCase& judged = field.cases[placed.case_number];
        Vote vote{.trial = std::to_string(placed.pick - picks.data() + 1),
                  .rater = record.name,
                  .prompt = manifest.prompt(judged.prompt).id,
                  .seed = manifest.clip(judged.entries.begin()->second.pane.clip).seed,
                  .after_reveal = placed.pick->after_reveal && placed.pick->asked};
        for (const auto& [model, picked] : placed.models)
            vote.models.push_back({manifest.model(models[model]).name, picked});
        evidence.picks->votes.push_back(std::move(vote));
    }
    const auto note = [&](auto applies, fmt::format_string<std::string, const std::string&> words) {
        const auto count = static_cast<std::size_t>(std::ranges::count_if(picks, applies));
        if (count > 0)
            evidence.notes.push_back(fmt::format(words, counted(count, "trial"), record.name));
    };
    note(
        [](const Pick& pick) {
            return std::ranges::any_of(pick.compared, [](const auto& one) { return !one.item; });
        },
        "{} by {} showed a clip that has since been replaced or removed. Its comparisons do not "
        "count.");
    note([](const Pick& pick) { return !pick.asked; },
         "{} for {} held only identical files, which tied without being shown.");
}

}  // namespace

PickField pick_field(const Study& study) {
    return field_of(study, models_to_pick_from(study, study.active_models()));
}

PickSetup pick_setup(const Snapshot& snapshot, const std::string& rater) {
    const Manifest& manifest = snapshot.study.manifest();
    PickSetup setup{.field = pick_field(snapshot.study),
                    .minutes = manifest.plan.picks.value().minutes,
                    .rater_seed = hash_text(rater_key(rater), hash_text(manifest.id))};
    for (const ManifestRater& listed : manifest.plan.raters) {
        if (listed.minutes > 0 && rater_key(listed.name) == rater_key(rater))
            setup.minutes = listed.minutes;
    }
    for (const RaterRecord& record : snapshot.records) {
        if (rater_key(record.name) == rater_key(rater)) continue;
        std::ranges::copy(record.ledger.picks(), std::back_inserter(setup.others));
    }
    return setup;
}

Progress pick_progress(const Snapshot& snapshot, const std::string& rater) {
    const PickSetup setup = pick_setup(snapshot, rater);
    const Ledger& ledger = snapshot.record_of(rater).ledger;
    const auto made = static_cast<int>(std::ranges::count_if(ledger.picks(), &Pick::asked));
    const PickHistory history = history_of(setup, ledger);
    if (!next_pick_trial(setup.field, history, 0)) return {made, made};
    const double left = std::max(0.0, setup.minutes * 60.0 - seconds_spent_picking(ledger.picks()));
    const auto in_time = static_cast<std::size_t>(std::ceil(left / typical_pick_seconds));
    const std::size_t to_come = pick_trial_batch(setup.field, history, in_time, 0).size();
    return {made, made + static_cast<int>(std::min(in_time, to_come))};
}

std::string pick_outlook(const Study& study) {
    const PickField field = pick_field(study);
    return what_cases_can_prove(field.cases.size(), field.models, field.baseline.has_value(),
                                field.margin);
}

Evidence picked_evidence(const Snapshot& snapshot, std::span<const ModelId> wanted) {
    const Study& study = snapshot.study;
    const Manifest& manifest = study.manifest();
    const std::vector<ModelId> models = models_to_pick_from(study, wanted);
    const PickField field = field_of(study, models);
    Evidence evidence{.synthetic = manifest.synthetic,
                      .rubric = study.rubric(),
                      .protocol = Protocol{},
                      .conclusion = manifest.conclusion,
                      .margin = manifest.plan.margin,
                      .picks = PickEvidence{.question = manifest.plan.picks.value().question}};
    if (field.baseline) evidence.baseline = {manifest.plan.baseline, field.test};
    for (std::size_t number = 0; number < models.size(); ++number) {
        const ManifestModel& model = manifest.model(models[number]);
        evidence.models.push_back({.name = model.name, .display_name = model.display_name});
        evidence.picks->settings[model.name] = model.settings;
        for (const PickCase& each : field.cases) {
            if (!each.entries.contains(number)) ++evidence.picks->cases_lacking[model.name];
        }
    }
    for (const ModelId id : wanted) {
        if (std::ranges::count(models, id) > 0) continue;
        evidence.notes.push_back(fmt::format("{} misses a requirement, so it is in no trial.",
                                             manifest.model(id).shown_name()));
    }
    for (const ManifestPrompt& prompt : manifest.prompts)
        evidence.prompts.push_back({.id = prompt.id, .text = prompt.text, .tags = prompt.tags});
    for (const RaterRecord& record : snapshot.records)
        add_votes(study, field, models, record, evidence);
    return evidence;
}

}  // namespace clipjury
