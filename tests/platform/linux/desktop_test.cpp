#include "platform/desktop.hpp"

#include <cstdlib>
#include <thread>

#include "support/support.hpp"

namespace clipjury::platform {
namespace {

TEST_CASE("a folder goes to the desktop's own program as one argument, whatever its name") {
    const testing::Scratch desktop;
    for (const char* name : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CONFIG_DIRS"})
        setenv(name, desktop.path().c_str(), 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    const Path given = desktop / "given";
    const Path script = desktop.write(
        "open.sh", "cd " + desktop.path().string() + "; printf %s \"$1\" > part; mv part given\n");
    desktop.write(
        "applications/files.desktop",
        "[Desktop Entry]\nType=Application\nName=Files\nMimeType=inode/directory\nExec=sh " +
            script.string() + " %f\n");
    desktop.write("mimeapps.list", "[Default Applications]\ninode/directory=files.desktop\n");
    const Path folder = desktop / "Q3 #1 100% $(shots) 猫";
    std::filesystem::create_directory(folder);

    REQUIRE(open_on_desktop(folder).has_value());
    for (int i = 0; i < 3000 && !std::filesystem::exists(given); ++i)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    CHECK(read_text(given) == folder.string());
    CHECK_FALSE(open_on_desktop(desktop / "gone").has_value());
}

}  // namespace
}  // namespace clipjury::platform
