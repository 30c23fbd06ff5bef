// The viewer's leads: finding them in spare time, and going to them.
#include "app/viewer.hpp"

namespace clipjury {

bool Viewer::seek_leads(std::size_t focus) {
    const std::size_t count = player_.tracks().size();
    while (searches_.size() < count) searches_.emplace_back(services_.spare_time, services_.wake);
    bool news = false;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t pane = (focus + i) % count;
        const Player::Track& track = player_.tracks()[pane];
        if (setup_.onsets && track.status.sound) searches_[pane].seek_onsets(track.status.sound);
        if (setup_.suspects) searches_[pane].seek_suspects(setup_.files[pane]);
        while (searches_[pane].refresh()) news = true;
    }
    return news;
}

std::vector<Lead> Viewer::suspects_of(std::size_t pane) const {
    if (pane >= searches_.size() || !searches_[pane].suspects()) return {};
    return leads_to(*searches_[pane].suspects(), player_.shown()->stops().clips()[pane]);
}

std::vector<Lead> Viewer::onsets_of(std::size_t pane) const {
    if (pane >= searches_.size() || !searches_[pane].onsets()) return {};
    return leads_to(*searches_[pane].onsets(), player_.shown()->stops().clips()[pane]);
}

std::vector<Lead> Viewer::leads_of(std::size_t pane) const {
    return setup_.suspects ? suspects_of(pane) : onsets_of(pane);
}

void Viewer::jump_to_lead(std::size_t pane, bool forwards) {
    Transport& transport = player_.target();
    const std::vector<Lead> leads = leads_of(pane);
    if (const Lead* lead = lead_after(leads, transport.frame(pane), forwards)) {
        transport.go_to(transport.stops().first_showing(pane, lead->frame));
    } else if (pane >= searches_.size() ||
               !(setup_.suspects ? searches_[pane].suspects().has_value()
                                 : searches_[pane].onsets().has_value())) {
        services_.notice = "This clip is still being searched.";
    } else {
        services_.notice = setup_.suspects
                               ? "No frame of this clip stands out. Faults can still be there."
                               : "No sound was found to start in this clip.";
    }
}

}  // namespace clipjury
