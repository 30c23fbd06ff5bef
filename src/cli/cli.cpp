// The grammar of the command line. commands.hpp has what each command does.
#include "cli/cli.hpp"

#include <CLI/CLI.hpp>
#include <cmath>
#include <map>
#include <new>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "core/text.hpp"
#include "shims/platform.hpp"

namespace clipjury {
namespace {

// A test holds this to the version in CMakeLists.txt.
constexpr const char* version_line = "clipjury 0.1.0";
constexpr int exit_failure = 1;
constexpr int exit_bad_usage = 2;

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

// Holds what the options are read into. Only one command runs, so they share these.
class CommandLine {
public:
    explicit CommandLine(const WindowOpeners& windows) : windows_(windows) {
        app_.set_version_flag("--version", version_line);
        app_.require_subcommand(0, 1);
        add_demo();
        add_compare();
        add_init();
        add_check();
        add_score();
        add_status();
        add_report();
        add_runoff();
        add_rubric();
        add_pack();
        add_probe();
        add_still();
    }

    int run(int argc, const char* const* argv) {
        try {
            app_.parse(argc, argv);
            if (app_.get_subcommands().empty()) print_document(app_.help());
        } catch (const CLI::Success& request) {
            app_.exit(request);
        } catch (const CLI::ParseError& error) {
            const auto chosen = app_.get_subcommands();
            print_aside(std::string("clipjury: ") + error.what() + "\nSee `clipjury " +
                        (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help`.");
            return exit_bad_usage;
        }
        return 0;
    }

private:
    // CLI11 would read a Path with >>, which stops at a space in some of its versions.
    static CLI::Option* add_path(CLI::App* command, const std::string& name, Path& path,
                                 const std::string& help) {
        const auto take = [&path, name](const std::string& text) {
            if (text.empty()) throw CLI::ValidationError(name, "is empty");
            path = text;
        };
        return command->add_option_function<std::string>(name, take, help)->type_name("PATH");
    }

    static CLI::Option* add_text(CLI::App* command, const std::string& name,
                                 std::optional<std::string>& value, const std::string& help) {
        const auto take = [&value](const std::string& text) { value = text; };
        return command->add_option_function<std::string>(name, take, help);
    }

    CLI::App* add_study_command(const std::string& name, const std::string& help) {
        CLI::App* command = app_.add_subcommand(name, help);
        add_path(command, "STUDY", study_, "The study's folder, or its study.toml")->required();
        return command;
    }

    void add_viewer(CLI::App* command) {
        add_text(command, "--rater", rater_, "Who is looking; by default, the login name")
            ->type_name("NAME");
    }

    CLI::Option* add_reveal(CLI::App* command) {
        return command->add_flag("--reveal", report_.reveal,
                                 "End this rater's blindness, and freeze their scores so far");
    }

    void add_listing_format(CLI::App* command) {
        command->add_option("--format", format_, "By default, text")
            ->check(CLI::IsMember({"text", "json"}));
    }

    void add_window_options(CLI::App* command) {
        command->add_flag("--fullscreen", window_.fullscreen, "Open on the whole screen");
        const auto take_size = [this](const std::string& text) {
            window_.cache_bytes = parse_byte_size(text);
            if (!window_.cache_bytes) {
                throw CLI::ValidationError("--cache",
                                           "give a size of 1M or more, such as 512M or 2G");
            }
        };
        command
            ->add_option_function<std::string>("--cache", take_size,
                                               "Memory for decoded frames, such as 512M")
            ->type_name("SIZE");
    }

    [[nodiscard]] StudyArguments subject() const {
        return {study_, rater_.value_or(shims::login_name())};
    }
    [[nodiscard]] bool json() const { return format_ == "json"; }

    void add_demo() {
        CLI::App* command =
            app_.add_subcommand("demo", "Make a study of synthetic clips, and open it");
        add_path(command, "--out", out_, "Only make it, in this folder");
        add_window_options(command);
        command->callback([this] { demo_command(out_, window_, windows_); });
    }

    void add_compare() {
        CLI::App* command =
            app_.add_subcommand("compare", "Step through 1 to 9 clips side by side, named");
        command
            ->add_option("CLIP", clips_,
                         "A video, an animated image, or a folder of numbered images")
            ->required()
            ->type_name("PATH");
        add_window_options(command);
        command->callback([this] {
            if (clips_.size() > max_compared_clips) {
                throw CLI::ValidationError(
                    "compare shows 1 to " + std::to_string(max_compared_clips) +
                    " clips, and was given " + std::to_string(clips_.size()));
            }
            windows_.open_compare({clips_.begin(), clips_.end()}, window_);
        });
    }

    void add_init() {
        CLI::App* command = app_.add_subcommand(
            "init", "Make a study from a folder of clips, or add what is new there");
        add_path(command, "DIR", init_.clips, "The folder of clips")->required();
        add_path(command, "--out", init_.out, "The study's folder; by default, DIR");
        add_text(command, "--pattern", init_.pattern,
                 "How clips are named, such as '{model}/{prompt}_{seed}'");
        add_text(command, "--rubric", init_.rubric,
                 "standard (the default), silent-product, or a TOML file");
        command->callback([this] {
            if (init_.out.empty()) init_.out = init_.clips;
            init_command(init_);
        });
    }

    void add_check() {
        CLI::App* command = add_study_command("check", "Say what would make the comparison unfair");
        add_viewer(command);
        add_listing_format(command);
        command->callback([this] { check_command(subject(), json()); });
    }

    void add_score() {
        CLI::App* command = add_study_command("score", "Score a study blind, in the window");
        add_text(command, "--rater", rater_, "Who is scoring; without it, the window asks")
            ->type_name("NAME");
        add_window_options(command);
        command->callback([this] { windows_.open_scoring(study_, rater_, window_); });
    }

    void add_status() {
        CLI::App* command =
            add_study_command("status", "Show each rater's progress, and no results");
        add_listing_format(command);
        command->callback([this] { status_command(study_, json()); });
    }

    void add_report_output(CLI::App* command) {
        static const std::map<std::string, ReportFormat> formats{
            {"text", ReportFormat::text}, {"json", ReportFormat::json},
            {"csv", ReportFormat::csv},   {"md", ReportFormat::md},
            {"html", ReportFormat::html}, {"table", ReportFormat::table}};
        const auto take = [this](const std::string& name) { report_.format = formats.at(name); };
        command
            ->add_option_function<std::string>("--format", take,
                                               "By default, what -o's extension says, or text")
            ->check(CLI::IsMember({"text", "json", "csv", "md", "html", "table"}));
        add_path(command, "-o,--output", report_.output, "Write the report to this file");
    }

    void add_report() {
        CLI::App* command = app_.add_subcommand("report", "Give the verdict and the scorecard");
        CLI::Option* study =
            add_path(command, "STUDY", study_, "The study's folder, or its study.toml");
        add_viewer(command);
        add_reveal(command);
        add_path(command, "--scores", report_.scores, "Report on a CSV of scores, not on a study")
            ->excludes(study);
        command
            ->add_option("--rubric", report_.rubric,
                         "For --scores: standard (the default), silent-product, or a TOML file")
            ->excludes(study);
        command->add_option("--models", report_.models, "Rank only these")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->type_name("A,B");
        add_text(command, "--what-if", report_.what_if, "Try other weights, labelled as a what-if")
            ->type_name("AXIS=WEIGHT,...");
        add_path(command, "--leaderboard", report_.leaderboard,
                 "A CSV of public leaderboards, to show beside the result");
        add_path(command, "--against", report_.against,
                 "An older study or scores CSV to compare with");
        add_report_output(command);
        command->callback([this] {
            if (study_.empty() && report_.scores.empty() && report_.leaderboard.empty()) {
                throw CLI::ValidationError("report needs a STUDY, --scores or --leaderboard");
            }
            report_.subject = subject();
            report_command(report_);
        });
    }

    void add_runoff() {
        CLI::App* command =
            add_study_command("runoff", "After a close call, go on with the contenders only");
        command->add_flag("--yes", confirmed_, "Withdraw the others; without it, nothing changes");
        add_viewer(command);
        add_reveal(command);
        command->callback([this] { runoff_command(subject(), report_.reveal, confirmed_); });
    }

    void add_rubric() {
        add_study_command("rubric", "Print the rubric that locked at the first score")
            ->callback([this] { rubric_command(study_); });
    }

    void add_pack() {
        CLI::App* command =
            add_study_command("pack", "Make a copy for an outside rater, with no model named");
        add_path(command, "--out", out_, "A new or empty folder")->required();
        add_viewer(command);
        command->callback([this] { pack_command(subject(), out_); });
    }

    void add_probe() {
        CLI::App* command = app_.add_subcommand("probe", "Say what a clip's file holds");
        add_path(command, "CLIP", clip_, "A video, an image, or a folder of numbered images")
            ->required();
        add_listing_format(command);
        command->callback([this] { probe_command(clip_, json()); });
    }

    void add_still() {
        CLI::App* command = app_.add_subcommand("still", "Save one frame as a PNG");
        add_path(command, "CLIP", clip_, "A video, an image, or a folder of numbered images")
            ->required();
        command->add_option("--frame", frame_, "Frames count from 0")->required()->type_name("N");
        add_path(command, "-o,--output", out_, "The PNG file")->required();
        command->callback([this] {
            // Not CLI11's conversion, which reads "010" as eight.
            const auto number = parse_number(frame_);
            if (!number || *number < 0 || *number > 1e9 || *number != std::floor(*number)) {
                throw CLI::ValidationError("--frame", "give a whole number, from 0");
            }
            still_command(clip_, static_cast<int>(*number), out_);
        });
    }

    const WindowOpeners& windows_;
    CLI::App app_{"Blind, frame-by-frame scoring of AI video models.", "clipjury"};
    Path study_;
    Path clip_;
    Path out_;
    std::vector<std::string> clips_;
    std::optional<std::string> rater_;
    std::string format_;
    std::string frame_;
    bool confirmed_ = false;
    WindowOptions window_;
    InitRequest init_;
    ReportArguments report_;
};

}  // namespace

int run_command_line(int argc, const char* const* argv, const WindowOpeners& windows) {
    try {
        return CommandLine(windows).run(argc, argv);
    } catch (const std::bad_alloc&) {
        print_aside(
            "clipjury: Out of memory. Close other programs, or give a window a smaller --cache.");
    } catch (const std::exception& error) {
        print_aside(std::string("clipjury: ") + error.what());
    }
    return exit_failure;
}

}  // namespace clipjury
