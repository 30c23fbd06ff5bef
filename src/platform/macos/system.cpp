#include "platform/system.hpp"

#include <fcntl.h>
#include <mach-o/dyld.h>
#include <pthread/qos.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdint>

#include "platform/file_access.hpp"
#include "platform/posix/bundled_fonts.hpp"
#include "platform/posix/sound_system.hpp"

namespace clipjury::platform {

void prepare_process() {
    // The Finder starts a program in "/", where nothing can be saved.
    std::error_code ignored;
    if (!is_terminal(stdin) && getppid() == 1)
        std::filesystem::current_path(environment("HOME"), ignored);
    std::array<char, PATH_MAX> program{};
    std::uint32_t room = program.size();
    if (_NSGetExecutablePath(program.data(), &room) != 0) return;
    use_bundled_fonts(std::filesystem::path(program.data()).parent_path() / "../Resources");
}

void lower_thread_priority(GivesWay how_far) {
    pthread_set_qos_class_self_np(
        how_far == GivesWay::a_little ? QOS_CLASS_DEFAULT : QOS_CLASS_UTILITY, 0);
}

void return_large_blocks_when_freed() {}

std::filesystem::path usual_user_folder(UserFolder kind) {
    const std::filesystem::path home = environment("HOME");
    if (home.empty()) return std::filesystem::temp_directory_path() / "clipjury";
    return home / "Library" / (kind == UserFolder::cache ? "Caches" : "Application Support") /
           "clipjury";
}

// fsync() leaves the bytes in the drive's own cache here, but is all that a share may offer.
bool flush_to_disk(std::FILE* file) {
    return std::fflush(file) == 0 &&
           (fcntl(fileno(file), F_FULLFSYNC) == 0 || fsync(fileno(file)) == 0);
}

void silence_sound_system() {}

}  // namespace clipjury::platform
