// Clips on one playhead, with their sound and their places on the stage. It draws nothing.
//
// The loop calls update(), has stage() drawn, and calls presented() once that is on screen. Only
// what presented() gives has been seen. The owner keeps the focus, and passes it in.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "media/convert.hpp"
#include "media/pixels.hpp"
#include "media/scene.hpp"
#include "playback/offset.hpp"
#include "viewer/playback.hpp"
#include "viewer/player.hpp"
#include "viewer/still_preview.hpp"
#include "viewer/timeline_hints.hpp"
#include "viewer/view_state.hpp"

namespace clipjury {

struct ClipFrame {
    std::size_t clip = 0;
    Frame frame;
};

struct ViewerSetup {
    std::vector<ClipFile> files;
    Presentation presentation;
    std::optional<Path> reference;
    bool blind = false;  // It plays from the start, and hashes its clips.
    bool sound = true;
    // What the timeline points at. The key goes to the suspects, or else to the onsets.
    bool suspects = true;
    bool onsets = true;
    std::vector<Offset> offsets;     // By clip, or empty. The viewer keeps them up to date.
    std::optional<ClipFrame> start;  // Where the playhead begins.
};

struct StageRoom {
    Rect area;
    GridSpacing spacing;
};

struct StagePane {
    std::size_t clip = 0;
    bool pinned = false;  // It holds the first frame or the reference image.
    Rect area;
    Rect picture;  // The whole of it, which may reach beyond the area. Empty if there is none.
    Rect visible;  // The part of the area that the picture covers.
};

struct Stage {
    std::vector<StagePane> panes;    // Empty until all of them can appear.
    std::optional<StagePane> rival;  // The other clip in an overlaid pane.
    Scene scene;
    std::optional<int> wipe_x;
};

struct OnScreen {
    std::vector<std::size_t> clips;  // Those whose pictures showed.
    // Those that showed whole and not playing, as the stepping rule asks.
    std::vector<std::pair<std::size_t, Frame>> still_frames;
};

enum class MoveKind {
    step,  // No later key may skip its frame.
    jump,
};

class Viewer {
public:
    // It starts decoding in spare time, and in earnest at the first update().
    Viewer(Playback& playback, ViewerSetup setup);
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;
    ~Viewer();

    void prepare(const StageRoom& room);
    // True if it needs drawing again.
    bool update(const StageRoom& room, std::size_t focus);
    [[nodiscard]] std::optional<Time> wake_in() const;
    // A jump has only just begun. Without a GPU, drawing now would make a short one a third longer.
    [[nodiscard]] bool about_to_land() const;
    [[nodiscard]] Stage stage(std::size_t focus) const;
    OnScreen presented(std::size_t focus);
    // For when something else covers the stage. The next update() takes the sound up again.
    void fall_silent();

    // Whether the frame that was last asked for is on screen, so that a key is about that frame.
    // A key that `jumps` may give up on a far frame.
    [[nodiscard]] bool ready(bool jumps) const;
    // The frame that is wanted has been slow to come.
    [[nodiscard]] bool waiting() const { return waiting_said_; }
    // The rest only once player().shown() is there.
    void move(MoveKind kind, const std::function<void(Transport&)>& change);
    void shift(std::size_t clip, int frames);
    // Pauses on the clip's frame that is on screen, and gives it.
    Frame pause_on(std::size_t clip);

    void zoom_by(double factor, const StagePane& pane, double x, double y);
    void pan(double dx, double dy, const StagePane& pane);
    void zoom_to_actual_size(const StagePane& pane);

    // While the view reads pixels, and once they are there. Nothing under a mask.
    [[nodiscard]] std::optional<PixelValue> pixel_of(const StagePane& pane, double x,
                                                     double y) const;
    [[nodiscard]] const Histogram* histogram(std::size_t clip) const;

