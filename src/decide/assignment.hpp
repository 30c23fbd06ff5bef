// What one rater has to score now: their share of the prompts, for the models still in the race, as
// far as the next checkpoint. Nothing here holds a model's name, so a blind rater may see it all.
#pragma once

#include <string>

#include "scoring/design.hpp"

namespace clipjury {

class WorkAllocation;

struct Assignment {
    // The study's design, in which only this rater's items are active: those that they have scored,
    // and those to score now. With no race and no shares it is the study's own.
    Design design;
    std::string fingerprint;  // Changes whenever the trials must. For SessionSetup.
    int models_out = 0;
    bool decided = false;  // Then nothing is left to score, for anyone.
    // Where this rater has nothing to score in a race, the reason, as a sentence. Else empty.
    std::string idle;
};

// Ask again whenever the rater runs out of trials.
Assignment assign_work(const WorkAllocation& allocation, const std::string& rater);

// For a pack, in whose design only what the rater has yet to score is active. A race cannot ask
// again between checkpoints, so it gives the start of their share, as far as their minutes go.
Assignment assign_pack(const WorkAllocation& allocation, const std::string& rater);

// What to tell a blind rater whose assignment has gone from one to the other. Empty if nothing.
std::string race_notice(const Assignment& before, const Assignment& now);

}  // namespace clipjury
