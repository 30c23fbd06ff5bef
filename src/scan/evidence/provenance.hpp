// What is known of how each clip was made, apart from where it is filed.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "scan/evidence/list_file.hpp"
#include "scan/files/listing.hpp"

namespace clipjury::scan {

inline constexpr std::size_t max_workflow_bytes = std::size_t{4} << 20;
inline constexpr std::size_t max_told_settings = 200;  // In one folder.

// Each text is empty where the source does not settle it.
struct Provenance {
    enum class Source { tags, list, text_file, script_name };

    std::string model;  // With its LoRAs.
    std::string text;   // The positive prompt. A script's name holds only its first words.
    std::string seed;
    std::string image;  // The name of the input image's file.
    Source source = Source::tags;
    std::map<std::string, std::string>
        settings;  // Such as cfg and steps, by the generator's names.

    [[nodiscard]] bool tells_prompt() const { return !text.empty() || !image.empty(); }
};

// From a ComfyUI workflow, or a generator's settings such as Wan2GP's, however often it was encoded
// or wrapped. `clip_name` chooses among a workflow's several outputs. Throws Error, with a phrase,
// past a limit.
Provenance parse_provenance(std::string_view json, std::string_view clip_name = {});

// A model's name from the files of its weights and of its LoRAs, each of those with its strength.
std::string model_name(const std::vector<std::string>& weights,
                       const std::vector<std::pair<std::string, double>>& loras);

struct Provenances {
    std::map<const Found*, Provenance> by_clip;
    std::set<Path> used;              // Files that spoke for a clip beside them.
    std::vector<std::string> doubts;  // About workflows that were refused.

    [[nodiscard]] const Provenance* of(const Found& clip) const {
        const auto found = by_clip.find(&clip);
        return found == by_clip.end() ? nullptr : &found->second;
    }
};

// The first of these that tells something: the clip's tags, a companion's, a list that names the
// clip's file, a text file of the clip's name, and the name that a generator's script gave it.
Provenances read_provenances(const Listing& listing, const std::vector<PromptList>& lists,
                             const ProgressCallback& progress);

}  // namespace clipjury::scan
