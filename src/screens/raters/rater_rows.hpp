// What the Raters screen lists: everyone with a share, a pack or a score. It names no model.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "decide/team.hpp"

namespace clipjury {

struct RaterRow {
    TeamMember member;
    std::size_t packs_away = 0;  // Made, not cancelled, and not come back.
    bool came_back = false;

    [[nodiscard]] std::string share_words() const;
    [[nodiscard]] std::string pack_words() const;
    [[nodiscard]] std::string progress_words() const;
};

struct RaterList {
    std::string title;
    std::vector<RaterRow> rows;          // By name.
    std::vector<std::string> notes;      // Where a race stands, and files that cannot be read.
    std::vector<std::string> skippable;  // As TeamView has them.
};

// `newcomers` are to score every prompt, so the study will not know of them until they have a
// pack. Any thread.
RaterList read_rater_list(const Path& study, std::span<const std::string> newcomers);

}  // namespace clipjury
