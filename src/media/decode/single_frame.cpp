#include "media/decode/single_frame.hpp"

#include <utility>

#include "media/decode/clip_reader.hpp"

namespace clipjury {

SingleFrame read_single_frame(ClipFile file, Frame frame, const Path& index_folder,
                              const ProgressCallback& progress) {
    constexpr std::int64_t pixels_quick_to_count = 50'000'000;  // A second of 1080p.
    file.on_all_cores = frame > Frame{0};
    ClipReader reader(std::move(file), index_folder);
    std::optional<Picture> picture = reader.read(Frame{0});
    const std::int64_t area = picture.value().size().area();
    const bool far = area * (frame - reader.frontier()) > pixels_quick_to_count;
    if (frame != Frame{0}) picture = reader.read(frame, {.may_guess = far}, progress);
    return {std::move(picture), reader.complete() || frame < reader.frontier(), reader.damaged(),
            reader.times()->frames()};
}

}  // namespace clipjury
