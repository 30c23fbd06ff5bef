// The parts of the program that a screen can send the user to. screens/routes.cpp opens each, so a
// screen needs to know nothing of another part, nor hold what that part needs.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/files.hpp"

namespace clipjury {

class Draft;

namespace go {
struct Home {};
struct Tour {};
struct DemoSweep {};
struct Setup {
    Path source;  // A study, a folder of clips, a spreadsheet or a list of prompts.
};
struct Score {
    Path study;
    std::optional<std::string> rater;  // Without one, the window asks.
    bool to_the_reveal = false;
};
// If someone is scoring the study blind on this computer, it offers their reveal instead.
struct Results {
    Path study;
    std::optional<std::string> revealed_by;  // The rater who has just revealed, if one has.
};
struct Raters {
    Path study;
};
struct Compare {
    std::vector<Path> files;  // Clips, or one saved comparison.
};
// It names the models, so it is kept from a blind rater as the results are.
struct Wall {
    std::shared_ptr<Draft> draft;
    int prompt = 0;  // Its position in the study.
};
}  // namespace go

using Destination = std::variant<go::Home, go::Tour, go::DemoSweep, go::Setup, go::Score,
                                 go::Results, go::Raters, go::Compare, go::Wall>;

}  // namespace clipjury
