#include "cli/grammar.hpp"

#include <cmath>
#include <map>

#include "core/text.hpp"

namespace clipjury {
namespace {

// "512M", "1.5G", "2GiB": multiples of 1024.
std::optional<std::size_t> parse_byte_size(const std::string& text) {
    constexpr double least = 1 << 20;
    constexpr double most = 1e15;
    const std::map<std::string, int> powers{
        {"", 0},    {"b", 0}, {"k", 1},  {"kb", 1},  {"kib", 1}, {"m", 2},  {"mb", 2},
        {"mib", 2}, {"g", 3}, {"gb", 3}, {"gib", 3}, {"t", 4},   {"tb", 4}, {"tib", 4}};
    const std::size_t unit_at = std::min(text.find_first_not_of("0123456789."), text.size());
    const auto number = parse_number(text.substr(0, unit_at));
    const auto power = powers.find(fold(trim(text.substr(unit_at))));
    if (!number || power == powers.end()) return std::nullopt;
    const double bytes = *number * std::pow(1024, power->second);
    if (bytes < least || bytes > most) return std::nullopt;
    return static_cast<std::size_t>(bytes);
}

}  // namespace

// CLI11 would read a Path with >>, which stops at a space in some of its versions.
CLI::Option* add_path(CLI::App* command, const std::string& name, Path& path,
                      const std::string& help) {
    const auto take = [&path, name](const std::string& text) {
        if (text.empty()) throw CLI::ValidationError(name, "is empty");
        path = text;
    };
    return command->add_option_function<std::string>(name, take, help)->type_name("PATH");
}

CLI::Option* add_text(CLI::App* command, const std::string& name, std::optional<std::string>& value,
                      const std::string& help) {
    const auto take = [&value](const std::string& text) { value = text; };
    return command->add_option_function<std::string>(name, take, help);
}

CLI::Option* add_study(CLI::App* command, Path& study) {
    return add_path(command, "STUDY", study, "The study's folder, or its study.toml");
}

CLI::Option* add_clip(CLI::App* command, Path& clip) {
    return add_path(command, "CLIP", clip, "A video, an image, or a folder of numbered images")
        ->required();
}

void add_viewer(CLI::App* command, std::string& rater) {
    command
        ->add_option("--rater", rater,
                     "Your name as a rater; by default, you and whoever scored here")
        ->type_name("NAME");
}

void add_reveal(CLI::App* command, bool& reveal) {
    command->add_flag("--reveal", reveal,
                      "Show the model names to this rater, and freeze their scores so far");
}

void add_listing_format(CLI::App* command, bool& json) {
    const auto take = [&json](const std::string& format) { json = format == "json"; };
    command->add_option_function<std::string>("--format", take, "By default, text")
        ->check(CLI::IsMember({"text", "json"}));
}

void add_window_options(CLI::App* command, WindowOptions& options) {
    command->add_flag("--fullscreen", options.fullscreen, "Open on the whole screen");
    const auto take_size = [&options](const std::string& text) {
        options.cache_bytes = parse_byte_size(text);
        if (!options.cache_bytes) {
            throw CLI::ValidationError("--cache", "give a size of 1M or more, such as 512M or 2G");
        }
    };
    command
        ->add_option_function<std::string>("--cache", take_size,
                                           "Memory for decoded frames, such as 512M")
        ->type_name("SIZE");
    command
        ->add_option_function<double>(
            "--scale", [&options](double scale) { options.scale = scale; },
            "The size of text and controls, such as 1.5")
        ->check(CLI::Range(0.5, 4.0).description(""))
        ->type_name("FACTOR");
}

}  // namespace clipjury
