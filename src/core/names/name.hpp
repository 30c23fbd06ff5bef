// Text that recurs very often, such as a model's name in a million scores. Each distinct text is
// stored once, until the program ends, and a Name only points to it. Any thread.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace clipjury {

class Name {
public:
    Name() : Name(std::string()) {}
    Name(const std::string& text);
    Name(const char* text) : Name(std::string(text)) {}

    [[nodiscard]] const std::string& text() const { return *text_; }
    operator const std::string&() const { return *text_; }
    operator std::string_view() const { return *text_; }

    bool operator==(const Name&) const = default;
    template <std::convertible_to<std::string_view> Text>
    bool operator==(const Text& other) const {
        return *text_ == std::string_view(other);
    }

private:
    const std::string* text_;
};

}  // namespace clipjury
