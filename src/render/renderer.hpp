// Draws pictures with OpenGL 3.3. Only the thread whose context is current may call it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "media/encode/still.hpp"

namespace clipjury {

using Grey = std::uint8_t;

struct PictureDraw {
    PicturePtr picture;
    Rect place;    // The whole picture, in window pixels.
    Rect visible;  // What may be drawn on.
    std::vector<Region> masks;
};

inline constexpr Grey mask_grey = 48;
inline constexpr int difference_gain = 8;

class Renderer {
public:
    using Loader = void (*(*)(const char*))();

    explicit Renderer(Loader find_function);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    void begin(Size window, Grey background);
    // Much quicker than a blended rectangle where there is no GPU.
    void fill(Rect area, Grey grey);
    void draw(const PictureDraw& draw);
    // Within the first one's `visible`.
    void draw_difference(const PictureDraw& first, const PictureDraw& second);
    [[nodiscard]] RgbaImage read(Rect area) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace clipjury
