#include "render/renderer.hpp"

#include <bit>
#include <deque>
#include <map>

#include "core/error.hpp"
#include "render/gl_objects.hpp"

namespace clipjury {
namespace {

// One picture's planes on the GPU. They are sent only when the picture changes.
struct PlaneTextures {
    std::array<gl::Texture, 4> textures;
    std::array<std::pair<Size, int>, 4> formats;
    std::weak_ptr<const Picture> holds;

    void bind(const PicturePtr& picture, GLint filter) {
        const bool fresh = holds.lock() != picture;
        holds = picture;
        const int bytes = picture->sample_bytes();
        const GLenum type = bytes == 1 ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT;
        for (std::size_t i = 0; i < picture->planes.size(); ++i) {
            const auto& [data, stride, size] = picture->planes[i];
            textures[i].bind(static_cast<int>(i), filter);
            if (!fresh) continue;
            if (formats[i] != std::pair(size, bytes)) {
                glTexImage2D(GL_TEXTURE_2D, 0, bytes == 1 ? GL_R8 : GL_R16, size.width, size.height,
                             0, GL_RED, type, nullptr);
                formats[i] = {size, bytes};
            }
            glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
            glPixelStorei(GL_UNPACK_ROW_LENGTH, stride / bytes);
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RED, type, data);
            glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
        }
    }
};

// Where each corner of `area` lies in the planes of a picture that covers `place`.
std::array<float, 8> corners_of(Rect area, Rect place, Orientation turn) {
    std::array<float, 8> corners{};
    for (std::size_t i = 0; i < 4; ++i) {
        double x =
            ((i % 2 == 0 ? area.x : area.right()) - place.x) / static_cast<double>(place.width);
        double y = ((i < 2 ? area.y : area.bottom()) - place.y) / static_cast<double>(place.height);
        if (turn.mirror_x) x = 1 - x;
        if (turn.mirror_y) y = 1 - y;
        corners[2 * i] = static_cast<float>(turn.transposed ? y : x);
        corners[2 * i + 1] = static_cast<float>(turn.transposed ? x : y);
    }
    return corners;
}

void set_colour(const gl::Program& program, const Picture& picture) {
    // A texture gives a sample as a fraction of its container, whatever its own depth.
    const float container = picture.sample_bytes() == 1 ? 255 : 65535;
    std::array<float, 12> rows{};
    for (std::size_t i = 0; const auto& row : rgb_from_planes(picture.colour, picture.bit_depth)) {
        for (const float factor : row) {
            rows[i] = i % 4 == 3 ? factor : factor * container;
            ++i;
        }
    }
    glUniform4fv(program.at("rows"), 3, rows.data());
    glUniform1f(program.at("alpha_scale"),
                container / static_cast<float>((1 << picture.bit_depth) - 1));
    glUniform1i(program.at("transfer"), static_cast<GLint>(picture.colour.transfer));
    const auto gamut = std::bit_cast<std::array<float, 9>>(bt709_from(picture.colour.primaries));
    glUniformMatrix3fv(program.at("to_bt709"), 1, GL_TRUE, gamut.data());
}

void set_sampling(const gl::Program& program, const Picture& picture, Size on_screen) {
    const auto real = [](Size size) {
        return std::pair(static_cast<float>(size.width), static_cast<float>(size.height));
    };
    const auto [width, height] = real(picture.size());
    const auto [chroma_width, chroma_height] = real(picture.planes[1].size);
    const auto [screen_width, screen_height] = real(on_screen);
    const float across = picture.half_width_chroma ? 0.5F : 1;
    const float down = picture.half_height_chroma ? 0.5F : 1;
    glUniform2f(program.at("luma_size"), width, height);
    glUniform2f(program.at("magnification"), std::max(1.F, screen_width / width),
                std::max(1.F, screen_height / height));
    glUniform4f(program.at("chroma_from_luma"), across / chroma_width, down / chroma_height,
                (0.5F - picture.chroma_x * across) / chroma_width,
                (0.5F - picture.chroma_y * down) / chroma_height);
}

void set_adjustment(const gl::Program& program, const Adjustment& adjustment) {
    constexpr std::array<std::array<float, 4>, 6> weights{{{},
                                                           {1, 0, 0, 0},
                                                           {0, 1, 0, 0},
                                                           {0, 0, 1, 0},
                                                           {0.2126F, 0.7152F, 0.0722F, 0},
                                                           {0, 0, 0, 1}}};
    glUniform1f(program.at("light_gain"), static_cast<float>(std::exp2(adjustment.exposure)));
    glUniform1f(program.at("gamma"), static_cast<float>(adjustment.gamma));
    glUniform4fv(program.at("channel"), 1,
                 weights.at(static_cast<std::size_t>(adjustment.channel)).data());
}

}  // namespace

struct Renderer::State {
    // Without it, a pixel's fourth byte is padding. That is left at zero, as players leave it, so
    // that one screen reader can measure them and clipjury alike.
    bool window_has_alpha = true;
    Size window;
    gl::VertexArray no_vertices;
    std::map<std::string, gl::Program> programs;  // Compiled when first needed.
    std::deque<PlaneTextures> pictures;           // In the order drawn.
    std::size_t drawn = 0;
    std::array<gl::Texture, 2> snapshots;

