// Matroska, WebM and FLV round each frame's time to a millisecond, so that 24 fps comes out as a
// mixture of 41 and 42 ms, and never lines up with another clip at 24 fps.
#pragma once

#include "core/time.hpp"

namespace clipjury {

// The exact times of a standard rate, if `times` are those rounded to milliseconds. Else `times`.
// `declared` is the frame length that the file states, which decides between rates that both fit.
FrameTimes at_standard_rate(FrameTimes times, Time declared);

}  // namespace clipjury
