#include "scoring/line_up.hpp"

#include <algorithm>
#include <functional>

namespace clipjury {

std::vector<std::vector<std::size_t>> line_up(std::span<const Take> takes) {
    using Line = std::vector<std::size_t>;
    const auto model_of = [&](std::size_t take) { return takes[take].model; };
    const auto join = [&](std::vector<Line>& lines, const Line& added, bool of_one_seed) {
        auto line = std::ranges::find_if(lines, [&](const Line& one) {
            return (!of_one_seed || takes[one.front()].seed == takes[added.front()].seed) &&
                   std::ranges::find_first_of(one, added, {}, model_of, model_of) == one.end();
        });
        if (line == lines.end()) line = lines.emplace(lines.end());
        line->insert(line->end(), added.begin(), added.end());
    };
    std::vector<Line> by_seed;
    for (std::size_t take = 0; take < takes.size(); ++take) join(by_seed, {take}, true);
    std::ranges::stable_sort(by_seed, std::greater{}, [](const Line& line) { return line.size(); });
    std::vector<Line> lines;
    for (const Line& line : by_seed) join(lines, line, false);
    return lines;
}

}  // namespace clipjury
