#include "record/snapshot.hpp"

#include <algorithm>
#include <expected>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "record/terms.hpp"

namespace clipjury {

Snapshot Snapshot::load(const Path& study, Certainty certainty, const ProgressCallback& progress) {
    return Snapshot(Study::load(study), certainty, progress);
}

Snapshot::Snapshot(Study opened, Certainty certainty, const ProgressCallback& progress)
    : study(std::move(opened)), folder(read_score_folder(study)) {
    if (const RubricLock* lock = folder.lock()) {
        study.adopt_if_unset(lock->undelivered);
        if (!parse_terms(lock->terms).value_or(LockedTerms{}).blind_by_default)
            study.keep_old_presentation();
    }
    // Requirements are judged from the identities, so they cannot do without one.
    const bool unjudged = study.manifest().plan.require != Requirements{} &&
                          std::ranges::any_of(study.manifest().clips, [](const ManifestClip& clip) {
                              return clip.delivered() && clip.identity.hash.empty();
                          });
    // Picks tie clips by their hashes, which must then be those of the files that are there now.
    if (unjudged || !folder.raters.empty() || study.manifest().plan.picks)
        identify_clips(study, unjudged ? Certainty::exact : certainty, progress);
    for (const UnreadableScores& file : folder.unreadable) problems.push_back(file.message);
    std::vector<std::expected<RaterRecord, std::string>> read(folder.raters.size());
    run_in_parallel(read.size(), [&](std::size_t i) {
        try {
            read[i] = read_record(study, folder, folder.raters[i]);
        } catch (const Error& error) {
            read[i] = std::unexpected(error.what());
        }
    });
    for (auto& one : read) {
        if (one) {
            records.push_back(std::move(*one));
        } else {
            problems.push_back(std::move(one.error()));
        }
    }
}

void Snapshot::require_readable() const {
    if (!problems.empty()) throw Error(problems.front());
}

const RaterRecord* Snapshot::find(const std::string& rater) const {
    const RaterFiles* files = folder.find(rater);
    if (files == nullptr) return nullptr;
    const RaterRecord& record = record_of(rater);
    if (record.name.empty()) read_record(study, folder, *files);  // Throws the cause.
    return &record;
}

const RaterRecord& Snapshot::record_of(const std::string& rater) const {
    static const RaterRecord none;
    const auto found = std::ranges::find(records, rater_key(rater), [](const RaterRecord& record) {
        return rater_key(record.name);
    });
    return found == records.end() ? none : *found;
}

std::set<ClipId> fixed_clips(const Snapshot& snapshot) {
    const Study& study = snapshot.study;
    std::set<ClipId> fixed;
    for (const RaterRecord& record : snapshot.records) {
        for (const StoredEvent& stored : record.events) {
            for (const Compared& one : stored.event.compared) {
                if (one.item) fixed.insert(study.design().item(*one.item).clips.front());
            }
            if (!stored.event.item) continue;
            const std::vector<ClipId>& clips = study.design().item(*stored.event.item).clips;
            fixed.insert(clips.begin(), clips.end());
        }
    }
    bool all = !snapshot.problems.empty();
    std::set<std::pair<std::optional<ModelId>, std::optional<PromptId>>> packed;
    for (const PackKey& key : snapshot.folder.packs) {
        if (key.cancelled) continue;
        all = all || !key.lock;  // A key of format 1 does not say what its pack holds.
        for (const auto& [model, prompt] : key.holds) {
            packed.emplace(study.find_model(model), study.find_prompt(prompt));
        }
    }
    for (ClipId id; id < study.manifest().end_clip(); ++id) {
        const ManifestClip& clip = study.manifest().clip(id);
        if (all || packed.contains({clip.model, clip.prompt})) fixed.insert(id);
    }
    return fixed;
}

}  // namespace clipjury
