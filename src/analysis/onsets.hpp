// The moments at which a sound starts, to hold against the picture when judging sync.
#pragma once

#include <vector>

#include "media/decode/sound.hpp"

namespace clipjury {

struct Onset {
    Time time{};          // On the clip's own clock.
    double strength = 0;  // From 0 to 1: how far the sound rises.
};

// In order of time. Turning the whole sound up or down changes nothing.
std::vector<Onset> find_onsets(const Sound& sound);

}  // namespace clipjury
