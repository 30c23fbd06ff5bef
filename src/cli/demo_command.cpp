// The demo: in the window, or as text where there is no display.
#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/listings.hpp"
#include "cli/terminal.hpp"
#include "core/study_file.hpp"
#include "decide/evidence/build_evidence.hpp"
#include "demo/demo.hpp"
#include "platform/shell.hpp"
#include "report/formats/writers.hpp"

namespace clipjury {
namespace {

void draw(void (*make)(const Path&, const ProgressCallback&), const Path& folder) {
    const CancelOnInterrupt cancel;
    make(folder, std::ref(cancel));
}

Path kept_demo() {
    Path folder = demo_folder();
    if (!study_file_at(folder)) {
        print_aside(fmt::format("Drawing the demo's synthetic clips in {}", folder.string()));
        draw(make_demo, folder);
    }
    return folder;
}

// Nobody's real scores are read or written.
void print_demo_tour(const Path& folder) {
    const Study study = Study::load(folder);
    print_line("Check of the demo study, whose clips are synthetic:");
    Snapshot unscored(study);
    unscored.folder = {};
    unscored.records.clear();
    print_findings(check_study(unscored, study.active_models()), false);
    print_line("");
    Evidence evidence = build_evidence(unscored);
    evidence.synthetic = true;
    for (const DemoScore& made : demo_scores()) {
        evidence.ratings.push_back({.rater = "synthetic",
                                    .subject = {made.model, made.prompt, made.seed, made.axis},
                                    .score = static_cast<double>(made.score)});
    }
    print_document(write_report(make_scorecard(evidence), ReportFormat::text));
}

}  // namespace

void sweep_demo_command(const Path& out, const WindowOptions& options,
                        const WindowOpeners& windows) {
    const Path folder = out.empty() ? sweep_folder() : out;
    if (!out.empty() || !study_file_at(folder)) {
        print_aside(fmt::format("Drawing the sweep's synthetic clips in {}", folder.string()));
        draw(make_sweep, folder);
    }
    if (out.empty() && windows.display_available())
        return windows.open_scoring(folder, std::nullopt, options, show_progress);
    print_line(fmt::format("The sweep is ready, with synthetic clips. Next: `clipjury score {}`.",
                           platform::shell_word(folder.string())));
}

void demo_command(const Path& out, const WindowOptions& options, const WindowOpeners& windows) {
    if (!out.empty()) {
        draw(make_demo, out);
        print_line(
            fmt::format("Made the demo study, with synthetic clips. Next: `clipjury score {}`.",
                        platform::shell_word(out.string())));
    } else if (windows.display_available()) {
        windows.open_tour(options);
    } else {
        print_aside(
            "There is no display, so the demo's window cannot open. Here are its check and "
            "a scorecard from synthetic scores.");
        print_demo_tour(kept_demo());
    }
}

}  // namespace clipjury
