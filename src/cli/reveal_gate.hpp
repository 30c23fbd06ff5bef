// Keeps names from a blind rater at the command line. Without --rater, whoever scored the study on
// this machine may be the one who is looking. A pipe may end on their screen, so it is treated
// as a terminal.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "record/snapshot.hpp"

namespace clipjury {

// For the commands that show results. `rater` is empty if none was given.
class RevealGate {
public:
    // A rater may see the wall before they begin, because it records the look itself.
    enum class Shown { results, wall };

    RevealGate(std::string rater, bool reveal, Shown shown = Shown::results)
        : rater_(std::move(rater)), reveal_(reveal), shown_(shown) {}

    // Throws Error if someone blind may be looking, and has not asked to reveal.
    void admit(const Snapshot& snapshot);
    // Records the reveals. That cannot be taken back, so call it once nothing else can go wrong,
    // and before anything is shown.
    void open() const;

private:
    std::string rater_;
    bool reveal_;
    Shown shown_;
    std::vector<std::pair<Path, std::string>> to_reveal_;
};

// For the commands that can leave names out: who may be looking in the midst of scoring.
std::optional<std::string> blind_viewer(const Snapshot& snapshot, const std::string& rater);

}  // namespace clipjury
