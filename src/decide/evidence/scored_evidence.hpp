// The part of a study's evidence that follows from its manifest and its records, with no clip
// opened.
#pragma once

#include <span>

#include "record/snapshot.hpp"
#include "report/input/evidence.hpp"

namespace clipjury {

// For these models. In a race, one that is out has no clips on the later prompts, and `racing`
// keeps that from counting as a lack of seeds.
Evidence scored_evidence(const Snapshot& snapshot, std::span<const ModelId> models, bool racing);

}  // namespace clipjury
