// The options that several commands take. Each group of commands adds its own grammar, and keeps
// what its options are read into alive in its callback.
#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>

#include "cli/commands.hpp"

namespace clipjury {

CLI::Option* add_path(CLI::App* command, const std::string& name, Path& path,
                      const std::string& help);
CLI::Option* add_text(CLI::App* command, const std::string& name, std::optional<std::string>& value,
                      const std::string& help);
CLI::Option* add_study(CLI::App* command, Path& study);
CLI::Option* add_clip(CLI::App* command, Path& clip);
// --rater, for a command that asks who is looking. `rater` stays empty if it is not given.
void add_viewer(CLI::App* command, std::string& rater);
void add_reveal(CLI::App* command, bool& reveal);
// --format text|json
void add_listing_format(CLI::App* command, bool& json);
void add_window_options(CLI::App* command, WindowOptions& options);

// demo, init, setup and generate
void add_making_commands(CLI::App& app, const WindowOpeners& windows);
// check, score, status, rubric, pack and collect
void add_study_commands(CLI::App& app, const WindowOpeners& windows);
// report, gate and runoff
void add_result_commands(CLI::App& app);
// repeat and selects
void add_next_study_commands(CLI::App& app);
// compare, probe, still, analyse, measure and reel
void add_clip_commands(CLI::App& app, const WindowOpeners& windows);
// manual and completion
void add_manual_commands(CLI::App& app);

}  // namespace clipjury
