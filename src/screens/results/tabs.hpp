// The tabs of the review. Each function is for the Screen function of the same name.
#pragma once

#include <memory>
#include <string>

#include "screens/common/screen.hpp"
#include "screens/results/clip_checks.hpp"
#include "screens/results/reviewed_study.hpp"
#include "viewer/playback.hpp"

namespace clipjury {

class ReviewTab {
public:
    virtual ~ReviewTab() = default;

    [[nodiscard]] virtual const char* name() const = 0;
    // For the footer: what the keys do here.
    [[nodiscard]] virtual const char* hint() const { return ""; }
    [[nodiscard]] virtual bool enabled(ui::Command /*command*/) const { return true; }
    [[nodiscard]] virtual bool working() const { return false; }

    virtual Outcome handle(ui::Command command) = 0;
    // Only while it is the tab that shows.
    virtual Outcome update() { return {}; }
    virtual void draw(Canvas& canvas, Rect area) = 0;
    // Another tab or screen shows, or the review is closing.
    virtual void covered() {}
};

// `conclusion` is the team's, which the tab edits. It and `checks` must outlive the tab.
std::unique_ptr<ReviewTab> summary_tab(ReviewedStudyPtr reviewed, ClipChecks& checks,
                                       std::string& conclusion);
std::unique_ptr<ReviewTab> grid_tab(ReviewedStudyPtr reviewed, Playback& playback);
std::unique_ptr<ReviewTab> lists_tab(ReviewedStudyPtr reviewed, Playback& playback);
std::unique_ptr<ReviewTab> what_if_tab(ReviewedStudyPtr reviewed);
std::unique_ptr<ReviewTab> method_tab(ClipChecks& checks);

}  // namespace clipjury
