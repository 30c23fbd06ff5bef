// Films one take: the set, the camera, the faults that affect a whole picture, and the label.
#pragma once

#include "demo/canvas.hpp"
#include "demo/script.hpp"

namespace clipjury::demo {

class Studio {
public:
    explicit Studio(const Take& take);

    // The pixels of the frame, which last until the next call.
    std::span<const std::uint32_t> film(int frame);

private:
    Take take_;
    Canvas set_{picture_size};  // Drawn once: its large gradients are slow.
    Canvas picture_{picture_size};
};

}  // namespace clipjury::demo
