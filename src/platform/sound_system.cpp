#include "platform/sound_system.hpp"

#ifdef __linux__
#include <dlfcn.h>
#endif

#include <mutex>

namespace clipjury::platform {
namespace {

#ifdef __linux__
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
#endif

}  // namespace

void silence_sound_system() {
#ifdef __linux__
    static std::once_flag once;
    std::call_once(once, replace_alsa_handler);
#endif
}

}  // namespace clipjury::platform
