#include "analysis/overlay.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace clipjury {
namespace {

constexpr int cell_side = SteadyCell::side;
constexpr float edge_unit = EdgeMap::full_length * EdgeMap::full_length;

// In multiples of what chance gives. docs/reference/blindness.md says what they were tuned on.
constexpr float steady_agreement = 1.2F;
constexpr float overlay_strength = 1.5F;
// In a cell, for a pair of clips. It keeps a few faint pixels from counting as agreement.
constexpr float least_variance = 0.1F;
// Neighbouring pixels are not independent, so chance gives more in gravel or leaves than it seems.
constexpr float texture_variance = 4;
// In cells: the gap between two words, and how far a plain line may lead from the letters.
constexpr int widest_gap = 2;
constexpr int farthest_reach = 6;
constexpr int least_support = 3;  // Of the fifteen cells around one, itself included.
// In levels of 255, from one pixel to the next.
constexpr float visible_contrast = 7;
// Shares of the picture.
constexpr float same_scene_agreement = 0.005F;
constexpr double largest_overlay = 0.15;
constexpr std::size_t most_overlays = 4;

struct CellGrid {
    int columns;
    int rows;

    explicit CellGrid(Size size) : columns(size.width / cell_side), rows(size.height / cell_side) {}
    [[nodiscard]] int count() const { return columns * rows; }

    template <typename Visit>
    void around(int cell, int reach_x, int reach_y, Visit visit) const {
        const Rect area = intersect(
            {cell % columns - reach_x, cell / columns - reach_y, 2 * reach_x + 1, 2 * reach_y + 1},
            {0, 0, columns, rows});
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) visit(y * columns + x);
        }
    }
};

// Products of the edges of every pair of clips, summed over some pixels.
struct EdgeAgreement {
    float xx = 0;
    float yy = 0;
    float xy = 0;
    float variance = 0;  // That xx + yy would have, within a factor, if the clips were unrelated.

    void add(const EdgeAgreement& other) {
        xx += other.xx;
        yy += other.yy;
        xy += other.xy;
        variance += other.variance;
    }
    [[nodiscard]] float chance() const { return std::sqrt(variance); }
    [[nodiscard]] float overall() const { return (xx + yy) / chance(); }
    // From the smaller eigenvalue.
    [[nodiscard]] float weakest() const {
        return ((xx + yy) / 2 - std::hypot((xx - yy) / 2, xy)) / chance();
    }
};

float dot_edges(std::span<const EdgeDirection> a, std::span<const EdgeDirection> b) {
    std::int64_t sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += a[i].x * b[i].x + a[i].y * b[i].y;
    return static_cast<float>(sum) / edge_unit;
}

// Two clips from one reference image would outvote the rest. If all show one scene, all are kept,
// and it is left to the rivals to tell the scene from the overlay.
std::vector<const EdgeMap*> distinct_scenes(std::span<const EdgeMap> clips) {
    std::vector<const EdgeMap*> distinct;
    std::vector<const EdgeMap*> all;
    all.reserve(clips.size());
    for (const EdgeMap& clip : clips) {
        const float limit = same_scene_agreement * static_cast<float>(clip.pixels.size());
        const auto same = [&](const EdgeMap* other) {
            return dot_edges(clip.pixels, other->pixels) > limit;
        };
        if (std::ranges::none_of(distinct, same)) distinct.push_back(&clip);
        all.push_back(&clip);
    }
    return distinct.size() > 1 ? distinct : all;
}

// The place in an edge map of a cell's pixel, counting both in rows from the top.
int pixel_in_cell(Size size, int cell, int pixel) {
    const int columns = CellGrid(size).columns;
    return (cell / columns * cell_side + pixel / cell_side) * size.width +
           cell % columns * cell_side + pixel % cell_side;
}

// Each clip is multiplied by the sum of those before it, which takes in every pair once.
EdgeAgreement measure_cell(std::span<const EdgeMap* const> clips, SteadyCell& cell) {
    const auto pairs = static_cast<float>(clips.size() * (clips.size() - 1)) / 2;
    EdgeAgreement agreement{.variance = least_variance * pairs * pairs};
    for (int i = 0; i < cell_side * cell_side; ++i) {
        const int pixel = pixel_in_cell(clips.front()->size, cell.index, i);
        float sum_x = 0;
        float sum_y = 0;
        float energy = 0;
        for (const EdgeMap* clip : clips) {
            const float x = static_cast<float>(clip->pixels[pixel].x) / EdgeMap::full_length;
            const float y = static_cast<float>(clip->pixels[pixel].y) / EdgeMap::full_length;
            agreement.add({x * sum_x, y * sum_y, (x * sum_y + y * sum_x) / 2,
                           texture_variance * (x * x + y * y) * energy});
            sum_x += x;
            sum_y += y;
            energy += x * x + y * y;
        }
        const float scale = EdgeMap::full_length / static_cast<float>(clips.size());
        cell.edges[i] = {static_cast<std::int8_t>(sum_x * scale),
                         static_cast<std::int8_t>(sum_y * scale)};
    }
    return agreement;
}

