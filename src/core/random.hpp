// Random orders that are the same on every machine. std::shuffle and the standard distributions
// differ between libraries, which would move a rater's panes when they change computer.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clipjury {

std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0);

// Sixteen hex digits from the system's entropy.
std::string random_token();

class Shuffler {
public:
    explicit Shuffler(std::uint64_t seed) : engine_(seed) {}

    // From 0 to `limit` - 1.
    std::size_t below(std::size_t limit) { return engine_() % limit; }

    template <typename T>
    void shuffle(std::vector<T>& items) {
        for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace clipjury
