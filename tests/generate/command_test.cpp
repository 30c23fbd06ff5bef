#include "generate/command.hpp"

#include "support/support.hpp"

namespace clipjury::testing {
namespace {

TEST_CASE("A value is put in once, and what it holds is never read again") {
    CHECK(fill_command({"gen", "--size={width}*{height}", "{prompt}"},
                       {{"width", "16"}, {"height", "9"}, {"prompt", "a {width} b"}}) ==
          Arguments{"gen", "--size=16*9", "a {width} b"});
}

TEST_CASE("JSON, shell variables and doubled braces pass as they are") {
    CHECK(
        fill_command({R"({"seed": {seed}})", "${home}", "{{seed}}", "{}", "{"}, {{"seed", "7"}}) ==
        Arguments{R"({"seed": 7})", "${home}", "{seed}", "{}", "{"});
}

TEST_CASE("A command that is misspelt, or would run a prompt as code, is refused") {
    CHECK_THROWS_WITH(require_sound_command({"gen", "{promt}"}), ContainsSubstring("`{promt}`"));
    CHECK_THROWS_WITH(require_sound_command({"gen --prompt {prompt}"}),
                      ContainsSubstring("its own place"));
    CHECK_THROWS_WITH(require_sound_command({"env", "/bin/bash", "-lc", "gen '{prompt}'"}),
                      ContainsSubstring("run as code"));
    CHECK_NOTHROW(require_sound_command({"sh", "-c", "gen \"$1\" {seed}", "sh", "{prompt}"}));
    CHECK_NOTHROW(require_sound_command({"sh", "gen.sh", "-c", "{prompt}"}));
}

}  // namespace
}  // namespace clipjury::testing
