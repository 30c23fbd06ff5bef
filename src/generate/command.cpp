#include "generate/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "generate/code_places.hpp"

namespace clipjury {
namespace {

constexpr std::array<std::string_view, 10> value_names{
    "prompt", "prompt_file", "seed",   "duration",  "width",
    "height", "fps",         "frames", "reference", "output"};

// Only a lower-case word in braces is a place, so JSON and "${name}" pass as they are.
std::string substitute(std::string_view text,
                       const std::function<std::string(std::string_view)>& value_of) {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t close =
            text[at] == '{' ? text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", at + 1) : at;
        if (close <= at + 1 || close >= text.size() || text[close] != '}') {
            result += text[at++];
            continue;
        }
        const std::string_view name = text.substr(at + 1, close - at - 1);
        const char before = at > 0 ? text[at - 1] : ' ';
        if (before == '{' && text.substr(close).starts_with("}}")) {
            result += name;  // "{{name}}" is the way to write "{name}".
        } else if (before == '$' && std::ranges::count(value_names, name) == 0) {
            result += text.substr(at, close + 1 - at);
        } else {
            result += value_of(name);
        }
        at = close + 1;
    }
    return result;
}

}  // namespace

void require_sound_command(const Arguments& command) {
    for (const std::string& argument : command) {
        if (argument.contains('\0')) fail("holds a zero byte, which no program can be given");
        substitute(argument, [](std::string_view name) {
            if (std::ranges::count(value_names, name) > 0) return std::string();
            fail(
                "has `{{{}}}`, which is not one of {{{}}}. Correct it, or double the braces to "
                "pass them on",
                name, fmt::join(value_names, "}, {"));
        });
    }
    if (command.front().empty()) fail("must start with the name of a program");
    for (const std::string_view name : {"prompt", "reference"}) {
        if (command_uses({command.front()}, name))
            fail("has {{{}}} in the program's name. Give each argument its own place in the list",
                 name);
        for (std::size_t at = 1; at < command.size(); ++at) {
            if (!command_uses({command[at]}, name)) continue;
            if (const auto relay = shell_relay_before(command, at)) {
                fail(
                    "passes {{{}}} through {}, which hands it to a shell, where it would be run as "
                    "code. Send the file {{prompt_file}} instead, as in: [\"sh\", \"-c\", 'ssh "
                    "HOST "
                    "PROGRAM < \"$1\" > \"$2\"', \"sh\", \"{{prompt_file}}\", \"{{output}}\"]",
                    name, *relay);
            }
            if (is_script(command, at)) {
                fail(
                    "has {{{0}}} inside a script, where it would be run as code. Pass it as an "
                    "argument: [\"sh\", \"-c\", 'PROGRAM \"$1\"', \"sh\", \"{{{0}}}\"]",
                    name);
            }
        }
    }
}

bool command_uses(const Arguments& command, std::string_view name) {
    bool used = false;
    for (const std::string& argument : command) {
        substitute(argument, [&](std::string_view found) {
            used = used || found == name;
            return std::string();
        });
    }
    return used;
}

Arguments fill_command(const Arguments& command, const CommandValues& values) {
    Arguments filled;
    filled.reserve(command.size());
    for (const std::string& argument : command) {
        filled.push_back(substitute(
            argument, [&](std::string_view name) { return values.at(std::string(name)); }));
    }
    return filled;
}

}  // namespace clipjury
