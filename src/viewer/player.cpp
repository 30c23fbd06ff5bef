#include "viewer/player.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace clipjury {

Player::Player(PlayerClips clips) : length_(clips.length) {
    for (auto& clip : clips.shown) tracks_.push_back({std::move(clip)});
}

bool Player::refresh() {
    bool changed = false;
    bool retimed = !target_;
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
        Track& track = tracks_[i];
        const bool was_sure = frame_sure(i);
        ClipStatus now = track.clip->status();
        if (track.picture && now.edition != track.status.edition) {
            track.withdrawn = true;
            stops_shown_ = false;
        }
        retimed |= now.times != track.status.times || now.error != track.status.error;
        changed |= now.sound != track.status.sound || now.damaged != track.status.damaged ||
                   now.complete != track.status.complete;
        track.status = std::move(now);
        changed |= frame_sure(i) != was_sure;
    }
    const auto known = [](const Track& track) { return track.status.times || !track.readable(); };
    if (!retimed || !std::ranges::all_of(tracks_, known)) return changed && shown_;
    lay_out_stops();
    return shown_.has_value();
}

void Player::lay_out_stops() {
    // A clip that cannot be shown borrows another's times, so that it adds no stops.
    const auto lender = std::ranges::find_if(tracks_, &Track::readable);
    const Time earliest = std::ranges::min_element(tracks_, {}, &Track::offset)->offset;
    std::vector<FrameTimes> times;
    for (const Track& own : tracks_) {
        const Track& track = own.readable() || lender == tracks_.end() ? own : *lender;
        times.push_back(track.readable() ? shifted(*track.status.times, track.offset - earliest)
                                         : FrameTimes{{Time{}, std::chrono::seconds(1)}});
    }
    if (length_) times = trimmed_to_shortest(std::move(times), *length_);
    auto stops = std::make_shared<const Stops>(std::move(times));
    if (target_) {
        target_->replace_stops(std::move(stops));
    } else {
        target_.emplace(std::move(stops));
    }
    stops_shown_ = false;
}

bool Player::present(std::span<const Size> boxes, bool zoomed) {
    if (!target_) return false;
    std::vector<PicturePtr> pictures;
    bool ready = true;
    const auto ask = [&](std::size_t i) {
        tracks_[i].clip->demand({ClipUse::shown, target_->frame(i), target_->backwards(), boxes[i],
                                 zoomed, target_->motion() == Motion::playing, landing_});
    };
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
        const Track& track = tracks_[i];
        ask(i);
        // The same frame at another size will do until the right size is ready.
        const bool same_frame = shown_ && shown_->frame(i) == target_->frame(i);
        PicturePtr picture = track.clip->picture(target_->frame(i));
        if (!picture && same_frame && !track.withdrawn) picture = track.picture;
        ready &= picture || !track.readable();
        pictures.push_back(track.readable() ? std::move(picture) : nullptr);
    }
    awaiting_ = !ready;
    if (jumping() && !std::exchange(landing_, true)) {
        for (std::size_t i = 0; i < tracks_.size(); ++i) ask(i);
    }
    if (!ready) return false;
    bool changed = !shown_ || !stops_shown_ || shown_->stop() != target_->stop() ||
                   shown_->motion() != target_->motion();
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
        changed |= tracks_[i].picture != pictures[i];
        tracks_[i].picture = std::move(pictures[i]);
        tracks_[i].withdrawn = false;
    }
    shown_ = target_;
    stops_shown_ = true;
    return changed;
}

void Player::prepare(std::span<const Size> boxes) {
    landing_ = true;
    for (std::size_t i = 0; i < tracks_.size(); ++i)
        tracks_[i].clip->demand({.use = ClipUse::upcoming, .box = boxes[i]});
}

bool Player::caught_up() const {
    return shown_ && stops_shown_ && shown_->position() == target_->position();
}

bool Player::jumping() const {
    if (!awaiting_ || !shown_) return false;
    return std::ranges::any_of(tracks_, &Track::withdrawn) ||
           (target_->motion() == Motion::paused && std::abs(target_->stop() - shown_->stop()) > 1);
}

bool Player::frame_sure(std::size_t track) const {
    const Track& own = tracks_[track];
    return !own.picture || (!own.withdrawn && own.status.sure(shown_->frame(track)));
}

bool Player::length_known(std::size_t track) const {
    const ClipStatus& status = tracks_[track].status;
    return status.complete ||
           (status.times && target_->stops().clips()[track].frames() < status.times->frames());
}

Time Player::start_of(std::size_t track) const { return target_->stops().clips()[track].start({}); }

void Player::shift(std::size_t track, int frames) {
    if (!target_ || !tracks_[track].readable()) return;
    const FrameTimes& times = *tracks_[track].status.times;
    tracks_[track].offset += times.end() / times.frames() * frames;
    lay_out_stops();
}

}  // namespace clipjury
