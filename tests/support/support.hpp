// What tests of every layer need: scratch folders, outside programs and outside data.
#pragma once

#include <string>
#include <vector>

#include "core/files.hpp"
#include "platform/system.hpp"
#include "shims/catch.hpp"

namespace clipjury::testing {

// An empty folder that is removed with the object.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] const Path& path() const { return path_; }
    Path operator/(const Path& name) const { return path_ / name; }
    // Makes the file, and the folders above it.
    Path write(const Path& name, const std::string& bytes) const;

private:
    Path path_;
};

// An argument of a program. On Windows a path does not become a string by itself.
struct Word {
    Word(const char* word) : text(word) {}
    Word(std::string word) : text(std::move(word)) {}
    Word(const Path& path) : text(path.string()) {}

    std::string text;
};

struct Words : std::vector<std::string> {
    Words() = default;
    Words(std::vector<std::string> words) : vector(std::move(words)) {}
    Words(std::initializer_list<Word> words) {
        for (const Word& word : words) push_back(word.text);
    }
};

// Runs a program and gives its standard output. Throws if it fails.
std::string output_of(const Words& command);

// Runs the ffmpeg program quietly, with `arguments` split at spaces and then `more` as they are.
std::string ffmpeg(const std::string& arguments, const Words& more = {});

Path source_dir();

// A path in the folder of outside clips and ratings beside the checkout. A test that calls this has
// the tag [shared], so that CTest reports it as skipped where that folder is absent.
Path shared(const Path& name);

}  // namespace clipjury::testing
