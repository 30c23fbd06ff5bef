// packs/ID.toml: what a pack's aliases stand for. It stays in the original study.
#pragma once

#include <map>
#include <string>

#include "study/scores/score_file.hpp"
#include "study/study.hpp"

namespace clipjury {

// Each map goes from the pack's word to the study's.
struct PackKey {
    std::map<std::string, std::string> models;
    std::map<std::string, std::string> prompts;  // Only those whose id names a model.
    std::map<std::string, std::string> seeds;    // Every clip's alias is its own.
    std::map<std::string, std::string> hashes;   // Of a stripped clip, and of its original.

    void translate(StoredEvent& stored) const;
};

Path pack_key_path(const StudyPaths& paths, const std::string& pack);
std::string pack_key_text(const PackKey& key);

// Throws Error, naming the score file, if the study has no key for the pack that it came from.
PackKey read_pack_key(const StudyPaths& paths, const ScoreFileHead& returned);

}  // namespace clipjury
