#include "screens/scoring/scoring_run.hpp"

#include <fmt/ranges.h>

#include "core/random.hpp"
#include "screens/common/notice.hpp"

namespace clipjury {

ScoringRun::ScoringRun(Playback& shared, std::shared_ptr<OpenedStudy> opened, bool is_guided)
    : playback(shared),
      guided(is_guided),
      salt(hash_text(random_token())),
      opened_(std::move(opened)),
      title_(study().title()) {}

std::string ScoringRun::status() const {
    std::vector<std::string> parts{study().synthetic() ? title_ + " (synthetic)" : title_, rater()};
    if (picks() && picks()->trial() && picks()->seconds_left() > 0)
        parts.push_back(rough_duration(picks()->seconds_left()) + " left");
    if (!session().open_trials().empty()) {
        const int rounds = session().plan().back().round + 1;
        if (rounds > 1)
            parts.push_back(fmt::format("Round {} of {}",
                                        session().trial(session().open_trials().front()).round + 1,
                                        rounds));
        parts.push_back(rough_duration(session().seconds_left(false)) + " left");
    }
    return fmt::format("{}", fmt::join(parts, "   ·   "));
}

std::unique_ptr<Viewer> ScoringRun::make_viewer(const Trial& trial) const {
    const Axis& axis = session().design().axis(trial.axis);
    ViewerSetup setup{.presentation = study().presentation(trial.prompt),
                      .reference = study().prompt(trial.prompt).reference,
                      .blind = true,
                      .sound = study().sound_plays_on(axis),
                      .suspects = !axis.needs_audio,
                      .onsets = axis.needs_audio};
    for (const Pane& pane : trial.panes) setup.files.push_back(study().file_of(pane.clip));
    return std::make_unique<Viewer>(playback, std::move(setup));
}

std::unique_ptr<Viewer> ScoringRun::viewer_for(const Trial& trial) {
    for (auto& [prepared, viewer] : upcoming_) {
        if (!viewer || prepared != trial) continue;
        viewer->set_masks(study().presentation(trial.prompt).masks);
        return std::move(viewer);
    }
    return make_viewer(trial);
}

void ScoringRun::decode_ahead(std::size_t place, const StageRoom& room) {
    if (place >= session().open_trials().size()) return upcoming_.clear();
    decode_ahead({&session().trial(session().open_trials()[place]), 1}, room);
}

void ScoringRun::decode_ahead(std::span<const Trial> trials, const StageRoom& room) {
    decltype(upcoming_) wanted;
    wanted.reserve(trials.size());
    for (const Trial& trial : trials)
        wanted.emplace_back(trial, viewer_for(trial)).second->prepare(room);
    upcoming_ = std::move(wanted);
}

void ScoringRun::ask_for_news(Time lately) {
    const Time now = playback.clock();
    if (reading_.started() || (asked_at_ && now - *asked_at_ < lately)) return;
    asked_at_ = now;
    reading_.start(
        [job = study().news_job()](const ProgressCallback& /*progress*/) { return job(); });
}

std::optional<std::string> ScoringRun::take_news() {
    if (!reading_.finished()) return std::nullopt;
    const auto take = [&] {
        news_ = reading_.take();
        const std::vector<std::string> before = study().notices();
        study().take_news(news_, session());
        if (picks()) picks()->take_others(news_.ledgers);
        return say(study().notices() == before
                       ? ""
                       : fmt::format("{}", fmt::join(study().notices(), " ")));
    };
    return guarded(take).notice;
}

}  // namespace clipjury
