// Draws pictures with OpenGL 3.3. Only the thread whose context is current may call it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "media/encode/still.hpp"
#include "media/scene.hpp"

namespace clipjury {

// An image for ImGui to draw, which goes when the last copy of this does. It is OpenGL's name.
using ImageTexture = std::shared_ptr<const unsigned>;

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
    void draw(const DifferenceDraw& difference);
    void draw(const Scene& scene);
    [[nodiscard]] static ImageTexture upload(const RgbaImage& image);
    [[nodiscard]] RgbaImage read(Rect area) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace clipjury
