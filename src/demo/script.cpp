#include "demo/script.hpp"

#include <fmt/core.h>

#include "core/random.hpp"

namespace clipjury::demo {

const std::array<Maker, 3> makers{{
    {"demo-heron", true, 0.8},
    {"demo-otter", true, 0.35},
    {"demo-finch", false, 0.1},
}};

const std::array<Brief, 3> briefs{{
    {Product::mug, "mug",
     "Three sugar cubes drop, one by one, into a red mug of coffee. Steam rises from the mug. "
     "The camera pushes in slowly."},
    {Product::can, "can",
     "A turquoise soda can falls onto a podium, bounces twice and comes to rest. Bubbles float up "
     "behind it. The camera pushes in slowly."},
    {Product::perfume, "perfume",
     "An amber perfume bottle sprays three puffs of mist at night. A crescent moon hangs behind "
     "it. The camera pushes in slowly."},
}};

namespace {

// The faults of one model on one prompt. Only the motion differs from seed to seed.
struct Planting {
    Adherence adherence = Adherence::complete;
    Identity identity = Identity::steady;
    std::array<Motion, 3> motion{Motion::clean, Motion::clean, Motion::clean};
    Sync sync = Sync::exact;
    Spread spread = Spread::alike;
};

using enum Motion;

// In the order of `makers`, then of `briefs`. The answer key in docs/reference/demo.md follows
// this.
constexpr std::array<std::array<Planting, 3>, 3> plantings{{
    {{
        {.motion = {clean, soft_frame, clean}},
        {.identity = Identity::band_fades, .sync = Sync::beeps, .spread = Spread::shifted},
        {.motion = {clean, clean, soft_frame}},
    }},
    {{
        {.identity = Identity::logo_changes, .sync = Sync::late, .spread = Spread::shifted},
        {.adherence = Adherence::no_extra,
         .motion = {clean, melts, clean},
         .spread = Spread::one_ruined},
        {.motion = {soft_frame, clean, clean}, .sync = Sync::drifts, .spread = Spread::wild},
    }},
    {{
        {.adherence = Adherence::no_extra,
         .motion = {shadow_flickers, shadow_flickers, shadow_flickers},
         .spread = Spread::wild},
        {.identity = Identity::logo_changes, .motion = {soft_frame, clean, soft_frame}},
        {.adherence = Adherence::no_extra_or_push, .spread = Spread::shifted},
    }},
}};

Staging staging_for(Spread spread, std::size_t palette, std::size_t seed_index) {
    if (spread == Spread::wild) {
        const std::array<Staging, 3> all{{{palette, 0, 1, {12, 28, 44}},
                                          {(palette + 1) % 3, -150, 0.7, {8, 18, 28}},
                                          {(palette + 2) % 3, 115, 1.12, {14, 33, 48}}}};
        return all.at(seed_index);
    }
    if (spread == Spread::shifted) {
        const std::array<Staging, 3> all{
            {{palette, 0, 1}, {palette, -34, 0.93}, {palette, 28, 1.05}}};
        return all.at(seed_index);
    }
    return {palette};
}

}  // namespace

std::string Take::file() const { return fmt::format("{}/{}_{}.mp4", maker.name, brief.id, seed); }

std::uint64_t Take::noise_seed() const { return hash_text(file()); }

std::vector<Take> takes() {
    std::vector<Take> all;
    for (std::size_t m = 0; m < makers.size(); ++m) {
        for (std::size_t p = 0; p < briefs.size(); ++p) {
            const Planting& planting = plantings[m][p];
            for (std::size_t s = 0; s < planting.motion.size(); ++s) {
                // The palette turns with the prompt, so that no colour belongs to a model.
                all.push_back({makers[m], briefs[p], static_cast<int>(s) + 1, planting.adherence,
                               planting.identity, planting.motion[s], planting.sync,
                               planting.spread, staging_for(planting.spread, (m + p) % 3, s)});
            }
        }
    }
    return all;
}

}  // namespace clipjury::demo
