// What a comparison can be made into. Each takes a copy, and gives the dialog that does it.
#pragma once

#include "comparison/mark_lists.hpp"
#include "screens/common/screen.hpp"

namespace clipjury {

// Asks where, and hands on a name that has the suggested one's extension.
Outcome ask_where_to_save(std::string title, const Path& suggested,
                          std::function<Outcome(const Path&)> save);

enum class MarkList { csv, edl };
Outcome export_marks(const Comparison& comparison, ClipFrameNames names, MarkList kind);

// By clip; none for one that cannot be shown.
Outcome save_panes(const Comparison& comparison, std::vector<std::optional<Frame>> frames);

Outcome export_comparison_reel(const Comparison& comparison);

// The screen beneath closes as the scoring opens, because it names the clips.
Outcome score_comparison(const Comparison& comparison);

}  // namespace clipjury
