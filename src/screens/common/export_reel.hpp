// Exporting a reel: its options, its progress and its outcome.
#pragma once

#include <variant>

#include "reel/reel.hpp"
#include "screens/common/screen.hpp"

namespace clipjury {

// `suggested` must not exist yet.
Outcome export_reel(std::variant<ClipReel, StudyReel> reel, Path suggested);

}  // namespace clipjury
