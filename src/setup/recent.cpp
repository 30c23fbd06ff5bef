#include "setup/recent.hpp"

#include <fstream>
#include <sstream>

#include "core/error.hpp"
#include "shims/platform.hpp"
#include "study/intake.hpp"
#include "study/study.hpp"

namespace clipjury {
namespace {

constexpr std::size_t most_recent = 6;

Path recent_list() {
    return shims::user_folder("XDG_STATE_HOME", ".local/state") / "clipjury" / "recent.txt";
}

}  // namespace

std::vector<Path> recent_studies() {
    std::vector<Path> folders;
    std::ifstream list(recent_list());
    std::error_code ignored;
    for (Path folder; folders.size() < most_recent && list >> folder;) {
        if (std::filesystem::exists(folder / "study.toml", ignored)) folders.push_back(folder);
    }
    return folders;
}

void remember_study(const Path& study) {
    try {
        const Path latest = source_folder(study);
        std::ostringstream text;
        text << latest << '\n';
        for (const Path& folder : recent_studies()) {
            if (folder != latest) text << folder << '\n';
        }
        make_folder(recent_list().parent_path());
        write_file(recent_list(), text.str());
    } catch (const Error&) {
        return;
    }
}

}  // namespace clipjury
