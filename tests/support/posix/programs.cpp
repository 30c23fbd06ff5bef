#include <array>
#include <cstdio>

#include "core/error.hpp"
#include "platform/shell.hpp"
#include "support/support.hpp"

namespace clipjury::testing {

std::string output_of(const Words& command) {
    std::string line;
    for (const std::string& word : command) line += " " + platform::shell_word(word);
    std::FILE* pipe = popen(line.c_str(), "r");
    if (pipe == nullptr) fail("cannot start{}", line);
    std::string output;
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), pipe)) {
        output.append(block.data(), count);
    }
    if (pclose(pipe) != 0) fail("failed:{}", line);
    return output;
}

}  // namespace clipjury::testing
