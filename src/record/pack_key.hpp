// packs/ID.toml: whom a pack is for, the rules that it locked, and what its aliases stand for.
// It stays in the original study.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include "record/score_file.hpp"
#include "study/study.hpp"

namespace clipjury {

struct PackKey {
    std::string id;
    Path file;          // Where it was read from.
    std::string rater;  // Empty if the pack is for anyone.
    bool web = false;
    bool cancelled = false;
    int scores = 0;  // How many it asks for.

    // Format 1 has none of these four.
    std::optional<RubricLock> lock;                       // Its time is when the pack was made.
    std::set<std::pair<std::string, std::string>> holds;  // Models and prompts, by real names.
    std::vector<std::string> study_models;  // What the whole study had clips for at that time.
    std::vector<std::string> study_prompts;

    // Each map goes from the pack's word to the study's.
    std::map<std::string, std::string> models;
    std::map<std::string, std::string> prompts;  // Only those whose id names a model.
    std::map<std::string, std::string> seeds;    // Every clip's alias is its own.
    std::map<std::string, std::string> hashes;   // Of a stripped clip, and of its original.
    std::map<std::string, std::string>
        texts;  // From a prompt's real id to the words that were packed.
    std::map<std::string, std::string> shown;  // The same, to its presentation_text().
    // Packed only so that another clip is not shown alone. A score for one is a repeat.
    std::set<Subject> companions;

    void translate(StoredEvent& stored) const;
    // Gives a returned file's lock the study's terms, which a pack does not know.
    void complete(ScoreFile& returned) const;
};

Path pack_key_path(const StudyPaths& paths, const std::string& pack);

PackKey read_pack_key(const Path& file);
// The oldest first. `problems` gets a sentence for each key that cannot be read.
std::vector<PackKey> read_pack_keys(const StudyPaths& paths, std::vector<std::string>& problems);

// Writes the key, which locks the rubric. Call it just before the pack takes its name: a key with
// no pack can be cancelled, and a pack with no key wastes a rater's day.
void register_pack(const Study& study, const PackKey& key);

// Lifts the lock of the pack with that id, or of that rater's packs that have not come back, and
// gives their keys. The keys stay, so a file that comes after all counts if the rules still fit.
// Throws Error if there is no such pack.
std::vector<PackKey> cancel_pack(const Study& study, const std::string& id_or_rater);

}  // namespace clipjury
