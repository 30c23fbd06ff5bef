#include "scan/doubts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "scan/groups.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

// Each takes the number of clips for each model and prompt, and gives a sentence or nothing.

std::string mostly_empty(const Spread& grid) {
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
        "The prompt {}, for one, has clips only of {}. The names may have been misread.",
        cells, grid.size() * models_of.size(), printable_line(rarest->first),
        some_of(rarest->second));
}

std::string lone_clips(const Spread& grid) {
    std::vector<std::string> lone;
    std::set<std::string_view> prompts;
    std::size_t well_known = 0;
    for (const auto& [model, row] : grid) {
        if (row.size() == 1 && row.begin()->second == 1) lone.push_back(model);
        if (names_a_model_family(model) > 0) ++well_known;
        for (const auto& [prompt, clips] : row) prompts.insert(prompt);
    }
    const bool one_shot =
        prompts.size() == 1 && lone.size() == grid.size() && 2 * well_known >= grid.size();
    if (lone.empty() || one_shot) return {};
    return fmt::format("{} only one clip: {}. Part of a name may have been misread as a model.",
                       lone.size() == 1 ? "This model has" : "These models have", some_of(lone));
}

std::string one_model(const Spread& grid) {
    if (grid.size() != 1) return {};
    return fmt::format(
        "All the clips were read as one model, {}, so there is nothing to compare yet.",
        printable_line(grid.begin()->first));
}

std::string dated_models(const Spread& grid) {
    std::vector<std::string> dated;
    for (const auto& [model, row] : grid) {
        if (!time_stamp_in(model).empty() || is_number(model)) dated.push_back(model);
    }
    if (2 * dated.size() <= grid.size()) return {};
    return fmt::format("These models are named like dates or counters, and may be takes: {}.",
                       some_of(dated));
}

std::string shifted_numbers(const Spread& grid) {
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

}  // namespace

std::vector<std::string> doubts_about_grid(const Layout& layout) {
    const Spread grid =
        spread(groups_of(layout, &Placement::model), groups_of(layout, &Placement::prompt));
    std::vector<std::string> doubts;
    if (grid.empty()) return doubts;
    for (const auto doubt : {mostly_empty, lone_clips, one_model, dated_models, shifted_numbers})
        doubts.push_back(doubt(grid));
    std::erase(doubts, "");
    const auto counted_clip = std::ranges::find_if(layout.clips, is_counted);
    if (counted_clip != layout.clips.end()) {
        doubts.push_back(fmt::format(
            "A name such as {} only counts the clips, and says nothing of the prompt. Check that "
            "the clips of each prompt belong together.",
            printable_line(counted_clip->clip->name)));
    }
    return doubts;
}

}  // namespace clipjury::scan
