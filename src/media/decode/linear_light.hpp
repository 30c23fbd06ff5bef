// EXR holds linear light, which looks far too dark if it is shown as it is.
#pragma once

#include "media/ffmpeg.hpp"

namespace clipjury {

// A floating-point frame through the sRGB curve, as 16-bit RGB with straight alpha. Light above 1
// is clipped, as in a compositor's plain sRGB view. Null for any other kind of frame.
av::FramePtr linear_to_display(const AVFrame& frame);

// A frame of half floats as full ones, which are all that FFmpeg's EXR encoder takes. Null for any
// other kind of frame.
av::FramePtr widened_floats(const AVFrame& frame);

}  // namespace clipjury
