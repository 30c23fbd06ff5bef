// Hands the best takes over to an editor. It names the models, so it is not for a blind rater.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/progress.hpp"
#include "report/scorecard.hpp"
#include "study/study.hpp"

namespace clipjury {

struct Select {
    ClipId clip;
    std::optional<double> score;  // None for a starred clip that is not fully scored.
    bool starred = false;         // Else it is only proposed.
};

// In the order of the prompts: each one's starred clips, or else its best-scored usable take,
// unless the star was taken off that one.
std::vector<Select> selects_of(const Manifest& manifest, const Scorecard& card);

// Copies the originals into a new or empty folder, with selects.csv and the timeline selects.otio.
// The folder appears whole or not at all. Gives how many there are; throws Error if none. Any
// thread.
std::size_t export_selects(const Study& study, const Scorecard& card, const Path& out,
                           const ProgressCallback& progress = ignore_progress);

// A sentence that names the prompts which give no take, or nothing if they all give one.
std::string prompts_without_selects(const Manifest& manifest, std::span<const Select> selects);

}  // namespace clipjury
