// Keeps names from a blind rater at the command line. Without --rater, whoever scored the study on
// this machine may be the one who is looking. That counts on a terminal alone, because a script
// that reads the output has no way to answer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "record/snapshot.hpp"

namespace clipjury {

// For the commands that show results. `rater` is empty if none was given.
class RevealGate {
public:
    enum class Shown { on_output, in_window };  // A window always has a person before it.

    RevealGate(std::string rater, bool reveal, Shown shown = Shown::on_output)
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

// For the commands that can leave names out: the blind rater who may be looking, if any.
std::optional<std::string> blind_viewer(const Snapshot& snapshot, const std::string& rater);

}  // namespace clipjury
