// The result of a study as plain data: all that the writers and the result screen show.
// Numbers are exact. Text is as the user wrote it, so whoever shows it must make it safe.
// docs/reference/statistics.md gives the arithmetic.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "report/input/evidence.hpp"
#include "report/input/options.hpp"
#include "report/picks/pick_result.hpp"

namespace clipjury {

// A 95% interval.
struct ScoreInterval {
    double low = 0;
    double high = 0;
};

struct Verdict {
    static constexpr std::size_t most_points = 3;

    std::string headline;
    std::string title;                // The start of the headline, such as "Take Gen-3."
    std::string detail;               // The rest of it.
    std::vector<std::string> points;  // What a reader must know next, most pressing first.
    std::vector<std::string> folded;  // What can wait.
};

struct ScorecardAxis {
    Axis axis;                 // With the weight in use, which a what-if may have changed.
    double rubric_weight = 0;  // As the rubric has it.
    double share = 0;          // Of the sum of the weights in use, from 0 to 1.
    bool shared = false;       // Every model has it.
    bool compared = false;     // Two or more have it, so it counts between those.
};

struct ClipCount {
    int count = 0;
    int of = 0;  // Above 0.

    [[nodiscard]] double share() const { return static_cast<double>(count) / of; }
    bool operator==(const ClipCount&) const = default;
};

struct ModelResult {
    std::string name;
    std::vector<std::optional<double>> axis_means;  // One for each of Scorecard::axes.
    std::vector<double> axis_shares;        // The same; the effective weights, 0 on a dropped axis.
    std::vector<std::string> dropped_axes;  // Ids.
    std::optional<double> score;            // Over the model's own axes.
    std::optional<double> shared_score;     // Over the axes that all have.
    std::optional<ScoreInterval> interval;  // Of shared_score.
    std::optional<int> rank;                // From 1, by the pairs' leads; ties share one.
    std::optional<std::size_t> weakest_axis;  // In Scorecard::axes. None if they all tie.
    std::optional<ClipCount> usable;          // An undelivered clip is unusable.
    std::optional<ClipCount> delivered;       // Unknown for a scores CSV.
    std::optional<double> price;
    std::optional<double> cost_per_usable_clip;
    // Over the shared axes, one for each of Scorecard::prompts; empty where there is no rank.
    // A model that is out of a race has only the first `out_at` of them.
    std::vector<double> prompt_totals;
    std::vector<double> own_totals;  // The same, over the model's own axes.

    std::string display_name;  // What people read. The same as `name` where the study gives none.
    // Points behind the best of the models that could be chosen, on the prompts that both have.
    std::optional<double> behind;
    // The most that this can be, with 95% confidence. None with only one prompt.
    std::optional<double> max_loss;
    std::optional<int> out_at;       // The prompts at the checkpoint that put it out of a race.
    std::vector<std::string> unmet;  // With any, it is never the choice. As Entrant::unmet.
    std::optional<double> price_per_second;
    std::array<int, fault_kinds.size()> faults{};  // Its marks, in the order of fault_kinds.
    int marks = 0;                                 // Also those that name no fault.
    std::optional<std::string> beaten_by;          // Set if it is out, in a fixed study too.
    int refused = 0;                               // Clips that it refused, and that scored 1.

    // The score and the totals that people read; see Scorecard::shown_axes.
    std::optional<double> shown_score;
    std::vector<double> shown_totals;

