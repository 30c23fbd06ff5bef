#include "decide/evidence/scored_evidence.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "report/compute/statistics.hpp"
#include "study/requirements.hpp"

namespace clipjury {
namespace {

using ModelChoice = std::set<ModelId>;

// The rule of three seeds, for a field that changes. Where a model that is not ranked is short of
// seeds, raters may never have been asked for this axis, so it counts only if one of them has
// scored it. Thus neither withdrawing a model nor adding one costs the others a finished result.
bool seeds_axis_counts(const Study& study, const ModelChoice& chosen, PromptId prompt,
                       const std::vector<ItemId>& items, std::span<const RaterRecord> records,
                       bool racing) {
    bool any_short = false;
    for (ModelId model; model < study.manifest().end_model(); ++model) {
        const ClipSet& set = study.clips_of(model, prompt);
        const bool expected = chosen.contains(model) && (set.asked || !racing);
        if (expected && set.delivered.size() < seeds_shown) return false;
        any_short = any_short || set.short_of_seeds();
    }
    return !any_short || std::ranges::any_of(records, [&](const RaterRecord& record) {
        return std::ranges::all_of(
            items, [&](ItemId id) { return record.ledger.standing(id).has_value(); });
    });
}

std::vector<Subject> required_subjects(const Study& study, const ModelChoice& chosen,
                                       std::span<const RaterRecord> records, bool racing) {
    const Design& design = study.design();
    std::map<std::pair<AxisId, PromptId>, std::vector<ItemId>> blocks;
    for (ItemId id; id < design.end_item(); ++id) {
        const Item& item = design.item(id);
        if (chosen.contains(item.model)) blocks[{item.axis, item.prompt}].push_back(id);
    }
    std::vector<Subject> required;
    for (const auto& [block, items] : blocks) {
        if (design.axis(block.first).scope == Scope::seeds &&
            !seeds_axis_counts(study, chosen, block.second, items, records, racing)) {
            continue;
        }
        for (const ItemId id : items) required.push_back(study.subject_of(id));
    }
    return required;
}

std::vector<Delivery> deliveries_of(const Manifest& manifest, const ModelChoice& chosen) {
    std::map<ModelId, std::vector<double>> lengths;
    for (const ManifestClip& clip : manifest.clips) {
        if (clip.delivered() && clip.identity.decoded())
            lengths[clip.model].push_back(clip.identity.seconds);
    }
    std::map<ModelId, double> usual;
    for (const auto& [model, known] : lengths) usual[model] = mean_of(known);
    std::vector<Delivery> deliveries;
    for (const ManifestClip& clip : manifest.clips) {
        if (!chosen.contains(clip.model)) continue;
        // A clip that never came was asked for at the brief's length, or else the model's usual
        // one.
        std::optional<double> seconds = manifest.spec.duration;
        if (!seconds && usual.contains(clip.model)) seconds = usual[clip.model];
        if (clip.delivered() && clip.identity.decoded()) seconds = clip.identity.seconds;
        deliveries.push_back({manifest.model(clip.model).name, manifest.prompt(clip.prompt).id,
                              clip.seed, clip.delivered(), clip.attempts, seconds,
                              clip.outcome == ClipOutcome::refused});
    }
    return deliveries;
}

void add_record(const Study& study, const ModelChoice& chosen, const RaterRecord& record,
                Evidence& evidence) {
    for (ItemId id; id < study.design().end_item(); ++id) {
        if (!chosen.contains(study.design().item(id).model)) continue;
        const std::optional<Standing> standing = record.ledger.standing(id);
        const std::vector<Mark> marks = record.ledger.marks(id, {});
        if (!standing && marks.empty()) continue;
        Subject subject = study.subject_of(id);
        if (standing) {
            require_known_clip(study, study.design().item(id).clips.front());
            Rating rating{.rater = record.name,
                          .subject = subject,
                          .score = static_cast<double>(standing->score()),
                          .corrections = standing->corrections,
                          .after_reveal = standing->after_reveal};
            if (standing->second_look)
                rating.first_score = static_cast<std::uint8_t>(standing->first);
            evidence.ratings.push_back(rating);
            for (const int again : standing->repeats) {
                evidence.repeats.push_back({record.name, subject, standing->first, again});
            }
        }
        for (const Mark& mark : marks) {
            subject.seed = study.manifest().clip(mark.clip).seed;  // Also on a seeds axis.
            evidence.marks.push_back({.rater = record.name,
                                      .subject = subject,
                                      .frame = mark.frame.value,
                                      .note = mark.note,
                                      .fault = mark.fault,
                                      .box = mark.box});
        }
    }
}

}  // namespace

Evidence scored_evidence(const Snapshot& snapshot, std::span<const ModelId> models, bool racing) {
    const Study& study = snapshot.study;
    const std::vector<RaterRecord>& records = snapshot.records;
    const Manifest& manifest = study.manifest();
    const ModelChoice chosen(models.begin(), models.end());
    Evidence evidence{
        .synthetic = manifest.synthetic,
        .rubric = study.rubric(),
        .protocol = Protocol{.required = required_subjects(study, chosen, records, racing),
                             .deliveries = deliveries_of(manifest, chosen),
                             .undelivered = manifest.undelivered},
        .conclusion = manifest.conclusion,
        .margin = manifest.plan.margin,
        .currency = manifest.currency};
    for (const ModelId id : models) {
        const ManifestModel& model = manifest.model(id);
        if (model.name == manifest.plan.baseline)
            evidence.baseline = {model.name, manifest.plan.test};
        evidence.models.push_back({model.name, model.audio, model.price, model.display_name,
                                   model.price_per_second, unmet_requirements(study, id)});
    }
    for (const ManifestPrompt& prompt : manifest.prompts) {
        evidence.prompts.push_back({.id = prompt.id, .text = prompt.text, .tags = prompt.tags});
    }
    for (const RaterRecord& record : records) add_record(study, chosen, record, evidence);
    return evidence;
}

}  // namespace clipjury
