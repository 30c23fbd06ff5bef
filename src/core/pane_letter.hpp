// What panes are called: A to Z, and then AA, AB and so on, as a spreadsheet's columns are.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/text.hpp"

namespace clipjury {

inline std::string pane_letter(std::size_t pane) {
    constexpr std::size_t letters = 26;
    return (pane < letters ? "" : pane_letter(pane / letters - 1)) +
           static_cast<char>('A' + pane % letters);
}

// In either case. Nothing if none of the first `panes` has that name.
inline std::optional<std::size_t> pane_lettered(std::string_view name, std::size_t panes) {
    for (std::size_t pane = 0; pane < panes; ++pane) {
        if (fold(pane_letter(pane)) == fold(name)) return pane;
    }
    return std::nullopt;
}

}  // namespace clipjury
