#include "report/input/options.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {

std::vector<WhatIfWeight> parse_what_if(std::string_view text, const Rubric& rubric) {
    constexpr double heaviest = 1e9;
    std::vector<WhatIfWeight> weights;
    do {
        // An axis's name may hold a comma, so an item ends at the first one after its "=".
        const std::size_t equals = text.find('=');
        if (equals == std::string_view::npos) {
            fail("The what-if \"{}\" is not of the form axis=weight,axis=weight.",
                 printable_line(text));
        }
        const std::size_t end = std::min(text.find(',', equals), text.size());
        const std::string_view name = trim(text.substr(0, equals));
        const Axis* axis = rubric.find(name);
        if (axis == nullptr) fail("The what-if cannot be tried: {}.", no_such_axis(name, rubric));
        const auto weight = parse_number(text.substr(equals + 1, end - equals - 1));
        if (!weight || *weight < 0 || *weight > heaviest) {
            fail("The what-if weight of {} must be a number from 0 to {}.", axis->id, heaviest);
        }
        if (std::ranges::count(weights, axis->id, &WhatIfWeight::axis) > 0) {
            fail("The what-if gives {} two weights.", axis->id);
        }
        weights.push_back({axis->id, *weight});
        text = trim(text.substr(std::min(end + 1, text.size())));
    } while (!text.empty());
    return weights;
}

}  // namespace clipjury
