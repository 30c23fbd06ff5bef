#include "platform/system.hpp"

#include <dlfcn.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <mutex>
#include <utility>

#include "platform/file_access.hpp"
#include "platform/posix/bundled_fonts.hpp"
#include "platform/posix/sound_system.hpp"

namespace clipjury::platform {
namespace {

void ignore_alsa_message(const char* /*file*/, int /*line*/, const char* /*function*/,
                         int /*error*/, const char* /*format*/, ...) {}

// OpenAL loads ALSA only if it is there, and so does this. It stays loaded, to keep the handler.
void replace_alsa_handler() {
    void* alsa = dlopen("libasound.so.2", RTLD_NOW | RTLD_NODELETE);
    if (alsa == nullptr) return;
    using SetHandler = int (*)(decltype(&ignore_alsa_message));
    if (void* set = dlsym(alsa, "snd_lib_error_set_handler")) {
        reinterpret_cast<SetHandler>(set)(ignore_alsa_message);
    }
    dlclose(alsa);
}

}  // namespace

// Only the portable archive has this folder. GTK's file dialog aborts without the settings in it.
void prepare_process() {
    std::error_code ignored;
    const std::filesystem::path bundled =
        std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / "../share/bundled";
    if (!std::filesystem::is_directory(bundled, ignored)) return;
    use_bundled_fonts(bundled);
    const std::string others = environment("XDG_DATA_DIRS");
    set_environment("XDG_DATA_DIRS", (others.empty() ? "/usr/local/share:/usr/share" : others) +
                                         ":" + bundled.string());
}

void lower_thread_priority(GivesWay how_far) {
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), how_far == GivesWay::a_little ? 5 : 15);
}

void return_large_blocks_when_freed() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 64 << 10);   // Below the size of a picture on a wall of 48.
    mallopt(M_TRIM_THRESHOLD, 128 << 10);  // The default, which glibc may have raised by now.
    malloc_trim(0);
#endif
}

std::filesystem::path usual_user_folder(UserFolder kind) {
    constexpr std::array under_home{".cache", ".local/state", ".local/share"};
    const std::filesystem::path home = environment("HOME");
    if (home.empty()) return std::filesystem::temp_directory_path() / "clipjury";
    return home / under_home.at(std::to_underlying(kind)) / "clipjury";
}

bool flush_to_disk(std::FILE* file) { return std::fflush(file) == 0 && fsync(fileno(file)) == 0; }

void silence_sound_system() {
    static std::once_flag once;
    std::call_once(once, replace_alsa_handler);
}

}  // namespace clipjury::platform
