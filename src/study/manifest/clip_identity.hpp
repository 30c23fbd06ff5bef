// What study.toml remembers of a clip's file. Scores go by the hash, so they follow a clip that is
// moved or renamed, and the rest lets a report do without the file.
#pragma once

#include <cstdint>
#include <string>

#include "core/geometry.hpp"

namespace clipjury {

struct ClipIdentity {
    std::string hash;  // Empty if the file has never been read.
    std::uintmax_t bytes = 0;
    Size size;  // This and those below are 0 if the file could not be decoded.
    double fps = 0;
    double seconds = 0;
    bool sound = false;

    [[nodiscard]] bool decoded() const { return size.height > 0; }
};

}  // namespace clipjury
