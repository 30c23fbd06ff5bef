// What a mark says is wrong with a frame.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace clipjury {

enum class Fault { limb, warp, flicker, physics, text, soft_frame, other };

struct FaultKind {
    Fault fault;
    std::string_view id;  // As files and JSON hold it.
    std::string_view label;
    char key;  // Chooses it while a mark is made.
};

// In the order of the enumeration.
inline constexpr std::array<FaultKind, 7> fault_kinds{{
    {Fault::limb, "limb", "Limb", 'l'},
    {Fault::warp, "warp", "Warp", 'w'},
    {Fault::flicker, "flicker", "Flicker", 'f'},
    {Fault::physics, "physics", "Physics", 'p'},
    {Fault::text, "text", "Text", 't'},
    {Fault::soft_frame, "soft_frame", "Soft frame", 's'},
    {Fault::other, "other", "Other", 'o'},
}};

inline const FaultKind& kind_of(Fault fault) {
    return fault_kinds[static_cast<std::size_t>(fault)];
}

inline std::optional<Fault> fault_with_id(std::string_view id) {
    const auto* found = std::ranges::find(fault_kinds, id, &FaultKind::id);
    return found == fault_kinds.end() ? std::nullopt : std::optional(found->fault);
}

}  // namespace clipjury
