// Frames that are worth a look, each judged against its own neighbours. A suspect only points: it
// is not a score, and says nothing of whether the change was meant.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/time.hpp"

namespace clipjury {

enum class SuspectKind { soft, flicker, pop, jolt, repeated, frozen, black, cut };

std::string_view name_of(SuspectKind kind);

struct Suspect {
    Frame frame;  // The first, where it lasts for several.
    SuspectKind kind = SuspectKind::soft;
    double strength = 0;  // From 0 to 1, on one scale for all kinds.
};

struct FrameMeasures;

// Strongest first. No two are on the same frame, or on frames next to each other.
std::vector<Suspect> find_suspects(std::span<const FrameMeasures> frames);

}  // namespace clipjury
