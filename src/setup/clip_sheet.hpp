// A spreadsheet with a row for each clip: model, prompt and file, and perhaps seed, text and
// status.
#pragma once

#include "study/manifest/manifest.hpp"

namespace clipjury {

// Whether it is a table with the three columns that are required.
bool is_clip_sheet(const Path& file);

// Whether it has a column for the model, which a mere list of prompts lacks.
bool is_meant_as_clip_sheet(const Path& file);

// Models, prompts and clips, with absolute paths. Every error gives the file and the line.
Manifest read_clip_sheet(const Path& file);

}  // namespace clipjury
