// Where a study stands, with no result and no model's name, so that anyone may see it.
#pragma once

#include <string>
#include <vector>

#include "record/snapshot.hpp"

namespace clipjury {

struct RaterProgress {
    std::string name;
    Progress progress;  // Through their own share.
    bool revealed = false;
};

struct PackSummary {
    std::string id;
    std::string rater;  // Empty if it is for anyone.
    bool web = false;
    int scores = 0;  // How many it asks for.
    bool returned = false;
    bool cancelled = false;
};

struct StudyOverview {
    std::string title;
    bool is_pack = false;
    bool locked = false;
    int total = 0;  // Scores in the whole study.
    std::vector<RaterProgress> raters;
    std::vector<PackSummary> packs;
    std::vector<std::string> blind;  // Who may be looking, and has scored without revealing.
    bool yet_to_begin = false;       // The rater is listed, and has neither scored nor revealed.
    std::size_t unreadable = 0;      // Score files that are left out of this.
};

// `rater` is who is looking, if that is known; those who scored on this machine always may be.
// It reads all of scores/. Any thread.
StudyOverview overview_of(const Path& study, const std::string& rater);

// The study's title or its folder's name, unless that names a model.
std::string blind_title(const Study& study);

class WorkAllocation;
RaterProgress rater_progress(const WorkAllocation& allocation, const RaterRecord& rater);
std::vector<PackSummary> summarise_packs(const ScoreFolder& folder);

}  // namespace clipjury
