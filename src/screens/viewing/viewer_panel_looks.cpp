// The viewer's panel: the commands that change how pictures look, and which two are compared.
#include <algorithm>
#include <utility>

#include "core/pane_letter.hpp"
#include "screens/viewing/viewer_panel.hpp"

namespace clipjury {
namespace {

using ui::Command;

template <typename Choice>
std::optional<Choice> choice_of(Command command, Command first, Command last) {
    if (command < first || command > last) return std::nullopt;
    return static_cast<Choice>(std::to_underlying(command) - std::to_underlying(first));
}

std::optional<ViewMode> mode_of(Command command) {
    return choice_of<ViewMode>(command, Command::view_grid, Command::view_onion);
}

std::optional<Channel> channel_of(Command command) {
    return choice_of<Channel>(command, Command::channel_all, Command::channel_alpha);
}

}  // namespace

bool ViewerPanel::ticked(Command command) const {
    const ViewState& view = viewer_->view();
    switch (command) {
        case Command::mute: return viewer_->playback().sound.muted;
        case Command::pin: return view.pinned != Pinned::nothing;
        case Command::readout: return view.readout;
        case Command::histogram: return view.histogram;
        case Command::choose_anchor: return view.anchor_chosen && view.anchor == host_.focus();
        default:
            return mode_of(command) == view.mode || channel_of(command) == view.adjustment.channel;
    }
}

std::optional<Outcome> ViewerPanel::adjust(Command command) {
    ViewState& view = viewer_->view();
    const std::size_t count = viewer_->player().tracks().size();
    const std::size_t focus = host_.focus();
    if (const auto mode = mode_of(command)) {
        const bool leaves = count == 1 || (mode == ViewMode::onion && mode == view.mode);
        view.set_mode(leaves ? ViewMode::grid : *mode, focus);
        return Outcome{};
    }
    if (const auto channel = channel_of(command)) {
        view.adjustment.channel = *channel;
        return Outcome{};
    }
    switch (command) {
        case Command::choose_anchor:
            view.choose_anchor(focus);
            return say(
                fmt::format("The other clips are now compared with {}.", pane_letter(focus)));
        case Command::next_rival:
            if (count == 1) break;
            if (!view.overlaid())
                view.set_mode(ViewMode::wipe, focus);
            else
                view.next_rival(focus, count);
            break;
        case Command::more_gain:
        case Command::less_gain:
            if (count > 1 && view.mode != ViewMode::difference)
                view.set_mode(ViewMode::difference, focus);
            view.change_gain(command == Command::more_gain);
            break;
        case Command::brighter: view.change_exposure(1); break;
        case Command::darker: view.change_exposure(-1); break;
        case Command::more_gamma: view.change_gamma(1); break;
        case Command::less_gamma: view.change_gamma(-1); break;
        case Command::next_channel: view.next_channel(); break;
        case Command::as_it_is: view.adjustment = {}; break;
        case Command::readout: view.readout = !view.readout; break;
        case Command::histogram: view.histogram = !view.histogram; break;
        default: return std::nullopt;
    }
    return Outcome{};
}

}  // namespace clipjury
