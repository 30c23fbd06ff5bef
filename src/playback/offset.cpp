#include "playback/offset.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/geometry.hpp"
#include "core/text.hpp"

namespace clipjury {

int Offset::in_frames(const FrameTimes& clip) const {
    return frames + nearest(to_seconds(time) / to_seconds(clip.end()) * clip.frames());
}

std::optional<Offset> parse_offset(std::string_view text) {
    const std::string word = fold(trim(text));
    if (word == "0") return Offset{};
    if (!word.ends_with('f') && !word.ends_with('s')) return std::nullopt;
    std::string_view amount = trim(std::string_view(word).substr(0, word.size() - 1));
    if (amount.starts_with('+')) amount.remove_prefix(1);
    const std::optional<double> number = parse_number(amount);
    if (!number) return std::nullopt;
    if (word.ends_with('s')) {
        if (std::abs(*number) > max_offset_seconds) return std::nullopt;
        return Offset{.time = from_seconds(*number)};
    }
    if (std::abs(*number) > max_offset_frames || *number != std::floor(*number))
        return std::nullopt;
    return Offset{.frames = nearest(*number)};
}

std::string text_of(Offset offset) {
    return offset.time == Time{} ? fmt::format("{}f", offset.frames)
                                 : fmt::format("{:.6f}s", to_seconds(offset.time));
}

}  // namespace clipjury
