#include "demo/studio.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "demo/products.hpp"

namespace clipjury::demo {
namespace {

constexpr double podium_y = 282;

struct Palette {
    std::uint32_t wall;
    std::uint32_t horizon;
    std::uint32_t floor;
    std::uint32_t podium;
    std::uint32_t accent;
};

// Three for each product.
constexpr std::array<std::array<Palette, 3>, 3> palettes{{
    {{{0xD9895F, 0xF2BE94, 0xD99A72, 0xFBE9D7, 0x7A4A35},
      {0x5E8C7B, 0x9DC0A8, 0x6F9984, 0xF0EEDD, 0x28493F},
      {0x5B83AD, 0xA3C1DA, 0x7697B8, 0xF1F0EC, 0x2B4566}}},
    {{{0x35237E, 0x8C5BD0, 0x4E3499, 0xD9C8F7, 0x21155A},
      {0xC7356B, 0xFF8E77, 0xD65468, 0xFFE0D2, 0x7C1C4A},
      {0xDE8A14, 0xF9C748, 0xE09A26, 0xFFF3D1, 0x8F4E0B}}},
    {{{0x0A1433, 0x2F4B86, 0x15234B, 0x7F92C2, 0x070D24},
      {0x1E0C2E, 0x6B3370, 0x32163F, 0xAE86B3, 0x14071F},
      {0x04202A, 0x1B6468, 0x0B363E, 0x74AAA6, 0x03171E}}},
}};

void move_to_podium(Canvas& canvas, const Staging& staging) {
    cairo_translate(canvas.pen(), picture_size.width / 2.0 + staging.shift, podium_y);
    cairo_scale(canvas.pen(), staging.scale, staging.scale);
}

void draw_plant(Canvas& canvas, Spot root, Ink ink) {
    for (int leaf = -3; leaf <= 3; ++leaf) {
        const Canvas::Saved saved = canvas.save();
        const double length = 150 - 17 * std::abs(leaf) + 9 * (leaf % 2);
        cairo_translate(canvas.pen(), root.x, root.y - 34);
        cairo_rotate(canvas.pen(), leaf * 0.21);
        cairo_move_to(canvas.pen(), 0, 0);
        cairo_curve_to(canvas.pen(), -3, -length / 2, -24, -length * 0.65, leaf * 4, -length);
        cairo_curve_to(canvas.pen(), 24, -length * 0.65, 3, -length / 2, 0, 0);
        canvas.fill({ink.rgb, 0.62});
    }
    canvas.glow({root.x + 8, root.y}, 42, 7, {0, 0.3});
    canvas.box(root.x - 22, root.y - 42, 44, 42, 9).fill(ink);
}

void draw_ball(Canvas& canvas, Spot foot, double radius, const Palette& palette) {
    canvas.glow({foot.x + radius / 3, foot.y}, radius * 1.5, radius / 3.5, {0, 0.35});
    canvas.disc({foot.x, foot.y - radius}, radius)
        .fill({foot.x - radius / 2, foot.y - 1.8 * radius}, {foot.x + radius, foot.y + radius / 2},
              {{palette.podium}, {palette.horizon}, {palette.accent}});
}

void draw_set(Canvas& canvas, const Take& take) {
    const Palette& palette =
        palettes.at(static_cast<std::size_t>(take.brief.product)).at(take.staging.palette);
    const bool night = take.brief.product == Product::perfume;
    constexpr double horizon = -34;
    move_to_podium(canvas, take.staging);
    canvas.box(-900, -600, 1800, 600)
        .fill({0, -290}, {0, horizon}, {{palette.wall}, {palette.horizon}});
    if (night) {
        // Steps by the golden ratio scatter the stars evenly.
        for (int i = 0; i < 150; ++i) {
            const double x = 1300 * std::fmod(i * std::numbers::phi, 1) - 650;
            canvas.disc({x + 40 * std::sin(i * i), -90 - 2.2 * i}, 0.6 + 0.3 * (i % 3))
                .fill({0xFFFFFF, 0.7});
        }
    } else {
        canvas.box(-128, -250, 256, 400, 128)
            .fill({0, -250}, {0, horizon}, {{palette.accent, 0.34}, {palette.accent, 0.08}});
    }
    canvas.glow({-10, -85}, 210, 160, {palette.podium, night ? 0.22 : 0.3});
    canvas.box(-900, horizon, 1800, 300)
        .fill({0, horizon}, {0, 260}, {{palette.floor}, {palette.accent}});
    draw_plant(canvas, {-222, -12}, {palette.accent});
    draw_ball(canvas, {198, 2}, 27, palette);
    draw_ball(canvas, {236, 20}, 13, palette);

    canvas.glow({22, 34}, 185, 34, {0, 0.42});
    canvas.drum(0, 26, 122, 22).fill({palette.podium});
    canvas.drum(0, 26, 122, 22)
        .fill({-122, 0}, {122, 0},
              {{palette.accent, 0.25}, {palette.accent, 0.1}, {palette.accent, 0.55}});
    canvas.oval({0, 0}, 122, 22).fill({palette.podium});
}

void soften(Canvas& picture, double shrink) {
    Canvas small({static_cast<int>(std::ceil(picture_size.width / shrink)),
                  static_cast<int>(std::ceil(picture_size.height / shrink))});
    cairo_scale(small.pen(), 1.0 / shrink, 1.0 / shrink);
    small.paint(picture);
    const Canvas::Saved saved = picture.save();
    cairo_scale(picture.pen(), shrink, shrink);
    picture.paint(small);
}

// Slides each row sideways along a wave.
void melt(std::span<std::uint32_t> pixels, int frame, double reach) {
    const double strength = reach * std::min(1.0, frame / 12.0);
    for (std::ptrdiff_t y = 0; y < picture_size.height; ++y) {
        const auto row = pixels.begin() + y * picture_size.width;
        const auto end = row + picture_size.width;
        const int slide = nearest(strength * std::sin(static_cast<double>(y) / 17 + frame * 0.4));
        if (slide > 0) std::shift_right(row, end, slide);
        if (slide < 0) std::shift_left(row, end, -slide);
    }
}

}  // namespace

Studio::Studio(const Take& take) : take_(take) { draw_set(set_, take); }

std::span<const std::uint32_t> Studio::film(int frame) {
    {
        const Canvas::Saved saved = picture_.save();
        const bool pushes = take_.adherence != Adherence::no_extra_or_push;
        const double zoom = pushes ? 1 + 0.17 * frame / frame_count : 1;
        const Spot aim{picture_size.width / 2.0 + take_.staging.shift, 205};
        cairo_translate(picture_.pen(), aim.x, aim.y);
        cairo_scale(picture_.pen(), zoom, zoom);
        cairo_translate(picture_.pen(), -aim.x, -aim.y);
        picture_.paint(set_);
        move_to_podium(picture_, take_.staging);
        draw_product(picture_, take_, frame);
    }
    if (take_.motion == Motion::soft_frame && frame == take_.soft_frame()) soften(picture_, 5);
    if (take_.softness > 0) soften(picture_, 1 + take_.softness);
    if (take_.motion == Motion::melts) melt(picture_.pixels(), frame, 24);
    if (take_.warp > 0) melt(picture_.pixels(), frame, take_.warp);
    picture_.box(10, picture_size.height - 28, 68, 18, 9).fill({0, 0.4});
    picture_.text("synthetic", {44, picture_size.height - 15.5}, 11, {0xFFFFFF, 0.9});
    return picture_.pixels();
}

}  // namespace clipjury::demo
