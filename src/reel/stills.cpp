#include "reel/stills.hpp"

#include <array>

namespace clipjury {

std::optional<ClipId> delivered_clip(const Study& study, const ClipName& name) {
    const auto model = study.find_model(name.model);
    const auto prompt = study.find_prompt(name.prompt);
    if (!model || !prompt) return std::nullopt;
    const auto clip = study.find_clip(*model, *prompt, name.seed);
    return clip && study.manifest().clip(*clip).delivered() ? clip : std::nullopt;
}

std::optional<RgbaImage> masked_still(ClipReader& reader, std::optional<Frame> frame, Size box,
                                      std::span<const Region> masks) {
    constexpr std::array<std::uint8_t, 3> mask_colour{48, 48, 48};  // As in the window.
    std::optional<Picture> picture =
        reader.read(frame.value_or(Frame{reader.times()->frames() / 2}));
    // A read that runs off the end of a clip that was cut short makes its times exact.
    if (!picture && !frame) picture = reader.read(Frame{reader.times()->frames() - 1});
    if (!picture) return std::nullopt;
    RgbaImage image = to_rgba(*picture, fit(picture->display, box));
    for (const Region& mask : masks) {
        image.fill(pixels_of(mask, {0, 0, image.size.width, image.size.height}), mask_colour);
    }
    return image;
}

}  // namespace clipjury
