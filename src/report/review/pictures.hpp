// The stills and videos of the page: which ones it wants, and their bytes once they are made.
// This layer opens no clip, so reel/page_media.hpp makes them.
#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "report/review/profiles.hpp"

namespace clipjury {

inline constexpr std::size_t most_pictured_marks = 4;  // For each model. The rest are listed.

struct FrameName {
    ClipName clip;
    std::optional<int> frame;  // By default the middle one, since first frames are often alike.

    auto operator<=>(const FrameName&) const = default;
};

// The leading models side by side on a prompt that separates them, each with its middle seed.
struct LeaderComparison {
    std::size_t prompt = 0;           // A position in Scorecard::prompts.
    std::vector<std::size_t> models;  // Positions in Scorecard::models.
    std::vector<ClipName> clips;      // One for each of those.
};

std::vector<LeaderComparison> leader_comparisons(const Scorecard& card);

// In the order in which they would be missed most, should there be no room for all.
std::vector<FrameName> wanted_stills(const Scorecard& card);

struct PageStill {
    std::string jpeg;
    Size size;
};

struct PageVideo {
    std::string mp4;
    PageStill poster;
};

// Whatever is absent could not be made, or did not fit.
struct PageMedia {
    std::map<FrameName, PageStill> stills;
    std::map<std::size_t, PageVideo> videos;          // By LeaderComparison::prompt.
    std::map<std::size_t, PageVideo> stacked_videos;  // The same, one clip above another.
};

}  // namespace clipjury
