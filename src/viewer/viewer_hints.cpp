// The viewer's timeline hints, which are found in spare time.
#include "viewer/viewer.hpp"

namespace clipjury {

bool Viewer::seek_hints(std::size_t focus) {
    const std::size_t count = player_.tracks().size();
    while (searches_.size() < count) searches_.emplace_back(playback_.spare_time, playback_.wake);
    bool news = false;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t clip = (focus + i) % count;
        const Player::Track& track = player_.tracks()[clip];
        if (setup_.onsets && track.status.sound) searches_[clip].seek_onsets(track.status.sound);
        if (setup_.suspects) searches_[clip].seek_suspects(setup_.files[clip]);
        while (searches_[clip].refresh()) news = true;
    }
    return news;
}

std::vector<Hint> Viewer::suspects_of(std::size_t clip) const {
    if (clip >= searches_.size() || !searches_[clip].suspects()) return {};
    return hints_to(*searches_[clip].suspects(), player_.shown()->stops().clips()[clip]);
}

std::vector<Hint> Viewer::onsets_of(std::size_t clip) const {
    if (clip >= searches_.size() || !searches_[clip].onsets()) return {};
    return hints_to(*searches_[clip].onsets(), player_.shown()->stops().clips()[clip]);
}

std::optional<std::vector<Hint>> Viewer::hints_of(std::size_t clip) const {
    if (clip >= searches_.size()) return std::nullopt;
    if (setup_.suspects && searches_[clip].suspects()) return suspects_of(clip);
    if (!setup_.suspects && searches_[clip].onsets()) return onsets_of(clip);
    return std::nullopt;
}

}  // namespace clipjury
