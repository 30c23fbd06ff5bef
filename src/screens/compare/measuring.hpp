// Measures each clip of a comparison against one of them, in the background. The main thread only.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "comparison/comparison.hpp"
#include "screens/common/task.hpp"
#include "screens/viewing/timeline.hpp"

namespace clipjury {

class Measuring {
public:
    // What is known is kept for as long as the files, their offsets and the reference are the same.
    // No reference pauses the work. True if there is news to draw.
    bool update(const std::vector<ComparedClip>& clips, std::optional<std::size_t> reference);
    void close() {
        closed_ = true;
        task_.cancel();
    }
    [[nodiscard]] bool working() const { return closed_ ? task_.working() : task_.started(); }
    [[nodiscard]] bool done() const { return !task_.started(); }

    // Null for the reference, for a clip that is refused, and until it is known.
    [[nodiscard]] const Measurement* of(std::size_t clip) const;
    // That clip, unless it is the reference.
    [[nodiscard]] std::size_t clip_in_view(std::size_t focus) const;
    // For a pane's header.
    [[nodiscard]] std::string tag(Metric metric, std::size_t clip, Frame frame) const;
    [[nodiscard]] CurveLane lane(Metric metric, std::size_t focus) const;

private:
    struct Result {
        std::optional<Measurement> measurement;
        std::string refusal;
    };

    std::vector<std::pair<Path, Offset>> clips_;
    std::size_t reference_ = 0;
    std::vector<std::optional<Result>> results_;
    std::optional<std::size_t> under_way_;  // None for work whose result is no longer wanted.
    bool closed_ = false;
    int percent_ = 0;
    Task<Result> task_;
};

}  // namespace clipjury
