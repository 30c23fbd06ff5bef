// Pango finds a font for each script, shapes the text and wraps it. It is never given markup.
#include "reel/captions.hpp"

#include <pango/pangocairo.h>

#include <new>
#include <span>

#include "core/text.hpp"
#include "platform/font_families.hpp"

namespace clipjury::reel {
namespace {

template <typename T>
using Object = std::unique_ptr<T, decltype(&g_object_unref)>;
using Layout = Object<PangoLayout>;

// The window's colours, as 0xRRGGBB.
constexpr unsigned backdrop_ink = 0x121212;
constexpr unsigned label_ink = 0x2A2A2A;
constexpr unsigned well_ink = 0x000000;
constexpr unsigned text_ink = 0xE6E6E6;
constexpr unsigned dim_ink = 0x969696;
constexpr unsigned accent_ink = 0xF0B048;

constexpr std::size_t most_characters = 2000;  // More than any title has room for.

void use_ink(cairo_t* pen, unsigned ink) {
    const auto part = [&](int shift) { return ((ink >> shift) & 0xFF) / 255.0; };
    cairo_set_source_rgb(pen, part(16), part(8), part(0));
}

void fill_area(cairo_t* pen, Rect area, unsigned ink) {
    use_ink(pen, ink);
    cairo_rectangle(pen, area.x, area.y, area.width, area.height);
    cairo_fill(pen);
}

Size size_of(const Layout& text) {
    Size size;
    pango_layout_get_pixel_size(text.get(), &size.width, &size.height);
    return size;
}

// From the left of `area`, and midway down it.
void draw_text(cairo_t* pen, const Layout& text, Rect area, unsigned ink) {
    use_ink(pen, ink);
    cairo_move_to(pen, area.x, centred(size_of(text), area).y);
    pango_cairo_show_layout(pen, text.get());
}

const char* tag_for(PaneState state) {
    return state == PaneState::heard ? "sound" : state == PaneState::ended ? "ended" : "no clip";
}

Rect within_margins(Rect area, const Sheet& sheet) {
    const int margin = sheet.text_size / 2;
    return {area.x + margin, area.y, area.width - 2 * margin, area.height};
}

}  // namespace

struct Captions::State {
    Object<PangoFontMap> fonts{pango_cairo_font_map_new(), g_object_unref};
    Object<PangoContext> context{pango_font_map_create_context(fonts.get()), g_object_unref};
    YuvConverter converter{YuvConverter::Filter::bilinear};

    [[nodiscard]] Layout typeset(const std::string& text, int size,
                                 PangoWeight weight = PANGO_WEIGHT_NORMAL) const {
        const std::unique_ptr<PangoFontDescription, decltype(&pango_font_description_free)> font(
            pango_font_description_from_string(platform::font_families),
            pango_font_description_free);
        pango_font_description_set_absolute_size(font.get(), size * PANGO_SCALE);
        pango_font_description_set_weight(font.get(), weight);
        Layout layout(pango_layout_new(context.get()), g_object_unref);
        pango_layout_set_font_description(layout.get(), font.get());
        pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
        const std::string line =
            to_utf8(to_code_points(printable_line(text)).substr(0, most_characters));
        pango_layout_set_text(layout.get(), line.c_str(), -1);
        return layout;
    }

    [[nodiscard]] Layout typeset_within(const std::string& text, int size, Size room,
                                        PangoWeight weight = PANGO_WEIGHT_NORMAL) const {
        Layout layout = typeset(text, size, weight);
        pango_layout_set_width(layout.get(), room.width * PANGO_SCALE);
        pango_layout_set_height(layout.get(), room.height * PANGO_SCALE);
        pango_layout_set_ellipsize(layout.get(), PANGO_ELLIPSIZE_END);
        return layout;
    }

    void draw_label(cairo_t* pen, const Sheet& sheet, Rect area, const Pane& pane,
                    PaneState state) const {
        const auto take_room = [&](const Layout& text) {
            const int width = size_of(text).width + sheet.text_size * 2 / 3;
            area.width -= width;
            return width;
        };
        const bool heard = state == PaneState::heard;
        const Layout letter = typeset(pane_letter(pane.letter), sheet.text_size, PANGO_WEIGHT_BOLD);
        draw_text(pen, letter, area, heard ? accent_ink : text_ink);
        area.x += take_room(letter);
        const Layout tag = typeset(tag_for(state), sheet.text_size);
        if (state != PaneState::playing && size_of(tag).width <= area.width) {
            draw_text(pen, tag, {area.right() - size_of(tag).width, area.y, 0, area.height},
                      heard ? accent_ink : dim_ink);
            take_room(tag);
        }
        if (area.width < sheet.text_size) return;
        draw_text(pen, typeset_within(pane.label, sheet.text_size, {area.width, 0}), area,
                  text_ink);
    }