    [[nodiscard]] bool priced() const { return price || price_per_second; }
    [[nodiscard]] bool eligible() const { return unmet.empty(); }
    [[nodiscard]] bool in_the_running() const { return eligible() && !beaten_by; }
    [[nodiscard]] std::optional<double> cost_per_100_usable() const {
        return cost_per_usable_clip ? std::optional(*cost_per_usable_clip * 100) : std::nullopt;
    }
};

enum class ChoiceKind { winner, safe, open };

// The model to take. docs/reference/decision.md has the rule.
struct Choice {
    ChoiceKind kind = ChoiceKind::open;
    std::string model;
    int prompts = 0;  // That it rests on.
    // Where several models are within the margin, the one whose usable clip costs least.
    std::optional<std::string> cheapest;
    // While it is open: about how many more prompts would make this model safe.
    std::optional<int> more_prompts;
    // The nearest of the models that meet the requirements and were in at the last checkpoint, and
    // the points by which the choice leads it. Empty if there is none. The lead can be 0 or less.
    std::string rival;
    double lead = 0;
};

// Where a race or a run-off stands. The figures beside it are those of its last checkpoint.
struct RaceSummary {
    bool run_off = false;
    std::vector<int> checkpoints;  // The number of prompts at each one so far.
    std::optional<int> next;       // None once it is decided, or has no prompt left.
    int complete = 0;              // Prompts that are complete now, for the models still in.
    int prompts = 0;               // All that it can use.
    bool decided = false;
    std::vector<std::string> waiting_for;  // The prompts that hold up the next checkpoint.
};

struct PairResult {
    std::string a;  // Ranked no lower than b.
    std::string b;
    double difference = 0;  // a - b, on the axes and the prompts that both have.
    int prompts = 0;
    std::optional<ScoreInterval> bounds;  // Those that decide. The rest are the plain t figures.
    std::optional<ScoreInterval> interval;
    std::optional<double> p;
    std::optional<double> p_holm;
};

enum class Gate { pass, fail, open };

// One model held against the baseline, by scores or by picks.
struct GateResult {
    std::string model;
    Gate gate = Gate::open;
    double lead = 0;                      // Over the baseline, as measured.
    std::optional<ScoreInterval> bounds;  // On the true lead. None until there is enough to tell.
    std::optional<int> more_prompts;      // About how many would settle one that is open.
};

struct LeftOutPrompt {
    std::string id;
    std::string reason;                       // A phrase, such as "kling delivered no clip".
    std::vector<std::string> undelivered_by;  // The models that have nothing there to score.
};

// The nearest weight for one axis at which another model leads, the other weights unchanged.
struct TippingPoint {
    std::size_t axis = 0;  // A position in Scorecard::axes.
    double weight = 0;
    std::string new_leader;
    double share = 0;  // Of the sum of all weights at that point, from 0 to 1.
};

// Krippendorff's alpha over first scores. There is none without two raters, or with no spread.
struct AxisAgreement {
    std::size_t axis = 0;     // A position in Scorecard::axes.
    std::size_t overlap = 0;  // Subjects that two or more raters scored.
    std::optional<double> alpha_ordinal;
    std::optional<double> alpha_interval;
    std::string reading;  // In plain words.
};

struct RaterDrift {
    int repeats = 0;
    int same = 0;         // Repeats that got the same score again.
    double shift = 0;     // The mean of again - first.
    double distance = 0;  // The mean size of that difference.
};

struct RaterSummary {
    std::string name;
    int scored = 0;
    int required = 0;
    int prompts_counted = 0;
    std::optional<double> lean;  // Points above the other raters, on the same subjects.
    std::optional<RaterDrift> drift;
    int corrections = 0;
    int second_looks = 0;
    int after_reveal = 0;
};

struct RaterScore {
    Name rater;
    double score = 0;
};

// A subject on which raters are two or more points apart.
struct Disagreement {
    SmallSubject subject;
    std::vector<RaterScore> scores;
    double gap = 0;
};

struct BoardRow {
    std::string model;  // As the board spells it.
    double rating = 0;
    int rank = 0;
    std::optional<double> price;  // The board's, or else the study's.
    std::string our_name;         // Empty where no model of the study matches.
    std::optional<int> our_rank;
};

struct BoardResult {
    std::string name;
    std::string date;
    std::vector<BoardRow> rows;             // Best first.
    std::vector<std::string> not_in_study;  // The board's names that matched none of ours.
    std::vector<std::string> not_on_board;
    std::vector<std::string> order_differs;  // One sentence for each pair that we order otherwise.
};

struct ModelChange {
    std::string name;
    std::optional<double> before;
    std::optional<double> now;
    std::optional<ScoreInterval> interval;  // Of now - before.
};

// This study beside an older one, on the prompts and axes that count in both.
struct StudyComparison {
    std::string older_title;
    std::vector<std::string> prompts;
    std::vector<std::string> reworded_prompts;  // The same id with another text: not compared.
    std::vector<ModelChange> models;
};

// The rank follows each pair's lead on the axes that both have. Where the models' axes differ, a
// score over the shared ones can run against it, and so can each model's own. People are shown the
// first of these that does not, or else no score.
enum class ShownAxes { shared, own, none };

struct TrendPoint {
    std::size_t study = 0;  // A position in Trend::studies.
    double score = 0;
    std::optional<ScoreInterval> interval;
};

struct TrendLine {
    std::string model;
    std::string display_name;
    std::vector<TrendPoint> points;  // The oldest first.
};

struct TrendStudy {
    std::string title;
    double began = 0;  // As Evidence::began.
};

// This study beside those that it repeats.
struct Trend {
    std::vector<TrendStudy> studies;   // The oldest first.
    std::vector<std::string> prompts;  // The ids of those that all of them share.
    std::vector<std::string> axes;     // The same.
    std::vector<TrendLine> lines;      // This study's models first.
    std::vector<std::string> notes;    // Where raters or rubrics differed, and studies left out.
};

struct Scorecard {
    std::string title;
    std::string rubric_name;
    bool synthetic = false;
    bool what_if = false;
    bool partial = false;  // There are scores but no complete prompt: axis means, and no rank.
    std::vector<std::string> labels;  // One line for each of those three that is set.
    Verdict verdict;

