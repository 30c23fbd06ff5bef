// Single frames of a study's clips, for the page and for the review's thumbnails. Any thread.
#pragma once

#include <optional>

#include "media/decode/clip_reader.hpp"
#include "media/encode/still.hpp"
#include "report/review/profiles.hpp"
#include "study/study.hpp"

namespace clipjury {

// Nothing if the study has no such clip, or it was never delivered.
std::optional<ClipId> delivered_clip(const Study& study, const ClipName& name);

// The whole picture, as large as fits in `box`. With no frame given it is the middle one, or the
// last that decodes before that. Nothing if the clip has no such frame. Throws Error.
std::optional<RgbaImage> whole_still(ClipReader& reader, std::optional<Frame> frame, Size box);

}  // namespace clipjury
