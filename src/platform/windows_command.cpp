#include "platform/windows_command.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>

namespace clipjury::platform {
namespace {

std::string ascii_lower(std::string text) {
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

// Windows takes "GEN.BAT. " for "gen.bat".
std::string program_name(const std::string& file) {
    std::string name = ascii_lower(file.substr(file.find_last_of("/\\") + 1));
    name.erase(name.find_last_not_of(". ") + 1);
    if (name.ends_with(".exe")) name.erase(name.size() - 4);
    return name;
}

// Backslashes mean nothing, except before a quote: there, each pair of them stands for one.
std::string in_quotes(const std::string& argument) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char c : argument) {
        if (c == '"') text.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        text += c;
    }
    return text.append(backslashes, '\\') + '"';
}

void require_no_code(const std::vector<std::string>& arguments) {
    const std::string name = program_name(arguments.front());
    const auto names_a_script = [](const std::string& argument) {
        return ascii_lower(argument) == "-file";
    };
    if ((name == "powershell" || name == "pwsh") &&
        std::ranges::none_of(arguments, names_a_script)) {
        throw std::runtime_error(
            "PowerShell would run its arguments as code. Give it -File and a script");
    }
    if (name != "cmd" && !name.ends_with(".bat") && !name.ends_with(".cmd")) return;
    for (const std::string& argument : arguments) {
        // No quoting protects these, because a batch file expands its arguments and reads again.
        const std::size_t at = argument.find_first_of("\"%!^&|<>\r\n");
        if (at == std::string::npos) continue;
        throw std::runtime_error(
            "a batch file cannot safely be given " +
            (argument[at] < ' ' ? "a line break" : "the sign " + argument.substr(at, 1)) +
            ". Name the program that the batch file runs, such as python.exe");
    }
}

}  // namespace

std::string windows_command_line(const std::vector<std::string>& arguments) {
    require_no_code(arguments);
    std::string line = '"' + arguments.front() + '"';
    for (auto argument = arguments.begin() + 1; argument != arguments.end(); ++argument) {
        // A batch file splits at the last three too.
        const bool plain = !argument->empty() &&
                           argument->find_first_of(" \t\r\n\v\"'*?(),;=") == std::string::npos;
        line += ' ' + (plain ? *argument : in_quotes(*argument));
    }
    return line;
}

}  // namespace clipjury::platform
