// One clip in a reel: opened, and then read once from its start to its end.
#pragma once

#include <deque>
#include <future>
#include <memory>
#include <optional>
#include <vector>

#include "media/decode/clip_reader.hpp"
#include "media/decode/sound.hpp"
#include "media/encode/yuv_image.hpp"
#include "reel/script.hpp"

namespace clipjury::reel {

// One thread at a time. Its errors call the clip what its Pane says.
class ClipSource {
public:
    // Both must outlive it.
    ClipSource(const Pane& pane, const Presentation& presentation);

    // Of the part that is shown.
    [[nodiscard]] Size shape() const { return presentation_.shape.value_or(shape_); }
    [[nodiscard]] const Presentation& presentation() const { return presentation_; }
    // A guess from the container, until the clip has been read.
    [[nodiscard]] const FrameTimes& times() const { return *reader_.times(); }
    [[nodiscard]] bool damaged() const { return reader_.damaged(); }
    // Null for silence. It is read on first use.
    std::shared_ptr<const Sound> sound();
    // Nothing after the last frame.
    std::optional<Picture> read(Frame frame);
    // Frees the decoder and the sound.
    void close();

private:
    const Pane& pane_;
    const Presentation& presentation_;
    ClipReader reader_;
    Size shape_;
    std::optional<Picture> first_;
    std::optional<std::shared_ptr<const Sound>> sound_;
};

// Decodes, scales and masks a take on other threads, a few frames ahead of its caller. Nothing
// else may use the take while the feed lives.
class Feed {
public:
    // It gives an image for each size of pane.
    Feed(ClipSource& source, std::vector<Size> panes, YuvConverter::Filter filter);

    // Moves on to the frame that is up at `time`, or to the last one. `time` may not go back.
    void go_to(Time time);
    [[nodiscard]] const YuvImage& image(std::size_t size) const { return shown_->images[size]; }
    [[nodiscard]] bool ended_by(Time time) const { return ready_.empty() && shown_->end <= time; }

private:
    struct Shot {
        std::vector<YuvImage> images;
        Time start;
        Time end;
    };

    std::deque<Shot> prepare();
    void collect();

    ClipSource& source_;
    std::vector<Size> panes_;
    std::deque<YuvConverter> converters_;
    Frame next_;
    std::optional<Shot> shown_;
    std::deque<Shot> ready_;
    std::future<std::deque<Shot>> coming_;  // Last, so that it is waited for before the rest go.
};

}  // namespace clipjury::reel
