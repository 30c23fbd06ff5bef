#include "study/scores/records.hpp"

#include <chrono>
#include <set>

#include "core/error.hpp"
#include "study/pack/pack_key.hpp"

namespace clipjury {
namespace {

void fill_in_handles(const Study& study, StoredEvent& stored) {
    if (!stored.subject) return;
    stored.event.item = study.find_item(*stored.subject);
    if (!stored.event.item || !stored.clip_seed) return;
    const Item& item = study.design().item(*stored.event.item);
    stored.event.clip = study.find_clip(item.model, item.prompt, *stored.clip_seed);
}

void add_field(const Manifest& manifest, StoredEvent& stored) {
    std::set<ModelId> models;
    std::set<PromptId> prompts;
    for (const ManifestClip& clip : manifest.clips) {
        if (models.insert(clip.model).second)
            stored.models.push_back(manifest.model(clip.model).name);
        if (prompts.insert(clip.prompt).second)
            stored.prompts.push_back(manifest.prompt(clip.prompt).id);
    }
}

}  // namespace

RaterRecord read_record(const Study& study, const ScoreFileHead& head) {
    RaterRecord record{.name = head.rater, .events = read_stored_events(head.path)};
    const bool returned = !head.pack.empty() && head.pack != study.manifest().pack;
    const PackKey key = returned ? read_pack_key(study.paths(), head) : PackKey{};
    for (StoredEvent& stored : record.events) {
        key.translate(stored);
        fill_in_handles(study, stored);
        record.ledger.apply(stored.event);
    }
    return record;
}

std::vector<RaterRecord> read_records(const Study& study, const Roster& roster) {
    if (!roster.unreadable.empty()) throw Error(roster.unreadable.front().message);
    std::vector<RaterRecord> records;
    records.reserve(roster.files.size());
    for (const ScoreFileHead& head : roster.files) records.push_back(read_record(study, head));
    return records;
}

StoredEvent name_event(const Study& study, const Event& event) {
    StoredEvent stored{.event = event};
    if (event.item) stored.subject = study.subject_of(*event.item);
    if (event.clip) stored.clip_seed = study.manifest().clip(*event.clip).seed;
    if (event.kind == EventKind::plan || event.kind == EventKind::reveal) {
        add_field(study.manifest(), stored);
    }
    return stored;
}

bool is_blind(const Study& study, const Roster& roster, const std::string& rater) {
    const ScoreFileHead* head = roster.find(rater);
    if (head == nullptr) return false;
    const Ledger ledger = read_record(study, *head).ledger;
    return ledger.started() && !ledger.revealed();
}

void record_reveal(const Study& study, const std::string& rater) {
    const Roster roster = read_roster(study.paths());
    if (!is_blind(study, roster, rater)) return;
    ScoreFileWriter(*roster.find(rater))
        .append(name_event(study, {.kind = EventKind::reveal, .at = seconds_since_1970()}));
}

double seconds_since_1970() {
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch())
        .count();
}

}  // namespace clipjury
