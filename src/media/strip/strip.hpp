// Copies a clip for an outside rater, leaving behind all that could name its model or maker.
#pragma once

#include "core/files.hpp"

namespace clipjury {

// `clip` is a video, an animated or still image, or an image sequence. The copy decodes
// to the same pictures and sound at the same times, and appears whole or not at all. Gives its
// path.
//
// Everything that moves is named ".mp4", whatever it holds, because an extension such as ".webp"
// points to one generator and clips are opened by their content. A still image keeps the extension
// of its format, and a sequence becomes a folder.
//
// Like the rest of this layer, an Error is a phrase that does not name the file. Any thread.
//
// A matrix that is guessed from the file's writer becomes a tag, as the copy names no writer. Give
// `has_own_matrix` where the model's own setting takes the place of every guess.
Path strip_clip(const Path& clip, const Path& output_without_extension,
                bool has_own_matrix = false);

}  // namespace clipjury
