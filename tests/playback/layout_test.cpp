#include "playback/layout.hpp"

#include "core/random.hpp"
#include "shims/catch.hpp"

namespace clipjury {
namespace {

constexpr Size landscape{1920, 1080};
constexpr Rect wide_pane{100, 50, 640, 360};

std::size_t columns_for(Size shape, std::size_t count) {
    const auto panes = pane_grid(std::vector(count, shape), {0, 0, 1600, 900}, {8, 24});
    return std::ranges::count(panes, panes[0].y, &Rect::y);
}

}  // namespace

TEST_CASE("the grid is whichever makes the pictures largest") {
    CHECK(columns_for(landscape, 4) == 2);
    CHECK(columns_for(landscape, 9) == 3);
    CHECK(columns_for({720, 1280}, 4) == 4);
    CHECK(columns_for({2000, 400}, 2) == 1);
}

TEST_CASE("panes are equal, in reading order, apart, and inside their area") {
    Shuffler random(4);
    const auto from = [&](int least) { return least + static_cast<int>(random.below(2000)); };
    for (int run = 0; run < 300; ++run) {
        std::vector<Size> shapes(1 + random.below(9));
        for (Size& shape : shapes) shape = {from(64), from(64)};
        const Rect area{from(0), from(0), from(400), from(400)};
        const auto panes = pane_grid(shapes, area, {8, 24});
        REQUIRE(panes.size() == shapes.size());
        for (std::size_t i = 0; i < panes.size(); ++i) {
            const Rect headed{panes[i].x, panes[i].y - 24, panes[i].width, panes[i].height + 24};
            REQUIRE(intersect(headed, area) == headed);
            REQUIRE(panes[i].size() == panes[0].size());
            if (i == 0) continue;
            const Rect before = panes[i - 1];
            REQUIRE((panes[i].y == before.y ? headed.x == before.right() + 8
                                            : headed.y == before.bottom() + 8));
        }
    }
}

TEST_CASE("zooming keeps the point under the pointer, in clips of any size") {
    Zoom zoom;
    CHECK(zoom.place(landscape, wide_pane) == wide_pane);
    zoom.scale_about(4, wide_pane.x + 160, wide_pane.y + 270, landscape, wide_pane);
    const Rect expected{wide_pane.x + 160 - 640, wide_pane.y + 270 - 1080, 2560, 1440};
    CHECK(zoom.place(landscape, wide_pane) == expected);
    CHECK(zoom.place({1280, 720}, wide_pane) == expected);
    zoom.scale_about(0.01, 0, 0, landscape, wide_pane);
    CHECK(zoom.fits());
    CHECK(zoom.place(landscape, wide_pane) == wide_pane);
}

TEST_CASE("panning stops at the picture's edge, and comes back at once") {
    Zoom zoom{.scale = 2};
    zoom.pan(5000, -5000, landscape, wide_pane);
    CHECK(zoom.place(landscape, wide_pane).x == wide_pane.x);
    CHECK(zoom.place(landscape, wide_pane).bottom() == wide_pane.bottom());
    zoom.pan(-10, 0, landscape, wide_pane);
    CHECK(zoom.place(landscape, wide_pane).x == wide_pane.x - 10);
}

TEST_CASE("actual size is one pixel to one, whatever the shapes") {
    Shuffler random(6);
    const auto side = [&] { return 50 + static_cast<int>(random.below(2000)); };
    for (int run = 0; run < 500; ++run) {
        const Size shape{side(), side()};
        const Rect pane{0, 0, side(), side()};
        Zoom zoom;
        zoom.actual_size(shape, pane.size());
        REQUIRE(zoom.place(shape, pane).size() == shape);
    }
}

}  // namespace clipjury
