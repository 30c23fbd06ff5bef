// The clips of tools/awkward_clips.sh, and what the ffmpeg program says they hold.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "media/picture.hpp"
#include "support/support.hpp"

namespace clipjury::testing {

// The clips are made once, on first use.
Path awkward(const std::string& name);

struct AwkwardClip {
    std::string name;
    int frames = 48;  // 0 for one that is cut short.
    Size display{96, 64};

    [[nodiscard]] bool cut_short() const { return frames == 0; }
};
// Every clip, with the result that its comment in the script gives.
const std::vector<AwkwardClip>& awkward_clips();

// The raw frames that the ffmpeg program makes of each clip, by name. It is run once for all of
// them, because starting it takes longer than a clip does.
using FramesByClip = std::map<std::string, std::vector<std::string>>;
FramesByClip from_every_clip(const std::string& input_options,
                             const std::function<std::string(const AwkwardClip&)>& output_options);

// The planes without padding, one after another, as FFmpeg writes raw video.
std::string samples_of(const Picture& picture);

// The samples of each frame of a straight decode by the ffmpeg program, as samples_of() has them.
const std::vector<std::string>& straight_decode(const std::string& name);

// The same for any file, as checksums. A frame's is checksum_of() its picture.
std::vector<std::uint32_t> straight_checksums(const Path& file);
std::uint32_t checksum_of(const Picture& picture);

std::string bytes_in(const Path& file);

// The deadline only turns a hang into a failure.
bool eventually(const std::function<bool()>& holds);

// 0 to `count` - 1: forwards, then backwards, then shuffled.
std::vector<int> three_orders(int count);

// Whether `picture` is that frame of the straight decode. The last one of cut_short.avi is half
// missing, and what a decoder makes up for that half is not defined.
inline bool is_frame_of(const std::string& name, int frame, const Picture& picture) {
    const std::vector<std::string>& frames = straight_decode(name);
    const bool made_up = name == "cut_short.avi" && frame == std::ssize(frames) - 1;
    return made_up || samples_of(picture) == frames.at(frame);
}

}  // namespace clipjury::testing
