#include "core/names/distinct_names.hpp"

#include "core/text.hpp"
#include "support/support.hpp"

namespace clipjury::testing {
namespace {

std::vector<std::string> in_columns(std::vector<std::string> names, std::size_t columns) {
    const DistinctNames all(names);
    for (std::string& name : names)
        name = all.shortened(name,
                             [&](std::string_view text) { return display_width(text) <= columns; });
    return names;
}

TEST_CASE("Long names are shortened so that the part that differs stays") {
    using List = std::vector<std::string>;
    CHECK(in_columns({"checkpoint-1000", "checkpoint-1500", "base"}, 9) ==
          List{"…1000", "…1500", "base"});
    CHECK(in_columns({"my_clay_lora_e01", "my_clay_lora_e02"}, 10) ==
          List{"…lora_e01", "…lora_e02"});
    CHECK(in_columns({"wan_fast_step_100", "wan_fast_step_200", "wan_slow_step_100"}, 8) ==
          List{"fast…100", "fast…200", "slow…100"});
    CHECK(in_columns({"wan_step_100", "wan_step_200", "ltx_step_100", "ltx_step_200"}, 7) ==
          List{"wan…100", "wan…200", "ltx…100", "ltx…200"});
    CHECK(in_columns({"hunyuanvideo", "cogvideox_5b"}, 6) == List{"hunyuanvideo", "cogvideox_5b"});
}

}  // namespace
}  // namespace clipjury::testing
