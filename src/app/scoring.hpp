// What the screens of one rater's sitting share. Each screen keeps it alive.
#pragma once

#include "app/viewer.hpp"
#include "study/blind_study.hpp"
#include "ui/scoring_panels.hpp"

namespace clipjury {

class Scoring {
public:
    Scoring(Services& shared, std::shared_ptr<BlindStudy> blind, std::string name);

    // The one that has been decoding ahead, if it is for this trial.
    std::unique_ptr<Viewer> viewer_for(const Trial& trial);
    // Call on each update. `place` counts the open trials, the current one being 0.
    void decode_ahead(std::size_t place);

    [[nodiscard]] ui::AxisBarView axis_bar(AxisId axis, std::string progress) const;

    Services& services;
    const std::shared_ptr<BlindStudy> study;
    const std::string rater;
    Session session;
    // For orders that must not follow the study's own, which is by model.
    const std::uint64_t salt;

private:
    [[nodiscard]] std::unique_ptr<Viewer> make_viewer(const Trial& trial) const;

    Trial upcoming_trial_;
    std::unique_ptr<Viewer> upcoming_;
};

using ScoringPtr = std::shared_ptr<Scoring>;

}  // namespace clipjury
