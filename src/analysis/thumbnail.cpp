// swscale would do this, but takes longer than decoding. The inner loops are written to vectorise.
#include "analysis/thumbnail.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <vector>

namespace clipjury {
namespace {

constexpr int side = Thumbnail::side;
// Sharpness is judged as at this size, so that it means the same in a small clip and a large one.
constexpr int detail_size = 320;
constexpr int detail_rows = 64;

struct Span {
    int first = 0;
    int end = 0;
};

// The pixels under one of the thumbnail's: at least one.
Span span_under(int index, int length) {
    const int first = index * length / side;
    return {first, std::max(first + 1, (index + 1) * length / side)};
}

template <typename Sample>
const Sample* row_of(const Plane& plane, int y) {
    return reinterpret_cast<const Sample*>(plane.data + std::ptrdiff_t{y} * plane.stride);
}

// `Sum` must hold a column of up to 64 samples.
template <typename Sample, typename Sum>
void reduce(const Plane& plane, float gain, float black, Thumbnail& out) {
    const int width = plane.size.width;
    std::array<Span, side> columns;
    std::array<float, side> weights{};
    for (int x = 0; x < side; ++x) {
        columns[x] = span_under(x, width);
        weights[x] = gain / static_cast<float>(columns[x].end - columns[x].first);
    }
    std::vector<Sum> sums(width);
    std::vector<std::uint32_t> running(sums.size() + 1);
    std::array<float, side> means{};
    auto* grey = out.grey.data();
    for (int y = 0; y < side; ++y) {
        const Span rows = span_under(y, plane.size.height);
        std::copy_n(row_of<Sample>(plane, rows.first), width, sums.begin());
        for (int row = rows.first + 1; row < rows.end; ++row) {
            std::transform(sums.begin(), sums.end(), row_of<Sample>(plane, row), sums.begin(),
                           [](Sum sum, Sample sample) { return static_cast<Sum>(sum + sample); });
        }
        std::inclusive_scan(sums.begin(), sums.end(), running.begin() + 1, std::plus{}, 0U);
        std::ranges::transform(columns, means.begin(), [&](Span span) {
            return static_cast<float>(running[span.end] - running[span.first]);
        });
        const float per_row = 1 / static_cast<float>(rows.end - rows.first);
        const float rounding = black + 0.5F;
        for (int x = 0; x < side; ++x) {
            const auto level = static_cast<int>(means[x] * weights[x] * per_row + rounding);
            *grey++ = static_cast<std::uint8_t>(std::clamp(level, 0, 255));
        }
    }
}

// The sum of (before - 2 middle + after) squared. Squares favour edges over a codec's noise.
template <typename Sample>
double curvature(const Sample* before, const Sample* middle, const Sample* after, int count) {
    constexpr bool narrow = sizeof(Sample) == 1;
    using Sum = std::conditional_t<narrow, std::int32_t, std::int64_t>;
    Sum sum = 0;
    for (int i = 0; i < count; ++i) {
        const auto bend = static_cast<std::conditional_t<narrow, std::int16_t, Sum>>(
            before[i] + after[i] - 2 * middle[i]);
        sum += bend * bend;
    }
    return static_cast<double>(sum);
}

template <typename Sample>
float detail_of(const Plane& plane) {
    const auto [width, height] = plane.size;
    const int reach = std::max(1, std::max(width, height) / detail_size);
    const int count = width - 2 * reach;
    if (std::min(width, height) <= 2 * reach) return 0;
    double sum = 0;
    int rows = 0;
    // An odd step does not keep to one row of a codec's blocks.
    for (int y = reach; y < height - reach; y += (height / detail_rows) | 1, ++rows) {
        const Sample* middle = row_of<Sample>(plane, y) + reach;
        sum += curvature(middle - reach, middle, middle + reach, count);
        sum += curvature(row_of<Sample>(plane, y - reach) + reach, middle,
                         row_of<Sample>(plane, y + reach) + reach, count);
    }
    return static_cast<float>(sum / rows / count);
}

}  // namespace

Thumbnail thumbnail_of(const Picture& picture) {
    // As if it were green, so that this row holds the range alone.
    const auto range = rgb_from_planes(
        {.matrix = Matrix::rgb, .full_range = picture.colour.full_range}, picture.bit_depth)[1];
    const float gain = 255 * range[0];
    const float black = 255 * range[3];
    const Plane& plane = picture.planes[0];
    Thumbnail thumbnail;
    if (picture.sample_bytes() == 1) {
        reduce<std::uint8_t, std::uint16_t>(plane, gain, black, thumbnail);
        thumbnail.detail = gain * gain * detail_of<std::uint8_t>(plane);
    } else {
        reduce<std::uint16_t, std::uint32_t>(plane, gain, black, thumbnail);
        thumbnail.detail = gain * gain * detail_of<std::uint16_t>(plane);
    }
    return thumbnail;
}

}  // namespace clipjury
