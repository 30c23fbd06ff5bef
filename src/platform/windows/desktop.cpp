#include "platform/desktop.hpp"

#include "platform/error_cause.hpp"
#include "platform/windows/api.hpp"

// They need what is above.
#include <objbase.h>
#include <shellapi.h>

namespace clipjury::platform {

std::expected<void, std::string> open_on_desktop(const std::filesystem::path& path) {
    const std::filesystem::path whole = std::filesystem::absolute(path);
    CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);  // For extensions.
    SHELLEXECUTEINFOW request{.cbSize = sizeof request,
                              .fMask = SEE_MASK_FLAG_NO_UI | SEE_MASK_NOASYNC,
                              .lpFile = whole.c_str(),
                              .nShow = SW_SHOWNORMAL};
    if (ShellExecuteExW(&request) != 0) return {};
    return std::unexpected(cause_of(last_error()));
}

}  // namespace clipjury::platform
