#include "demo/products.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/random.hpp"

namespace clipjury::demo {
namespace {

constexpr std::uint32_t white = 0xFFFFFF;

// One frame being drawn.
struct Shot {
    Canvas& canvas;
    const Take& take;
    int frame;
    Shuffler dice{take.noise_seed()};  // The same throws on every frame.

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(dice.below(1000)) / 1000;
    }
    [[nodiscard]] bool has_extra() const { return take.adherence == Adherence::complete; }
    // From 0 to 1 across the middle of the clip, if the take has this fault.
    [[nodiscard]] double drift(Identity fault) const {
        return take.identity == fault ? std::clamp((frame - 20) / 18.0, 0.0, 1.0) : 0;
    }
};

struct Brand {
    int points;
    const char* word;
    const char* garbled;
    Ink ink;
};

// A star over a word. Where the logo changes, the star swells to a blob and the word goes wrong.
void draw_logo(const Shot& shot, const Brand& brand, double y, double radius, double text_size) {
    const double change = shot.drift(Identity::logo_changes);
    for (int i = 0; i < 2 * brand.points; ++i) {
        const double angle = std::numbers::pi * i / brand.points;
        const double reach =
            radius * (i % 2 == 0 ? std::lerp(1, 0.82, change) : std::lerp(0.42, 0.82, change));
        cairo_line_to(shot.canvas.pen(), reach * std::sin(angle), y - reach * std::cos(angle));
    }
    shot.canvas.fill(brand.ink);
    const Spot baseline{0, y + radius + text_size + 1};
    if (change < 1) shot.canvas.text(brand.word, baseline, text_size, {brand.ink.rgb, 1 - change});
    if (change > 0) shot.canvas.text(brand.garbled, baseline, text_size, {brand.ink.rgb, change});
}

Ink band_ink(const Shot& shot) { return {0xFFD66B, 1 - shot.drift(Identity::band_fades)}; }

void draw_shadow(const Shot& shot, double radius, double strength) {
    const bool blink = shot.take.motion == Motion::shadow_flickers && shot.frame % 9 >= 7;
    shot.canvas.glow({blink ? -42.0 : 16.0, 3}, radius * 1.65, 17, {0x140A14, 0.55 * strength});
}

// Light from the upper left on the round surface in the current path.
void shade_round(Canvas& canvas, double radius) {
    canvas.fill(
        {-radius, 0}, {radius, 0},
        {{0, 0.22}, {white, 0.3}, {white, 0.04}, {0, 0.02}, {0, 0.16}, {0, 0.36}, {0, 0.24}});
}

void draw_steam(Shot& shot, double base) {
    for (const double x : {-24.0, 0.0, 24.0}) {
        const double phase = x / 9 + shot.between(0, 0.8) - shot.frame * 0.16;
        const auto edge = [&](int step, double side) {
            const double rise = step / 20.0;
            const double middle = x + (3 + 7 * rise) * std::sin(phase + rise * 7);
            cairo_line_to(shot.canvas.pen(),
                          middle + side * 5.5 * std::sin(rise * std::numbers::pi),
                          base - rise * 88);
        };
        for (int step = 0; step <= 20; ++step) edge(step, -1);
        for (int step = 20; step >= 0; --step) edge(step, 1);
        shot.canvas.fill({0, base}, {0, base - 88}, {{white, 0.5}, {white, 0.75}, {white, 0.1}});
    }
}

// The cube touches the coffee on its beat, and then sinks.
void draw_sugar(Shot& shot, int beat, double x, double surface) {
    Canvas& canvas = shot.canvas;
    const double age = shot.frame - beat;
    if (age < 3) {
        const Canvas::Saved saved = canvas.save();
        canvas.box(-100, surface - 500, 200, 502);
        cairo_clip(canvas.pen());
        cairo_translate(canvas.pen(), x, surface - 9 + age * (age < 0 ? 24 + age * 0.5 : 9));
        cairo_rotate(canvas.pen(), 0.3 + age * 0.13);
        if (age > -20) {
            canvas.box(-10, -10, 20, 20, 3).fill({-10, -10}, {10, 10}, {{white}, {0xDCCFC0}});
        }
    }
    for (int drop = 0; drop < 7; ++drop) {
        const double sideways = shot.between(-3.5, 3.5);
        const double height = (age + 1) * (shot.between(7, 11) - 1.05 * (age + 1));
        if (age < 0 || height <= 0) continue;
        canvas.disc({x + sideways * (age + 2), surface - height}, 2.6).fill({0x5B3218});
    }
    if (age >= 0 && age < 9) {
        canvas.oval({x / 2, surface}, 12 + age * 3, 1.8 + age * 0.45)
            .stroke({0xE0B285, 1 - age / 9}, 1.5);
    }
}

void draw_mug(Shot& shot) {
    Canvas& canvas = shot.canvas;
    constexpr double radius = 56;
    constexpr double top = -112;
    draw_shadow(shot, radius, 1);
    canvas.oval({radius + 4, -60}, 29, 32).stroke({0xA32126}, 14);
    canvas.oval({radius + 4, -62}, 31, 33).stroke({0xE4574F, 0.7}, 3);
    canvas.drum(top, -2, radius, 12).fill({0xDB3532});
    canvas.drum(top + 8, top + 12, radius, 12).fill(band_ink(shot));
    draw_logo(shot, {5, "MORNING", "MQRMIWG", {white}}, -57, 22, 14);
    shade_round(canvas.drum(top, -2, radius, 12), radius);
    canvas.oval({0, top}, radius, 12).fill({0xFFF4EA});
    canvas.oval({0, top}, radius - 4, 9.8)
        .fill({-radius, 0}, {radius, 0}, {{0xB9A595}, {0xF2E5D8}});
    canvas.oval({0, top + 2}, radius - 7, 7.6).fill({0x4A2712});
    if (shot.has_extra()) draw_steam(shot, top - 2);
    double x = -16;
    for (const int beat : shot.take.staging.beats) {
        draw_sugar(shot, beat, x, top + 2);
        x += 16;
    }
}

// How far the can is above the podium. It touches on each beat.
double can_height(const std::array<int, 3>& beats, double frame) {
    if (frame < beats[0]) return 95 * (1 - std::pow(frame / beats[0], 2));
    for (std::size_t i = 0; i + 1 < beats.size(); ++i) {
        const double along = (frame - beats[i]) / (beats[i + 1] - beats[i]);
        if (along < 1) return (i == 0 ? 52 : 27) * 4 * along * (1 - along);
    }
    return 0;
}

void draw_bubbles(Shot& shot) {
    for (int i = 0; i < 26; ++i) {
        const double radius = shot.between(3, 11);
        const double x = -230 + 18 * i + 4 * std::sin(shot.frame * 0.15 + i);
        const double rise = std::fmod(shot.between(0, 330) + shot.frame * (1.2 + radius / 6), 330);
        const double alpha = std::min(1.0, rise / 40);
        const Spot centre{x, -35 - rise};
        shot.canvas.disc(centre, radius).stroke({white, 0.6 * alpha}, 1.2);
        shot.canvas.disc({x - radius / 3, centre.y - radius / 3}, radius / 4)
            .fill({white, 0.8 * alpha});
    }
}

void draw_can(Shot& shot) {
    Canvas& canvas = shot.canvas;
    constexpr double radius = 42;
    constexpr double top = -146;
    if (shot.has_extra()) draw_bubbles(shot);
    const double height = can_height(shot.take.staging.beats, shot.frame);
    draw_shadow(shot, radius, 1 - height / 130);
    for (const int beat : shot.take.staging.beats) {
        const double age = shot.frame - beat;
        if (age < 0 || age >= 6) continue;
        canvas.oval({0, 0}, 54 + age * 8, 10 + age * 1.4).stroke({white, 0.9 - age * 0.15}, 2.5);
    }
    const Canvas::Saved saved = canvas.save();
    cairo_translate(canvas.pen(), 0, -height);
    const auto metal = [&](double from, double to, double half_width) {
        canvas.drum(from, to, half_width, 8).fill({0xD3DAE1});
        shade_round(canvas.drum(from, to, half_width, 8), half_width);
    };
    metal(-10, 0, radius - 4);
    canvas.drum(top + 8, -7, radius, 8).fill({0x14C4BC});
    canvas.drum(-29, -22, radius, 8).fill(band_ink(shot));
    draw_logo(shot, {8, "FIZZ", "FLSZ", {white}}, -91, 26, 23);
    shade_round(canvas.drum(top + 8, -7, radius, 8), radius);
    canvas.oval({0, top + 8}, radius, 8).fill({0x8FA0AB});
    metal(top, top + 6, radius - 4);
    canvas.oval({0, top}, radius - 4, 8).fill({0xF1F4F7});
    canvas.oval({0, top + 0.5}, radius - 8, 5.8).fill({0xAEB8C2});
    canvas.oval({-3, top}, 10, 2.4).stroke({0xF7F9FB}, 2);
}

void draw_moon(Canvas& canvas) {
    constexpr Spot centre{-128, -178};
    canvas.glow(centre, 62, 62, {0xFFF3C9, 0.16});
    const Canvas::Saved saved = canvas.save();
    cairo_set_fill_rule(canvas.pen(), CAIRO_FILL_RULE_EVEN_ODD);
    canvas.disc(centre, 50).disc({centre.x + 12, centre.y - 7}, 23);
    cairo_clip(canvas.pen());
    canvas.disc(centre, 27).fill({0xFFF3C9});
}

// The mist leaves the nozzle on its beat.
void draw_mist(Shot& shot, int beat, Spot nozzle) {
    const double age = shot.frame - beat + 1;
    const double travel = 1 - std::exp(-age / 4);
    const double alpha = 1 - age / 15;
    const bool visible = age > 0 && alpha > 0;
    if (visible) {
        shot.canvas.glow({nozzle.x + 85 * travel, nozzle.y}, 85 * travel, 30 * travel,
                         {white, 0.5 * alpha});
    }
    for (int i = 0; i < 50; ++i) {
        const double reach = shot.between(20, 170) * travel;
        const double slope = shot.between(-0.27, 0.27);
        const double size = shot.between(0.7, 1.7);
        if (visible) shot.canvas.disc({nozzle.x + reach, nozzle.y + reach * slope}, size);
    }
    if (visible) shot.canvas.fill({white, alpha});
}

void draw_perfume(Shot& shot) {
    Canvas& canvas = shot.canvas;
    if (shot.has_extra()) draw_moon(canvas);
    draw_shadow(shot, 54, 1);
    double press = 0;
    for (const int beat : shot.take.staging.beats) {
        const int age = shot.frame - beat;
        if (age >= 0) press = std::max(press, 7.0 - age * 1.4);
        draw_mist(shot, beat, {15, -152});
    }
    const auto gold = [&](double half_width, double y, double height) {
        canvas.box(-half_width, y, 2 * half_width, height, 3)
            .fill({-half_width, 0}, {half_width, 0},
                  {{0xA9782B}, {0xFFF0B8}, {0xE2B659}, {0xB5832F}, {0x7D5519}});
    };
    gold(5, -146, 14);
    gold(14, -166 + press, 21);
    canvas.disc({12, -158 + press}, 2).fill({0x3A2708});
    gold(21, -136, 20);
    canvas.box(-56, -118, 112, 122, 18).fill({0xFFE9CF, 0.3});
    canvas.box(-48, -104, 96, 96, 12)
        .fill({0, -104}, {0, -8}, {{0xFFC25C}, {0xF08A24}, {0xB9500F}});
    canvas.box(-56, -118, 112, 122, 18).stroke({white, 0.65}, 1.5);
    canvas.box(-46, -108, 7, 96, 3.5).fill({0, -108}, {0, -12}, {{white, 0.75}, {white, 0.05}});
    canvas.box(-31, -92, 62, 72, 4).fill({0x1F1630});
    canvas.box(-22, -28, 44, 2).fill(band_ink(shot));
    draw_logo(shot, {4, "NIGHT", "MLGNT", {0xFFE3A1}}, -67, 18, 13);
}

}  // namespace

void draw_product(Canvas& canvas, const Take& take, int frame) {
    Shot shot{canvas, take, frame};
    switch (take.brief.product) {
        case Product::mug: draw_mug(shot); break;
        case Product::can: draw_can(shot); break;
        case Product::perfume: draw_perfume(shot); break;
    }
}

}  // namespace clipjury::demo
