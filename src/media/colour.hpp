// What a picture's numbers mean, as plain data, and the arithmetic that turns them into light.
// shaders/picture.frag does the same per pixel; the renderer's tests hold the two together.
#pragma once

#include <array>
#include <string_view>

#include "core/geometry.hpp"

namespace clipjury {

// `rgb` planes are in the order green, blue, red.
enum class Matrix { bt601, bt709, bt2020, smpte240, rgb };
enum class Transfer { sdr, pq, hlg };
enum class Primaries { bt709, bt2020, p3 };

struct Colour {
    Matrix matrix = Matrix::bt709;
    bool matrix_guessed = false;
    bool full_range = false;
    Transfer transfer = Transfer::sdr;
    Primaries primaries = Primaries::bt709;

    // Whether decoded RGB must pass through to_display().
    [[nodiscard]] bool needs_mapping() const {
        return transfer != Transfer::sdr || primaries != Primaries::bt709;
    }
};

// What players assume for a file with no colour tags.
Matrix guess_matrix(Size stored);

std::string_view name_of(Matrix matrix);
std::string_view name_of(Transfer transfer);

using Rgb = std::array<float, 3>;

// Rows red, green and blue: rgb[i] = rows[i] . (plane 0, plane 1, plane 2, 1), in code values.
using ColourRows = std::array<std::array<float, 4>, 3>;
ColourRows rgb_from_planes(const Colour& colour, int bit_depth);

// Rows red, green and blue, on linear light.
using GamutRows = std::array<Rgb, 3>;
GamutRows bt709_from(Primaries primaries);

// Tone-maps PQ and HLG, and brings wide primaries to a BT.709 display.
Rgb to_display(Rgb encoded, const Colour& colour);

}  // namespace clipjury
