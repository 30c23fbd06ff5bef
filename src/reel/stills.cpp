#include "reel/stills.hpp"

namespace clipjury {

std::optional<ClipId> delivered_clip(const Study& study, const ClipName& name) {
    const auto model = study.find_model(name.model);
    const auto prompt = study.find_prompt(name.prompt);
    if (!model || !prompt) return std::nullopt;
    const auto clip = study.find_clip(*model, *prompt, name.seed);
    return clip && study.manifest().clip(*clip).delivered() ? clip : std::nullopt;
}

std::optional<RgbaImage> whole_still(ClipReader& reader, std::optional<Frame> frame, Size box) {
    std::optional<Picture> picture =
        reader.read(frame.value_or(Frame{reader.times()->frames() / 2}));
    // A read that runs off the end of a clip that was cut short makes its times exact.
    if (!picture && !frame) picture = reader.read(Frame{reader.times()->frames() - 1});
    if (!picture) return std::nullopt;
    return to_rgba(*picture, fit(picture->display, box));
}

}  // namespace clipjury
