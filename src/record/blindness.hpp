// Who may be looking when a command or a screen would name a model.
#pragma once

#include <string>
#include <vector>

#include "record/records.hpp"

namespace clipjury {

// Those of the people who may be looking who have scored and not revealed. `rater` is who says that
// they are looking. If it is empty, that is the login name, and with `anyone_here` also whoever has
// scored this study on this machine. Throws Error if the rater's own file cannot be read.
std::vector<std::string> blind_viewers(const Study& study, const Roster& roster,
                                       const std::string& rater, bool anyone_here);

}  // namespace clipjury
