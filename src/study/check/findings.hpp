// What would make a comparison unfair. A finding warns, and never blocks.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "study/scores/records.hpp"

namespace clipjury {

enum class FindingKind {
    duration,
    aspect,
    resolution,
    frame_rate,
    seeds,
    coverage,  // A model has no clip on a prompt.
    missing,
    unreadable,
    cut_short,
    duplicate,
    replaced,  // Since it was scored.
    audio,
    colour,
    prompt_text,
    length,  // Of the study.
};

enum class FindingSeverity { info, warning, error };

struct Finding {
    FindingKind kind = FindingKind::duration;
    FindingSeverity severity = FindingSeverity::warning;
    std::string message;
};

std::string_view name_of(FindingKind kind);
std::string_view name_of(FindingSeverity severity);

// In the order of the kinds. It looks into every clip of these models, so it may be slow.
std::vector<Finding> check_study(const Study& study, std::span<const ModelId> models,
                                 std::span<const RaterRecord> records);

// One finding for each kind, in words that have no model, path or figure of a clip.
std::vector<Finding> blinded(std::span<const Finding> findings);

// The findings as a scorecard repeats them.
std::vector<Control> controls_from(std::span<const Finding> findings);

// For one rater, at a typical pace.
double seconds_to_score(const Study& study);
// How many prompts make a round that is not long.
int suggested_round(std::size_t prompts, double seconds);

// Suggests rounds where a study that has none is long.
std::optional<std::string> advice_on_rounds(const Study& study);

}  // namespace clipjury
