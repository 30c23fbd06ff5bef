// Dragging a box over a picture.
#pragma once

#include <imgui.h>

#include <algorithm>
#include <optional>

#include "core/geometry.hpp"

namespace clipjury {

struct PictureDrag {
    Region region;
    bool finished = false;  // The button has just come up, on a box that is more than a slip.
};

// The drag that began on ImGui's last widget, in fractions of `picture`.
inline std::optional<PictureDrag> drag_over(Rect picture) {
    if (!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) return std::nullopt;
    const ImGuiIO& io = ImGui::GetIO();
    const auto across = [&](double at) {
        return std::clamp((at - picture.x) / picture.width, 0.0, 1.0);
    };
    const auto down = [&](double at) {
        return std::clamp((at - picture.y) / picture.height, 0.0, 1.0);
    };
    const auto [left, right] =
        std::minmax({across(io.MouseClickedPos[0].x), across(io.MousePos.x)});
    const auto [top, bottom] = std::minmax({down(io.MouseClickedPos[0].y), down(io.MousePos.y)});
    const bool large = (right - left) * picture.width > 3 && (bottom - top) * picture.height > 3;
    return PictureDrag{{left, top, right - left, bottom - top},
                       ImGui::IsItemDeactivated() && large};
}

}  // namespace clipjury
