// Some clips on one playhead. What is shown moves only when every pane's frame is ready, so all
// panes and the counter change together or not at all. The main thread only.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "playback/transport.hpp"
#include "viewer/clip_library.hpp"

namespace clipjury {

struct PlayerClips {
    std::vector<std::unique_ptr<ClipFeed>> shown;
    std::optional<Time> length;  // To cut them all to.
};

class Player {
public:
    struct Track {
        std::unique_ptr<ClipFeed> clip;
        ClipStatus status;
        Time offset{};
        PicturePtr picture;      // Null for a clip that cannot be shown.
        bool withdrawn = false;  // `picture` was numbered by a packet table that proved wrong.

        [[nodiscard]] bool readable() const { return status.error.empty(); }
    };

    explicit Player(PlayerClips clips);

    // Takes in what the workers have learnt. True if anything changed.
    bool refresh();
    // Asks for the target's frames at these sizes, and shows them if all are ready. True if the
    // pictures changed.
    bool present(std::span<const Size> boxes, bool zoomed);
    // What present() gave is on screen.
    void presented() { landing_ = false; }
    // Has the first frames decoded in spare time.
    void prepare(std::span<const Size> boxes);

    [[nodiscard]] const std::vector<Track>& tracks() const { return tracks_; }
    // Every clip has been opened, or has failed.
    [[nodiscard]] bool opened() const { return target_.has_value(); }
    // Where the playhead is wanted. Only once opened().
    [[nodiscard]] Transport& target() { return *target_; }
    [[nodiscard]] const Transport& target() const { return *target_; }
    // Where it is on screen. Null until the first pictures are ready.
    [[nodiscard]] const Transport* shown() const { return shown_ ? &*shown_ : nullptr; }
    [[nodiscard]] bool caught_up() const;
    // A frame that is more than a step from the one on screen is being looked for.
    [[nodiscard]] bool jumping() const;
    // Whether the number of the clip's frame on screen is sure. Until it is, store nothing against
    // it. A clip that is being scored never shows a frame that is not.
    [[nodiscard]] bool frame_sure(std::size_t track) const;
    // Whether the clip's last frame on the playhead is known to be its last.
    [[nodiscard]] bool length_known(std::size_t track) const;
    // Where the clip starts on the shared clock.
    [[nodiscard]] Time start_of(std::size_t track) const;

    void shift(std::size_t track, int frames);

private:
    void lay_out_stops();

    std::vector<Track> tracks_;
    std::optional<Time> length_;
    std::optional<Transport> target_;
    std::optional<Transport> shown_;
    bool stops_shown_ = false;
    bool awaiting_ = false;  // The last present() lacked a picture.
    bool landing_ = false;   // As ClipDemand has it.
};

}  // namespace clipjury
