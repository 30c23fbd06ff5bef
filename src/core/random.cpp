#include "core/random.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace clipjury {

std::uint64_t hash_text(std::string_view text, std::uint64_t seed) {
    return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

std::string random_token() {
    std::random_device entropy;
    return fmt::format("{:08x}{:08x}", entropy(), entropy());
}

}  // namespace clipjury
