#include "platform/system.hpp"

#include <pwd.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <cstdlib>

namespace clipjury::platform {
namespace {

std::filesystem::path xdg_folder(const char* variable, const char* under_home) {
    if (!environment(variable).empty()) return environment(variable);
    if (environment("HOME").empty()) return std::filesystem::temp_directory_path();
    return std::filesystem::path(environment("HOME")) / under_home;
}

}  // namespace

void lower_thread_priority() {
#ifdef __linux__
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), 15);
#endif
}

void return_large_blocks_when_freed() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 256 << 10);
#endif
}

std::size_t physical_memory() {
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) *
           static_cast<std::size_t>(sysconf(_SC_PAGE_SIZE));
}

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string login_name() {
    for (const char* name : {"LOGNAME", "USER"}) {
        if (!environment(name).empty()) return environment(name);
    }
    const passwd* user = getpwuid(getuid());
    return user != nullptr ? user->pw_name : "rater";
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::filesystem::path user_folder(UserFolder kind) {
    if (kind == UserFolder::cache) return xdg_folder("XDG_CACHE_HOME", ".cache") / "clipjury";
    if (kind == UserFolder::state) return xdg_folder("XDG_STATE_HOME", ".local/state") / "clipjury";
    return xdg_folder("XDG_DATA_HOME", ".local/share") / "clipjury";
}

}  // namespace clipjury::platform
