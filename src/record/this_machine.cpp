#include "record/this_machine.hpp"

#include "core/error.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "platform/system.hpp"

namespace clipjury {
namespace {

Path private_records() { return platform::user_folder(platform::UserFolder::data) / "records"; }

}  // namespace

Path private_scores_folder(const StudyPaths& paths, const std::string& id) {
    const Path study = real_path(paths.folder());
    return private_records() / fmt::format("{:016x}", hash_text(study.string() + id));
}

std::string machine_mark() {
    try {
        return std::string(trim(read_text(private_records() / "machine")));
    } catch (const Error&) {
        return "";
    }
}

std::string make_machine_mark() {
    if (std::string mark = machine_mark(); !mark.empty()) return mark;
    try {
        make_folder(private_records());
        write_file(private_records() / "machine", random_token().substr(0, 8) + '\n');
    } catch (const Error&) {
        return "";
    }
    return machine_mark();
}

}  // namespace clipjury
