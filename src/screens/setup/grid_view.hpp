// The set-up grid: models across and prompts down. It has names and no pictures, because the
// organiser may be a rater too.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "core/names/distinct_names.hpp"
#include "screens/setup/steps.hpp"

namespace clipjury {

// What a file carries when it is dragged within the window: its place among the files on offer.
inline constexpr const char* dragged_file = "file";

struct GridOrder {
    int column = -1;  // The prompts' names, or the clips that a model has.
    bool descending = false;

    bool operator==(const GridOrder&) const = default;
};

// The grid's cells and the order of its rows, worked out once for each version of a study.
class GridRows {
public:
    // Without an order, the rows are as the study lists them.
    GridRows(const Manifest& manifest, std::optional<GridOrder> order);

    [[nodiscard]] const std::vector<ClipId>& clips_at(GridSpot spot) const;
    [[nodiscard]] const std::vector<int>& prompts() const { return prompts_; }
    // The row so many below this one on screen. Above the first is the models' row.
    [[nodiscard]] int row_from(int row, int down) const;
    // "3 models, 8 prompts, 23 clips, 1 empty cell"
    [[nodiscard]] const std::string& summary() const { return summary_; }
    [[nodiscard]] const DistinctNames& model_names() const { return model_names_; }

private:
    std::map<GridSpot, std::vector<ClipId>> cells_;
    std::vector<int> prompts_;
    DistinctNames model_names_;
    std::string summary_;
};

DistinctNames shown_names(const Manifest& manifest);
std::string label_of(const ManifestClip& clip);

struct GridView {
    const Manifest& manifest;
    const GridRows& rows;
    GridSpot selected;
    bool follow_selection = false;
};

// What the pointer did in one layout.
struct GridEvents {
    std::optional<GridSpot> chosen;
    bool double_clicked = false;
    std::optional<int> dropped_file;  // On `chosen`.
    std::optional<std::optional<GridOrder>> order;
    std::vector<std::pair<GridSpot, Rect>> in_sight;
};

GridEvents draw_grid(Canvas& canvas, Rect area, const GridView& view);

}  // namespace clipjury
