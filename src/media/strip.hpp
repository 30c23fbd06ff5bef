// Copies a clip for an outside rater, leaving behind all that could name its model or maker.
#pragma once

#include "core/files.hpp"

namespace clipjury {

// `clip` is a video, an animated or still image, or a folder of numbered images. The copy decodes
// to the same pictures and sound at the same times. Its extension is chosen here, and depends only
// on the codecs; a folder gets none. It appears whole or not at all. Gives the path written.
// Like the rest of this layer, an Error is a phrase that does not name the file. Any thread.
Path strip_clip(const Path& clip, const Path& output_without_extension);

}  // namespace clipjury
