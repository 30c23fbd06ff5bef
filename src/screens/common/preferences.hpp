// What the window remembers for this user from one run to the next. It is only a convenience, so a
// failure to read or write it is not reported.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/geometry.hpp"

namespace clipjury {

struct Preferences {
    std::string rater;           // The last name that was given, or else the login name.
    std::string return_to;       // Where a pack says to send the scores.
    std::optional<Rect> window;  // In the desktop's units, as it is when not maximised.
    bool maximised = true;
    double zoom = 1;

    static Preferences load();
    void save() const;
};

// The folders of those that are still there, the latest first.
std::vector<Path> recent_studies();
// `study` is its folder or its study.toml.
void remember_study(const Path& study);
void forget_study(const Path& folder);

// Each is one saved comparison, or else its clips. The latest is first, and its files may be gone.
std::vector<std::vector<Path>> recent_comparisons();
void remember_comparison(const std::vector<Path>& files);

}  // namespace clipjury
