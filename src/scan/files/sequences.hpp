// Tells which of a folder's images are clips: animated PNGs, and the frames of sequences.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "scan/files/listing.hpp"

namespace clipjury::scan {

void add_still(const Found& image, Listing& listing);

// Moves the animated PNGs out of `images`.
std::vector<Found> take_animations(std::vector<Found>& images);

struct FolderOfImages {
    Found folder;                  // Its name is empty for the scanned folder.
    bool has_other_clips = false;  // In it or below it.
    const std::set<std::string>& videos;
};

class SequenceFinder {
public:
    explicit SequenceFinder(Listing& listing) : listing_(listing) {}

    // Adds the folder's sequences to the listing, and leaves the stills in `images`. A folder with
    // one run is itself the clip. Several runs are a clip each, named by a pattern.
    void take(const FolderOfImages& around, std::vector<Found>& images);
    // After the last folder.
    void finish();

private:
    void take_back_input_folders();

    Listing& listing_;
    std::set<std::ptrdiff_t> depths_with_runs_;
    std::vector<std::pair<std::size_t, std::string>> lone_runs_;  // Each clip, and its run's name.
    std::map<Path, std::vector<Found>> at_top_;  // The frames of each sequence in the top folder.
    std::map<Path, std::string> with_gaps_;
};

}  // namespace clipjury::scan
