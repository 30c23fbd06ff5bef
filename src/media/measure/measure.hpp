// How far a clip is from a reference, frame by frame, by libavfilter's own filters.
// docs/compare.md has the rules for clips that differ in size, format, rate or length.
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
    Frame first;  // The first pair of frames. There is at least one.
    Frame first_of_reference;
    std::vector<MetricValues> metrics;  // One for each of all_metrics.
    std::vector<std::string> notes;     // Sentences: what was done about clips that differ.

    [[nodiscard]] const MetricValues& of(Metric metric) const {
        return metrics.at(static_cast<std::size_t>(metric));
    }
    [[nodiscard]] int frames() const { return static_cast<int>(metrics.front().frames.size()); }
};

// Sets frame N of the clip against frame N + `lag` of the reference. Throws Error with a phrase.
Measurement measure(ClipReader& reference, ClipReader& clip, int lag,
                    const ProgressCallback& progress = ignore_progress);

}  // namespace clipjury
