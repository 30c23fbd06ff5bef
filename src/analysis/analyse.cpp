#include "analysis/analyse.hpp"

#include "analysis/measures.hpp"
#include "media/decode/clip_reader.hpp"

namespace clipjury {

std::vector<Suspect> analyse_clip(const ClipFile& file, const ProgressCallback& progress) {
    ClipReader reader(file);
    return analyse_clip(reader, progress);
}

std::vector<Suspect> analyse_clip(ClipReader& reader, const ProgressCallback& progress) {
    constexpr std::string_view stage = "Looking at the frames";
    FrameMeter meter;
    const auto frames = [&] { return static_cast<std::size_t>(reader.times()->frames()); };
    for (Frame frame; const auto picture = reader.read(frame); ++frame) {
        meter.add(*picture);
        progress({stage, frame.index() + 1, frames()});
    }
    // The container may have promised more frames than there were.
    progress({stage, frames(), frames()});
    return find_suspects(meter.finish());
}

}  // namespace clipjury