    // Of the focused clip. It is not a frame seen.
    void want_thumbnail(std::optional<Stop> stop, Size box = {});
    [[nodiscard]] std::optional<Stop> thumbnail_stop() const {
        return thumbnail_ ? std::optional(thumbnail_->stop) : std::nullopt;
    }
    [[nodiscard]] std::optional<PictureDraw> thumbnail(Rect area) const;

    [[nodiscard]] std::vector<Hint> suspects_of(std::size_t clip) const;
    [[nodiscard]] std::vector<Hint> onsets_of(std::size_t clip) const;
    // Those that the key goes to; nothing while they are being looked for.
    [[nodiscard]] std::optional<std::vector<Hint>> hints_of(std::size_t clip) const;

    [[nodiscard]] const Player& player() const { return player_; }
    [[nodiscard]] ViewState& view() { return view_; }
    [[nodiscard]] const ViewState& view() const { return view_; }
    [[nodiscard]] const ViewerSetup& setup() const { return setup_; }
    [[nodiscard]] Playback& playback() const { return playback_; }
    [[nodiscard]] std::string pin_error() const { return pinned_ ? pinned_->error() : ""; }
    void set_masks(std::vector<Region> masks) {
        setup_.presentation.masks = std::move(masks);
        true_pixels_.clear();
    }

private:
    struct TruePixels {
        PicturePtr picture;
        PicturePtr fitted;  // To `box`.
        Size box;
        std::optional<Histogram> histogram;
    };
    struct ThumbnailWish {
        Stop stop;
        Size box;
        std::pair<std::size_t, Frame> of;
        PicturePtr picture;
        std::unique_ptr<ClipFeed> feed;  // For a frame that the pane's own does not hold.
    };

    // As they are shown, which is after any crop.
    [[nodiscard]] std::vector<Size> shapes() const;
    // In fractions of the whole picture.
    [[nodiscard]] std::vector<Region> masks_on(const Picture& picture) const;
    [[nodiscard]] PictureDraw placed(const PicturePtr& picture, Rect pane, const Zoom& zoom,
                                     bool cropped = true) const;
    void overlay(Stage& stage, PictureDraw draw) const;
    [[nodiscard]] std::vector<ViewState::Slot> slots(std::size_t focus) const;
    // What each clip's whole picture is fitted into.
    [[nodiscard]] std::vector<Size> boxes(Size pane) const;
    [[nodiscard]] Size whole_box(std::size_t clip, Size box) const;
    [[nodiscard]] const PicturePtr& pane_picture(std::size_t clip) const;
    PicturePtr shrunk(const PicturePtr& picture, Size box);

    [[nodiscard]] std::optional<Cue> cue(std::size_t focus) const;
    void run_clock(Time now, std::size_t focus);
    void sound_the_step(std::size_t focus);
    bool keep_pin(std::size_t focus, Size box);
    bool seek_hints(std::size_t focus);
    bool keep_true_pixels(std::span<const Size> boxes);
    bool keep_thumbnail(std::size_t focus);
    void take_starting_place();

    Playback& playback_;
    ViewerSetup setup_;
    Player player_;
    ViewState view_;
    StageRoom room_;
    std::deque<HintSearch> searches_;  // By clip, once the panes have appeared.
    std::optional<StillPreview> pinned_;
    Path pinned_file_;
    std::vector<TruePixels> true_pixels_;  // By clip, while the view reads pixels.
    std::optional<ThumbnailWish> thumbnail_;
    PictureConverter converter_;

    bool started_ = false;
    bool placed_ = false;
    bool on_screen_ = false;  // The target has been presented.
    bool presented_once_ = false;
    bool stepping_ = false;
    bool waiting_said_ = false;
    bool filling_ = false;        // The cache was still at work when last drawn.
    Speaker* speaker_ = nullptr;  // Set once this viewer has had sound to play.
    std::optional<Frame> sounded_;
    Time clock_{};
    Time caught_up_at_{};
    Time drawn_at_{};
};

}  // namespace clipjury
