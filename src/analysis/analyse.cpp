#include "analysis/analyse.hpp"

#include "analysis/measures.hpp"
#include "media/clip_reader.hpp"

namespace clipjury {

std::optional<std::vector<Suspect>> analyse_clip(const ClipFile& file, const std::stop_token& stop,
                                                 const AnalysisProgress& progress) {
    ClipReader reader(file);
    return analyse_clip(reader, stop, progress);
}

std::optional<std::vector<Suspect>> analyse_clip(ClipReader& reader, const std::stop_token& stop,
                                                 const AnalysisProgress& progress) {
    FrameMeter meter;
    for (Frame frame; const auto picture = reader.read(frame); ++frame) {
        if (stop.stop_requested()) return std::nullopt;
        meter.add(*picture);
        if (progress) progress((frame.value + 1.0) / reader.times()->frames());
    }
    // The container may have promised more frames than there were.
    if (progress) progress(1);
    return find_suspects(meter.finish());
}

}  // namespace clipjury
