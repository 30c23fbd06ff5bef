// Writes study.toml, and edits one in a way that keeps its author's comments and layout.
#pragma once

#include <span>
#include <string>

#include "study/manifest.hpp"

namespace clipjury {

// A whole file, with comments that explain the settings.
std::string manifest_text(const Manifest& manifest);

// Appends the models, prompts and clips that `grown` has after those of `before`, which was read
// from `file`.
void append_to_manifest(const Path& file, const Manifest& before, const Manifest& grown);

void withdraw_in_manifest(const Path& file, std::span<const std::string> models);

}  // namespace clipjury
