#include "core/presentation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "core/text.hpp"

namespace clipjury {

Region Presentation::part_of(Size picture) const {
    const double wider = shape.value_or(picture).aspect() / picture.aspect();
    const double width = std::min(1.0, wider);
    const double height = std::min(1.0, 1 / wider);
    return {(1 - width) / 2, (1 - height) / 2, width, height};
}

Rect Presentation::whole_around(Size picture, Rect pane) const {
    const Region part = part_of(picture);
    return centred({nearest(pane.width / part.width), nearest(pane.height / part.height)}, pane);
}

std::optional<Region> Presentation::to_pane(Region region, Size picture) const {
    const Region part = part_of(picture);
    const double left = std::max(region.x - part.x, 0.0) / part.width;
    const double top = std::max(region.y - part.y, 0.0) / part.height;
    const double right = std::min((region.x + region.width - part.x) / part.width, 1.0);
    const double bottom = std::min((region.y + region.height - part.y) / part.height, 1.0);
    if (right <= left || bottom <= top) return std::nullopt;
    return Region{left, top, right - left, bottom - top};
}

Region Presentation::to_picture(Region region, Size picture) const {
    const Region part = part_of(picture);
    return {part.x + region.x * part.width, part.y + region.y * part.height,
            region.width * part.width, region.height * part.height};
}

std::string presentation_text(const Presentation& presentation) {
    const Size shape = presentation.shape.value_or(Size{});
    std::string text = fmt::format("{} {} {}", to_seconds(presentation.length.value_or(Time{})),
                                   shape.width, shape.height);
    for (const Region& mask : presentation.masks)
        text += fmt::format(" {} {} {} {}", mask.x, mask.y, mask.width, mask.height);
    return text;
}

std::optional<Presentation> parse_presentation(const std::string& text) {
    constexpr double largest = 100'000;  // Seconds or pixels.
    std::vector<double> values;
    for (const auto word : std::views::split(text, ' ')) {
        const auto value = parse_number(std::string(word.begin(), word.end()));
        if (!value || *value < 0 || *value > (values.size() < 3 ? largest : 1)) return std::nullopt;
        values.push_back(*value);
    }
    if (values.size() % 4 != 3) return std::nullopt;
    Presentation read;
    if (values[0] > 0) read.length = from_seconds(values[0]);
    if (values[1] >= 1 && values[2] >= 1) read.shape = Size{nearest(values[1]), nearest(values[2])};
    for (std::size_t i = 3; i < values.size(); i += 4)
        read.masks.push_back({values[i], values[i + 1], values[i + 2], values[i + 3]});
    return read;
}

}  // namespace clipjury
