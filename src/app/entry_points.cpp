#include "app/entry_points.hpp"

#include "app/application.hpp"
#include "app/compare_screen.hpp"
#include "app/recent.hpp"
#include "app/scoring_pages.hpp"
#include "app/setup_screens.hpp"
#include "app/start_screen.hpp"
#include "app/window.hpp"
#include "core/error.hpp"

namespace clipjury {

bool display_available() {
    try {
        const Display display;
        return true;
    } catch (const Error&) {
        return false;
    }
}

void open_compare(const std::vector<Path>& clips, const WindowOptions& options) {
    run_application(options, [&](Services& services) {
        return compare_screen(services, named_by_path(clips));
    });
}

void open_scoring(const Path& study, const std::optional<std::string>& rater,
                  const WindowOptions& options) {
    // First, so that a fault in the study is reported with or without a display.
    auto blind = std::make_shared<BlindStudy>(study);
    remember_study(study);
    run_application(options, [&](Services& services) {
        return rater ? opening_screen(std::make_shared<Scoring>(services, blind, *rater))
                     : name_screen(services, blind);
    });
}

void open_start(const Path& source, const WindowOptions& options) {
    run_application(options, [&](Services& services) {
        if (!source.empty()) open_setup_over(services, source);
        return start_screen(services);
    });
}

}  // namespace clipjury
