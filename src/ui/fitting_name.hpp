// A name among others like it, shortened to a width so that the part that differs stays.
#pragma once

#include "core/names/distinct_names.hpp"
#include "ui/painter.hpp"

namespace clipjury::ui {

inline std::string fitting_name(Painter& painter, const DistinctNames& names, std::string_view name,
                                Face face, int width) {
    return names.shortened(
        name, [&](std::string_view text) { return painter.width_of(text, face) <= width; });
}

}  // namespace clipjury::ui
