#include "platform/windows_command.hpp"

#include "support/support.hpp"

namespace clipjury::platform {
namespace {

// The right-hand sides follow Microsoft's "Parsing C command-line arguments".
TEST_CASE("a Windows command line keeps each argument whole") {
    const auto quoted = [](const std::string& argument) {
        return windows_command_line({"g", argument}).substr(4);
    };
    CHECK(windows_command_line({R"(C:\My tools\gen.exe)", "-o", R"(a\b)"}) ==
          R"("C:\My tools\gen.exe" -o a\b)");
    CHECK(quoted("") == R"("")");
    CHECK(quoted("a b") == R"("a b")");
    CHECK(quoted(R"(say "hi")") == R"("say \"hi\"")");
    CHECK(quoted(R"(a\"b)") == R"("a\\\"b")");
    CHECK(quoted(R"(my clips\)") == R"("my clips\\")");
    CHECK(quoted("50% & more") == R"("50% & more")");
}

TEST_CASE("a batch file is given only what it cannot run") {
    const std::string program = GENERATE("gen.bat", R"(C:\x\GEN.CMD)", "gen.bat. .", "cmd.exe");
    CHECK_THAT(windows_command_line({program, "tea, hot", "a=b"}),
               ContainsSubstring(R"( "tea, hot" "a=b")"));
    for (const char* prompt : {"a & calc", "%PATH%", "a\"b", "hi!", "a\nb", "a|b", "a>b", "^"})
        CHECK_THROWS_WITH(windows_command_line({program, prompt}), ContainsSubstring("batch file"));
}

TEST_CASE("PowerShell is given a script, and never a command") {
    CHECK_THROWS_WITH(windows_command_line({"PowerShell.exe", "gen.ps1", "a; calc"}),
                      ContainsSubstring("-File"));
    CHECK_NOTHROW(windows_command_line({"pwsh", "-File", "gen.ps1", "a; calc"}));
}

}  // namespace
}  // namespace clipjury::platform
