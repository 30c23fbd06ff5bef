// How a study's work is divided as things stand: by its race, and among its raters.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "decide/shares.hpp"
#include "decide/study_race.hpp"
#include "scoring/workload.hpp"

namespace clipjury {

// It points into the study and the records, which must outlive it.
class Division {
public:
    Division(const Study& study, const Roster& roster, std::span<const RaterRecord> records,
             const std::optional<StudyRace>& race);

    [[nodiscard]] const std::vector<Share>& shares() const { return shares_; }
    // Null for a rater who is offered every prompt.
    [[nodiscard]] const Share* share_of(const std::string& rater) const;
    // Whether the rater is asked for the study's design as it is.
    [[nodiscard]] bool is_whole_for(const std::string& rater) const {
        return !race_ && share_of(rater) == nullptr;
    }
    // Everyone's work together: the study's design without the models that are out.
    [[nodiscard]] const Design& running() const { return running_; }
    [[nodiscard]] Design design_of(const std::string& rater, bool whole_share) const;

private:
    const Study& study_;
    std::span<const RaterRecord> records_;
    std::optional<RaceWork> race_;
    Design running_;
    std::vector<Share> shares_;
};

}  // namespace clipjury
