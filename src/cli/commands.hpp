// What each command does once its arguments are read. A failure is an Error.
// docs/reference/commands.md describes them for users.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/cli.hpp"
#include "setup/init.hpp"

namespace clipjury {

// A study, and who is at the keyboard: names are kept from a blind rater.
struct StudyArguments {
    Path study;
    std::string rater;  // Empty if they have not said.
};

struct PackArguments {
    Path out;
    std::string for_rater;
    bool web = false;
    std::string return_to;
};

void check_command(const StudyArguments& arguments, bool details, bool json);
void status_command(const Path& study, bool json);
void skip_command(const Path& study, const std::vector<std::string>& prompts, bool undo);
// With no files, it is for every clip that has changed.
void same_shot_command(const Path& study, const std::vector<Path>& files);
void rubric_command(const Path& study);
void pack_command(const StudyArguments& arguments, const PackArguments& pack);
void cancel_pack_command(const Path& study, const std::string& id_or_rater);
void collect_command(const Path& study, const std::vector<Path>& files);

void probe_command(const Path& clip, bool json);
void still_command(const Path& clip, int frame, const Path& output);

// With `out`, it only makes the demo.
void sweep_demo_command(const Path& out, const WindowOptions& options,
                        const WindowOpeners& windows);
void demo_command(const Path& out, const WindowOptions& options, const WindowOpeners& windows);

}  // namespace clipjury
