// Picks as plain data, from a study's record or from a CSV.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace clipjury {

struct VotedModel {
    std::string model;
    bool picked = false;  // It was the best, or tied for best.
};

// One trial. If no model is picked, the rater saw no difference.
struct Vote {
    std::string trial;  // Tells it from the same rater's others.
    std::string rater;
    std::string prompt;
    std::string seed;
    std::vector<VotedModel> models;
    bool after_reveal = false;
};

struct PickEvidence {
    std::string question;  // Empty for a CSV.
    std::vector<Vote> votes;
    std::map<std::string, std::map<std::string, std::string>> settings;  // By model, then by key.
    std::map<std::string, int> cases_lacking;  // By model: the cases for which it has no clip.
};

}  // namespace clipjury
