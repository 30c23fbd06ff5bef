// What there is to show of each model: its best and worst shots, where it wins and loses, and its
// marked faults. Models, prompts, axes and marks are positions in the Scorecard's lists.
#pragma once

#include <compare>
#include <cstddef>
#include <string>
#include <vector>

#include "report/scorecard.hpp"

namespace clipjury {

// One clip, by the names that scores go by.
struct ClipName {
    std::string model;
    std::string prompt;
    std::string seed;

    auto operator<=>(const ClipName&) const = default;
};

inline ClipName clip_of(const Subject& subject) {
    return {subject.model, subject.prompt, subject.seed};
}

// Which of a model's seeds stands for it on a prompt.
enum class SeedPick { best, middle, worst };
ClipName pick_clip(const Scorecard& card, std::size_t model, std::size_t prompt, SeedPick pick);

struct ProfileShot {
    ClipName clip;
    std::size_t prompt = 0;
    double total = 0;  // The model's on that prompt.
};

// How far a model is from the best of its rivals, on one prompt or one axis.
struct ProfileGap {
    std::size_t on = 0;
    std::size_t rival = 0;
    double gap = 0;  // Above 0.
};

// Widest first. Being level with the best rival is neither a win nor a loss.
struct WinsAndLosses {
    std::vector<ProfileGap> wins;
    std::vector<ProfileGap> losses;
};

struct ModelProfile {
    // No score is among both. Where all prompts scored alike, `best` has one and `worst` none.
    std::vector<ProfileShot> best;   // Best first.
    std::vector<ProfileShot> worst;  // Worst first.
    std::size_t prompts_scored = 0;
    WinsAndLosses prompts;
    WinsAndLosses axes;
    std::vector<std::size_t> marks;  // Those that say most come first: with a box, with a note.
};

// One for each of Scorecard::models.
std::vector<ModelProfile> model_profiles(const Scorecard& card);

}  // namespace clipjury
