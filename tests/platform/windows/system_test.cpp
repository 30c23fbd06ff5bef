#include <future>
#include <thread>

#include "core/random.hpp"
#include "platform/child_process.hpp"
#include "platform/file_access.hpp"
#include "platform/windows/api.hpp"
#include "platform/windows_command.hpp"
#include "support/support.hpp"

// It needs what is above.
#include <shellapi.h>

namespace clipjury::platform {
namespace {

using namespace std::chrono_literals;

TEST_CASE("Windows splits a command line into the arguments that it was made from") {
    Shuffler random(18);
    const std::vector<std::string> signs{"\"", "\\", " ", "\t", "\n", "a", "%", "&", "猫", "🙂"};
    for (int round = 0; round < 500; ++round) {
        std::vector<std::string> given{R"(C:\a b\gen.exe)", "", "", ""};
        for (int i = 0; i < 12; ++i)
            given[1 + random.below(3)] += signs[random.below(signs.size())];
        int count = 0;
        wchar_t** split = CommandLineToArgvW(wide(windows_command_line(given)).c_str(), &count);
        std::vector<std::string> taken;
        for (int i = 0; i < count; ++i) taken.push_back(Path(split[i]).string());
        LocalFree(static_cast<void*>(split));
        REQUIRE(taken == given);
    }
}

TEST_CASE("a batch file is found in its folder, and its output and status come back") {
    const testing::Scratch scratch;
    scratch.write("猫 gen.bat", "@echo %1\r\n@exit 3\r\n");
    const ChildProcess child({"猫 gen", "tea, hot"}, scratch.path(), scratch / "log");
    while (!child.ending()) std::this_thread::sleep_for(10ms);
    CHECK(child.ending()->how == "exited with status 3");
    CHECK(read_text(scratch / "log") == "\"tea, hot\"\r\n");
    CHECK_THROWS_WITH(ChildProcess({"猫 gen", "a & b"}, scratch.path(), scratch / "log"),
                      ContainsSubstring("batch file"));
}

TEST_CASE("a command that never ends is stopped") {
    const testing::Scratch scratch;
    scratch.write("hang.bat", "@echo off\r\n:again\r\ngoto again\r\n");
    ChildProcess child({"hang.bat"}, scratch.path(), scratch / "log");
    CHECK_FALSE(child.ending());
    child.stop();
    CHECK_FALSE(child.ending().value().succeeded);
}

TEST_CASE("a file that another program holds is replaced once it lets go, or else left whole") {
    const testing::Scratch scratch;
    const Path file = scratch.write("study.toml", "old");
    OpenFile held = open_file(file, FileMode::read);
    CHECK_THROWS_WITH(write_file(file, "new"), ContainsSubstring("Cannot write"));
    CHECK(read_text(file) == "old");

    const auto letting_go = std::async(std::launch::async, [&] {
        std::this_thread::sleep_for(100ms);
        held.reset();
    });
    write_file(file, "new");
    CHECK(read_text(file) == "new");
}

TEST_CASE("a path on a share keeps its server") {
    const Path share = R"(\\server\team\shots\..\猫)";
    CHECK(std::filesystem::absolute(share).lexically_normal().string() == R"(\\server\team\猫)");
}

}  // namespace
}  // namespace clipjury::platform
