#include "core/names/portable_name.hpp"

#include "support/support.hpp"

namespace clipjury {
namespace {

// The rules are those of Microsoft's "Naming Files, Paths, and Namespaces".
TEST_CASE("a name that Windows forbids is changed, and any other is not") {
    for (const char* allowed : {"ann", "Wan 2.2", "猫", "console", "com10", "a.con", "José"})
        CHECK(portable_name(allowed) == allowed);
    CHECK(portable_name("Con") == "Con_");
    CHECK(portable_name("aux.v2") == "aux_.v2");
    CHECK(portable_name("NUL .x") == "NUL _.x");
    CHECK(portable_name("lpt1") == "lpt1_");
    CHECK(portable_name("COM²") == "COM²_");
    CHECK(portable_name("16:9 <a|b>?*\"/\\\t") == "16_9 _a_b_______");
    CHECK(portable_name("v2.") == "v2._");
    CHECK(portable_name("v2 ") == "v2 _");
}

}  // namespace
}  // namespace clipjury
