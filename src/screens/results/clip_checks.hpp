// The result with its controls. Finding those opens every clip, so it is done in the background,
// and only while a tab that needs them shows: decoding would slow whatever else the user turns to.
#pragma once

#include <optional>
#include <utility>

#include "screens/common/screen.hpp"
#include "screens/common/task.hpp"
#include "screens/results/reviewed_study.hpp"

namespace clipjury {

class ClipChecks {
public:
    explicit ClipChecks(ReviewedStudyPtr reviewed) : reviewed_(std::move(reviewed)) {}

    // Without the controls until they are found.
    [[nodiscard]] const Scorecard& card() const {
        return checked_ ? *checked_ : reviewed_->review.card();
    }
    [[nodiscard]] bool pending() const { return task_.started(); }
    [[nodiscard]] bool working() const { return task_.working(); }

    Outcome update() {
        if (!std::exchange(asked_, true)) {
            task_.start([reviewed = reviewed_](const ProgressCallback& progress) {
                return reviewed->checked_card(progress);
            });
        }
        if (!task_.finished()) return {};
        checked_ = task_.take();
        return {.redraw = true};
    }

    // Until the next update.
    void pause() {
        if (!task_.started()) return;
        task_.cancel();
        asked_ = false;
    }

private:
    ReviewedStudyPtr reviewed_;
    std::optional<Scorecard> checked_;
    bool asked_ = false;
    Task<Scorecard> task_;
};

}  // namespace clipjury
