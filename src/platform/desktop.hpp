// Handing a file to the user's own programs.
#pragma once

#include <expected>
#include <filesystem>
#include <string>

namespace clipjury::platform {

// A folder opens in the file manager, a page in the browser, and so on. It does not wait for that
// program. The error is the system's own phrase, which may name the file.
std::expected<void, std::string> open_on_desktop(const std::filesystem::path& path);

}  // namespace clipjury::platform
