#include "demo/canvas.hpp"

#include <new>
#include <numbers>

namespace clipjury::demo {
namespace {

using Gradient = std::unique_ptr<cairo_pattern_t, decltype(&cairo_pattern_destroy)>;

double channel(Ink ink, int shift) { return ((ink.rgb >> shift) & 0xFF) / 255.0; }

void set_ink(cairo_t* pen, Ink ink) {
    cairo_set_source_rgba(pen, channel(ink, 16), channel(ink, 8), channel(ink, 0), ink.alpha);
}

void fill_with_gradient(cairo_t* pen, const Gradient& gradient, std::initializer_list<Ink> inks) {
    double place = 0;
    for (const Ink ink : inks) {
        cairo_pattern_add_color_stop_rgba(gradient.get(), place, channel(ink, 16), channel(ink, 8),
                                          channel(ink, 0), ink.alpha);
        place += 1 / static_cast<double>(inks.size() - 1);
    }
    cairo_set_source(pen, gradient.get());
    cairo_fill(pen);
}

}  // namespace

Canvas::Canvas(Size size)
    : surface_(cairo_image_surface_create(CAIRO_FORMAT_RGB24, size.width, size.height),
               cairo_surface_destroy),
      pen_(cairo_create(surface_.get()), cairo_destroy) {
    if (cairo_status(pen()) != CAIRO_STATUS_SUCCESS) throw std::bad_alloc();
    cairo_set_line_cap(pen(), CAIRO_LINE_CAP_ROUND);
    cairo_select_font_face(pen(), "Inter", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD);
}

std::span<std::uint32_t> Canvas::pixels() {
    cairo_surface_t* surface = surface_.get();
    cairo_surface_flush(surface);
    cairo_surface_mark_dirty(surface);
    const Size size{cairo_image_surface_get_width(surface),
                    cairo_image_surface_get_height(surface)};
    return {reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface)),
            static_cast<std::size_t>(size.area())};
}

Canvas& Canvas::box(double x, double y, double width, double height, double corner) {
    constexpr double quarter = std::numbers::pi / 2;
    cairo_new_sub_path(pen());
    cairo_arc(pen(), x + width - corner, y + corner, corner, -quarter, 0);
    cairo_arc(pen(), x + width - corner, y + height - corner, corner, 0, quarter);
    cairo_arc(pen(), x + corner, y + height - corner, corner, quarter, 2 * quarter);
    cairo_arc(pen(), x + corner, y + corner, corner, 2 * quarter, 3 * quarter);
    cairo_close_path(pen());
    return *this;
}

Canvas& Canvas::oval(Spot centre, double x_radius, double y_radius) {
    const Saved saved = save();
    cairo_translate(pen(), centre.x, centre.y);
    cairo_scale(pen(), x_radius, y_radius);
    cairo_new_sub_path(pen());
    cairo_arc(pen(), 0, 0, 1, 0, 2 * std::numbers::pi);
    return *this;
}

Canvas& Canvas::drum(double top, double bottom, double radius, double tilt) {
    const Saved saved = save();
    cairo_scale(pen(), radius, tilt);
    cairo_new_sub_path(pen());
    cairo_arc(pen(), 0, bottom / tilt, 1, 0, std::numbers::pi);
    cairo_arc_negative(pen(), 0, top / tilt, 1, std::numbers::pi, 0);
    cairo_close_path(pen());
    return *this;
}

void Canvas::fill(Ink ink) {
    set_ink(pen(), ink);
    cairo_fill(pen());
}

void Canvas::fill(Spot from, Spot to, std::initializer_list<Ink> inks) {
    fill_with_gradient(
        pen(), {cairo_pattern_create_linear(from.x, from.y, to.x, to.y), cairo_pattern_destroy},
        inks);
}

void Canvas::stroke(Ink ink, double width) {
    set_ink(pen(), ink);
    cairo_set_line_width(pen(), width);
    cairo_stroke(pen());
}

void Canvas::glow(Spot centre, double x_radius, double y_radius, Ink ink) {
    const Saved saved = save();
    oval(centre, x_radius, y_radius);
    cairo_translate(pen(), centre.x, centre.y);
    cairo_scale(pen(), x_radius, y_radius);
    fill_with_gradient(pen(),
                       {cairo_pattern_create_radial(0, 0, 0, 0, 0, 1), cairo_pattern_destroy},
                       {ink,
                        {ink.rgb, ink.alpha * 0.85},
                        {ink.rgb, ink.alpha * 0.5},
                        {ink.rgb, ink.alpha * 0.15},
                        {ink.rgb, 0}});
}

void Canvas::text(const char* words, Spot middle_of_baseline, double size, Ink ink) {
    // Outlines from one large size: glyphs fitted to the pixel grid would jitter as the camera
    // moves, which is a fault that nobody planted.
    constexpr double design_size = 200;
    cairo_matrix_t view{};
    cairo_get_matrix(pen(), &view);
    const Saved saved = save();
    cairo_identity_matrix(pen());
    cairo_set_font_size(pen(), design_size);
    cairo_text_extents_t extents{};
    cairo_text_extents(pen(), words, &extents);
    cairo_move_to(pen(), -extents.x_bearing - extents.width / 2, 0);
    cairo_text_path(pen(), words);
    const std::unique_ptr<cairo_path_t, decltype(&cairo_path_destroy)> outline(
        cairo_copy_path(pen()), cairo_path_destroy);
    cairo_new_path(pen());
    cairo_set_matrix(pen(), &view);
    cairo_translate(pen(), middle_of_baseline.x, middle_of_baseline.y);
    cairo_scale(pen(), size / design_size, size / design_size);
    cairo_append_path(pen(), outline.get());
    fill(ink);
}

void Canvas::paint(const Canvas& picture) {
    const Saved saved = save();
    cairo_set_source_surface(pen(), picture.surface_.get(), 0, 0);
    cairo_pattern_set_extend(cairo_get_source(pen()), CAIRO_EXTEND_PAD);
    cairo_set_operator(pen(), CAIRO_OPERATOR_SOURCE);
    cairo_paint(pen());
}

Canvas::Saved Canvas::save() {
    cairo_save(pen());
    return {pen(), cairo_restore};
}

}  // namespace clipjury::demo
