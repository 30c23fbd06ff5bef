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
constexpr float detail_floor = 0.05F;
constexpr float change_floor = 0.6F;

constexpr int detour_delay = 2;  // Frames after one that must be seen before it can be judged.

}  // namespace

FrameMeter::Blocks FrameMeter::block_differences(const Thumbnail& a, const Thumbnail& b) {
    constexpr int size = Thumbnail::side / blocks_a_side;
    Blocks blocks{};
    auto* block = blocks.data();
    for (int top = 0; top < Thumbnail::side; top += size) {
        std::array<std::uint16_t, Thumbnail::side> columns{};
        for (int y = top; y < top + size; ++y) {
            for (int x = 0; x < Thumbnail::side; ++x) {
                const std::uint8_t p = a.row(y)[x];
                const std::uint8_t q = b.row(y)[x];
                columns[x] += static_cast<std::uint8_t>(std::max(p, q) - std::min(p, q));
            }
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

// Something that moves is farther from where it was two frames ago than one frame ago. Something
// that pops is not: the frames on either side agree with each other, and not with this one.
void FrameMeter::measure_detour(int age) {
    const int oldest = static_cast<int>(recent_.size()) - 1;
    if (age >= oldest) return;
    const Blocks& into = recent_[age].from_previous;
    const Blocks& out_of = recent_[age - 1].from_previous;
    const Blocks& across = recent_[age - 1].from_second;
    const Blocks& earlier = recent_[age + 1].from_previous;
    const Blocks& later = age >= 2 ? recent_[age - 2].from_previous : earlier;

    // Over squares of four blocks, which overlap.
    std::vector<float> detours;
    for (int corner = 0; corner < blocks_a_side * (blocks_a_side - 1); ++corner) {
        if ((corner + 1) % blocks_a_side == 0) continue;
        float excess = 0;
        float usual = 0;
        for (const int i :
             {corner, corner + 1, corner + blocks_a_side, corner + blocks_a_side + 1}) {
            const float around = (earlier[i] + later[i]) / 2;
            excess += std::min(into[i], out_of[i]) - std::max(across[i] * 0.5F, around);
            usual += change_floor + around;
        }
        detours.push_back(std::max(excess / usual, 0.0F));
    }
    // What shows all over the picture is a fault of another kind.
    const float worst = std::ranges::max(detours);
    measures_[measures_.size() - 1 - age].detour = worst / (1 + 2 * quantile(detours, 0.7));
}

void FrameMeter::add(const Picture& picture) {
    static const Thumbnail black;
    Recent& now = recent_.emplace_front(Recent{thumbnail_of(picture)});
    now.levels = block_differences(now.thumbnail, black);
    FrameMeasures& frame = measures_.emplace_back();
    frame.brightest = std::ranges::max(now.levels);
    if (recent_.size() == 1) return;

    const Recent& before = recent_[1];
    now.from_previous = block_differences(now.thumbnail, before.thumbnail);
    if (recent_.size() > 2)
        now.from_second = block_differences(now.thumbnail, recent_[2].thumbnail);
    frame.difference = std::reduce(now.from_previous.begin(), now.from_previous.end()) /
                       static_cast<float>(now.from_previous.size());
    frame.brightening = brightening(before.levels, now.levels);
    frame.sharpening =
        std::log((now.thumbnail.detail + detail_floor) / (before.thumbnail.detail + detail_floor));
    const Shift shift = shift_between(before.thumbnail, now.thumbnail);
    frame.shift_x = shift.x;
    frame.shift_y = shift.y;

    measure_detour(detour_delay);
    if (std::ssize(recent_) > detour_delay + 1) recent_.pop_back();
}

std::vector<FrameMeasures> FrameMeter::finish() {
    measure_detour(1);
    return std::exchange(measures_, {});
}

}  // namespace clipjury
