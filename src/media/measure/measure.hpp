// How far a clip is from a reference, frame by frame, by libavfilter's own filters.
// docs/reference/compare.md has the rules for clips that differ in size, format, rate or length.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/progress.hpp"
#include "media/decode/clip_reader.hpp"

namespace clipjury {

enum class Metric { psnr, ssim };
inline constexpr std::array<Metric, 2> all_metrics{Metric::psnr, Metric::ssim};

std::string_view name_of(Metric metric);

struct MetricValues {
    std::vector<double> frames;  // The PSNR of two equal frames is infinite.
    double overall = 0;          // As the ffmpeg program sums them up.

    // The position in `frames` of the first of the lowest.
    [[nodiscard]] int worst() const;
};

struct Measurement {
    Frame first;  // Of the clip's frames that were measured, which follow each other.
    std::vector<Frame> of_reference;    // What each was set against. There is at least one.
    std::vector<MetricValues> metrics;  // One for each of all_metrics.
    std::vector<std::string> notes;     // Sentences: what was done about clips that differ.

    [[nodiscard]] const MetricValues& of(Metric metric) const {
        return metrics.at(static_cast<std::size_t>(metric));
    }
    [[nodiscard]] int frames() const { return static_cast<int>(metrics.front().frames.size()); }
};

struct FramePairing {
    int lag = 0;            // Frame 0 of the clip goes with this frame of the reference.
    bool any_rate = false;  // One of the two is a folder of images, which has no rate of its own.
};

// Frames pair up by number, but a frame that lasts as long as two counts as two. Throws Error with
// a phrase.
Measurement measure(ClipReader& reference, ClipReader& clip, FramePairing pairing,
                    const ProgressCallback& progress = ignore_progress);

}  // namespace clipjury
