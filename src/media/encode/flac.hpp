// Sound without loss, in a form that every browser decodes to the same samples.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace clipjury {

// A FLAC file with no tags. `stereo` is as Sound has it.
std::string encode_flac(std::span<const std::int16_t> stereo);

}  // namespace clipjury
