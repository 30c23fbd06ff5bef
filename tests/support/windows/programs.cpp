// The suites run under Wine, and take their expected values from the Linux programs beside it.
// Wine starts such a program, but gives no way to wait for it or to read from it: files do both.
#include <algorithm>
#include <fstream>
#include <sstream>
#include <thread>

#include "core/error.hpp"
#include "platform/windows/api.hpp"
#include "support/support.hpp"

namespace clipjury::testing {
namespace {

// Drive Z is the root of the Linux file system.
std::string for_linux(std::string word) {
    if (!word.contains("Z:\\") && !word.contains("Z:/")) return word;
    std::ranges::replace(word, '\\', '/');
    for (std::size_t at = word.find("Z:/"); at != std::string::npos; at = word.find("Z:/"))
        word.erase(at, 2);
    return word;
}

std::string for_sh(const std::string& word) {
    std::string quoted = " '";
    for (const char c : for_linux(word)) quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + "'";
}

}  // namespace

std::string output_of(const Words& command) {
    const Scratch scratch;
    std::string line;
    for (const std::string& word : command) line += for_sh(word);
    const Path script = scratch.write(
        "run", fmt::format("PATH=/usr/bin:/bin\n{0} >{1}/out; echo $? >{1}/part; mv {1}/part "
                           "{1}/status\n",
                           line, for_sh(scratch.path().string())));
    std::wstring start = L"Z:\\bin\\sh " + platform::wide(for_linux(script.string()));
    STARTUPINFOW settings{.cb = sizeof settings};
    PROCESS_INFORMATION made{};
    if (CreateProcessW(nullptr, start.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr,
                       &settings, &made) == 0) {
        fail("cannot start{}", line);
    }
    while (!std::filesystem::exists(scratch / "status"))
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    if (read_text(scratch / "status") != "0\n") fail("failed:{}", line);
    return (std::ostringstream() << std::ifstream(scratch / "out", std::ios::binary).rdbuf()).str();
}

}  // namespace clipjury::testing
