#include "study/results/build_evidence.hpp"

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "media/decode/clip_reader.hpp"
#include "media/encode/still.hpp"
#include "study/check/findings.hpp"
#include "study/results/history.hpp"

namespace clipjury {
namespace {

constexpr Size marked_thumbnail_box{480, 360};

using ModelChoice = std::set<ModelId>;

std::vector<ModelId> choose_models(const Study& study, const std::vector<std::string>& names) {
    if (names.empty()) return study.active_models();
    ModelChoice chosen;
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

// Rule 5, for a field that changes. Where a model that is not ranked is short of seeds, raters may
// never have been asked for this axis, so it counts only if one of them has scored it. Thus neither
// withdrawing a model nor adding one costs the others a finished result.
bool seeds_axis_counts(const Study& study, const ModelChoice& chosen, PromptId prompt,
                       const std::vector<ItemId>& items, std::span<const RaterRecord> records) {
    bool any_short = false;
    for (ModelId model; model < study.manifest().end_model(); ++model) {
        const ClipSet& set = study.clips_of(model, prompt);
        if (chosen.contains(model) && set.delivered.size() < seeds_shown) return false;
        any_short = any_short || set.short_of_seeds();
    }
    return !any_short || std::ranges::any_of(records, [&](const RaterRecord& record) {
        return std::ranges::all_of(
            items, [&](ItemId id) { return record.ledger.standing(id).has_value(); });
    });
}

std::vector<Subject> required_subjects(const Study& study, const ModelChoice& chosen,
                                       std::span<const RaterRecord> records) {
    const Design& design = study.design();
    std::map<std::pair<AxisId, PromptId>, std::vector<ItemId>> blocks;
    for (ItemId id; id < design.end_item(); ++id) {
        const Item& item = design.item(id);
        if (chosen.contains(item.model)) blocks[{item.axis, item.prompt}].push_back(id);
    }
    std::vector<Subject> required;
    for (const auto& [block, items] : blocks) {
        if (design.axis(block.first).scope == Scope::seeds &&
            !seeds_axis_counts(study, chosen, block.second, items, records)) {
            continue;
        }
        for (const ItemId id : items) required.push_back(study.subject_of(id));
    }
    return required;
}

std::vector<Delivery> deliveries_of(const Manifest& manifest, const ModelChoice& chosen) {
    std::vector<Delivery> deliveries;
    for (const ManifestClip& clip : manifest.clips) {
        if (!chosen.contains(clip.model)) continue;
        deliveries.push_back({manifest.model(clip.model).name, manifest.prompt(clip.prompt).id,
                              clip.seed, clip.delivered(), clip.attempts});
    }
    return deliveries;
}

// For each clip, the frames that were marked, and their positions in Evidence::marks.
using MarksByClip = std::map<ClipId, std::multimap<Frame, std::size_t>>;

void add_record(const Study& study, const ModelChoice& chosen, const RaterRecord& record,
                Evidence& evidence, MarksByClip& marked) {
    for (ItemId id; id < study.design().end_item(); ++id) {
        if (!chosen.contains(study.design().item(id).model)) continue;
        Subject subject = study.subject_of(id);
        if (const auto standing = record.ledger.standing(id)) {
            Rating rating{.rater = record.name,
                          .subject = subject,
                          .score = static_cast<double>(standing->score()),
                          .corrections = standing->corrections,
                          .after_reveal = standing->after_reveal};
            if (standing->second_look) rating.first_score = standing->first;
            evidence.ratings.push_back(std::move(rating));
            for (const int again : standing->repeats) {
                evidence.repeats.push_back({record.name, subject, standing->first, again});
            }
        }
        for (const Mark& mark : record.ledger.marks(id, {})) {
            subject.seed = study.manifest().clip(mark.clip).seed;  // Also on a seeds axis.
            marked[mark.clip].emplace(mark.frame, evidence.marks.size());
            evidence.marks.push_back(
                {record.name, subject, mark.frame.value, mark.note, {}, mark.fault, mark.box});
        }
    }
}

std::string masked_thumbnail(const Picture& picture, const std::vector<Region>& masks) {
    RgbaImage image = to_rgba(picture, fit(picture.display, marked_thumbnail_box));
    for (const Region& mask : masks) {
        image.fill(pixels_of(mask, {0, 0, image.size.width, image.size.height}), {32, 32, 32});
    }
    return encode_jpeg(image);
}

void add_thumbnails(const Study& study, const MarksByClip& marked, Evidence& evidence) {
    const std::vector<MarksByClip::value_type> clips(marked.begin(), marked.end());
    std::atomic<std::size_t> unreadable = 0;
    run_in_parallel(clips.size(), [&](std::size_t i) {
        try {
            ClipReader reader(study.file_of(clips[i].first));
            for (const auto& [frame, position] : clips[i].second) {
                if (const auto picture = reader.read(frame)) {
                    evidence.marks[position].jpeg =
                        masked_thumbnail(*picture, study.manifest().masks);
                }
            }
        } catch (const Error&) {
            ++unreadable;
        }
    });
    if (unreadable == 0) return;
    evidence.notes.push_back(
        fmt::format("The marks on {} have no pictures, because the file cannot be read.",
                    counted(unreadable, "clip")));
}

std::string title_of(const Study& study) {
    if (!study.manifest().title.empty()) return study.manifest().title;
    std::error_code ignored;
    return std::filesystem::canonical(study.paths().folder(), ignored).filename().string();
}

}  // namespace

Evidence build_evidence(const Study& study, const Roster& roster, const EvidenceRequest& request) {
    require_original(study);
    require_locked_rubric(study, roster);
    const Manifest& manifest = study.manifest();
    const std::vector<ModelId> models = choose_models(study, request.models);
    const ModelChoice chosen(models.begin(), models.end());
    const std::vector<RaterRecord> records = read_records(study, roster);

    Evidence evidence{
        .title = title_of(study),
        .synthetic = manifest.synthetic,
        .rubric = study.rubric(),
        .protocol = Protocol{.required = required_subjects(study, chosen, records),
                             .deliveries = deliveries_of(manifest, chosen),
                             .undelivered = manifest.undelivered,
                             .controls = controls_from(check_study(study, models, records))},
        .notes = history_notes(study, models, records),
        .conclusion = manifest.conclusion};
    evidence.notes.insert(evidence.notes.end(), roster.notes.begin(), roster.notes.end());
    for (const ModelId id : models) {
        const ManifestModel& model = manifest.model(id);
        evidence.models.push_back({model.name, model.audio, model.price, model.display_name});
    }
    for (const ManifestPrompt& prompt : manifest.prompts) {
        evidence.prompts.push_back({.id = prompt.id, .text = prompt.text, .tags = prompt.tags});
    }
    MarksByClip marked;
    for (const RaterRecord& record : records) add_record(study, chosen, record, evidence, marked);
    if (request.thumbnails) add_thumbnails(study, marked, evidence);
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
