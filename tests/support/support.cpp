#include "support/support.hpp"

#include <sstream>

#include "core/random.hpp"

namespace clipjury::testing {

Scratch::Scratch() : path_(std::filesystem::temp_directory_path() / ("cj-" + random_token())) {
    std::filesystem::create_directories(path_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Path Scratch::write(const Path& name, const std::string& bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    write_file(path_ / name, bytes);
    return path_ / name;
}

std::string ffmpeg(const std::string& arguments, const Words& more) {
    std::vector<std::string> command{"ffmpeg", "-nostdin", "-v", "fatal", "-y"};
    std::istringstream words(arguments);
    for (std::string word; words >> word;) command.push_back(word);
    command.insert(command.end(), more.begin(), more.end());
    return output_of(command);
}

Path source_dir() { return std::filesystem::absolute(CLIPJURY_SOURCE_DIR); }

Path shared(const Path& name) { return source_dir().parent_path() / "shared" / name; }

}  // namespace clipjury::testing
