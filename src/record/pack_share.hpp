// pack.toml, in a pack that is for one rater. It lists what they are to score, because one clip
// may be wanted on some axes and not on others.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "study/study.hpp"

namespace clipjury {

inline constexpr const char* pack_share_name = "pack.toml";

// The active items of `design` are the ones to score. `seeds` has each packed clip's alias.
std::string pack_share_text(const std::string& rater, const Design& design,
                            const std::map<ClipId, std::string>& seeds);

// Whom the study is for, if it is such a pack.
std::optional<std::string> pack_rater(const Study& study);

// The study's design, or in such a pack, what it lists.
Design whole_design(const Study& study);

}  // namespace clipjury
