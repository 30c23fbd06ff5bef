// Where each clip goes once its fields have their roles.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "scan/fields/field.hpp"
#include "scan/scan.hpp"

namespace clipjury::scan {

struct Layout {
    std::vector<Placement> clips;  // Without those that lack a model or a prompt.
    std::vector<std::string> assumptions;
    // For the prompts that were found by what the clips say, and not by their names.
    std::map<std::string, Provenance> told;
    std::map<std::string, std::map<std::string, std::string>> settings;  // By model.
    bool counts_from_zero = false;  // Though no prompt has the number 0.
};

// Each name is spelt one way throughout.
Layout lay_out(const Listing& listing, const FieldTable& table, const Roles& roles);

// The different values of one member, in natural order.
std::vector<std::string> names_in(const std::vector<Placement>& clips,
                                  std::string Placement::* member);

}  // namespace clipjury::scan
