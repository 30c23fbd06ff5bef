// A study that is judged by picks: its cases, each rater's place in it, and its evidence.
#pragma once

#include <span>
#include <string>

#include "decide/picks/pick_session.hpp"
#include "record/snapshot.hpp"

namespace clipjury {

// Of the models that are not withdrawn and meet the requirements.
PickField pick_field(const Study& study);

PickSetup pick_setup(const Snapshot& snapshot, const std::string& rater);

// The picks that the rater has made, of those that their minutes and the cases should allow.
Progress pick_progress(const Snapshot& snapshot, const std::string& rater);

// What the study's cases can prove, in a sentence or three.
std::string pick_outlook(const Study& study);

// Without the title, the controls and the notes on files.
Evidence picked_evidence(const Snapshot& snapshot, std::span<const ModelId> wanted);

}  // namespace clipjury
