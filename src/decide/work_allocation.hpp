// How a study's work is divided as things stand: by its race, and among its raters. Make one for
// all the raters, since working the race out is the slow part. Any thread.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "decide/shares.hpp"
#include "decide/study_race.hpp"
#include "scoring/workload.hpp"

namespace clipjury {

// How much of a race's work is meant.
enum class Reach { next_checkpoint, whole_share };

// It points into the snapshot, which must outlive it.
class WorkAllocation {
public:
    explicit WorkAllocation(const Snapshot& snapshot);
    WorkAllocation(const Snapshot& snapshot, std::shared_ptr<const Race> race);

    [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }
    [[nodiscard]] const Race* race() const { return race_.get(); }
    [[nodiscard]] const std::vector<Share>& shares() const { return shares_; }
    // Null for a rater who is offered every prompt.
    [[nodiscard]] const Share* share_of(const std::string& rater) const;
    // Whether the rater is asked for all that there is.
    [[nodiscard]] bool is_whole_for(const std::string& rater) const {
        return !race_ && share_of(rater) == nullptr;
    }
    // Everyone's work together: the study's design without the models that are out.
    [[nodiscard]] const Design& running() const { return running_; }
    // The prompts that hold the race up and have their clips, so that anyone could score them.
    [[nodiscard]] const std::vector<PromptId>& holding_up() const { return holding_up_; }

    // The design in which only the rater's own share is active.
    [[nodiscard]] Design design_of(const std::string& rater, Reach reach) const;
    // The same, but a rater who has run out of work is also offered what holds the race up.
    [[nodiscard]] Design offer_to(const std::string& rater, Reach reach) const;

private:
    [[nodiscard]] Workload workload_of(const std::string& rater, Reach reach) const;

    const Snapshot& snapshot_;
    std::shared_ptr<const Race> race_;
    std::optional<RaceWork> race_work_;
    Design running_;
    std::vector<Share> shares_;
    std::vector<PromptId> holding_up_;
};

}  // namespace clipjury
