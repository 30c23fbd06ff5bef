// What the demo study holds: its models and prompts, and the faults planted in each clip.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.hpp"

namespace clipjury::demo {

inline constexpr Size picture_size{640, 360};
inline constexpr int frame_rate = 24;
inline constexpr int frame_count = 60;
inline constexpr int sample_rate = 48'000;

enum class Product { mug, can, perfume };

struct Maker {
    std::string_view name;
    bool audio = true;
    double price = 0;
};

struct Brief {
    Product product{};
    std::string_view id;
    std::string_view text;
};

// Each fault is made to fit one anchor of the standard rubric, and its value is that score. Every
// prompt asks for one extra (steam, bubbles or a moon) and for the camera to push in.
enum class Adherence { no_extra_or_push = 2, no_extra = 3, complete = 5 };
enum class Identity { logo_changes = 2, band_fades = 4, steady = 5 };
enum class Motion { melts = 1, shadow_flickers = 3, soft_frame = 4, clean = 5 };
enum class Sync { drifts = 2, late = 3, beeps = 4, exact = 5 };
enum class Spread { wild = 2, one_ruined = 3, shifted = 4, alike = 5 };

// How a clip is staged. None of this is a fault in the one clip.
struct Staging {
    std::size_t palette = 0;
    double shift = 0;  // Of the product from the middle, in pixels.
    double scale = 1;
    std::array<int, 3> beats{12, 28, 44};  // The frames on which something makes a sound.
};

// One clip.
struct Take {
    Maker maker;
    Brief brief;
    int seed = 0;
    Adherence adherence{};
    Identity identity{};
    Motion motion{};
    Sync sync{};
    Spread spread{};  // Of this take and the two other seeds.
    Staging staging;
    double softness = 0;  // Of every frame: 1 is half as sharp.
    double warp = 0;      // How far its rows slide, in pixels.

    [[nodiscard]] std::string file() const;
    // Seeds the bubbles, mist and room noise, so that no two clips are the same.
    [[nodiscard]] std::uint64_t noise_seed() const;
    [[nodiscard]] int soft_frame() const { return 9 + 13 * seed; }
};

extern const std::array<Maker, 3> makers;
extern const std::array<Brief, 3> briefs;

// By model, prompt and seed.
std::vector<Take> takes();

struct SweepCheckpoint {
    std::string_view name;
    int step = 0;
};

inline constexpr std::array<SweepCheckpoint, 8> checkpoints{{{"step-500", 500},
                                                             {"step-1000", 1000},
                                                             {"step-1500", 1500},
                                                             {"step-2000", 2000},
                                                             {"step-2500", 2500},
                                                             {"step-3000", 3000},
                                                             {"step-3500", 3500},
                                                             {"step-4000", 4000}}};

// By checkpoint, prompt and seed.
std::vector<Take> sweep_takes();

}  // namespace clipjury::demo
