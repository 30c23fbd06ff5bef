// Clips of a trusted kind, in which a jump by the packet table would give the wrong picture.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace clipjury::testing {

struct FalseTable {
    std::string name;
    Path file;
    std::vector<std::uint32_t> checksums;  // The ffmpeg program's. The last twelve are undamaged.
    bool shows_only_in_a_count = false;    // Neither the packets nor a jump can tell.
};

// They are made once, on first use.
const std::vector<FalseTable>& false_tables();

}  // namespace clipjury::testing
