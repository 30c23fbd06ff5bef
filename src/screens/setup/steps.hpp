// The steps of set-up. Each is a Screen that the set-up screen holds, and draws between its tabs
// and its footer. Enter, Esc and Undo are that screen's.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "screens/common/screen.hpp"
#include "setup/draft.hpp"
#include "viewer/playback.hpp"

namespace clipjury {

using DraftPtr = std::shared_ptr<Draft>;

class SetupStep : public Screen {
public:
    // Its tab has been chosen, or the draft has been taken back a step.
    virtual Outcome enter() { return {}; }
};

// Slow work on the draft. It is done on a copy, which takes the draft's place if all goes well.
Outcome work_on_draft(const DraftPtr& draft, std::string title,
                      std::function<void(Draft&, const ProgressCallback&)> work,
                      ScreenEvent afterwards = {});

// For a change that scores would not survive, such as a rename. The draft then reads the raters'
// files first, so where there are any it is done as slow work.
Outcome change_with_care(const DraftPtr& draft, const std::function<void(Draft&)>& change,
                         const ScreenEvent& afterwards = {});

// Row -1 holds the models, and column -1 the prompts. Both count as the manifest does.
struct GridSpot {
    int column = -1;
    int row = -1;

    auto operator<=>(const GridSpot&) const = default;
};

class GridStep : public SetupStep {
public:
    virtual void select(GridSpot spot) = 0;
};

std::unique_ptr<GridStep> grid_step(Playback& playback, DraftPtr draft);
std::unique_ptr<SetupStep> rubric_step(DraftPtr draft);
// The choice between scores and picks, above the rubric's step or the question.
std::unique_ptr<SetupStep> method_step(DraftPtr draft);
std::unique_ptr<SetupStep> findings_step(Playback& playback, DraftPtr draft,
                                         std::function<void(GridSpot)> show_in_grid);

}  // namespace clipjury
