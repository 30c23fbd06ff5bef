// The one exception that is shown to users. Its text names the cause and what to do.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace clipjury {

class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace clipjury