    void draw_result_words(cairo_t* pen, const ResultCard& card, Rect area, int size) const {
        const Layout title = typeset_within(card.title, size, {area.width, 0});
        const Layout headline = typeset_within(card.headline, size * 7 / 4,
                                               {area.width, area.height / 2}, PANGO_WEIGHT_BOLD);
        const int used = size_of(title).height + size_of(headline).height + size;
        const Layout detail =
            typeset_within(card.detail, size, {area.width, std::max(0, area.height - used)});
        int y = centred({0, used + size_of(detail).height}, area).y;
        const auto add = [&](const Layout& text, unsigned ink) {
            draw_text(pen, text, {area.x, y, area.width, size_of(text).height}, ink);
            y += size_of(text).height + size / 2;
        };
        add(title, accent_ink);
        add(headline, text_ink);
        add(detail, dim_ink);
    }

    // As many as there is room for, from the top.
    void draw_result_rows(cairo_t* pen, std::span<const ResultRow> rows, Rect area,
                          int size) const {
        const int pitch = size * 5 / 2;
        const int count = std::min(static_cast<int>(rows.size()), area.height / pitch);
        int y = centred({0, count * pitch}, area).y;
        for (const ResultRow& row : rows.first(static_cast<std::size_t>(count))) {
            const PangoWeight weight = row.chosen ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL;
            const Layout score = typeset(row.score, size, weight);
            const Rect line{area.x, y, area.width - size_of(score).width, size * 3 / 2};
            draw_text(pen, typeset_within(row.name, size, {line.width - size, 0}, weight), line,
                      text_ink);
            draw_text(pen, score, {line.right(), y, 0, line.height}, text_ink);
            const Rect bar{area.x, line.bottom(), area.width, size / 3};
            fill_area(pen, bar, label_ink);
            fill_area(pen, {bar.x, bar.y, nearest(bar.width * row.share), bar.height},
                      row.chosen ? accent_ink : dim_ink);
            y += pitch;
        }
    }

    template <typename Draw>
    YuvImage paint(Size size, Draw draw) {
        // One row more, because swscale may read a little past the last pixel.
        const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
            cairo_image_surface_create(CAIRO_FORMAT_RGB24, size.width, size.height + 1),
            cairo_surface_destroy);
        const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> pen(cairo_create(surface.get()),
                                                                     cairo_destroy);
        if (cairo_status(pen.get()) != CAIRO_STATUS_SUCCESS) throw std::bad_alloc();
        fill_area(pen.get(), {0, 0, size.width, size.height}, backdrop_ink);
        draw(pen.get());
        cairo_surface_flush(surface.get());
        return converter.from_rgb({cairo_image_surface_get_data(surface.get()),
                                   cairo_image_surface_get_stride(surface.get())},
                                  size);
    }
};

Captions::Captions() : state_(std::make_unique<State>()) {
    // A machine set up for subpixel text would otherwise put coloured fringes in the video.
    const std::unique_ptr<cairo_font_options_t, decltype(&cairo_font_options_destroy)> options(
        cairo_font_options_create(), cairo_font_options_destroy);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(state_->context.get(), options.get());
    pango_context_set_round_glyph_positions(state_->context.get(), FALSE);
}

Captions::~Captions() = default;

int Captions::lines_for(const std::string& title, const Sheet& sheet) const {
    if (trim(title).empty()) return 0;
    const Layout text = state_->typeset(title, sheet.text_size);
    pango_layout_set_width(text.get(), within_margins(sheet.title, sheet).width * PANGO_SCALE);
    return pango_layout_get_line_count(text.get());
}

YuvImage Captions::backdrop(const Sheet& sheet, const Scene& scene,
                            const std::vector<PaneState>& states) {
    return state_->paint(sheet.size, [&](cairo_t* pen) {
        if (const Rect area = within_margins(sheet.title, sheet); !area.empty()) {
            const Size room{area.width, area.height - sheet.text_size / 3};
            draw_text(pen, state_->typeset_within(scene.title, sheet.text_size, room), area,
                      text_ink);
        }
        const std::vector<Rect> places = sheet.panes(static_cast<int>(scene.places()));
        const auto draw_pane = [&](const Pane& pane, PaneState state) {
            const Rect place = places[scene.place_of(pane)];
            fill_area(pen, place, well_ink);
            fill_area(pen, sheet.label_of(place), label_ink);
            state_->draw_label(pen, sheet, within_margins(sheet.label_of(place), sheet), pane,
                               state);
        };
        for (std::size_t i = 0; i < scene.panes.size(); ++i) draw_pane(scene.panes[i], states[i]);
        for (const Pane& pane : scene.vacant) draw_pane(pane, PaneState::vacant);
    });
}

YuvImage Captions::result(const Sheet& sheet, const ResultCard& card) {
    const CardSheet parts = lay_out_card(sheet.size);
    return state_->paint(sheet.size, [&](cairo_t* pen) {
        state_->draw_result_words(pen, card, parts.words, parts.text_size);
        state_->draw_result_rows(pen, card.rows, parts.rows, parts.text_size);
    });
}

}  // namespace clipjury::reel
