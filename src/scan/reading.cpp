#include "scan/reading.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>

#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

// Numbers each name, with one number for all its spellings.
class NameNumbers {
public:
    int operator()(std::string_view name) {
        const auto known = by_spelling_.find(name);
        if (known != by_spelling_.end()) return known->second;
        return by_spelling_[name] = by_key_.try_emplace(name_key(name), count()).first->second;
    }
    [[nodiscard]] int count() const { return static_cast<int>(by_key_.size()); }

private:
    std::unordered_map<std::string_view, int> by_spelling_;
    std::unordered_map<std::string, int> by_key_;
};

// How much the text between a label's model and prompt looks like the border of two fields.
int border_strength(const Label& label) {
    const bool model_first = label.model.data() < label.prompt.data();
    const std::string_view left = model_first ? label.model : label.prompt;
    const std::string_view right = model_first ? label.prompt : label.model;
    const std::string_view name = label.clip->name;
    const std::string_view gap =
        name.substr(0, offset_in(name, right)).substr(offset_in(name, left) + left.size());
    const int strength = gap.size() > 1 ? 6 : gap == "_" ? 4 : gap == "-" ? 2 : 0;
    const bool splits_a_model = is_variant_word(right.substr(0, right.find_first_of(separators)));
    return splits_a_model ? strength - 3 : strength;
}

// With nothing else to go on, a model's name is short and a seed is a number or one word.
auto plausibility(const Label& label) {
    return std::tuple(border_strength(label), -std::ssize(label.model),
                      is_number(label.seed) ? std::ssize(label.seed) : -std::ssize(label.seed));
}

template <typename Rank>
Reading best_options(const std::vector<std::vector<Label>>& options, Rank rank) {
    Reading reading;
    for (const std::vector<Label>& labels : options) {
        if (!labels.empty()) reading.push_back(*std::ranges::max_element(labels, {}, rank));
    }
    return reading;
}

}  // namespace

Grid grid_of(const Reading& reading) {
    NameNumbers models;
    NameNumbers prompts;
    std::set<std::pair<int, int>> cells;
    std::set<std::tuple<int, int, std::string_view>> clips;
    for (const Label& label : reading) {
        cells.emplace(models(label.model), prompts(label.prompt));
        clips.emplace(models(label.model), prompts(label.prompt), label.seed);
    }
    return {models.count(), prompts.count(), static_cast<int>(cells.size()),
            static_cast<int>(clips.size())};
}

Reading choose_cuts(const std::vector<std::vector<Label>>& options) {
    NameNumbers models;
    NameNumbers prompts;
    std::unordered_map<int, std::set<int>> prompts_of;
    std::unordered_map<int, std::set<int>> models_of;
    for (const std::vector<Label>& labels : options) {
        for (const Label& label : labels) {
            prompts_of[models(label.model)].insert(prompts(label.prompt));
            models_of[prompts(label.prompt)].insert(models(label.model));
        }
    }
    Reading by_company = best_options(options, [&](const Label& label) {
        const std::size_t across = prompts_of[models(label.model)].size();
        const std::size_t down = models_of[prompts(label.prompt)].size();
        return std::tuple(std::min(across, down), across * down, down, plausibility(label));
    });
    // Prompts that share words ("red_car", "red_bus", "blue_car") can mislead the count.
    Reading by_look = best_options(options, plausibility);
    return grid_of(by_look).overlap() > grid_of(by_company).overlap() ? by_look : by_company;
}

}  // namespace clipjury::scan