    std::vector<ScorecardAxis> axes;
    std::vector<PromptText> prompts;  // Those that count.
    std::vector<LeftOutPrompt> prompts_left_out;
    std::vector<ModelResult> models;  // By rank; in the study's order where there is none.
    ShownAxes shown_axes = ShownAxes::shared;
    std::vector<PairResult> pairs;
    std::optional<std::string> winner;
    std::vector<std::string> contenders;       // The models that are not out.
    std::vector<TippingPoint> tipping_points;  // Nearest first.

    std::vector<AxisAgreement> agreement;
    std::vector<RaterSummary> raters;
    std::vector<Disagreement> disagreements;  // Widest first.

    std::vector<BoardResult> boards;
    std::optional<StudyComparison> against;
    std::vector<Control> controls;
    std::vector<MarkedFrame> marks;
    // No label, note or sentence of the verdict names a command, a flag or a key of a file.
    std::vector<std::string> notes;
    std::vector<std::string> advice;  // Those that do, for a terminal alone.

    std::optional<Choice> choice;  // None without two ranked models, or before a first checkpoint.
    double margin = default_margin;
    std::optional<RaceSummary> race;
    std::optional<Baseline> baseline;
    std::vector<GateResult> gates;  // With a baseline: each other model, in the order of `models`.
    std::optional<Trend> trend;
    std::string currency;    // For show_cost().
    std::string conclusion;  // The team's own words.

    // The rows of the scores CSV, and the prompts that it must label as incomplete: those that do
    // not count here, but would once read back without the study.
    std::vector<Rating> scores;
    std::set<std::string> incomplete_prompts;

    // With picks there are no axes and no scores. Leads, losses and the margin are then shares of
    // cases, and the choice is the first of `models`.
    std::optional<PickResult> picks;

    [[nodiscard]] bool ranked() const { return !models.empty() && models.front().rank; }
    // Every field that holds a model holds its `name`. This is null for any other text.
    [[nodiscard]] const ModelResult* model(const std::string& name) const;
    // What people read in place of that name.
    [[nodiscard]] std::string shown(const std::string& name) const;
};

// Throws Error where `options` cannot be met, such as an older study with another rubric.
Scorecard make_scorecard(const Evidence& evidence, const ReportOptions& options = {});

}  // namespace clipjury
