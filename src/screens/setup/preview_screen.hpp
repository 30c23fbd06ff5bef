// Looking at clips from set-up, without learning whose they are.
#pragma once

#include "inspect/presenter.hpp"
#include "screens/common/screen.hpp"
#include "setup/draft.hpp"
#include "viewer/playback.hpp"

namespace clipjury {

// What a preview is asking about: a cut, and what is to happen if the user accepts its price.
struct CutOffer {
    Cut cut;
    ScreenEvent accept;
};

// Opens one clip of each model for the prompt, shuffled and lettered as a rater would get them.
Outcome open_preview(Playback& playback, const Draft& draft, PromptId prompt);
// The same for the prompt that loses most by the cut, with the cut made.
Outcome offer_cut(Playback& playback, const Draft& draft, const CutOffer& offer);

// The masks of the study and of its raters, over clips in a random order.
std::unique_ptr<Screen> setup_mask_screen(Playback& playback, const std::shared_ptr<Draft>& draft);

}  // namespace clipjury
