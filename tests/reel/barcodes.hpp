// Clips that show their own number and frame, and a reader for them. The ffmpeg program writes and
// decodes them, and the reader finds them by their colours, so it needs no knowledge of a layout.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "support/support.hpp"

namespace clipjury::testing {

struct BarcodeClip {
    int id = 0;  // Up to 15.
    std::string fps = "24";
    int frames = 12;  // Up to 128.
    Size size{208, 118};
    std::string sound;  // An expression in t; empty for no track.
};

Path make_barcode_clip(const Path& file, const BarcodeClip& clip);

struct Barcode {
    int id = 0;
    int frame = 0;
    Rect place;  // To within a few pixels.
};

// A video as the ffmpeg program decodes it, at half its size.
class Screening {
public:
    explicit Screening(const Path& video);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int frames() const;
    // Red, green and blue at a place in the whole-size picture.
    [[nodiscard]] std::array<int, 3> colour(int frame, int x, int y) const;
    // In reading order.
    [[nodiscard]] std::vector<Barcode> barcodes(int frame) const;
    [[nodiscard]] std::vector<int> ids(int frame) const;

private:
    Size size_;
    std::string pixels_;
};

// What ffprobe says of the streams: their `entries`, with commas between, and a line for each.
std::string stream_facts(const Path& video, const std::string& entries);

}  // namespace clipjury::testing
