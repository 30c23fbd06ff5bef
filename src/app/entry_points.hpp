// The ways to open the window. Each returns when it closes, and throws Error if it cannot open.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/progress.hpp"
#include "core/window_options.hpp"

namespace clipjury {

struct Comparison;
class Draft;

bool display_available();

void open_compare(const Comparison& comparison, const WindowOptions& options);

// `rater` is who is looking, and is empty if they have not said.
void open_wall(const std::shared_ptr<Draft>& draft, const std::string& rater,
               const WindowOptions& options);

// Without a rater, it first asks who is scoring.
void open_scoring(const Path& study, const std::optional<std::string>& rater,
                  const WindowOptions& options, const ProgressCallback& progress);

// The home screen; with a source, its set-up over that.
void open_start(const Path& source, const WindowOptions& options);
void open_tour(const WindowOptions& options);

}  // namespace clipjury
