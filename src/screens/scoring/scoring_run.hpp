// One rater at work on one study: what the scoring screens share. Each of them keeps it alive.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "decide/blind_study.hpp"
#include "screens/common/task.hpp"
#include "viewer/viewer.hpp"

namespace clipjury {

// Opening reads every rater's file, so it is not for the window's thread.
struct OpenedStudy {
    OpenedStudy(BlindStudy blind, std::string name)
        : study(std::move(blind)), rater(std::move(name)), session(study.open_session(rater)) {}

    BlindStudy study;
    std::string rater;
    Session session;
    std::optional<PickSession> picks = study.open_picks(session);
};

class ScoringRun {
public:
    // A guided run is the tour, whose screens explain themselves.
    ScoringRun(Playback& shared, std::shared_ptr<OpenedStudy> opened, bool is_guided = false);

    [[nodiscard]] BlindStudy& study() const { return opened_->study; }
    [[nodiscard]] Session& session() const { return opened_->session; }
    // Only in a study of picks, whose session has no trials of its own.
    [[nodiscard]] std::optional<PickSession>& picks() const { return opened_->picks; }
    [[nodiscard]] const std::string& rater() const { return opened_->rater; }
    // The study's title, and the round and the time left where there are trials to go.
    [[nodiscard]] std::string status() const;

    // The one that has been decoding ahead, if it is for this trial.
    std::unique_ptr<Viewer> viewer_for(const Trial& trial);
    // Call on each update. `place` counts the open trials, the current one being 0.
    void decode_ahead(std::size_t place, const StageRoom& room);
    // The same for any trials that may come next. It lets go of all others.
    void decode_ahead(std::span<const Trial> trials, const StageRoom& room);

    // Has scores/ read again in the background, unless that was done within `lately`.
    void ask_for_news(Time lately);
    [[nodiscard]] bool awaits_news() const { return reading_.working(); }
    // Takes in what has come. It may plan the session again, so call it only between trials. Gives
    // nothing if there was no news, and else what the rater is to be told, which may be empty.
    std::optional<std::string> take_news();
    [[nodiscard]] const StudyNews& news() const { return news_; }

    Playback& playback;
    const bool guided;
    // For orders that must not follow the study's own, which is by model.
    const std::uint64_t salt;

private:
    [[nodiscard]] std::unique_ptr<Viewer> make_viewer(const Trial& trial) const;

    std::shared_ptr<OpenedStudy> opened_;
    std::string title_;
    std::vector<std::pair<Trial, std::unique_ptr<Viewer>>> upcoming_;
    StudyNews news_;
    std::optional<Time> asked_at_;
    Task<StudyNews> reading_;
};

using ScoringPtr = std::shared_ptr<ScoringRun>;

}  // namespace clipjury
