// Colours, typefaces and ImGui's style. The greys have no tint, so that they do not shift how a
// picture looks.
#pragma once

#include <cstdint>

namespace clipjury::ui {

using Ink = std::uint32_t;  // As ImGui packs it: alpha, blue, green, red.

constexpr Ink rgb(Ink red, Ink green, Ink blue) {
    return 0xFF000000U | blue << 16 | green << 8 | red;
}
constexpr Ink grey(Ink level) { return rgb(level, level, level); }
constexpr Ink faded(Ink ink, double opacity) {
    return (ink & 0xFFFFFFU) | static_cast<Ink>(opacity * 255) << 24;
}

namespace shade {
inline constexpr std::uint8_t stage = 18;
inline constexpr std::uint8_t panel = 28;
inline constexpr std::uint8_t well = 10;
inline constexpr std::uint8_t edge = 44;
}  // namespace shade

namespace ink {
inline constexpr Ink text = grey(230);
inline constexpr Ink soft = grey(182);
inline constexpr Ink dim = grey(140);
inline constexpr Ink faint = grey(88);
inline constexpr Ink line = grey(52);
inline constexpr Ink raised = grey(46);
inline constexpr Ink hover = grey(64);
inline constexpr Ink accent = rgb(240, 176, 72);
inline constexpr Ink on_accent = grey(16);
}  // namespace ink

// From `label` on they are bold. ImGui's widgets are set in `body`.
enum class Face { tiny, small, body, label, strong, title, hero };

// From the defaults, so that changing the scale back and forth leaves no rounding behind.
void apply_style(double scale);

}  // namespace clipjury::ui
