// What would make a comparison unfair. Only a choice of whether to trim or crop blocks.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/remedy.hpp"
#include "core/progress.hpp"
#include "record/snapshot.hpp"
#include "report/input/evidence.hpp"

namespace clipjury {

enum class FindingKind {
    duration,
    aspect,
    resolution,
    frame_rate,
    told_by_length,  // A rater could learn which clips are one model's.
    told_by_shape,
    overlay,  // A logo that raters can see.
    masked_logo,
    seeds,
    coverage,  // A model has no clip on a prompt.
    missing,
    unreadable,
    cut_short,
    duplicate,
    replaced,  // Since it was scored.
    audio,
    colour,
    dynamic_range,  // HDR beside SDR.
    prompt_text,
    requirements,  // No model meets them.
    length,        // Of the study.
};

enum class FindingSeverity { info, warning, error };

struct Finding {
    FindingKind kind = FindingKind::duration;
    FindingSeverity severity = FindingSeverity::warning;
    // These two are for the window and the report, so they hold no flag, file key or command.
    std::string message;
    std::string advice;
    Remedy remedy;
    std::string terminal_advice;  // For someone who edits study.toml. Empty if `advice` will do.
    std::vector<Remedy> alternatives;  // Where there is a choice to make.
};

// What is wrong and what to do, as `check` prints it.
std::string terminal_message(const Finding& finding);

std::string_view name_of(FindingKind kind);
std::string_view name_of(FindingSeverity severity);

// In the order of the kinds. It looks into every clip of these models, so it may be slow.
std::vector<Finding> check_study(const Snapshot& snapshot, std::span<const ModelId> models,
                                 const ProgressCallback& progress = ignore_progress);

// What is kept from someone who may yet score, and from someone who has begun.
enum class Secrecy { looks, everything };

// One finding for each kind and each mask, with no model, path or figure of a clip in its words,
// and no model for its remedy to point at. `looks` does that only to sizes, lengths and logos.
std::vector<Finding> blinded(std::span<const Finding> findings,
                             Secrecy secrecy = Secrecy::everything);

// The findings as a scorecard repeats them. They go by what raters saw, as the record has it.
std::vector<Control> controls_of(const Snapshot& snapshot, std::span<const ModelId> models,
                                 const ProgressCallback& progress = ignore_progress);
std::vector<Control> controls_from(std::span<const Finding> findings);

// For one rater, at a typical pace.
double seconds_to_score(const Study& study);
// How many prompts make a round that is not long.
int suggested_round(std::size_t prompts, double seconds);

// Suggests rounds where a study that has none is long.
std::optional<Finding> find_long_study(const Study& study);
// The same, as its terminal message.
std::optional<std::string> advice_on_rounds(const Study& study);

}  // namespace clipjury
