// The bytes of real clips that are as small as can be, for tests that need many files.
#pragma once

#include "support/support.hpp"

namespace clipjury::testing {

inline std::string tiny_clip_bytes(const std::string& more_inputs) {
    return ffmpeg("-f lavfi -i testsrc=s=32x32:r=10:d=0.3 " + more_inputs +
                  " -c:v mpeg4 -movflags frag_keyframe+empty_moov -f mp4 -");
}

inline const std::string& silent_clip() {
    static const std::string bytes = tiny_clip_bytes("");
    return bytes;
}

inline const std::string& clip_with_sound() {
    static const std::string bytes = tiny_clip_bytes("-f lavfi -i sine=d=0.3");
    return bytes;
}

}  // namespace clipjury::testing
