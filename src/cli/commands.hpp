// What each command does once its arguments are read. A failure is an Error.
// docs/commands.md describes them for users.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/cli.hpp"
#include "report/writers.hpp"
#include "study/init.hpp"

namespace clipjury {

// A study, and who is at the keyboard: rules 1 and 8 depend on that.
struct StudyArguments {
    Path study;
    std::string rater;
};

void check_command(const StudyArguments& arguments, bool json);
void status_command(const Path& study, bool json);
void rubric_command(const Path& study);
void pack_command(const StudyArguments& arguments, const Path& out);

struct ReportArguments {
    StudyArguments subject;  // With no study, for a scores CSV or leaderboards alone.
    bool reveal = false;
    Path scores;
    std::string rubric = "standard";  // For the scores CSV.
    std::vector<std::string> models;
    std::optional<std::string> what_if;
    Path leaderboard;
    Path against;
    std::optional<ReportFormat> format;  // By default, what the output's extension says.
    Path output;
};

void report_command(const ReportArguments& arguments);
void runoff_command(const StudyArguments& arguments, bool reveal, bool confirmed);

void probe_command(const Path& clip, bool json);
void still_command(const Path& clip, int frame, const Path& output);

// With `out`, it only makes the demo.
void demo_command(const Path& out, const WindowOptions& options, const WindowOpeners& windows);

}  // namespace clipjury
