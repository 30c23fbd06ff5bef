// Which clips a study still lacks, and the command that makes each. Nothing here runs one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generate/command.hpp"
#include "study/study.hpp"

namespace clipjury {

inline constexpr int default_seeds = 3;
inline constexpr double default_generate_fps = 25;

// One clip to make. It goes by names, because study.toml may be edited while it is being made.
struct Order {
    std::string model;
    std::string prompt;
    std::string seed;
    Path stem;  // Where the clip will be, from the study's folder and without an extension.
    std::optional<double> price;
    Arguments command;
    CommandValues values;  // All but the output.

    [[nodiscard]] Arguments arguments(const Path& output) const;
};

struct Orders {
    std::vector<Order> to_make;  // Prompt by prompt, so that a run cut short leaves whole prompts.
    // Made by a run that was killed before it could list them, each with its file.
    std::vector<std::pair<Order, Path>> to_list;
    std::vector<std::string> warnings;  // Whole sentences, which name models.
};

// Brings each model that has a command up to `seeds` clips on each prompt. A refusal counts as a
// clip, and a failure does not. A race gets only the clips for its next checkpoint. Throws Error if
// a command could not be filled in.
Orders plan_orders(const Study& study, int seeds);

}  // namespace clipjury