// The middle value. Of two that agree in sign it is the larger: a logo need show in only half the
// clips, as a white one does not over a white sky.
float common_step(std::vector<int>& steps) {
    std::ranges::sort(steps);
    const int low = steps[(steps.size() - 1) / 2];
    const int high = steps[steps.size() / 2];
    return static_cast<float>(low > 0 ? high : high < 0 ? low : 0);
}

// That of its strongest pixels, as many as half a line across it, so that a speck does not count.
float contrast_of(std::span<const EdgeMap* const> clips, int cell) {
    std::array<float, std::size_t{cell_side} * cell_side> contrasts{};
    std::vector<int> across(clips.size());
    std::vector<int> down(clips.size());
    for (int i = 0; i < cell_side * cell_side; ++i) {
        const int pixel = pixel_in_cell(clips.front()->size, cell, i);
        std::ranges::transform(clips, across.begin(),
                               [&](const EdgeMap* clip) { return clip->steps[pixel].x; });
        std::ranges::transform(clips, down.begin(),
                               [&](const EdgeMap* clip) { return clip->steps[pixel].y; });
        contrasts[i] = std::hypot(common_step(across), common_step(down));
    }
    std::ranges::sort(contrasts, std::greater{});
    return contrasts[cell_side / 2 - 1];
}

bool has_same_cell(const SteadyCells& rival, Size size, const SteadyCell& cell) {
    const auto other = std::ranges::lower_bound(rival.cells, cell.index, {}, &SteadyCell::index);
    if (rival.size != size || other == rival.cells.end() || other->index != cell.index)
        return false;
    return dot_edges(cell.edges, other->edges) >
           0.5F *
               std::sqrt(dot_edges(cell.edges, cell.edges) * dot_edges(other->edges, other->edges));
}

// By cell: its strength, if it is the model's own and lies near a strong one.
std::vector<std::optional<float>> overlay_cells(const SteadyCells& own,
                                                std::span<const SteadyCells* const> rivals) {
    const CellGrid grid(own.size);
    std::vector<int> votes(grid.count());  // 1 for the model's own, and -1 for a shared one.
    for (const SteadyCell& cell : own.cells) {
        const auto shares = [&](const SteadyCells* rival) {
            return has_same_cell(*rival, own.size, cell);
        };
        votes.at(cell.index) = !rivals.empty() && std::ranges::all_of(rivals, shares) ? -1 : 1;
    }
    std::vector<std::optional<float>> cells(grid.count());
    std::vector<bool> within_reach(grid.count());
    for (const SteadyCell& cell : own.cells) {
        // One that stands alone agrees by chance, and one among shared cells is of their kind.
        int support = 0;
        grid.around(cell.index, 2, 1, [&](int near) { support += votes[near]; });
        if (votes[cell.index] < 0 || support < least_support) continue;
        cells[cell.index] = cell.strength;
        if (cell.strength < overlay_strength) continue;
        grid.around(cell.index, 2 * farthest_reach, farthest_reach,
                    [&](int near) { within_reach[near] = true; });
    }
    for (int i = 0; i < grid.count(); ++i) {
        if (!within_reach[i]) cells[i].reset();
    }
    return cells;
}

// By the mean of the cells at its core, so that one edge of a scene does not pass a seam.
bool is_visible(Rect core, const SteadyCells& own) {
    const int columns = CellGrid(own.size).columns;
    float sum = 0;
    float count = 0;
    for (const SteadyCell& cell : own.cells) {
        const Rect place{cell.index % columns, cell.index / columns, 1, 1};
        if (cell.strength < overlay_strength || intersect(core, place).empty()) continue;
        sum += cell.contrast;
        ++count;
    }
    return sum >= visible_contrast * count;
}

// In whole thousandths, which read well in study.toml.
Region region_of_cells(Rect cells, int margin, Size size) {
    const auto fraction = [](int pixel, int length) {
        return std::round(1000.0 * std::clamp(pixel, 0, length) / length);
    };
    const double left = fraction(cells.x * cell_side - margin, size.width);
    const double top = fraction(cells.y * cell_side - margin, size.height);
    return {left / 1000, top / 1000,
            (fraction(cells.right() * cell_side + margin, size.width) - left) / 1000,
            (fraction(cells.bottom() * cell_side + margin, size.height) - top) / 1000};
}

Rect united(Rect a, Rect b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    const int left = std::min(a.x, b.x);
    const int top = std::min(a.y, b.y);
    return {left, top, std::max(a.right(), b.right()) - left,
            std::max(a.bottom(), b.bottom()) - top};
}

