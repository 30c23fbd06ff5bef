#include "platform/shell.hpp"

#include <algorithm>
#include <cctype>
#include <string_view>

namespace clipjury::platform {

// Double quotes suit both cmd and PowerShell, unless there is something in them to expand. Then
// only PowerShell's single quotes are safe.
std::string shell_word(const std::string& word) {
    const auto plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view(".-_/\\:").contains(static_cast<char>(c));
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) return word;
    if (word.find_first_of("\"$`%!\n") == std::string::npos && !word.ends_with('\\'))
        return '"' + word + '"';
    std::string quoted = "'";
    for (const char c : word) quoted.append(c == '\'' ? 2 : 1, c);
    return quoted + "'";
}

}  // namespace clipjury::platform
