#include "ui/shaped_text.hpp"

#include <pango/pangocairo.h>

#include <map>
#include <vector>

#include "core/text.hpp"
#include "platform/font_families.hpp"
#include "shims/imgui.hpp"

namespace clipjury::ui {
namespace {

constexpr double inter_line_over_em = 1.21;
constexpr double inter_ascent_share = 0.8;
constexpr int layouts_kept_unused = 6;

template <typename Object>
using Unref = std::unique_ptr<Object, void (*)(gpointer)>;

struct ShapedLine {
    PangoLayoutLine* line = nullptr;  // The layout's.
    Rect place;
    int baseline = 0;  // From the top of `place`.
    std::shared_ptr<const unsigned> texture;
    int drawn_in = 0;
};

struct ShapedBlock {
    Unref<PangoLayout> layout{nullptr, g_object_unref};
    Size size;
    std::vector<ShapedLine> lines;
    int used_in = 0;
};

// White, for ImGui to tint, and with colour where an emoji has its own.
RgbaImage image_of(const ShapedLine& shaped, int margin) {
    RgbaImage image({std::max(1, shaped.place.width + 2 * margin),
                     std::max(1, shaped.place.height + 2 * margin)});
    const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
        cairo_image_surface_create_for_data(image.pixels.data(), CAIRO_FORMAT_ARGB32,
                                            image.size.width, image.size.height,
                                            4 * image.size.width),
        &cairo_surface_destroy);
    const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> pen(cairo_create(surface.get()),
                                                                 &cairo_destroy);
    cairo_set_source_rgb(pen.get(), 1, 1, 1);
    cairo_move_to(pen.get(), margin, margin + shaped.baseline);
    pango_cairo_show_layout_line(pen.get(), shaped.line);
    cairo_surface_flush(surface.get());
    // cairo's pixels are premultiplied ARGB words, and ImGui's are straight RGBA bytes.
    for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
        std::uint32_t word = 0;
        std::memcpy(&word, &image.pixels[at], 4);
        const std::uint32_t alpha = word >> 24;
        for (std::size_t channel = 0; channel < 3; ++channel) {
            const std::uint32_t level = word >> (16 - 8 * channel) & 255;
            image.pixels[at + channel] =
                static_cast<std::uint8_t>(alpha == 0 ? 255 : std::min(255U, level * 255 / alpha));
        }
        image.pixels[at + 3] = static_cast<std::uint8_t>(alpha);
    }
    return image;
}

}  // namespace

struct ShapedText::State {
    TextureMaker make_texture;
    Unref<PangoContext> context{nullptr, g_object_unref};  // Made when first needed.
    std::map<TextShape, ShapedBlock> blocks;
    int pass = 0;

    ShapedBlock lay_out(const TextShape& shape) {
        if (!context) {
            context.reset(pango_font_map_create_context(pango_cairo_font_map_get_default()));
            const std::unique_ptr<cairo_font_options_t, decltype(&cairo_font_options_destroy)>
                options(cairo_font_options_create(), &cairo_font_options_destroy);
            cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
            pango_cairo_context_set_font_options(context.get(), options.get());
        }
        ShapedBlock block;
        block.layout.reset(pango_layout_new(context.get()));
        PangoLayout* layout = block.layout.get();
        const std::unique_ptr<PangoFontDescription, decltype(&pango_font_description_free)> font(
            pango_font_description_from_string(platform::font_families),
            &pango_font_description_free);
        pango_font_description_set_weight(font.get(),
                                          shape.bold ? PANGO_WEIGHT_SEMIBOLD : PANGO_WEIGHT_NORMAL);
        pango_font_description_set_absolute_size(font.get(),
                                                 shape.size / inter_line_over_em * PANGO_SCALE);
        pango_layout_set_font_description(layout, font.get());
        pango_layout_set_text(layout, shape.text.data(), static_cast<int>(shape.text.size()));
        if (shape.width > 0) pango_layout_set_width(layout, shape.width * PANGO_SCALE);
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
        if (!shape.wraps)
            pango_layout_set_ellipsize(
                layout, shape.keeps_end ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END);
        pango_layout_get_pixel_size(layout, &block.size.width, &block.size.height);

        const std::unique_ptr<PangoLayoutIter, decltype(&pango_layout_iter_free)> next(
            pango_layout_get_iter(layout), &pango_layout_iter_free);
        do {
            PangoRectangle box;
            pango_layout_iter_get_line_extents(next.get(), nullptr, &box);
            pango_extents_to_pixels(nullptr, &box);
            // A right-to-left paragraph keeps to the right, but a name in a cell stays in its
            // place.
            block.lines.push_back(
                {pango_layout_iter_get_line_readonly(next.get()),
                 {shape.wraps ? box.x : 0, box.y, box.width, box.height},
                 PANGO_PIXELS(pango_layout_iter_get_baseline(next.get())) - box.y});
        } while (pango_layout_iter_next_line(next.get()) != 0);
        return block;
    }

    ShapedBlock& block_for(const TextShape& shape) {
        auto found = blocks.find(shape);
        if (found == blocks.end()) found = blocks.emplace(shape, lay_out(shape)).first;
        found->second.used_in = pass;
        return found->second;
    }
};

ShapedText::ShapedText(TextureMaker make_texture)
    : state_(std::make_unique<State>(std::move(make_texture))) {}

ShapedText::~ShapedText() = default;

Size ShapedText::measure(const TextShape& shape) { return state_->block_for(shape).size; }

void ShapedText::draw(ImDrawList& list, Point at, const TextShape& shape, Ink ink) {
    const int margin = nearest(shape.size / 4);  // Accents and swashes reach beyond a line's box.
    for (ShapedLine& line : state_->block_for(shape).lines) {
        const ImVec2 from(static_cast<float>(nearest(at.x) + line.place.x - margin),
                          static_cast<float>(nearest(at.y) + line.place.y - margin));
        const ImVec2 to(from.x + static_cast<float>(line.place.width + 2 * margin),
                        from.y + static_cast<float>(line.place.height + 2 * margin));
        if (line.place.empty() || to.y < list.GetClipRectMin().y ||
            from.y > list.GetClipRectMax().y)
            continue;
        if (!line.texture) {
            line.texture = state_->make_texture(
                image_of(line, margin),
                shape.text.substr(static_cast<std::size_t>(line.line->start_index),
                                  static_cast<std::size_t>(line.line->length)));
        }
        line.drawn_in = state_->pass;
        list.AddImage(shims::texture_id(*line.texture), from, to, {0, 0}, {1, 1}, ink);
    }
}

DrawnCharacter ShapedText::character(char32_t code, float size) {
    const ShapedBlock block = state_->lay_out({to_utf8(std::u32string(1, code)), size});
    const ShapedLine& line = block.lines.front();
    return {image_of(line, 0), nearest(size * inter_ascent_share) - line.baseline};
}

void ShapedText::forget_unused() {
    const int oldest = ++state_->pass - layouts_kept_unused;
    std::erase_if(state_->blocks, [&](const auto& entry) { return entry.second.used_in < oldest; });
    for (auto& [shape, block] : state_->blocks) {
        for (ShapedLine& line : block.lines) {
            if (line.drawn_in < oldest) line.texture.reset();
        }
    }
}

}  // namespace clipjury::ui
