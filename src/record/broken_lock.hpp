// A study whose rules are not those that its first score or pack locked.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "core/error.hpp"

namespace clipjury {

struct BrokenLock : Error {
    BrokenLock(const std::string& for_terminal, std::string for_window,
               std::function<void()> way_back)
        : Error(for_terminal), plain(std::move(for_window)), put_back(std::move(way_back)) {}

    std::string plain;  // The same with no command in it.
    // Writes the locked rules into the study. Empty where two locks disagree, so that none is
    // right.
    std::function<void()> put_back;
};

}  // namespace clipjury
