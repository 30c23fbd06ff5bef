// Strips a clip that FFmpeg demuxes.
//
// No one container holds every codec, edit list, time base and rotation, and which one keeps a
// given clip intact varies with the FFmpeg release. So the copy is checked, not predicted:
//   1. Survey the original: when each picture shows, how it is displayed, and the decoded sound.
//   2. Write the cleaned packets into each container that takes the codec, the most ordinary first,
//      and keep the first copy whose own survey agrees.
//   3. If none does, decode the pictures and store them without loss. That copy is much larger.
// A copy starts empty and is given one picture track and one sound track, so tags, chapters, cover
// art, data tracks and C2PA boxes never reach it.
#pragma once

#include "core/files.hpp"

namespace clipjury::strip {

void write_bare_video(const Path& clip, const Path& copy, bool has_own_matrix);

}  // namespace clipjury::strip
