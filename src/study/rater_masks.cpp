#include "study/rater_masks.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/formats/toml_reader.hpp"
#include "core/random.hpp"
#include "study/folder.hpp"

namespace clipjury {
namespace {

Path masks_folder(const StudyPaths& paths) { return paths.folder() / "masks"; }

Region within_picture(const Region& region) {
    const double x = std::clamp(region.x, 0.0, 1.0);
    const double y = std::clamp(region.y, 0.0, 1.0);
    return {x, y, std::min(region.width - (x - region.x), 1 - x),
            std::min(region.height - (y - region.y), 1 - y)};
}

}  // namespace

std::vector<RaterMask> read_rater_masks(const StudyPaths& paths) {
    std::vector<RaterMask> masks;
    for (const Path& file : files_in(masks_folder(paths), ".toml")) {
        const TomlTable root = TomlTable::parse(read_text(file), file.string());
        root.require_format(1);
        root.allow_only({"format", "rater", "x", "y", "width", "height"});
        const auto share = [&](std::string_view key) {
            const auto value = root.number(key, 0, 1);
            if (!value)
                fail("{} has no {}. Delete it, and add the mask again.", file.string(), key);
            return *value;
        };
        masks.push_back(
            {file, root.text("rater").value_or(""),
             within_picture({share("x"), share("y"), share("width"), share("height")})});
    }
    return masks;
}

void include_rater_masks(const StudyPaths& paths, std::vector<Region>& masks) {
    for (const RaterMask& mask : read_rater_masks(paths)) {
        if (std::ranges::count(masks, mask.region) == 0) masks.push_back(mask.region);
    }
}

Region add_rater_mask(const StudyPaths& paths, const std::string& rater, Region region,
                      std::vector<Region>& masks) {
    region = within_picture(region);
    const bool covers = region.width > 0 && region.height > 0;  // Not if either is NaN.
    if (!covers) fail("A mask has to cover some of the picture.");
    if (std::ranges::count(masks, region) > 0) return region;
    if (masks.size() >= max_study_masks) {
        fail("The study has {} masks, which is the limit. Remove one in set-up.", max_study_masks);
    }
    make_folder(masks_folder(paths));
    write_file(masks_folder(paths) / (random_token() + ".toml"),
               fmt::format("format = 1\nrater = {}\nx = {}\ny = {}\nwidth = {}\nheight = {}\n",
                           toml_quote(rater), region.x, region.y, region.width, region.height));
    masks.push_back(region);
    return region;
}

}  // namespace clipjury
