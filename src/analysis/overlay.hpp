// Finds a logo or a caption that is laid over all of one model's clips, in one place.
//
//  1. Clips of different scenes have the same edge at the same pixel only by chance. Their
//     agreement is summed over small cells, and weighed against what chance would give.
//  2. A horizon may line up by chance, and a letter does not. So a find needs a place that agrees
//     on edges in every direction. The cells that agree near it give its extent.
//  3. Cells that every rival has too give no model away, and are left out.
//  4. A generator leaves faint seams in every clip, which agree as well as a logo does. So a find
//     needs the contrast that a rater could see.
//  5. If much of the picture is left, the clips show one scene, and nothing can be said.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "analysis/edge_map.hpp"

namespace clipjury {

struct SteadyCell {
    static constexpr int side = 8;

    int index = 0;  // Counting cells in rows from the top.
    // Agreement in the weakest direction around it, in multiples of what chance gives.
    float strength = 0;
    float contrast = 0;  // Of the edges that most of the clips have, in levels of 255.
    std::array<EdgeDirection, std::size_t{side} * side> edges{};  // The clips' mean.
};

// The cells in which some clips agree, in order.
struct SteadyCells {
    Size size;
    std::vector<SteadyCell> cells;
};

struct Overlay {
    Region mask;  // All of it, with a margin.
    Region core;  // A part that any mask over it must hide.
    float strength = 0;
};

// The maps have one size. Fewer than two give no cells.
SteadyCells find_steady_cells(std::span<const EdgeMap> clips);

// The strongest first.
std::vector<Overlay> find_overlays(const SteadyCells& own,
                                   std::span<const SteadyCells* const> rivals = {});

bool is_hidden(const Overlay& overlay, std::span<const Region> masks);

}  // namespace clipjury
