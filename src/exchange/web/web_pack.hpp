// A pack for a rater who has only a browser: the page, their trials, and the clips encoded again.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/progress.hpp"
#include "record/snapshot.hpp"

namespace clipjury {

struct WebPackRequest {
    std::string rater;
    Path out;               // A name that ends in .zip; or a folder that is absent or empty.
    std::string return_to;  // Where the page says to send the scores. It may be empty.
    bool blind = false;     // Then no error names a clip's file.
};

struct WebPackOutcome {
    std::string id;
    std::string rater;  // As the study spells it.
    std::size_t trials = 0;
    std::size_t clips = 0;
    std::uintmax_t bytes = 0;
    double seconds = 0;  // That scoring it typically takes.
    std::vector<std::string> warnings;
};

// The pack appears whole or not at all. Any thread.
WebPackOutcome make_web_pack(const Snapshot& snapshot, const WebPackRequest& request,
                             const ProgressCallback& progress = ignore_progress);

// What to send with the pack. `seconds` is left out of it if it is 0.
std::string covering_message(const std::string& rater, double seconds);

}  // namespace clipjury
