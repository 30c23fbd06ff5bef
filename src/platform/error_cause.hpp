#pragma once

#include <string>
#include <system_error>

namespace clipjury::platform {

// The system's words, to go inside a sentence. Windows ends them with a full stop of its own.
inline std::string cause_of(const std::error_code& error) {
    std::string words = error.message();
    words.erase(words.find_last_not_of(". \r\n") + 1);
    return words;
}

}  // namespace clipjury::platform
