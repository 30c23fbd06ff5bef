#include "analysis/measures.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "analysis/quantile.hpp"
#include "analysis/shift.hpp"

namespace clipjury {
namespace {

// Added before a ratio is taken, so that noise in the dark or in the still is no large multiple.
constexpr float level_floor = 8;
constexpr float detail_floor = 0.2F;
constexpr float change_floor = 0.15F;

constexpr int detour_delay = 4;  // Frames after one that must be seen before it can be judged.

std::uint8_t apart(std::uint8_t a, std::uint8_t b) { return std::max(a, b) - std::min(a, b); }

}  // namespace

// `level` takes a pixel's index.
template <typename Level>
FrameMeter::Blocks FrameMeter::block_means(Level level) {
    constexpr int size = Thumbnail::side / blocks_a_side;
    Blocks blocks{};
    auto* block = blocks.data();
    for (int top = 0; top < Thumbnail::side; top += size) {
        std::array<std::uint16_t, Thumbnail::side> columns{};
        for (int y = top; y < top + size; ++y) {
            for (int x = 0; x < Thumbnail::side; ++x) columns[x] += level(y * Thumbnail::side + x);
        }
        for (auto* left = columns.begin(); left != columns.end(); left += size) {
            *block++ = static_cast<float>(std::accumulate(left, left + size, 0)) / (size * size);
        }
    }
    return blocks;
}

// Black bars and burnt-out sky cannot brighten, so they have no vote.
float FrameMeter::brightening(const Blocks& before, const Blocks& after) {
    Blocks ratios{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < ratios.size(); ++i) {
        const auto [low, high] = std::minmax(before[i], after[i]);
        if (high < level_floor || low > 255 - level_floor) continue;
        ratios[count++] = (after[i] + level_floor) / (before[i] + level_floor);
    }
    return count == 0 ? 0 : std::log(quantile(std::span(ratios).first(count), 0.5));
}

float FrameMeter::flash(const Blocks& before, const Blocks& now, const Blocks& after) {
    Blocks nearest_level{};
    for (std::size_t i = 0; i < now.size(); ++i)
        nearest_level[i] =
            std::clamp(now[i], std::min(before[i], after[i]), std::max(before[i], after[i]));
    return std::abs(brightening(nearest_level, now));
}

// A pixel that moves or fades lies between what it was and what it will be, and one that pops does
// not. Nor does one that something fast passes over, but then the frames on both sides differ near
// by.
void FrameMeter::measure_detour(int age) {
    const Recent& now = recent_[age];
    Blocks usual{};
    float count = 0;
    for (const int other : {age - 3, age - 2, age + 2, age + 3}) {
        if (other < 1 || other >= std::ssize(recent_)) continue;
        std::ranges::transform(usual, recent_[other].beyond, usual.begin(), std::plus{});
        ++count;
    }
    // Over squares of four blocks, which overlap.
    constexpr int squares = blocks_a_side - 1;
    const auto square = [](const Blocks& blocks, int x, int y) {
        const int corner = y * blocks_a_side + x;
        return (blocks[corner] + blocks[corner + 1] + blocks[corner + blocks_a_side] +
                blocks[corner + blocks_a_side + 1]) /
               4;
    };
    std::array<std::array<float, squares + 2>, squares + 2> across{};  // With a border.
    for (int y = 0; y < squares; ++y) {
        for (int x = 0; x < squares; ++x) across[y + 1][x + 1] = square(now.across, x, y);
    }
    std::vector<float> detours;
    for (int y = 0; y < squares; ++y) {
        for (int x = 0; x < squares; ++x) {
            float motion = 0;
            for (int row = y; row < y + 3; ++row)
                motion = std::max({motion, across[row][x], across[row][x + 1], across[row][x + 2]});
            detours.push_back(
                square(now.beyond, x, y) /
                (change_floor + square(usual, x, y) / std::max(count, 1.0F) + 0.3F * motion));
        }
    }
    FrameMeasures& frame = measures_[measures_.size() - 1 - age];
    frame.detour = std::ranges::max(detours);
    frame.wide_detour = quantile(detours, 0.8);
}

void FrameMeter::add(const Picture& picture) {
    Recent& now = recent_.emplace_front(Recent{thumbnail_of(picture)});
    const auto& newest = now.thumbnail.grey;
    now.levels = block_means([&](int i) { return newest[i]; });
    FrameMeasures& frame = measures_.emplace_back();
    frame.brightest = std::ranges::max(now.levels);
    if (recent_.size() == 1) return;

    Recent& before = recent_[1];
    const auto& middle = before.thumbnail.grey;
    const Blocks change = block_means([&](int i) { return apart(newest[i], middle[i]); });
    frame.difference =
        std::reduce(change.begin(), change.end()) / static_cast<float>(change.size());
    frame.brightening = brightening(before.levels, now.levels);
    frame.sharpening =
        std::log((now.thumbnail.detail + detail_floor) / (before.thumbnail.detail + detail_floor));
    const Shift shift = shift_between(before.thumbnail, now.thumbnail);
    frame.shift_x = shift.x;
    frame.shift_y = shift.y;
    if (recent_.size() == 2) return;

    const auto& oldest = recent_[2].thumbnail.grey;
    before.across = block_means([&](int i) { return apart(newest[i], oldest[i]); });
    before.beyond = block_means([&](int i) {
        const std::uint8_t low = std::min(newest[i], oldest[i]);
        const std::uint8_t high = std::max(newest[i], oldest[i]);
        return apart(middle[i], std::max(low, std::min(middle[i], high)));
    });
    measures_[measures_.size() - 2].flash = flash(recent_[2].levels, before.levels, now.levels);
    if (std::ssize(recent_) > detour_delay) measure_detour(detour_delay);
    if (recent_.size() == 2 * std::size_t{detour_delay}) recent_.pop_back();
}

std::vector<FrameMeasures> FrameMeter::finish() {
    for (int age = 1; age < std::min<int>(detour_delay, static_cast<int>(recent_.size())); ++age)
        measure_detour(age);
    return std::exchange(measures_, {});
}

}  // namespace clipjury
