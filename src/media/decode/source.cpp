#include "media/decode/source.hpp"

#include "core/image_sequence.hpp"

namespace clipjury {

std::unique_ptr<Source> open_source(const ClipFile& file, int threads) {
    if (is_sequence(file.path)) return open_sequence_source(file.path, file.sequence_fps);
    if (is_webp(file.path)) return open_webp_source(file.path);
    return open_video_source(file.path, file.on_all_cores ? 0 : threads);
}

}  // namespace clipjury
