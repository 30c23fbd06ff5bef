// Cutting clips of different shapes to one, so that no model can be told by its shape.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/geometry.hpp"

namespace clipjury {

// The median width over height, and the wider of two in the middle. There must be a shape.
inline double common_aspect(std::span<const Size> shapes) {
    std::vector<double> aspects(shapes.size());
    std::ranges::transform(shapes, aspects.begin(), &Size::aspect);
    std::ranges::sort(aspects);
    return aspects[aspects.size() / 2];
}

// The largest part of the picture that has that aspect, about its centre. Masks and the boxes of
// marks stay in fractions of the whole picture.
inline Region crop_to(Size shape, double aspect) {
    const double width = std::min(1.0, aspect / shape.aspect());
    const double height = std::min(1.0, shape.aspect() / aspect);
    return {(1 - width) / 2, (1 - height) / 2, width, height};
}

}  // namespace clipjury
