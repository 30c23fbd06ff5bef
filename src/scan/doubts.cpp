#include "scan/doubts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "scan/fields/vocabulary.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

// The number of clips of each model for each prompt.
using ClipCounts = std::map<std::string, std::map<std::string, int>>;

// Each of these gives a sentence, or nothing.

std::string mostly_empty(const ClipCounts& grid) {
    std::map<std::string, std::vector<std::string>> models_of;
    std::size_t cells = 0;
    for (const auto& [model, row] : grid) {
        cells += row.size();
        for (const auto& [prompt, clips] : row) models_of[prompt].push_back(model);
    }
    if (2 * cells > grid.size() * models_of.size()) return {};
    const auto rarest = std::ranges::min_element(
        models_of, {}, [](const auto& entry) { return entry.second.size(); });
    return fmt::format(
        "The grid is mostly empty: only {} of the {} pairs of a model and a prompt have a clip. "
        "The prompt {}, for one, has clips only of {}.",
        cells, grid.size() * models_of.size(), printable_line(rarest->first),
        some_of(rarest->second));
}

std::string lone_clips(const ClipCounts& grid) {
    std::vector<std::string> lone;
    for (const auto& [model, row] : grid) {
        if (row.size() == 1 && row.begin()->second == 1) lone.push_back(model);
    }
    if (lone.empty() || lone.size() == grid.size()) return {};
    return fmt::format("{} only one clip: {}. Part of a name may have been misread as a model.",
                       lone.size() == 1 ? "This model has" : "These models have", some_of(lone));
}

std::string one_model_or_prompt(const ClipCounts& grid) {
    const auto& [model, first_row] = *grid.begin();
    if (grid.size() == 1) {
        return fmt::format(
            "All the clips were read as one model, {}, so there is nothing to compare yet.",
            printable_line(model));
    }
    const auto& [prompt, takes] = *first_row.begin();
    const bool one_prompt = std::ranges::all_of(grid, [&prompt = prompt](const auto& entry) {
        return entry.second.size() == 1 && entry.second.contains(prompt);
    });
    if (!one_prompt || takes == 1) return {};
    return fmt::format("All the clips were read as takes of one prompt, {}.",
                       printable_line(prompt));
}

std::string shifted_numbers(const ClipCounts& grid) {
    std::map<std::pair<std::size_t, std::size_t>, std::string> by_range;
    for (const auto& [model, row] : grid) {
        std::set<std::size_t> numbers;
        for (const auto& [prompt, clips] : row) {
            if (const auto number = prompt_number(prompt)) numbers.insert(*number);
        }
        if (numbers.size() > 1) by_range.try_emplace({*numbers.begin(), *numbers.rbegin()}, model);
    }
    for (const auto& [range, model] : by_range) {
        const auto later = by_range.find({1, range.second + 1});
        if (range.first != 0 || later == by_range.end()) continue;
        return fmt::format(
            "The clips of {} are numbered from 0 and those of {} from 1, so one number may stand "
            "for different prompts. Renumber the clips of one of them.",
            printable_line(model), printable_line(later->second));
    }
    return {};
}

// Beside "veo_1" and "veo_2", "sora_1_t2v" and "sora_2_t2v" may be takes of one model.
std::string takes_inside_names(const Layout& layout) {
    std::set<std::string_view> seeds;
    std::set<std::string_view> unseeded;
    for (const Placement& placed : layout.clips)
        placed.seed.empty() ? unseeded.insert(placed.model) : seeds.insert(placed.seed);
    std::map<std::string, std::vector<std::string>> families;
    for (const std::string_view model : unseeded) {
        for (const std::string_view word : words_of(model)) {
            if (seeds.contains(word)) {
                families[std::string(model).erase(offset_in(model, word), word.size())]
                    .emplace_back(model);
            }
        }
    }
    for (const auto& [family, models] : families) {
        if (models.size() < 2) continue;
        return fmt::format(
            "{} were read as different models, though other models have takes with those numbers. "
            "If they are takes, give them one name in set-up.",
            some_of(models));
    }
    return {};
}

// A script cuts the prompt short in a name, so two long prompts that start alike pass for takes of
// one. That shows as a prompt with more takes than the others have.
std::string merged_prompts(const ClipCounts& grid, const Layout& layout) {
    constexpr std::size_t long_enough_to_be_cut = 30;
    for (const auto& [model, takes] : grid) {
        const auto [fewest, most] =
            std::ranges::minmax_element(takes, {}, [](const auto& entry) { return entry.second; });
        const auto told = layout.told.find(most->first);
        if (most->second == fewest->second || told == layout.told.end() ||
            told->second.source != Provenance::Source::script_name ||
            told->second.text.size() < long_enough_to_be_cut) {
            continue;
        }
        return fmt::format(
            "More clips are named \"{}\" than have any other name. They were read as takes of one "
            "prompt, but could be of several that start alike. Check them.",
            printable_line(told->second.text));
    }
    return {};
}

std::string mixed_weights(const Layout& layout, const Provenances& provenances) {
    std::map<std::string_view, std::set<std::string>> weights_of;
    for (const Placement& placed : layout.clips) {
        const Provenance* known = provenances.of(*placed.clip);
        if (known != nullptr && !known->model.empty())
            weights_of[placed.model].insert(known->model);
    }
    for (const auto& [model, weights] : weights_of) {
        if (weights.size() == 1) continue;
        return fmt::format("{} was read as one model, but the files themselves name several: {}.",
                           printable_line(model), some_of({weights.begin(), weights.end()}));
    }
    return {};
}

}  // namespace

std::vector<std::string> doubts_about(const Layout& layout, const Provenances& provenances) {
    ClipCounts grid;
    for (const Placement& placed : layout.clips) ++grid[placed.model][placed.prompt];
    if (grid.empty()) return {};
    std::vector doubts{mostly_empty(grid),
                       lone_clips(grid),
                       one_model_or_prompt(grid),
                       shifted_numbers(grid),
                       takes_inside_names(layout),
                       merged_prompts(grid, layout),
                       mixed_weights(layout, provenances)};
    std::erase(doubts, "");
    return doubts;
}

}  // namespace clipjury::scan
