#include "media/measure/measure.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "media/measure/metric_graph.hpp"

namespace clipjury {
namespace {

// As `check` allows. It lets 23.976 stand beside 24, and not 25.
constexpr double rate_tolerance = 0.02;
constexpr double shape_tolerance = 0.01;
constexpr int least_measured_side = 16;  // SSIM's windows must fit in the chroma planes.

void require_one_rate(const FrameTimes& reference, const FrameTimes& clip) {
    if (reference.frames() == 1 || clip.frames() == 1) return;
    const auto rate = [](const FrameTimes& times) {
        return times.frames() / to_seconds(times.end());
    };
    if (std::abs(rate(clip) / rate(reference) - 1) > rate_tolerance) {
        fail("it has {:.4g} frames a second and the reference has {:.4g}, so frames do not pair up",
             rate(clip), rate(reference));
    }
}

Size upright_size(const Picture& picture) { return picture.orientation.turned(picture.size()); }

std::string format_words(const Picture& picture) {
    const bool marked = picture.colour.full_range && picture.colour.matrix != Matrix::rgb;
    return (marked ? "full-range " : "") + pixel_format_of(picture);
}

std::vector<std::string> notes_on_pair(const Picture& reference, const Picture& clip) {
    const Size own = upright_size(clip);
    const Size wanted = upright_size(reference);
    if (std::abs(clip.display.aspect() / reference.display.aspect() - 1) > shape_tolerance) {
        fail("it is {}x{} and the reference is {}x{}, which is another shape", clip.display.width,
             clip.display.height, reference.display.width, reference.display.height);
    }
    if (std::min(wanted.width, wanted.height) < least_measured_side)
        fail("the reference is less than {} pixels a side", least_measured_side);
    std::vector<std::string> notes;
    if (own != wanted) {
        notes.push_back(fmt::format("Scaled from {}x{} to {}x{}, bicubic.", own.width, own.height,
                                    wanted.width, wanted.height));
    }
    if (format_words(clip) != format_words(reference)) {
        notes.push_back(
            fmt::format("Converted from {} to {}.", format_words(clip), format_words(reference)));
    }
    const auto tagged_yuv = [](const Colour& colour) {
        return !colour.matrix_guessed && colour.matrix != Matrix::rgb;
    };
    if (clip.colour.transfer != reference.colour.transfer ||
        clip.colour.primaries != reference.colour.primaries ||
        (tagged_yuv(clip.colour) && tagged_yuv(reference.colour) &&
         clip.colour.matrix != reference.colour.matrix))
        notes.emplace_back(
            "Its colour tags differ, and the stored values are compared as they are.");
    if (clip.has_alpha() || reference.has_alpha()) notes.emplace_back("Alpha is left out.");
    return notes;
}

// The ffmpeg program takes the mean of the squared errors, and not of their decibels.
void sum_up(MetricValues& values, Metric metric) {
    double sum = 0;
    for (const double value : values.frames)
        sum += metric == Metric::psnr ? std::pow(10, -value / 10) : value;
    const double mean = sum / static_cast<double>(values.frames.size());
    values.overall = metric == Metric::psnr ? -10 * std::log10(mean) : mean;
}

}  // namespace

std::string_view name_of(Metric metric) {
    constexpr std::array names{"PSNR", "SSIM"};
    return names.at(static_cast<std::size_t>(metric));
}

int MetricValues::worst() const {
    return static_cast<int>(std::ranges::min_element(frames) - frames.begin());
}

Measurement measure(ClipReader& reference, ClipReader& clip, int lag,
                    const ProgressCallback& progress) {
    require_one_rate(*reference.times(), *clip.times());
    Measurement result{.first = {std::max(0, -lag)}, .first_of_reference = {std::max(0, lag)}};
    const int expected = std::min(clip.times()->frames() - result.first.value,
                                  reference.times()->frames() - result.first_of_reference.value);
    std::optional<MetricGraph> graph;
    std::string kinds;
    for (int pair = 0;; ++pair) {
        progress({"Measuring", static_cast<std::size_t>(pair),
                  static_cast<std::size_t>(std::max(expected, pair))});
        const std::optional<Picture> wanted = reference.read(result.first_of_reference + pair);
        const std::optional<Picture> own = clip.read(result.first + pair);
        if (!wanted || !own) break;
        const auto kind_of = [](const Picture& picture) {
            return fmt::format("{}x{} {} ", picture.size().width, picture.size().height,
                               pixel_format_of(picture));
        };
        if (!graph) {
            result.notes = notes_on_pair(*wanted, *own);
            graph.emplace(*wanted, *own);
            kinds = kind_of(*wanted) + kind_of(*own);
        }
        if (kinds != kind_of(*wanted) + kind_of(*own))
            fail("a size or pixel format changes at frame {}", (result.first + pair).value);
        graph->add(*wanted, *own);
    }
    if (!graph) fail("with these offsets it has no frame in common with the reference");
    result.metrics = graph->finish();
    for (const Metric metric : all_metrics)
        sum_up(result.metrics[static_cast<std::size_t>(metric)], metric);
    if (result.frames() < std::max(clip.times()->frames(), reference.times()->frames())) {
        result.notes.push_back(
            fmt::format("Only the {} that both have.",
                        counted(static_cast<std::size_t>(result.frames()), "frame")));
    }
    if (clip.damaged() || reference.damaged())
        result.notes.emplace_back("A file is damaged or cut short.");
    return result;
}

}  // namespace clipjury
