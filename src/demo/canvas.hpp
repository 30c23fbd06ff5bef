// A picture in memory, and the few shapes and paints that the demo draws with cairo.
#pragma once

#include <cairo.h>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>

#include "core/geometry.hpp"

namespace clipjury::demo {

struct Ink {
    std::uint32_t rgb = 0;
    double alpha = 1;
};

struct Spot {
    double x = 0;
    double y = 0;
};

// Shapes add to the current path, and a paint fills it and clears it.
class Canvas {
public:
    explicit Canvas(Size size);

    [[nodiscard]] cairo_t* pen() const { return pen_.get(); }
    // Rows of 0x00RRGGBB with no gaps. They may be changed until the next drawing.
    [[nodiscard]] std::span<std::uint32_t> pixels();

    Canvas& box(double x, double y, double width, double height, double corner = 0);
    Canvas& oval(Spot centre, double x_radius, double y_radius);
    Canvas& disc(Spot centre, double radius) { return oval(centre, radius, radius); }
    // The side of an upright cylinder about x = 0, seen from a little above.
    Canvas& drum(double top, double bottom, double radius, double tilt);

    void fill(Ink ink);
    // The inks are spaced evenly from `from` to `to`.
    void fill(Spot from, Spot to, std::initializer_list<Ink> inks);
    void stroke(Ink ink, double width);
    // An oval that fades to nothing at its edge.
    void glow(Spot centre, double x_radius, double y_radius, Ink ink);
    void text(const char* words, Spot middle_of_baseline, double size, Ink ink);
    void paint(const Canvas& picture);

    // Undoes changes to the transform and the clip when it goes out of scope.
    using Saved = std::unique_ptr<cairo_t, decltype(&cairo_restore)>;
    [[nodiscard]] Saved save();

private:
    std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_;
    std::unique_ptr<cairo_t, decltype(&cairo_destroy)> pen_;
};

}  // namespace clipjury::demo
