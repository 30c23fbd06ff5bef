// The demo's sweep: checkpoints of one invented model, which is first too soft and then warps.
#include <algorithm>
#include <utility>

#include "demo/script.hpp"

namespace clipjury::demo {

std::vector<Take> sweep_takes() {
    constexpr int best_step = 2500;
    std::vector<Take> all;
    for (const auto& [name, step] : checkpoints) {
        for (const Brief& brief : briefs) {
            for (int seed = 1; seed <= 2; ++seed) {
                // A set that stood in one place for every prompt would be taken for a logo.
                const double place = std::to_underlying(brief.product) + (seed - 1) / 2.0;
                const Staging staging{static_cast<std::size_t>(seed), 50 * place - 62,
                                      0.85 + 0.1 * place};
                Take take{{name, false},    brief,         seed,        Adherence::complete,
                          Identity::steady, Motion::clean, Sync::exact, Spread::alike,
                          staging};
                // As with real checkpoints, neighbours change places from one case to the next.
                const double luck = static_cast<double>(take.noise_seed() % 801) - 400;
                const double past_the_best = (step + luck - best_step) / 500;
                take.softness = 1.1 * std::max(0.0, -past_the_best);
                take.warp = 2.4 * std::max(0.0, past_the_best);
                all.push_back(take);
            }
        }
    }
    return all;
}

}  // namespace clipjury::demo
