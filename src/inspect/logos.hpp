// The logos in each model's clips. analysis/overlay.hpp has the method.
#pragma once

#include <vector>

#include "analysis/overlay.hpp"
#include "inspect/inspection.hpp"

namespace clipjury {

struct Logo {
    ModelId model;
    Size shape;  // Of the edge maps of the clips that have it.
    Overlay overlay;

    [[nodiscard]] bool is_on(ModelId maker, Size picture) const {
        return maker == model && edge_map_size(picture) == shape;
    }
};

// It decodes the start of a few clips of each model, however many there are, and remembers the
// result in the user's cache folder.
std::vector<Logo> find_logos(const Study& study, const Inspections& inspections,
                             const ProgressCallback& progress);

}  // namespace clipjury
