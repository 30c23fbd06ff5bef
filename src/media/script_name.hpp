// The names that generators' own scripts give their files when they are told no other.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace clipjury {

struct ScriptName {
    std::string model;   // Empty where the script serves several models and names none.
    std::string prompt;  // Its first words, with spaces between them.
    std::string take;    // The seed, or else the date and time.
    // The script, if it is known to write BT.601 with no tag at any size.
    std::string_view bt601_writer;
};

// `stem` has no folder or extension.
std::optional<ScriptName> read_script_name(const std::string& stem);

}  // namespace clipjury
