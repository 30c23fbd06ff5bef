// The viewer's clock: moving the playhead, and keeping the sound with it.
#include "viewer/viewer.hpp"

#include <utility>

#include "audio/levels.hpp"
#include "media/limits.hpp"

namespace clipjury {
namespace {

using namespace std::chrono_literals;

constexpr Time stall_silences_sound = 80ms;
constexpr Time wait_unnoticed = 80ms;
constexpr Time wait_worth_saying = 300ms;
constexpr Time progress_interval = 600ms;
constexpr Time feed_interval = 50ms;

PlayerClips open_clips(ClipLibrary& library, const ViewerSetup& setup) {
    PlayerClips clips{.length = setup.presentation.length};
    for (const ClipFile& file : setup.files) {
        clips.shown.push_back(library.open(file, {setup.sound, setup.blind}, ClipUse::upcoming));
    }
    return clips;
}

}  // namespace

Viewer::Viewer(Playback& playback, ViewerSetup setup)
    : playback_(playback), setup_(std::move(setup)), player_(open_clips(playback.clips, setup_)) {
    setup_.offsets.resize(setup_.files.size());
}

Viewer::~Viewer() { fall_silent(); }

void Viewer::fall_silent() {
    if (speaker_ != nullptr) speaker_->stop();
}

void Viewer::prepare(const StageRoom& room) {
    room_ = room;
    player_.refresh();
    if (player_.opened()) player_.prepare(boxes(slots(0).front().area.size()));
}

bool Viewer::update(const StageRoom& room, std::size_t focus) {
    room_ = room;
    const Time now = playback_.clock();
    if (!std::exchange(started_, true)) {
        clock_ = caught_up_at_ = drawn_at_ = now;
        for (const Player::Track& track : player_.tracks()) track.clip->demand({});
    }
    bool changed = player_.refresh();
    if (player_.opened()) {
        if (!std::exchange(placed_, true)) take_starting_place();
        const bool first = player_.shown() == nullptr;
        if (first && setup_.blind && player_.target().motion() == Motion::paused)
            player_.target().toggle_play();
        run_clock(now, focus);
        const std::vector<Size> sizes = boxes(slots(focus).front().area.size());
        const std::vector<Size> asked =
            view_.reads_pixels()
                ? std::vector(sizes.size(), Size{max_picture_side, max_picture_side})
                : sizes;
        if (player_.present(asked, !view_.zoom.fits())) {
            changed = true;
            on_screen_ = false;
            sound_the_step(focus);
        }
        changed |= keep_true_pixels(sizes);
        changed |= keep_thumbnail(focus);
        changed |= keep_pin(focus, sizes[focus]);
        if (presented_once_) changed |= seek_hints(focus);
    }
    clock_ = now;
    if (player_.caught_up()) caught_up_at_ = now;
    const bool waiting = now - caught_up_at_ >= wait_worth_saying;
    changed |= std::exchange(waiting_said_, waiting) != waiting;
    // Without a GPU a redraw takes the cores from a jump, which adds nothing to show until it ends.
    return changed || (filling_ && !player_.jumping() && now - drawn_at_ >= progress_interval);
}

void Viewer::take_starting_place() {
    for (std::size_t clip = 0; clip < setup_.offsets.size(); ++clip) {
        if (setup_.offsets[clip] == Offset{} || !player_.tracks()[clip].readable()) continue;
        player_.shift(clip, setup_.offsets[clip].in_frames(*player_.tracks()[clip].status.times));
    }
    Transport& transport = player_.target();
    const ClipFrame start = setup_.start.value_or(ClipFrame{});
    transport.go_to(transport.stops().first_showing(start.clip, start.frame));
}

std::optional<Cue> Viewer::cue(std::size_t focus) const {
    std::vector<std::shared_ptr<const Sound>> sounds;
    for (const Player::Track& track : player_.tracks()) sounds.push_back(track.status.sound);
    if (!sounds[focus] || !sounds[focus]->audible() || playback_.sound.muted) return std::nullopt;
    const Transport& transport = player_.target();
    return Cue{sounds[focus],          level_gains(sounds)[focus], player_.start_of(focus),
               transport.loop_start(), transport.loop_end(),       transport.speed()};
}

void Viewer::run_clock(Time now, std::size_t focus) {
    Transport& transport = player_.target();
    const bool playing = transport.motion() == Motion::playing;
    const bool stalled =
        player_.shown() == nullptr || now - caught_up_at_ > stall_silences_sound + feed_interval;
    std::optional<Cue> wanted = cue(focus);
    if (wanted) speaker_ = playback_.sound.speaker();
    if (!playing || transport.backwards() || (stalled && !player_.caught_up())) wanted.reset();

    Time elapsed = now - clock_;
    if (speaker_ != nullptr) {
        speaker_->feed();
        if (speaker_->playing() != wanted) {
            wanted ? speaker_->play(*wanted, transport.position()) : speaker_->stop();
            if (wanted) elapsed = {};
        }
    }
    // Time stands still while a frame is awaited, or not yet drawn: none is skipped for being late.
    if (!player_.caught_up() || (!playing && !on_screen_)) return;
    transport.advance(elapsed);
    if (const auto heard = speaker_ != nullptr ? speaker_->heard() : std::nullopt) {
        const Time correction = clock_correction(transport.position(), *heard,
                                                 transport.loop_end() - transport.loop_start());
        // The picture waits for the sound rather than going back to it.
        transport.advance(
            std::max(from_seconds(to_seconds(correction) / transport.speed()), -elapsed));
    }
}

void Viewer::sound_the_step(std::size_t focus) {
    const Transport& shown = *player_.shown();
    const Frame frame = shown.frame(focus);
    const std::optional<Frame> before = std::exchange(sounded_, frame);
    const auto wanted = cue(focus);
    if (shown.motion() == Motion::playing || !before || before == frame || !wanted ||
        speaker_ == nullptr)
        return;
    const FrameTimes& times = shown.stops().clips()[focus];
    speaker_->burst(*wanted, times.start(frame), times.end(frame));
}

bool Viewer::keep_pin(std::size_t focus, Size box) {
    if (view_.pinned == Pinned::nothing) {
        pinned_.reset();
        return false;
    }
    const ClipFile file =
        view_.pinned == Pinned::reference ? ClipFile{*setup_.reference} : setup_.files[focus];
    if (!pinned_ || pinned_file_ != file.path) pinned_.emplace(playback_.clips, file);
    pinned_file_ = file.path;
    pinned_->resize(box);
    return pinned_->refresh();
}

std::optional<Time> Viewer::wake_in() const {
    const Time now = playback_.clock();
    std::optional<Time> wake;
    const auto by = [&](Time time) { wake = std::min(wake.value_or(time), time); };
    if (filling_ && !player_.jumping()) by(drawn_at_ + progress_interval - now);
    if (!player_.caught_up()) {
        if (!waiting_said_) by(feed_interval);
    } else if (const auto change = player_.target().until_next_change()) {
        by(std::min(*change - (now - clock_), feed_interval));
    }
    return wake;
}

bool Viewer::about_to_land() const {
    return player_.jumping() && playback_.clock() - caught_up_at_ < wait_unnoticed;
}

bool Viewer::ready(bool jumps) const {
    if (player_.shown() == nullptr) return false;
    if (player_.target().motion() == Motion::playing || (jumps && !stepping_)) return true;
    return on_screen_ && player_.caught_up();
}

void Viewer::move(MoveKind kind, const std::function<void(Transport&)>& change) {
    Transport& transport = player_.target();
    // A pause is on the frame that the user can see, not on one that is still being decoded.
    if (transport.motion() == Motion::playing && !player_.caught_up())
        transport.follow(player_.shown()->position());
    change(transport);
    stepping_ = kind == MoveKind::step;
    on_screen_ = false;
    playback_.spare_time.hold(true);
    clock_ = playback_.clock();
    if (transport.motion() == Motion::playing) view_.enlarged.clear();
}

void Viewer::shift(std::size_t clip, int frames) {
    const Player::Track& track = player_.tracks()[clip];
    if (!track.readable()) return;
    setup_.offsets[clip] = {setup_.offsets[clip].in_frames(*track.status.times) + frames};
    move(MoveKind::jump, [&](Transport& /*transport*/) { player_.shift(clip, frames); });
}

Frame Viewer::pause_on(std::size_t clip) {
    const Frame seen = player_.shown()->frame(clip);
    Transport& transport = player_.target();
    if (transport.motion() != Motion::paused || !player_.caught_up())
        transport.go_to(transport.stops().first_showing(clip, seen));
    return seen;
}

}  // namespace clipjury
