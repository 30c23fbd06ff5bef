// How far a whole picture has moved.
#pragma once

#include "analysis/thumbnail.hpp"

namespace clipjury {

// As shares of the picture's width and height, up to a sixteenth.
struct Shift {
    float x = 0;
    float y = 0;
};

// Zero where no shift fits clearly better than none, as in a blank picture or across a cut.
Shift shift_between(const Thumbnail& before, const Thumbnail& after);

}  // namespace clipjury
