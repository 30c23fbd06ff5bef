#include "reel/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace clipjury::reel {
namespace {

constexpr int preview_height = 480;
constexpr int crowded_preview_height = 1080;  // At 480, the labels would leave no room.
constexpr int excerpt_width = 1200;
constexpr int excerpt_text_size = 20;
constexpr int least_text_size = 16;
constexpr int most_text_size = 32;
constexpr int least_width = 480;  // Room for a title.
// With its title and labels, a reel stays within 3840x2160, which is all that many players decode.
constexpr int most_width = 3840;
constexpr int most_picture_rows = 1620;
constexpr int least_pane_height = 360;
constexpr int most_pane_height = 1080;
constexpr int gap = 8;

int even_below(double length) { return std::max(2, static_cast<int>(length / 2 + 1e-6) * 2); }
int even_nearest(double length) { return std::max(2, nearest(length / 2) * 2); }

double median_aspect(std::span<const Size> shapes) {
    std::vector<double> aspects;
    for (const Size shape : shapes) aspects.push_back(std::clamp(shape.aspect(), 0.25, 4.0));
    std::ranges::sort(aspects);
    return aspects[aspects.size() / 2];
}

int rows_for(int panes, int columns) { return (panes + columns - 1) / columns; }

// Whichever grid makes the panes largest on a 16:9 screen. The wider one wins a tie.
int grid_columns(int panes, double aspect) {
    int best = 1;
    double tallest = 0;
    for (int columns = 1; columns <= panes; ++columns) {
        const int rows = rows_for(panes, columns);
        const double height = std::min(16 / aspect / columns, 9.0 / rows);
        if (height < tallest * 0.9 || (columns > 1 && rows == rows_for(panes, columns - 1)))
            continue;
        best = columns;
        tallest = std::max(tallest, height);
    }
    return best;
}

int title_height(int lines, int text_size) {
    return lines == 0 ? 0 : even_nearest(text_size * (1.45 * lines + 0.6));
}

int label_height(int text_size) { return even_nearest(text_size * 1.75); }

}  // namespace

Sheet lay_out(const SheetRequest& request) {
    const double aspect = median_aspect(request.shapes);
    Sheet sheet{.text_size = least_text_size};
    const bool column = request.layout == ReelLayout::column;
    const bool crowded = !column && std::cmp_greater(request.panes, max_strip_panes);
    const bool grid = request.layout == ReelLayout::grid || crowded;
    sheet.columns = grid ? grid_columns(request.panes, aspect) : column ? 1 : request.panes;
    const int rows = rows_for(request.panes, sheet.columns);
    const int gaps = gap * (sheet.columns - 1);
    const int preview_lines = crowded ? crowded_preview_height : preview_height;

    int height = 0;
    if (request.excerpt) {
        height = preview_height;
    } else if (request.preview) {
        height = (preview_lines - title_height(request.title_lines, sheet.text_size)) / rows -
                 label_height(sheet.text_size);
    } else {
        const int tallest = std::ranges::max(request.shapes, {}, &Size::height).height;
        height = std::min(std::clamp(tallest, least_pane_height, most_pane_height),
                          most_picture_rows / rows);
    }
    const int room = !request.excerpt ? most_width : column ? least_width : excerpt_width;
    const int widest = even_below((room - gaps) / static_cast<double>(sheet.columns));
    height = even_below(std::min<double>(height, widest / aspect));
    sheet.pane = {std::min(widest, even_nearest(height * aspect)), height};

    sheet.size.width = std::max(least_width, sheet.columns * sheet.pane.width + gaps);
    if (request.excerpt) {
        sheet.text_size = excerpt_text_size;
    } else if (!request.preview) {
        const int suits_sheet = std::max(sheet.size.width / 110, rows * height / 38);
        sheet.text_size = std::clamp(crowded ? std::min(suits_sheet, height / 10) : suits_sheet,
                                     least_text_size, most_text_size);
    }
    sheet.label_height = label_height(sheet.text_size);
    sheet.title = {0, 0, sheet.size.width, title_height(request.title_lines, sheet.text_size)};
    sheet.size.height = request.preview && !request.excerpt
                            ? preview_lines
                            : sheet.title.height + rows * (sheet.label_height + height);
    return sheet;
}

std::vector<Rect> Sheet::panes(int count) const {
    const int pitch = label_height + pane.height;
    const Rect below_title{0, title.height, size.width, size.height - title.height};
    std::vector<Rect> areas;
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        const int in_row = std::min(columns, count - row * columns);
        const Rect block = even_centred(
            {in_row * (pane.width + gap) - gap, rows_for(count, columns) * pitch}, below_title);
        areas.push_back({block.x + i % columns * (pane.width + gap),
                         block.y + row * pitch + label_height, pane.width, pane.height});
    }
    return areas;
}

Rect Sheet::label_of(Rect pane_area) const {
    return {pane_area.x, pane_area.y - label_height, pane_area.width, label_height};
}

CardSheet lay_out_card(Size frame) {
    constexpr double widest = 4;  // A strip of many panes is wider than anyone can read across.
    const Rect all = centred({nearest(std::min(frame.width * 0.88, frame.height * widest)),
                              nearest(frame.height * 0.84)},
                             {0, 0, frame.width, frame.height});
    if (all.size().aspect() < 1.5) {
        const int half = all.height / 2;
        return {.words = {all.x, all.y, all.width, half},
                .rows = {all.x, all.y + half, all.width, half},
                .text_size = std::min(all.width, all.height) / 28};
    }
    const int rows = all.width * 3 / 8;
    return {.words = {all.x, all.y, all.width * 5 / 9, all.height},
            .rows = {all.right() - rows, all.y, rows, all.height},
            .text_size = std::min(all.width / 48, all.height / 15)};
}

Size even_fit(Size shape, Size pane) {
    const Size size = fit(shape, pane);
    // A sliver of bar would only show how the pane's own size was rounded.
    const auto filled = [](int length, int room) {
        return room - length <= 2 ? room : even_nearest(length);
    };
    return {filled(size.width, pane.width), filled(size.height, pane.height)};
}

Rect even_centred(Size size, Rect in) {
    const Rect area = centred(size, in);
    return {area.x & ~1, area.y & ~1, size.width, size.height};
}

}  // namespace clipjury::reel
