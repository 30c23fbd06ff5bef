#include "core/formats/typed_number.hpp"

#include "support/support.hpp"

namespace clipjury {

TEST_CASE("a price is read as its writer meant it, and an ambiguous one has two readings") {
    CHECK(readings_of("$1,200") == std::vector{1200.0});
    CHECK(readings_of("1.200,50") == std::vector{1200.5});
    CHECK(readings_of("€0.40") == std::vector{0.4});
    CHECK(readings_of(" 2,5 ") == std::vector{2.5});
    CHECK(readings_of("0,125") == std::vector{0.125});
    CHECK(readings_of("1 200") == std::vector{1200.0});
    CHECK(readings_of("1,200") == std::vector{1.2, 1200.0});
    CHECK(readings_of("€1.200") == std::vector{1.2, 1200.0});
    CHECK(readings_of("cheap").empty());
}

}  // namespace clipjury
