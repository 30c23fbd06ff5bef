#include "generate/code_places.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "core/text.hpp"

namespace clipjury {
namespace {

constexpr auto interpreters = std::to_array<std::string_view>(
    {"sh",   "ash", "bash", "csh",       "dash", "fish", "ksh", "tcsh",   "zsh",     "awk",
     "gawk", "lua", "node", "osascript", "perl", "php",  "py",  "python", "rscript", "ruby"});

struct ShellRelay {
    std::string_view program;
    std::vector<std::string_view> unless;  // With one of these options, arguments stay whole.
};

const ShellRelay* find_relay(std::string_view program) {
    static const std::vector<ShellRelay> relays{{"ssh"},
                                                {"autossh"},
                                                {"plink"},
                                                {"rsh"},
                                                {"adb"},
                                                {"tmux"},
                                                {"cmd"},
                                                {"wsl", {"-e", "--exec"}},
                                                {"powershell", {"-file"}},
                                                {"pwsh", {"-file"}}};
    const auto found = std::ranges::find(relays, program, &ShellRelay::program);
    return found != relays.end() ? &*found : nullptr;
}

// "/mnt/c/Git/Bash.EXE" is "bash", and "python3.12" is "python".
std::string bare_program(std::string_view file) {
    std::string name = fold(file.substr(file.find_last_of("/\\") + 1));
    if (name.ends_with(".exe")) name.resize(name.size() - 4);
    name.erase(name.find_last_not_of("0123456789. ") + 1);
    return name;
}

// What most programs that take a script call its option. "-lc" is -l and -c.
bool introduces_script(std::string_view option) {
    constexpr auto long_options = std::to_array<std::string_view>(
        {"--command", "--cmd", "--eval", "--exec", "--script", "--wrap", "--split-string"});
    if (option.starts_with("--")) return std::ranges::count(long_options, option) > 0;
    return option.starts_with('-') && option.size() <= 5 &&
           option.find_first_of("ceES") != std::string_view::npos;
}

bool is_option(const std::string& argument) { return argument.starts_with('-'); }

// Only the relay's own options count: those before the program that it runs, each with a value at
// most.
bool keeps_arguments_whole(const ShellRelay& relay, std::span<const std::string> after) {
    bool may_be_value = false;
    for (const std::string& word : after) {
        if (std::ranges::count(relay.unless, fold(word)) > 0) return true;
        if (word == "--" || (!is_option(word) && !may_be_value)) break;
        may_be_value = is_option(word);
    }
    return false;
}

std::vector<std::string> script_words(std::span<const std::string> arguments) {
    std::vector<std::string> words;
    for (const std::string& argument : arguments) {
        words.emplace_back();
        for (const char c : argument) {
            if (std::string_view(" \t\n;&|(`'\"").contains(c)) {
                words.emplace_back();
            } else {
                words.back() += c;
            }
        }
    }
    return words;
}

}  // namespace

bool is_script(std::span<const std::string> command, std::size_t at) {
    const std::string& argument = command[at];
    std::size_t options = at;  // The first of the options that come straight before it.
    while (options > 1 && is_option(command[options - 1])) --options;
    // An interpreter's first operand is its script, whatever the options are called. A name that
    // follows a script, as the last "sh" of `sh -c SCRIPT sh`, is only that script's $0.
    const bool after_script = options >= 3 && introduces_script(command[options - 3]);
    if (!after_script && std::ranges::count(interpreters, bare_program(command[options - 1])) > 0)
        return true;
    // A value on its own, as in `gen -c {prompt}`, is nobody's script.
    if (argument.find_first_of(" \t\n(;") == std::string::npos) return false;
    if (is_option(argument) && introduces_script(argument.substr(0, argument.find('='))))
        return true;
    // Words that also name the output are a whole command line, whichever program takes it.
    return argument.contains("{output}") ||
           std::ranges::any_of(command.subspan(options, at - options), introduces_script);
}

std::optional<std::string> shell_relay_before(std::span<const std::string> command,
                                              std::size_t at) {
    const std::vector<std::string> words = script_words(command.first(at));
    for (auto word = words.begin(); word != words.end(); ++word) {
        const ShellRelay* relay = find_relay(bare_program(*word));
        if (relay == nullptr) continue;
        if (!keeps_arguments_whole(*relay, {word + 1, words.end()}))
            return std::string(relay->program);
    }
    return std::nullopt;
}

}  // namespace clipjury
