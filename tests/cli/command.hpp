// Runs the command line in this process, with no display and with windows that only take note.
#pragma once

#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/cli.hpp"
#include "comparison/comparison.hpp"
#include "support/support.hpp"

namespace clipjury::testing {

struct CommandResult {
    int status = 0;
    std::string out;
    std::string err;
    std::vector<Path> opened;  // The clips or the study that a window was opened on.
    std::vector<std::string> offsets;
    std::optional<std::string> rater;
    WindowOptions options;
    bool toured = false;
    std::shared_ptr<Draft> wall;

    [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
};

inline CommandResult clipjury(const Words& words, bool display = false) {
    CommandResult result;
    const WindowOpeners windows{[&] { return display; },
                                [&](const Comparison& comparison, const WindowOptions& options) {
                                    for (const ComparedClip& clip : comparison.clips) {
                                        result.opened.push_back(clip.file);
                                        result.offsets.push_back(text_of(clip.offset));
                                    }
                                    result.options = options;
                                },
                                [&](const Path& study, const std::optional<std::string>& rater,
                                    const WindowOptions& options, const ProgressCallback&) {
                                    result.opened = {study};
                                    result.rater = rater;
                                    result.options = options;
                                },
                                [&](const Path& source, const WindowOptions& options) {
                                    result.opened = {source};
                                    result.options = options;
                                },
                                [&](const WindowOptions& options) {
                                    result.toured = true;
                                    result.options = options;
                                },
                                [&](const std::shared_ptr<Draft>& draft, const std::string& rater,
                                    const WindowOptions& options) {
                                    result.wall = draft;
                                    result.rater = rater;
                                    result.options = options;
                                }};
    std::vector<const char*> argv{"clipjury"};
    for (const std::string& word : words) argv.push_back(word.c_str());
    const std::ostringstream out;
    const std::ostringstream err;
    std::streambuf* real_out = std::cout.rdbuf(out.rdbuf());
    std::streambuf* real_err = std::cerr.rdbuf(err.rdbuf());
    result.status = run_command_line(static_cast<int>(argv.size()), argv.data(), windows);
    std::cout.rdbuf(real_out);
    std::cerr.rdbuf(real_err);
    result.out = out.str();
    result.err = err.str();
    return result;
}

}  // namespace clipjury::testing
