// What a pack of any kind is to hold, and what its rater is asked for.
#pragma once

#include <optional>
#include <string>

#include "study/pack/pack_key.hpp"
#include "study/race/assignment.hpp"

namespace clipjury {

struct PackOrder {
    std::string rater;  // Empty if the pack is for anyone.
    Design design;      // The study's, in which just the items to score are active.
};

// With a rater, what they still have to score; else everything. It also copies any of their scores
// that the new pack's file would replace if it were put in scores/ by hand. Throws Error for a
// pack, a broken lock, a bad name, or if there is nothing to score.
PackOrder order_pack(const Study& study, const std::string& for_rater);

// With a new id, and no aliases yet.
PackKey new_pack_key(const Study& study, const PackOrder& order);

// Throws Error unless `out` is absent, or an empty folder.
void require_empty_place(const Path& out);

// pack.toml, in a pack that is for one rater. It lists what they are to score, because one clip
// may be wanted on some axes and not on others. `seeds` has each packed clip's alias.
inline constexpr const char* pack_share_name = "pack.toml";
std::string pack_share_text(const PackOrder& order, const std::map<ClipId, std::string>& seeds);
// Whom the study is for, if it is such a pack.
std::optional<std::string> pack_rater(const Study& study);

// The study's design, or in such a pack, what it lists.
Design whole_design(const Study& study);
// assign_work(), with the same exception.
Assignment work_for(const Study& study, const Roster& roster, std::span<const RaterRecord> records,
                    const std::string& rater, const AssignmentRequest& request = {});

}  // namespace clipjury
