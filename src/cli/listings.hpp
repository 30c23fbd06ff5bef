// What check, status and probe print, as text and as JSON.
#pragma once

#include <span>
#include <string>

#include "check/findings.hpp"
#include "decide/overview.hpp"
#include "media/decode/facts.hpp"

namespace clipjury {

void print_findings(std::span<const Finding> findings, bool json);

// Counts of scores, and never a score.
void print_progress(const Snapshot& snapshot, bool json);

void print_clip_facts(const ClipFacts& facts, bool json);

}  // namespace clipjury
