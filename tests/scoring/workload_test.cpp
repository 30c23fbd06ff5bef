#include "scoring/workload.hpp"

#include <algorithm>

#include "support/support.hpp"

namespace clipjury {
namespace {

std::vector<int> loads_of(std::size_t prompts, const std::vector<double>& weights) {
    std::vector<int> loads(weights.size());
    for (const auto& raters : deal_prompts(prompts, weights)) {
        for (const std::size_t rater : raters) ++loads[rater];
    }
    return loads;
}

TEST_CASE("each prompt goes to one rater, one in five to a second, and the loads are even") {
    const std::size_t raters = GENERATE(2, 3, 4, 5, 6);
    const std::vector<double> weights(raters, 1);
    std::set<std::size_t> compared;
    int second_opinions = 0;
    for (const auto& dealt : deal_prompts(30, weights)) {
        REQUIRE((dealt.size() == 1 || (dealt.size() == 2 && dealt[0] != dealt[1])));
        second_opinions += dealt.size() == 2 ? 1 : 0;
        if (dealt.size() == 2) compared.insert(dealt.begin(), dealt.end());
    }
    CHECK(second_opinions == 6);
    CHECK(compared.size() >= std::min<std::size_t>(raters, 4));
    for (std::size_t prompts = 1; prompts <= 30; ++prompts) {
        const auto [least, most] = std::ranges::minmax(loads_of(prompts, weights));
        CHECK(most - least <= 1);
    }
}

TEST_CASE("shares follow the raters' minutes, and a lone rater gets everything once") {
    CHECK(loads_of(30, {30, 60, 90}) == std::vector{6, 12, 18});
    CHECK(loads_of(10, {1}) == std::vector{10});
}

}  // namespace
}  // namespace clipjury
