#include "record/records.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <set>

#include "core/error.hpp"
#include "platform/system.hpp"
#include "record/events.hpp"
#include "record/record_writer.hpp"
#include "record/this_machine.hpp"

namespace clipjury {
namespace {

std::vector<std::string> seeds_of(const Study& study, const Item& item) {
    std::vector<std::string> seeds;
    seeds.reserve(item.clips.size());
    for (const ClipId clip : item.clips) seeds.push_back(study.manifest().clip(clip).seed);
    return seeds;
}

class HandleFinder {
public:
    explicit HandleFinder(const Study& study) : study_(study) {}

    void fill_in(StoredEvent& stored) {
        stored.event.item = stored.subject ? study_.find_item(*stored.subject) : std::nullopt;
        stored.event.clip.reset();
        if (!stored.event.item) return;
        const Item& item = study_.design().item(*stored.event.item);
        if (item.clips.size() > 1 && !shows_the_same_clips(stored, item)) {
            stored.event.item.reset();
        } else if (stored.clip_seed) {
            stored.event.clip = study_.find_clip(item.model, item.prompt, *stored.clip_seed);
        }
    }

private:
    // A score on a seeds axis is about three clips together, and says nothing of any other three.
    bool shows_the_same_clips(const StoredEvent& stored, const Item& item) {
        if (!stored.seeds.empty()) {
            return std::ranges::is_permutation(stored.seeds, seeds_of(study_, item));
        }
        // Format 1 may have only their hashes.
        return stored.hashes.empty() || std::ranges::all_of(item.clips, [&](ClipId clip) {
                   const std::string& hash = hash_of(clip);
                   return hash.empty() || std::ranges::count(stored.hashes, hash) > 0;
               });
    }

    // Empty for a file that cannot be read, which is no sign that it has changed.
    const std::string& hash_of(ClipId clip) {
        const auto [known, is_new] = hashes_.try_emplace(clip);
        try {
            if (is_new) known->second = content_hash(study_.file_of(clip).path);
        } catch (const std::runtime_error&) {
            known->second.clear();
        }
        return known->second;
    }

    const Study& study_;
    std::map<ClipId, std::string> hashes_;
};

const PackKey& key_for(const Study& study, const Roster& roster, const ScoreFile& returned) {
    if (const PackKey* key = roster.find_pack(returned.pack)) return *key;
    const Path file = pack_key_path(study.paths(), returned.pack);
    std::error_code ignored;
    if (std::filesystem::exists(file, ignored)) read_pack_key(file);  // Says what is wrong with it.
    fail(
        "{} was scored in a pack, and its key, {}, is not there. Copy the score file to the "
        "study that the pack was made from, or put the key back.",
        returned.path.string(), file.string());
}

std::string or_login_name(const std::string& rater) {
    return rater.empty() ? platform::login_name() : rater;
}

}  // namespace

RaterRecord read_record(const Study& study, const Roster& roster, const RaterFiles& rater) {
    RaterRecord record{.name = rater.name};
    for (const ScoreFile& file : rater.files) {
        record.scored_here = record.scored_here || file.is_private;
        if (file.pack.empty() || file.pack == study.manifest().pack) {
            add_events(record.events, file.events);
            continue;
        }
        const PackKey& key = key_for(study, roster, file);
        std::vector<StoredEvent> translated = file.events;
        for (StoredEvent& stored : translated) key.translate(stored);
        add_events(record.events, translated);
        record.in_browser = record.in_browser || (key.web && count_scores(file.events) > 0);
    }
    resolve_links(record.events);
    const std::string mark = machine_mark();
    HandleFinder finder(study);
    for (StoredEvent& stored : record.events) {
        finder.fill_in(stored);
        record.ledger.apply(stored.event);
        // The private copy goes by the study's place, and this outlasts a move.
        record.scored_here = record.scored_here || (!mark.empty() && stored.id.starts_with(mark));
    }
    return record;
}

std::vector<RaterRecord> read_records(const Study& study, const Roster& roster) {
    std::vector<std::string> problems;
    std::vector<RaterRecord> records = readable_records(study, roster, &problems);
    if (!problems.empty()) throw Error(problems.front());
    return records;
}

std::vector<RaterRecord> readable_records(const Study& study, const Roster& roster,
                                          std::vector<std::string>* problems) {
    const auto report = [&](const std::string& problem) {
        if (problems != nullptr) problems->push_back(problem);
    };
    for (const UnreadableScores& file : roster.unreadable) report(file.message);
    std::vector<RaterRecord> records;
    for (const RaterFiles& rater : roster.raters) {
        try {
            records.push_back(read_record(study, roster, rater));
        } catch (const Error& error) {
            report(error.what());
        }
    }
    return records;
}

StoredEvent name_event(const Study& study, const Event& event) {
    StoredEvent stored{.event = event};
    if (event.item) {
        stored.subject = study.subject_of(*event.item);
        const Item& item = study.design().item(*event.item);
        if (item.clips.size() > 1 && gives_a_score(event.kind))
            stored.seeds = seeds_of(study, item);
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

bool is_blind(const RaterRecord& record) {
    return record.ledger.started() && !record.ledger.revealed();
}

bool is_blind(const Study& study, const Roster& roster, const std::string& rater) {
    const RaterFiles* files = roster.find(or_login_name(rater));
    return files != nullptr && is_blind(read_record(study, roster, *files));
}

bool record_reveal(const Study& study, const std::string& rater) {
    const Roster roster = read_roster(study.paths());
    const RaterFiles* files = roster.find(or_login_name(rater));
    if (files == nullptr) return false;
    const RaterRecord record = read_record(study, roster, *files);
    if (!is_blind(record)) return false;
    RecordWriter(study, roster, record)
        .append(name_event(study, {.kind = EventKind::reveal, .at = seconds_since_1970()}));
    return true;
}

std::set<ClipId> fixed_clips(const Study& study, const Roster& roster) {
    std::set<ClipId> fixed;
    std::vector<std::string> problems;
    for (const RaterRecord& record : readable_records(study, roster, &problems)) {
        for (const StoredEvent& stored : record.events) {
            if (!stored.event.item) continue;
            const std::vector<ClipId>& clips = study.design().item(*stored.event.item).clips;
            fixed.insert(clips.begin(), clips.end());
        }
    }
    bool all = !problems.empty();
    std::set<std::pair<std::optional<ModelId>, std::optional<PromptId>>> packed;
    for (const PackKey& key : roster.packs) {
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

double seconds_since_1970() {
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch())
        .count();
}

}  // namespace clipjury
