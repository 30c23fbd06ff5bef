#include "cli/cli.hpp"

#include <new>

#include "cli/grammar.hpp"
#include "cli/terminal.hpp"
#include "core/study_file.hpp"
#include "decide/overview.hpp"

namespace clipjury {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_bad_usage = 2;

// Set-up names the models, so such a study opens for scoring.
bool is_under_way(const Path& source) {
    if (!study_file_at(source)) return false;
    const StudyOverview overview = overview_of(source, "");
    return overview.is_pack || !overview.raters.empty();
}

int parse_and_run(int argc, const char* const* argv, const WindowOpeners& windows) {
    CLI::App app{"Blind, frame-by-frame scoring of AI video models.", "clipjury"};
    app.set_version_flag("--version", "clipjury " CLIPJURY_VERSION);
    WindowOptions options;
    add_window_options(&app, options);
    Path source;
    add_path(&app, "DIR", source, "A folder of clips or a study, to open in the window")
        ->check([](const std::string& word) {
            std::error_code ignored;
            return std::filesystem::exists(word, ignored)
                       ? ""
                       : word + " is not a command, a folder or a file";
        });
    app.require_subcommand(0, 1);
    add_making_commands(app, windows);
    add_study_commands(app, windows);
    add_result_commands(app);
    add_next_study_commands(app);
    add_clip_commands(app, windows);
    add_manual_commands(app);
    try {
        app.parse(argc, argv);
        if (!app.get_subcommands().empty()) return 0;
        if (!source.empty() && is_under_way(source)) {
            windows.open_scoring(source, std::nullopt, options, show_progress);
        } else if (!source.empty() || windows.display_available()) {
            windows.open_start(source, options);
        } else {
            print_aside("There is no display, so the start screen cannot open.");
            print_document(app.help());
        }
    } catch (const CLI::Success& request) {
        app.exit(request);
    } catch (const CLI::RuntimeError& result) {
        return result.get_exit_code();
    } catch (const CLI::ParseError& error) {
        const auto chosen = app.get_subcommands();
        print_aside(std::string("clipjury: ") + error.what() + "\nSee `clipjury " +
                    (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help`.");
        return exit_bad_usage;
    }
    return 0;
}

}  // namespace

int run_command_line(int argc, const char* const* argv, const WindowOpeners& windows) {
    try {
        const int status = parse_and_run(argc, argv, windows);
        show_progress({});
        return status;
    } catch (const std::bad_alloc&) {
        print_aside(
            "clipjury: Out of memory. Close other programs, or give a window a smaller --cache.");
    } catch (const std::exception& error) {
        print_aside(std::string("clipjury: ") + error.what());
    }
    return exit_failure;
}

}  // namespace clipjury
