#include "scan/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

void unify_field(Layout& layout, std::string Placement::* field, std::string_view noun) {
    std::map<std::string, std::string> first;
    std::set<std::string> replaced;
    for (Placement& clip : layout.clips) {
        std::string& name = clip.*field;
        // "7" and "007" are one prompt.
        const std::string key =
            field == &Placement::prompt && is_number(name)
                ? name.substr(std::min(name.find_first_not_of('0'), name.size()))
                : name_key(name);
        const std::string& kept = first.emplace(key, name).first->second;
        if (kept != name && replaced.insert(name).second) {
            layout.assumptions.push_back(
                fmt::format("{} and {} were taken to be one {}.", kept, name, noun));
        }
        name = kept;
    }
}

}  // namespace

bool is_counted(const Placement& placed) {
    const std::string_view counter = counter_in(placed.clip->name);
    const std::vector<std::string_view> words = split(placed.prompt_name, separators);
    return !counter.empty() && std::ranges::all_of(words, [&](std::string_view word) {
        return word == counter || listed("comfyui animatediff wanvideowrapper", fold(word));
    });
}

std::vector<std::string> names_in(const std::vector<Placement>& clips,
                                  std::string Placement::* field) {
    std::set<std::string_view> distinct;
    for (const Placement& clip : clips) distinct.insert(clip.*field);
    std::vector<std::string> names(distinct.begin(), distinct.end());
    std::ranges::sort(names, natural_less);
    return names;
}

void unify_spellings(Layout& layout) {
    unify_field(layout, &Placement::model, "model");
    unify_field(layout, &Placement::prompt, "prompt");
}

std::map<std::string, std::string> completions(
    const std::map<std::string, std::set<std::string>>& models_of) {
    constexpr std::size_t shortest_cut = 16;  // Less could begin another prompt by chance.
    constexpr int most_lengths = 8;
    std::map<std::string, std::string> whole;
    for (auto start = models_of.begin(); start != models_of.end(); ++start) {
        if (start->first.size() < shortest_cut) continue;
        auto longest = start;
        bool one_prompt = true;
        int lengths = 0;
        for (auto next = std::next(start);
             one_prompt && next != models_of.end() && next->first.starts_with(start->first);
             longest = next++) {
            one_prompt =
                ++lengths <= most_lengths && next->first.starts_with(longest->first) &&
                std::ranges::none_of(next->second, [&](const std::string& model) {
                    return longest->second.contains(model) || start->second.contains(model);
                });
        }
        if (one_prompt && longest != start) whole.emplace(start->first, longest->first);
    }
    return whole;
}

}  // namespace clipjury::scan