// In cells.
struct CellGroup {
    Rect extent;
    Rect strong;
    float strength = 0;

    void add(const CellGroup& other) {
        *this = {united(extent, other.extent), united(strong, other.strong),
                 std::max(strength, other.strength)};
    }
    // Large letters have wide gaps.
    [[nodiscard]] bool runs_on_into(const CellGroup& other) const {
        const int gap = std::max(extent.height, other.extent.height);
        return !intersect({extent.x - gap, extent.y, extent.width + 2 * gap, extent.height},
                          other.extent)
                    .empty();
    }
};

// Takes the cells that are joined to `first` out of `cells`.
CellGroup take_group(std::vector<std::optional<float>>& cells, int first, CellGrid grid) {
    CellGroup group;
    std::vector<int> waiting;
    const auto take = [&](int cell) {
        if (!cells[cell]) return;
        const Rect place{cell % grid.columns, cell / grid.columns, 1, 1};
        group.add({place, *cells[cell] >= overlay_strength ? place : Rect{}, *cells[cell]});
        cells[cell].reset();
        waiting.push_back(cell);
    };
    for (take(first); !waiting.empty();) {
        const int cell = waiting.back();
        waiting.pop_back();
        grid.around(cell, widest_gap + 1, widest_gap, take);
    }
    return group;
}

void add_group(std::vector<CellGroup>& groups, CellGroup group) {
    const auto joins = [&](const CellGroup& other) { return group.runs_on_into(other); };
    for (auto other = std::ranges::find_if(groups, joins); other != groups.end();
         other = std::ranges::find_if(groups, joins)) {
        group.add(*other);
        groups.erase(other);
    }
    groups.push_back(group);
}

Overlay overlay_of(const CellGroup& group, Size size) {
    // A cell at the rim may hold a single row of the overlay.
    const int rim = std::min({group.strong.width, group.strong.height, 2}) * cell_side / 2;
    return {region_of_cells(group.extent, 3 * cell_side / 2, size),
            region_of_cells(group.strong, -rim, size), group.strength};
}

}  // namespace

SteadyCells find_steady_cells(std::span<const EdgeMap> clips) {
    if (clips.size() < 2) return {};
    const std::vector<const EdgeMap*> scenes = distinct_scenes(clips);
    const CellGrid grid(clips.front().size);
    std::vector<SteadyCell> cells(grid.count());
    std::vector<EdgeAgreement> agreements(grid.count());
    for (int i = 0; i < grid.count(); ++i) {
        cells[i].index = i;
        agreements[i] = measure_cell(scenes, cells[i]);
    }
    SteadyCells steady{clips.front().size};
    for (SteadyCell& cell : cells) {
        if (agreements[cell.index].overall() < steady_agreement) continue;
        EdgeAgreement nearby;  // Wider than high, as words are.
        grid.around(cell.index, 2, 1, [&](int near) { nearby.add(agreements[near]); });
        cell.strength = nearby.weakest();
        cell.contrast = contrast_of(scenes, cell.index);
        steady.cells.push_back(cell);
    }
    return steady;
}

std::vector<Overlay> find_overlays(const SteadyCells& own,
                                   std::span<const SteadyCells* const> rivals) {
    std::vector<std::optional<float>> cells = overlay_cells(own, rivals);
    std::vector<CellGroup> groups;
    for (int i = 0; i < std::ssize(cells); ++i) {
        if (cells[i].value_or(0) < overlay_strength) continue;
        add_group(groups, take_group(cells, i, CellGrid(own.size)));
    }
    std::vector<Overlay> overlays;
    overlays.reserve(groups.size());
    double area = 0;
    for (const CellGroup& group : groups) {
        if (!is_visible(group.strong, own)) continue;
        const Overlay& overlay = overlays.emplace_back(overlay_of(group, own.size));
        area += overlay.mask.width * overlay.mask.height;
    }
    if (area > largest_overlay || overlays.size() > most_overlays) return {};
    std::ranges::sort(overlays, std::greater{}, &Overlay::strength);
    return overlays;
}

// By points, because several masks may share the work.
bool is_hidden(const Overlay& overlay, std::span<const Region> masks) {
    constexpr int points = 10;
    int hidden = 0;
    for (int row = 0; row < points; ++row) {
        for (int column = 0; column < points; ++column) {
            const double x = overlay.core.x + overlay.core.width * (column + 0.5) / points;
            const double y = overlay.core.y + overlay.core.height * (row + 0.5) / points;
            const auto covers = [&](const Region& mask) {
                return x >= mask.x && x <= mask.x + mask.width && y >= mask.y &&
                       y <= mask.y + mask.height;
            };
            if (std::ranges::any_of(masks, covers)) ++hidden;
        }
    }
    return hidden >= points * points * 9 / 10;
}

}  // namespace clipjury
