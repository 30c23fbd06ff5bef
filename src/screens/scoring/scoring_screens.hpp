// The screens of blind scoring, which take each other's place. None can name a model: they know
// the study only through BlindStudy.
#pragma once

#include <functional>
#include <vector>

#include "scoring/trial_state.hpp"
#include "screens/common/screen.hpp"
#include "screens/scoring/scoring_run.hpp"
#include "screens/viewing/viewer_panel.hpp"

namespace clipjury {

// Where the rater left off.
std::unique_ptr<Screen> opening_screen(const ScoringPtr& run);
// The next axis's card, or the finish.
std::unique_ptr<Screen> screen_between_axes(const ScoringPtr& run);
std::unique_ptr<Screen> finish_screen(const ScoringPtr& run);

// The session's current trial.
std::unique_ptr<Screen> trial_screen(const ScoringPtr& run);
// From between trials: takes back the last score, of any axis, and goes to its trial.
Outcome undo_last_score(const ScoringPtr& run);
// Each of `items` in turn, from the last. It opens over another screen, and goes back to it. A
// `score` is given as soon as the clip has been decoded, if the stepping rule allows it.
std::unique_ptr<Screen> correction_screen(const ScoringPtr& run, std::vector<ItemId> items,
                                          TrialState::Purpose purpose,
                                          std::optional<int> score = {});

// The current trial of a study of picks, or the finish if there is none.
std::unique_ptr<Screen> pick_screen(const ScoringPtr& run);
Outcome undo_pick(const ScoringPtr& run);

// Lets the rater cover a logo for everyone, starting from one pane of `panel`.
Outcome add_rater_masks(const ScoringPtr& run, PromptId prompt, ViewerPanel& panel,
                        std::size_t pane);

// The rater's clips on one axis, sorted by score, to correct a slip. Without an axis, it has a tab
// for each. Throws Error once the rater has revealed.
std::unique_ptr<Screen> sheet_screen(const ScoringPtr& run, std::optional<AxisId> axis,
                                     std::function<std::unique_ptr<Screen>()> back);

}  // namespace clipjury
