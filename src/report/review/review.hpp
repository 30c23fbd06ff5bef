// A result laid open for a team to argue over: every model on every prompt, what each rater made of
// each clip, and lists of clips to go through. It never changes once made, so any thread may read
// it.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/review/profiles.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

struct ReviewCell {
    std::optional<double> total;  // Nothing where the prompt does not count for the model.
    int marks = 0;
};

struct ReviewRow {
    PromptText prompt;
    std::vector<ReviewCell> cells;  // One for each of Scorecard::models.
};

// Somewhere to look, and why.
struct ReviewStop {
    ClipName clip;             // With no seed where the reason is about all of the seeds.
    std::optional<int> frame;  // Of a mark.
    std::string reason;
};

struct ReviewList {
    std::string title;
    std::string if_empty;
    std::vector<ReviewStop> stops;
};

// What was said of one clip.
struct ClipOpinions {
    struct AxisScores {
        std::string axis;                           // Its name.
        std::vector<std::optional<double>> scores;  // One for each of `raters`.
    };
    std::vector<std::string> raters;  // Those who scored it.
    std::vector<AxisScores> axes;     // An axis that is scored over the seeds is under each seed.
    std::vector<MarkedFrame> marks;   // By frame.
};

class Review {
public:
    explicit Review(Evidence evidence);

    // The locked result.
    [[nodiscard]] const Scorecard& card() const { return card_; }
    // Every prompt of the study, whether or not it counts.
    [[nodiscard]] const std::vector<ReviewRow>& rows() const { return rows_; }
    // Where raters disagree most, where the chosen model is worst, and all marks.
    [[nodiscard]] const std::array<ReviewList, 3>& lists() const { return lists_; }
    [[nodiscard]] ClipOpinions opinions(const ClipName& clip) const;

    // With a weight for each of Scorecard::axes. Throws Error if they leave nothing to rank by.
    [[nodiscard]] Scorecard what_if(std::span<const double> weights) const;

private:
    Evidence evidence_;
    Scorecard card_;
    std::vector<ReviewRow> rows_;
    std::array<ReviewList, 3> lists_;
};

}  // namespace clipjury
