#include "app/scoring.hpp"

#include "core/random.hpp"

namespace clipjury {

Scoring::Scoring(Services& shared, std::shared_ptr<BlindStudy> blind, std::string name)
    : services(shared),
      study(std::move(blind)),
      rater(std::move(name)),
      session(study->open_session(rater)),
      salt(hash_text(random_token())) {}

std::unique_ptr<Viewer> Scoring::make_viewer(const Trial& trial) const {
    const Axis& axis = session.design().axis(trial.axis);
    ViewerSetup setup{.reference = study->prompt(trial.prompt).reference,
                      .masks = study->masks(),
                      .scoring = true,
                      .sound = study->sound_plays_on(axis),
                      .suspects = !axis.needs_audio,
                      .onsets = axis.needs_audio};
    for (const Pane& pane : trial.panes) setup.files.push_back(study->file_of(pane.clip));
    if (study->trim_to_shortest()) {
        for (const ClipId clip : study->clips_of(trial.prompt))
            setup.trim_against.push_back(study->file_of(clip));
    }
    return std::make_unique<Viewer>(services, std::move(setup));
}

std::unique_ptr<Viewer> Scoring::viewer_for(const Trial& trial) {
    return upcoming_ && upcoming_trial_ == trial ? std::move(upcoming_) : make_viewer(trial);
}

void Scoring::decode_ahead(std::size_t place) {
    if (place >= session.open_trials().size()) return upcoming_.reset();
    const Trial& trial = session.trial(session.open_trials()[place]);
    upcoming_ = viewer_for(trial);
    upcoming_trial_ = trial;
    upcoming_->prepare();
}

ui::AxisBarView Scoring::axis_bar(AxisId axis, std::string progress) const {
    ui::AxisBarView view{
        .current = axis.index(), .progress = std::move(progress), .synthetic = study->synthetic()};
    for (const Axis& each : session.design().axes) view.axes.push_back(each.name);
    return view;
}

}  // namespace clipjury
