#include "media/measure/measure.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "media/measure/metric_graph.hpp"

namespace clipjury {
namespace {

// The same tolerance as `check`: 23.976 matches 24, and 25 does not.
constexpr double rate_tolerance = 0.02;
constexpr double shape_tolerance = 0.01;
constexpr int least_measured_side = 16;  // SSIM's windows must fit in the chroma planes.

// A clip's frames on an even beat. A frame that was dropped, or merged with the one before it,
// leaves that one on screen for two beats.
class Beats {
public:
    Beats(const FrameTimes& times, bool one_each) : length_(to_seconds(times.end())) {
        std::vector<double> lengths;
        lengths.reserve(times.edges.size());
        for (Frame frame; frame.value < times.frames(); ++frame)
            lengths.push_back(to_seconds(times.end(frame) - times.start(frame)));
        // The lower quartile, because most frames of a still shot may have been merged.
        std::vector<double> sorted = lengths;
        std::ranges::sort(sorted);
        const double beat = sorted[sorted.size() / 4];
        starts_.reserve(times.edges.size());
        for (const double length : lengths) {
            starts_.push_back(
                starts_.back() +
                (one_each ? 1 : std::max(1, static_cast<int>(std::lround(length / beat)))));
        }
    }

    [[nodiscard]] double rate() const { return starts_.back() / length_; }
    [[nodiscard]] int missing() const { return starts_.back() - frames(); }
    // A file may have more frames than its table lists. Each of those takes one beat.
    [[nodiscard]] int start(Frame frame) const {
        return frame.value < frames() ? starts_[frame.index()] : frame.value + missing();
    }
    [[nodiscard]] Frame at(int beat) const {
        if (beat >= starts_.back()) return {beat - missing()};
        return {static_cast<int>(std::ranges::upper_bound(starts_, beat) - starts_.begin()) - 1};
    }

private:
    [[nodiscard]] int frames() const { return static_cast<int>(starts_.size()) - 1; }

    double length_;
    std::vector<int> starts_{0};
};

bool rates_differ(const Beats& reference, const Beats& clip) {
    return std::abs(clip.rate() / reference.rate() - 1) > rate_tolerance;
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

Measurement measure(ClipReader& reference, ClipReader& clip, FramePairing pairing,
                    const ProgressCallback& progress) {
    const int own_frames = clip.times()->frames();
    const int wanted_frames = reference.times()->frames();
    // As many frames in as long a time pair up by number, however unevenly they are spaced.
    const bool by_number = own_frames == wanted_frames &&
                           !rates_differ({*reference.times(), true}, {*clip.times(), true});
    const Beats own_beats(*clip.times(), by_number);
    const Beats wanted_beats(*reference.times(), by_number);
    if (!pairing.any_rate && std::min(own_frames, wanted_frames) > 1 &&
        rates_differ(wanted_beats, own_beats)) {
        fail("it has {:.4g} frames a second and the reference has {:.4g}, so frames do not pair up",
             own_beats.rate(), wanted_beats.rate());
    }
    Measurement result{.first = {std::max(0, -pairing.lag)}};
    const int shift =
        wanted_beats.start({std::max(0, pairing.lag)}) - own_beats.start(result.first);
    const int expected =
        std::min(own_frames - result.first.value, wanted_frames - std::max(0, pairing.lag));
    std::optional<MetricGraph> graph;
    std::string kinds;
    for (int pair = 0;; ++pair) {
        progress({"Measuring", static_cast<std::size_t>(pair),
                  static_cast<std::size_t>(std::max(expected, pair))});
        const Frame partner = wanted_beats.at(own_beats.start(result.first + pair) + shift);
        const std::optional<Picture> wanted = reference.read(partner);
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
        result.of_reference.push_back(partner);
    }
    if (!graph) fail("with these offsets it has no frame in common with the reference");
    result.metrics = graph->finish();
    for (const Metric metric : all_metrics)
        sum_up(result.metrics[static_cast<std::size_t>(metric)], metric);
    for (const auto& [beats, whose] :
         {std::pair(&own_beats, "It"), {&wanted_beats, "The reference"}}) {
        if (beats->missing() == 0) continue;
        result.notes.push_back(
            fmt::format("{} has dropped or merged {}, so frames were paired by time.", whose,
                        counted(static_cast<std::size_t>(beats->missing()), "frame")));
    }
    if (result.frames() < clip.times()->frames() ||
        own_beats.start({result.frames()}) < wanted_beats.start({reference.times()->frames()})) {
        result.notes.push_back(
            fmt::format("Measured only the {} that both clips have.",
                        counted(static_cast<std::size_t>(result.frames()), "frame")));
    }
    if (clip.damaged() || reference.damaged())
        result.notes.emplace_back("A file is damaged or cut short.");
    return result;
}

}  // namespace clipjury
