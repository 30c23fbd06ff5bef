// Which clips a study still lacks, and the command that makes each. Nothing here runs one.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "generate/attempt.hpp"
#include "generate/command.hpp"
#include "study/study.hpp"

namespace clipjury {

inline constexpr int default_seeds = 3;
inline constexpr double default_generate_fps = 25;

// One clip to make.
struct Order : ClipRequest {
    std::optional<double> price;
    Arguments command;
    CommandValues values;  // All but the output and the prompt's file.

    [[nodiscard]] Arguments arguments(const Path& output) const;
};

// A clip that an earlier run paid for, and did not list.
struct FoundClip {
    ClipRequest request;
    Path file;
    Path folder;  // Its attempt's. Empty for a file that is in clips/ already.
};

struct Orders {
    std::vector<Order> to_make;  // Prompt by prompt, so that a run cut short leaves whole prompts.
    std::vector<FoundClip> to_list;
    std::vector<ClipAttempt> came_to_nothing;
    std::set<std::string> reworded;     // The prompts that are sent in their earlier words.
    std::vector<std::string> warnings;  // Whole sentences, which name models.
};

// What a prompt is sent as, if it was reworded after some of its clips were made.
enum class Rewording { keep_earlier_words, send_new_words };

// Brings each model that has a command up to `seeds` clips on each prompt. A refusal counts as a
// clip, and a failure does not. A race gets only the clips for its next checkpoint. Throws Error if
// a command could not be filled in.
Orders plan_orders(const Study& study, int seeds,
                   Rewording rewording = Rewording::keep_earlier_words);

}  // namespace clipjury
