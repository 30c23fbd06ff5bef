#include "app/recent.hpp"

#include <fstream>
#include <sstream>

#include "core/error.hpp"
#include "core/study_file.hpp"
#include "platform/system.hpp"
#include "study/import/import_source.hpp"
#include "study/study.hpp"

namespace clipjury {
namespace {

constexpr std::size_t most_recent = 6;

Path recent_list() { return platform::user_folder(platform::UserFolder::state) / "recent.txt"; }

}  // namespace

std::vector<Path> recent_studies() {
    std::vector<Path> folders;
    std::ifstream list(recent_list());
    for (Path folder; folders.size() < most_recent && list >> folder;) {
        if (study_file_at(folder)) folders.push_back(folder);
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
