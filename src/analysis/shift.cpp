#include "analysis/shift.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace clipjury {
namespace {

constexpr int margin = 8;  // In pixels of a thumbnail: the farthest that is tried.

struct Offset {
    int x = 0;
    int y = 0;
};

// The sum of absolute differences over every `step`th row. It stops once that is `enough`.
int misfit(const Thumbnail& before, const Thumbnail& after, Offset by, int step,
           int enough = std::numeric_limits<int>::max()) {
    int sum = 0;
    for (int y = margin; y < Thumbnail::side - margin && sum < enough; y += step) {
        const std::uint8_t* was = before.row(y - by.y) + margin - by.x;
        const std::uint8_t* is = after.row(y) + margin;
        for (int x = 0; x < Thumbnail::side - 2 * margin; ++x) sum += std::abs(is[x] - was[x]);
    }
    return sum;
}

// Where the tip of a V through three evenly spaced values lies, from the middle one.
float tip(int left, int middle, int right) {
    const int slope = std::max(left, right) - middle;
    if (slope <= 0) return 0;
    return std::clamp(static_cast<float>(left - right) / static_cast<float>(2 * slope), -1.F, 1.F);
}

}  // namespace

Shift shift_between(const Thumbnail& before, const Thumbnail& after) {
    constexpr int search_step = 5;
    Offset best;
    int least = misfit(before, after, best, search_step) * 9 / 10;
    for (int y = 1 - margin; y < margin; ++y) {
        for (int x = 1 - margin; x < margin; ++x) {
            const int sum = misfit(before, after, {x, y}, search_step, least);
            if (sum >= least) continue;
            least = sum;
            best = {x, y};
        }
    }
    const auto near = [&](int x, int y) {
        return misfit(before, after, {best.x + x, best.y + y}, 1);
    };
    const int middle = near(0, 0);
    return {(static_cast<float>(best.x) + tip(near(-1, 0), middle, near(1, 0))) / Thumbnail::side,
            (static_cast<float>(best.y) + tip(near(0, -1), middle, near(0, 1))) / Thumbnail::side};
}

}  // namespace clipjury
