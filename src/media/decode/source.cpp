#include "media/decode/source.hpp"

#include "core/image_sequence.hpp"

namespace clipjury {

std::unique_ptr<Source> open_source(const ClipFile& file) {
    if (is_sequence(file.path)) return open_sequence_source(file.path, file.sequence_fps);
    return is_webp(file.path) ? open_webp_source(file.path) : open_video_source(file);
}

}  // namespace clipjury
