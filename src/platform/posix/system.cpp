#include "platform/system.hpp"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>

namespace clipjury::platform {

std::size_t physical_memory() {
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) *
           static_cast<std::size_t>(sysconf(_SC_PAGE_SIZE));
}

void set_environment(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

std::string login_name() {
    for (const char* name : {"LOGNAME", "USER"}) {
        if (!environment(name).empty()) return environment(name);
    }
    const passwd* user = getpwuid(getuid());
    return user != nullptr ? user->pw_name : "rater";
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

}  // namespace clipjury::platform
