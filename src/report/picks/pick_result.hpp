// What a scorecard holds about picks, besides its choice, its models and its pairs.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/picks/votes.hpp"

namespace clipjury {

// The cases that one model won from another, tied and lost. Votes that differ share their case.
struct CaseCounts {
    double wins = 0;
    double ties = 0;
    double losses = 0;

    [[nodiscard]] double played() const { return wins + ties + losses; }
    [[nodiscard]] CaseCounts turned() const { return {losses, ties, wins}; }
    // The share of cases won, less the share lost.
    [[nodiscard]] double lead() const { return played() > 0 ? (wins - losses) / played() : 0; }
};

struct PickedModel {
    bool out = false;
    bool close = false;  // Its rating cannot be told from the choice's.
    double rating = 0;
    double error = 0;  // Of the rating: a rough standard error, with no guarantee.
    int trials = 0;
    // These are against PickResult::reference.
    CaseCounts counts;
    double lowest_lead = -1;
    double highest_lead = 1;
};

struct PickResult {
    PickEvidence evidence;            // With only the votes that count.
    std::vector<PickedModel> models;  // One for each of Scorecard::models.
    std::size_t reference = 0;        // Among those: the baseline, or else the choice.
    std::size_t cases = 0;            // That have a vote.
};

}  // namespace clipjury
