#include "app/entry_points.hpp"

#include <future>

#include "app/application.hpp"
#include "app/window.hpp"
#include "core/error.hpp"
#include "screens/compare/compare_screen.hpp"
#include "screens/compare/wall_screen.hpp"
#include "screens/scoring/scoring_screens.hpp"

namespace clipjury {

bool display_available() {
    try {
        const Display display;
        return true;
    } catch (const Error&) {
        return false;
    }
}

void open_compare(const Comparison& comparison, const WindowOptions& options) {
    run_application(options, [&](Playback& playback) {
        return open_over(compare_screen(playback, comparison, false));
    });
}

void open_wall(const std::shared_ptr<Draft>& draft, const std::string& rater,
               const WindowOptions& options) {
    run_application(options, [&](Playback& playback) {
        return open_over(wall_screen(playback, {.draft = draft, .rater = rater}));
    });
}

void open_scoring(const Path& study, const std::optional<std::string>& rater,
                  const WindowOptions& options, const ProgressCallback& progress) {
    std::future<BlindStudy> reading = std::async(std::launch::async, [&] {
        BlindStudy blind(study, progress);
        progress({});
        remember_study(study);
        return blind;
    });
    const auto first = [&](Playback& playback) {
        BlindStudy blind = reading.get();
        if (!rater) return go_to(go::Score{study});
        return open_over(opening_screen(std::make_shared<ScoringRun>(
            playback, std::make_shared<OpenedStudy>(std::move(blind), *rater))));
    };
    try {
        run_application(options, first,
                        [&] { return reading.wait_for(Time{}) != std::future_status::ready; });
    } catch (const Error&) {
        // A fault in the study is reported with or without a display.
        if (reading.valid()) reading.get();
        throw;
    }
}

void open_start(const Path& source, const WindowOptions& options) {
    run_application(options, [&](Playback& /*playback*/) {
        return source.empty() ? go_to(go::Home{}) : go_to(go::Setup{source});
    });
}

void open_tour(const WindowOptions& options) {
    run_application(options, [](Playback& /*playback*/) { return go_to(go::Tour{}); });
}

}  // namespace clipjury
