// From FFmpeg's frames to pictures, and from pictures to other sizes.
#pragma once

#include <memory>

#include "media/picture.hpp"

struct AVFrame;

namespace clipjury {

// Keeps swscale's tables from one frame to the next. One thread at a time.
class PictureConverter {
public:
    PictureConverter();
    PictureConverter(PictureConverter&&) noexcept;
    PictureConverter& operator=(PictureConverter&&) noexcept;
    ~PictureConverter();

    // Shares the frame's memory where that is planar already. An untagged matrix is guessed.
    Picture planar(const AVFrame& frame);

    // By the area filter, with chroma at full size so that no colour detail is lost twice.
    Picture resized(const Picture& picture, Size size);

private:
    struct State;
    std::unique_ptr<State> state_;
};

// In memory of its own. A decoder never gives back to the system a buffer that it has lent.
Picture detached(const Picture& picture);

}  // namespace clipjury
