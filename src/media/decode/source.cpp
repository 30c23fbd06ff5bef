#include "media/decode/source.hpp"

namespace clipjury {

std::unique_ptr<Source> open_source(const ClipFile& file) {
    std::error_code ignored;
    if (std::filesystem::is_directory(file.path, ignored)) {
        return open_sequence_source(file.path, file.sequence_fps);
    }
    return is_webp(file.path) ? open_webp_source(file.path) : open_video_source(file);
}

}  // namespace clipjury