    const gl::Program& use(const std::string& file, const std::string& defines) {
        const gl::Program& program =
            programs.try_emplace(file + defines, file, defines).first->second;
        program.use();
        return program;
    }

    // OpenGL counts rows from the bottom.
    [[nodiscard]] int bottom_of(Rect area) const { return window.height - area.bottom(); }

    void cover(Rect area, const gl::Program& program, const std::array<float, 8>& corners) const {
        glUniform2fv(program.at("corners"), 4, corners.data());
        glViewport(area.x, bottom_of(area), area.width, area.height);
        no_vertices.bind();
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        glActiveTexture(GL_TEXTURE0);
    }
};

Renderer::Renderer(Loader find_function) {
    if (!shims::load_opengl(find_function)) {
        fail("clipjury needs OpenGL 3.3. Update the graphics driver.");
    }
    state_ = std::make_unique<State>();
    GLint alpha_bits = 0;
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_BACK_LEFT,
                                          GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE, &alpha_bits);
    state_->window_has_alpha = alpha_bits > 0;
}

Renderer::~Renderer() = default;

void Renderer::begin(Size window, Grey background) {
    state_->window = window;
    while (state_->pictures.size() > state_->drawn) state_->pictures.pop_back();
    state_->drawn = 0;
    glDisable(GL_BLEND);
    glDisable(GL_DITHER);
    fill({0, 0, window.width, window.height}, background);
}

void Renderer::fill(Rect area, Grey grey) {
    if (area.empty()) return;
    const float level = static_cast<float>(grey) / 255;
    const bool partial = area.size() != state_->window;
    if (partial) glEnable(GL_SCISSOR_TEST);
    glScissor(area.x, state_->bottom_of(area), area.width, area.height);
    glClearColor(level, level, level, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

void Renderer::draw(const PictureDraw& draw) {
    const Picture& picture = *draw.picture;
    const Rect area = intersect(draw.place, draw.visible);
    if (area.empty()) return;
    const Size on_screen = picture.orientation.turned(draw.place.size());
    const bool one_to_one = on_screen == picture.size() && picture.planes[1].size == on_screen;
    std::string defines =
        state_->window_has_alpha ? "#define FOURTH 1.0\n" : "#define FOURTH 0.0\n";
    if (one_to_one) defines += "#define ONE_TO_ONE\n";
    if (picture.has_alpha()) defines += "#define ALPHA\n";
    if (picture.colour.needs_mapping()) defines += "#define MAPPING\n";
    if (!draw.adjustment.neutral()) defines += "#define ADJUST\n";

    const gl::Program& program = state_->use("shaders/picture.frag", defines);
    if (state_->drawn == state_->pictures.size()) state_->pictures.emplace_back();
    state_->pictures[state_->drawn++].bind(draw.picture, one_to_one ? GL_NEAREST : GL_LINEAR);
    set_colour(program, picture);
    set_sampling(program, picture, on_screen);
    if (!draw.adjustment.neutral()) set_adjustment(program, draw.adjustment);
    if (draw.opacity < 1) {
        glEnable(GL_BLEND);
        glBlendColor(0, 0, 0, static_cast<float>(draw.opacity));
        glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    }
    state_->cover(area, program, corners_of(area, draw.place, picture.orientation));
    if (draw.opacity < 1) glDisable(GL_BLEND);
    for (const Region& mask : draw.masks)
        fill(intersect(pixels_of(mask, draw.kept.value_or(draw.place)), area), mask_grey);
}

void Renderer::draw(const DifferenceDraw& difference) {
    const Rect area = difference.first.visible;
    for (std::size_t i = 0; const PictureDraw* picture : {&difference.first, &difference.second}) {
        fill(area, 0);
        draw(*picture);
        state_->snapshots[i++].bind(0, GL_NEAREST);
        glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, area.x, state_->bottom_of(area), area.width,
                         area.height, 0);
    }
    const gl::Program& program = state_->use("shaders/difference.frag", "");
    state_->snapshots[1].bind(1, GL_NEAREST);
    state_->snapshots[0].bind(0, GL_NEAREST);
    glUniform1f(program.at("gain"), static_cast<float>(difference.gain));
    state_->cover(area, program, corners_of(area, area, {.mirror_y = true}));
}

void Renderer::draw(const Scene& scene) {
    for (const auto& [area, grey] : scene.backdrops) fill(area, grey);
    for (const PictureDraw& picture : scene.pictures) draw(picture);
    if (scene.difference) draw(*scene.difference);
    if (scene.thumbnail) draw(*scene.thumbnail);
}

ImageTexture Renderer::upload(const RgbaImage& image) {
    const auto texture = std::make_shared<gl::Texture>();
    texture->bind(0, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.size.width, image.size.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels.data());
    return {texture, &texture->id()};
}

RgbaImage Renderer::read(Rect area) const {
    RgbaImage image(area.size());
    for (int y = 0; y < area.height; ++y) {
        glReadPixels(area.x, state_->window.height - 1 - area.y - y, area.width, 1, GL_RGBA,
                     GL_UNSIGNED_BYTE, &image.pixels[image.offset(0, y)]);
    }
    for (std::size_t alpha = 3; alpha < image.pixels.size(); alpha += 4) image.pixels[alpha] = 255;
    return image;
}

}  // namespace clipjury
