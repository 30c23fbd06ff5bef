// The one way to set up and run swscale. Only src/media includes this.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "core/geometry.hpp"
#include "media/ffmpeg.hpp"

namespace clipjury {

// One side of a conversion.
struct PixelLayout {
    Size size;
    AVPixelFormat format = AV_PIX_FMT_NONE;
    bool full_range = false;  // Of YUV. A JPEG format has the full range whatever this says.
    // In luma pixels from the top left one. None leaves it to swscale, which takes the centre.
    std::optional<std::pair<float, float>> chroma_site;

    bool operator==(const PixelLayout&) const = default;
};

struct Scaling {
    PixelLayout from;
    PixelLayout to;
    int flags = SWS_BILINEAR;
    bool rgb_to_bt709 = false;  // Else RGB becomes YUV by BT.601.

    bool operator==(const Scaling&) const = default;
};

// Keeps swscale's tables for as long as the scaling stays the same. One thread at a time.
class PixelScaler {
public:
    // Each array has four entries. swscale may read or write a little past the end of a row.
    // Throws Error with a phrase.
    void run(const Scaling& scaling, const std::uint8_t* const* from, const int* from_strides,
             std::uint8_t* const* to, const int* to_strides);

    // Into a frame of its own.
    av::FramePtr to_frame(const Scaling& scaling, const std::uint8_t* const* from,
                          const int* from_strides);

private:
    Scaling scaling_;
    av::Scaler context_;
};

// With memory for its pixels.
av::FramePtr blank_frame(Size size, AVPixelFormat format);

}  // namespace clipjury
