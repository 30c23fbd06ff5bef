// A study and its result, as they were when the review opened. It never changes, so any thread may
// read it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/progress.hpp"
#include "report/review/review.hpp"
#include "study/study.hpp"

namespace clipjury {

struct ReviewedStudy {
    Study study;
    Review review;  // It lacks the controls, since finding those opens every clip.

    // Throws Error for a rater who is still blind, and where there can be no result.
    static std::shared_ptr<const ReviewedStudy> read(const Path& study, const std::string& rater,
                                                     const ProgressCallback& progress);

    // The review's card, with the controls and a verdict that takes them in.
    [[nodiscard]] Scorecard checked_card(const ProgressCallback& progress) const;

    [[nodiscard]] ClipName name_of(ClipId clip) const;
    // Those that the model delivered for the prompt, whatever the seed in `clip`.
    [[nodiscard]] const std::vector<ClipId>& seeds_of(const ClipName& clip) const;
    // The clip among its rivals' for the same prompt and seed, in order of rank, as many as fit on
    // the stage. A name with no seed of the model's gives all of its seeds instead.
    [[nodiscard]] std::vector<ClipId> clips_beside(const ClipName& clip) const;
};

using ReviewedStudyPtr = std::shared_ptr<const ReviewedStudy>;

}  // namespace clipjury
