// Chooses the fields that are the model and the prompt. A full grid is as full when it is turned on
// its side, so this takes other cues.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "scan/fields/table.hpp"

namespace clipjury::scan {

// What one field's values look like.
struct Cues {
    Cues(const FolderFacts& facts, const Field& field);

    [[nodiscard]] bool like_models() const { return lean <= -1; }
    [[nodiscard]] bool like_prompts() const { return lean >= 1; }

    double lean = 0;          // Above 0 towards prompts, and below towards models.
    bool plain = false;       // The one value says nothing, as "outputs" does.
    bool counts_up = false;   // Numbers from 0 or 1, with few gaps.
    bool padded = false;      // Such numbers, written as "001" is.
    bool round = false;       // Numbers such as 500 and 1000.
    bool in_list = false;     // Numbers that a list has a prompt for each of.
    bool whole_list = false;  // And it has no others.
    bool categories = false;  // Words that lists are named after, or have as tags.
};

// The roles so far, while they are being worked out.
struct OpenRoles {
    const FieldTable& table;
    std::vector<Cues> cues;
    std::vector<std::optional<Role>> roles;
    std::set<std::size_t> guesses;

    [[nodiscard]] Groups groups(Role role) const;
    // The positions of the fields that have this role, or none yet.
    [[nodiscard]] std::vector<std::size_t> having(std::optional<Role> role) const;
    // MODEL/PROMPT_SEED.
    [[nodiscard]] bool is_usual_layout(std::size_t model, std::size_t prompt) const;
};

// Sets whichever of the two is still open. False if the fields show no model and prompt.
bool choose_axes(OpenRoles& open);

}  // namespace clipjury::scan
