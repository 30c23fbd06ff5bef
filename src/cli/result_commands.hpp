// What report, gate and runoff do once their arguments are read. A failure is an Error.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "report/formats/writers.hpp"

namespace clipjury {

struct ReportArguments {
    StudyArguments subject;  // With no study, for a scores CSV or leaderboards alone.
    bool reveal = false;
    Path scores;
    Path votes;
    std::string rubric = "standard";      // For the scores CSV.
    bool race = false;                    // Replays the scores CSV as a race.
    std::optional<double> margin;         // For either CSV.
    std::optional<std::string> baseline;  // These two stand in place of a study's own.
    std::optional<BaselineTest> test;
    bool no_media = false;
    std::vector<std::string> models;
    std::optional<std::string> what_if;
    Path leaderboard;
    Path against;
    std::optional<ReportFormat> format;  // By default, what the output's extension says.
    Path output;
};

void report_command(const ReportArguments& arguments);
// Gives the exit status. With `json`, the headline goes to standard error.
int gate_command(const ReportArguments& arguments, bool json);
void runoff_command(const StudyArguments& arguments, bool reveal, bool confirmed);

}  // namespace clipjury
