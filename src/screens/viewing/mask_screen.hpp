// Drawing the masks that cover logos. It never shows a clip's name.
#pragma once

#include <functional>
#include <vector>

#include "core/presentation.hpp"
#include "screens/common/screen.hpp"
#include "viewer/clip_library.hpp"

namespace clipjury {

struct MaskSetup {
    std::vector<ClipFile> clips;
    // Without one, a clip shows only on request, for an organiser who will score too.
    std::optional<std::size_t> first_shown;
    Presentation shown;
    std::vector<Region> editable;  // In fractions of the whole picture.
};

// It opens over another screen. On Done, `keep` is given what has become of the editable masks.
std::unique_ptr<Screen> mask_screen(ClipLibrary& library, MaskSetup setup,
                                    std::function<void(const std::vector<Region>&)> keep);

}  // namespace clipjury
