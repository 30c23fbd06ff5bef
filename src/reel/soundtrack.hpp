// One scene's sound: one pane at a time, all at one loudness.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "media/decode/sound.hpp"
#include "reel/timing.hpp"

namespace clipjury::reel {

class Soundtrack {
public:
    // A sound for each pane, null for one that is not heard, and when each ends and starts.
    Soundtrack(std::vector<std::shared_ptr<const Sound>> sounds, std::span<const Time> ends,
               std::vector<Time> starts);

    [[nodiscard]] std::optional<std::size_t> heard_at(Time time) const;
    // Left and right in turn, from the scene's start.
    [[nodiscard]] std::vector<float> samples(Samples first, Samples count) const;

private:
    std::vector<std::shared_ptr<const Sound>> sounds_;
    std::vector<Time> starts_;
    std::vector<float> gains_;
    std::vector<SoundTurn> turns_;
};

}  // namespace clipjury::reel
