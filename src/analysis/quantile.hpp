// A summary of a few numbers that one wild value does not move.
#pragma once

#include <algorithm>
#include <span>

#include "core/geometry.hpp"

namespace clipjury {

// The value that a `share` of the others lie below; zero if there are none. Reorders `values`.
inline float quantile(std::span<float> values, double share) {
    if (values.empty()) return 0;
    const auto at = values.begin() + nearest(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

}  // namespace clipjury
