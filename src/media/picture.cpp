#include "media/picture.hpp"

#include <xxhash.h>

namespace clipjury {

std::size_t Picture::bytes() const {
    std::size_t total = 0;
    for (const Plane& plane : planes) {
        total +=
            static_cast<std::size_t>(plane.stride) * static_cast<std::size_t>(plane.size.height);
    }
    return total;
}

Size Picture::size_for(Size box) const {
    const Size shown = orientation.turned(fit(display, box));
    return {std::min(shown.width, size().width), std::min(shown.height, size().height)};
}

std::uint64_t Picture::hash() const {
    std::uint64_t hash = 0;
    for (const Plane& plane : planes) {
        const auto row_bytes = static_cast<std::size_t>(plane.size.width) * sample_bytes();
        for (std::ptrdiff_t y = 0; y < plane.size.height; ++y) {
            hash = hash * 31 + XXH3_64bits(plane.data + y * plane.stride, row_bytes);
        }
    }
    return hash;
}

}  // namespace clipjury
