// `pack --web`.
#pragma once

#include <string>

#include "record/snapshot.hpp"

namespace clipjury {

// For a `blind` user, no error names a clip's file. `return_to` may be empty.
void web_pack_command(const Snapshot& snapshot, const std::string& for_rater, const Path& out,
                      bool blind, const std::string& return_to = {});

}  // namespace clipjury
