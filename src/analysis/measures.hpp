// The few numbers that are kept of each frame. Levels of grey run from 0 to 255.
#pragma once

#include <array>
#include <deque>
#include <vector>

#include "analysis/thumbnail.hpp"

namespace clipjury {

struct FrameMeasures {
    float brightest = 0;  // The level of its brightest block.

    // Against the frame before; zero in the first frame.
    float difference = 0;   // The mean, in levels.
    float brightening = 0;  // As a logarithm, in the median block.
    float sharpening = 0;   // As a logarithm.
    float shift_x = 0;      // Of the whole picture, as a share of its width.
    float shift_y = 0;      // As a share of its height.

    // Against the frames on both sides; zero in the first and last frames.
    float flash = 0;  // How far its brightness lies beyond both, as a logarithm.
    // How far a part of the picture lies beyond both, as a multiple of what is usual there: in the
    // worst part, and in the part that a fifth of the picture exceeds.
    float detour = 0;
    float wide_detour = 0;
};

// Takes a clip's pictures in order. It holds only the last few, however long the clip is.
class FrameMeter {
public:
    void add(const Picture& picture);
    // One for each picture. Nothing may be added afterwards.
    std::vector<FrameMeasures> finish();

private:
    static constexpr int blocks_a_side = 16;
    using Blocks = std::array<float, std::size_t{blocks_a_side} * blocks_a_side>;

    struct Recent {
        Thumbnail thumbnail;
        Blocks levels{};
        Blocks beyond{};  // How far its pixels lie outside the range of the frames on both sides.
        Blocks across{};  // How far those two frames differ from each other.
    };

    template <typename Level>
    static Blocks block_means(Level level);
    static float flash(const Blocks& before, const Blocks& now, const Blocks& after);
    static float brightening(const Blocks& before, const Blocks& after);
    // Of the frame that is `age` frames before the newest.
    void measure_detour(int age);

    std::deque<Recent> recent_;  // The newest first.
    std::vector<FrameMeasures> measures_;
};

}  // namespace clipjury
