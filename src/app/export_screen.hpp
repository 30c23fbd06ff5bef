// Exporting a reel: its options, its progress and its outcome. It opens over another screen.
#pragma once

#include <variant>

#include "app/screen.hpp"
#include "reel/reel.hpp"

namespace clipjury {

// `output` must not exist yet.
std::unique_ptr<Screen> export_screen(Services& services, std::variant<ClipReel, StudyReel> reel,
                                      Path output);

}  // namespace clipjury
