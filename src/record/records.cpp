#include "record/records.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include "core/error.hpp"
#include "record/events.hpp"
#include "record/item_finder.hpp"
#include "record/this_machine.hpp"

namespace clipjury {
namespace {

std::vector<std::string> seeds_of(const Study& study, const Item& item) {
    std::vector<std::string> seeds;
    seeds.reserve(item.clips.size());
    for (const ClipId clip : item.clips) seeds.push_back(study.manifest().clip(clip).seed);
    return seeds;
}

const PackKey& key_for(const Study& study, const ScoreFolder& folder, const ScoreFile& returned) {
    if (const PackKey* key = folder.find_pack(returned.pack)) return *key;
    const Path file = pack_key_path(study.paths(), returned.pack);
    std::error_code ignored;
    if (std::filesystem::exists(file, ignored)) read_pack_key(file);  // Says what is wrong with it.
    fail(
        "{} was scored in a pack, and its key, {}, is not there. Copy the score file to the "
        "study that the pack was made from, or put the key back.",
        returned.path.string(), file.string());
}

}  // namespace

RaterRecord read_record(const Study& study, const ScoreFolder& folder, const RaterFiles& rater) {
    RaterRecord record{.name = rater.name};
    for (const ScoreFile& file : rater.files) {
        record.scored_here = record.scored_here || file.is_private;
        if (file.pack.empty() || file.pack == study.manifest().pack) {
            add_events(record.events, file.events);
            continue;
        }
        const PackKey& key = key_for(study, folder, file);
        std::vector<StoredEvent> translated = file.events;
        for (StoredEvent& stored : translated) key.translate(stored);
        add_events(record.events, translated);
        record.in_browser = record.in_browser || (key.web && count_scores(file.events) > 0);
    }
    resolve_links(record.events);
    const std::string mark = machine_mark();
    find_items(study, record);
    for (const StoredEvent& stored : record.events) {
        record.ledger.apply(stored.event);
        // The private copy goes by the study's place, and this outlasts a move.
        record.scored_here = record.scored_here || (!mark.empty() && stored.id.starts_with(mark));
    }
    return record;
}

std::vector<const StoredEvent*> scores_without_items(const RaterRecord& record) {
    std::vector<const StoredEvent*> scores;
    for (const StoredEvent& stored : record.events) {
        if (stored.event.kind == EventKind::score && stored.subject && !stored.event.item)
            scores.push_back(&stored);
        if (stored.event.kind != EventKind::undo) continue;
        std::erase_if(scores, [&](const StoredEvent* score) { return score->id == stored.undoes; });
    }
    return scores;
}

StoredEvent name_event(const Study& study, const Event& event) {
    StoredEvent stored{.event = event};
    if (event.item) {
        stored.subject = study.subject_of(*event.item);
        const Item& item = study.design().item(*event.item);
        if (gives_a_score(event.kind)) {
            stored.event.text = study.manifest().prompt(item.prompt).text;
            if (item.clips.size() > 1) stored.seeds = seeds_of(study, item);
        }
    }
    for (const Compared& one : event.compared) {
        const Subject subject = study.subject_of(one.item.value());
        stored.models.push_back(subject.model);
        stored.seeds.push_back(subject.seed);
        stored.prompts = {subject.prompt};
        stored.event.text = study.manifest().prompt(study.design().item(*one.item).prompt).text;
    }
    if (event.clip) stored.clip_seed = study.manifest().clip(*event.clip).seed;
    if (event.kind != EventKind::plan && event.kind != EventKind::reveal) return stored;
    const Manifest& manifest = study.manifest();
    std::set<ModelId> models;
    std::set<PromptId> prompts;
    for (const ManifestClip& clip : manifest.clips) {
        if (models.insert(clip.model).second)
            stored.models.push_back(manifest.model(clip.model).name);
        if (prompts.insert(clip.prompt).second)
            stored.prompts.push_back(manifest.prompt(clip.prompt).id);
    }
    return stored;
}

double seconds_since_1970() {
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch())
        .count();
}

}  // namespace clipjury
