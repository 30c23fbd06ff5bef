#include "report/input/scores_csv.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_map>

#include "core/error.hpp"
#include "core/formats/csv.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "report/input/csv_names.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

// Raters type "veo 3" and "Veo-3". A mark between two digits stays, as "cfg_1_5" is not "cfg15".
std::string model_spelling_key(std::string_view name) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    std::string key;
    bool after_mark = false;
    for (const char c : fold(name)) {
        const bool mark = c == ' ' || c == '-' || c == '_';
        if (!mark && after_mark && is_digit(c) && !key.empty() && is_digit(key.back())) key += '.';
        if (!mark) key += c;
        after_mark = mark;
    }
    return key;
}

// A column that holds scores: "score", or one that is named after its axis.
struct ScoreColumn {
    std::string heading;
    const Axis* axis = nullptr;
};

struct ScoreSheet {
    CsvTable table;
    std::vector<ScoreColumn> columns;
    std::vector<std::string> unread;  // Beside a column for each axis: those that are none.
};

ScoreSheet open_score_sheet(const Path& file, const Rubric& rubric,
                            const ProgressCallback& progress) {
    const std::string text = read_text(file);
    const std::vector<std::string> headings = likely_csv_headings(text);
    CsvColumns asked{.required = {"rater", "model", "prompt"},
                     .optional = {"score", "axis", "seed", "label", "display_name"}};
    std::vector<ScoreColumn> columns;
    std::vector<std::string> unread;
    for (const std::string& heading : headings) {
        if (std::ranges::count(asked.required, heading) +
                std::ranges::count(asked.optional, heading) >
            0)
            continue;
        const Axis* axis = rubric.find(heading);
        axis != nullptr ? columns.push_back({heading, axis}) : unread.push_back(heading);
    }
    if (columns.empty() || std::ranges::count(headings, "score") > 0) {
        columns = {{"score"}};
        unread.clear();
        asked.optional.erase(asked.optional.begin());
    }
    for (const ScoreColumn& column : columns) asked.required.push_back(column.heading);
    try {
        return {{text, file.string(), asked, progress}, std::move(columns), std::move(unread)};
    } catch (const Error& reason) {
        const auto is_there = [&](const std::string& name) {
            return std::ranges::count(headings, name) > 0;
        };
        if (std::ranges::all_of(asked.required, is_there)) throw;
        fail(
            "{} Give each rater and clip a row, with either a column for each axis, such as {}, or "
            "the columns axis and score.",
            reason.what(), rubric.axes.front().id);
    }
}

// The rows that sum up others. Where every row has such a word, as with one rater called "mean", it
// is a name.
std::set<std::size_t> summary_rows(const CsvTable& table) {
    constexpr std::array<std::string_view, 14> words{
        "average", "averages", "avg",         "mean",          "means",   "median", "total",
        "totals",  "subtotal", "grand total", "grand average", "overall", "sum",    "stdev"};
    std::set<std::size_t> rows;
    for (const char* column : {"rater", "model", "prompt", "seed"}) {
        std::vector<std::size_t> found;
        for (std::size_t row = 0; row < table.size(); ++row) {
            std::string cell = fold(table.text(row, column));
            if (cell.ends_with(':')) cell.pop_back();
            // Excel's subtotals are called "veo Average", and have no prompt.
            if (table.text(row, "prompt").empty()) cell.erase(0, cell.rfind(' ') + 1);
            if (std::ranges::count(words, cell) > 0) found.push_back(row);
        }
        if (found.size() < table.size()) rows.insert(found.begin(), found.end());
    }
    return rows;
}

class ScoreRowReader {
public:
    ScoreRowReader(const CsvTable& table, const Rubric& rubric) : table_(table), rubric_(rubric) {}

    // Nothing for a row whose score is empty.
    std::optional<Rating> read(std::size_t row, const ScoreColumn& column) {
        const Axis& axis = column.axis != nullptr ? *column.axis : axis_of(row);
        const auto score = table_.number(row, column.heading, lowest_score, highest_score);
        if (!score) return std::nullopt;
        const std::string seed =
            axis.scope == Scope::seeds ? "" : plain_whole_number(table_.text(row, "seed"));
        Rating rating{.rater = raters_.of(table_.required_text(row, "rater")),
                      .subject = {models_.of(table_.required_text(row, "model")),
                                  prompts_.of(table_.required_text(row, "prompt")), seed, axis.id},
                      .score = *score};
        if (models().size() > max_csv_models) {
            table_.refuse(row, fmt::format("there are more than {} models, which is the limit",
                                           max_csv_models));
        }
        return rating;
    }

    [[nodiscard]] const std::vector<std::string>& models() const { return models_.all(); }
    [[nodiscard]] const auto& respelt_models() const { return models_.respelt; }
    [[nodiscard]] const std::vector<std::string>& prompts() const { return prompts_.all(); }

private:
    const Axis& axis_of(std::size_t row) {
        if (rubric_.axes.size() == 1 && table_.text(row, "axis").empty())
            return rubric_.axes.front();
        const std::string& name = table_.required_text(row, "axis");
        const Axis*& axis = axes_[name];
        if (axis == nullptr) axis = rubric_.find(name);
        if (axis == nullptr) {
            table_.refuse(row, no_such_axis(name, rubric_) +
                                   ". Correct it, or give another rubric with --rubric");
        }
        return *axis;
    }

    const CsvTable& table_;
    const Rubric& rubric_;
    std::unordered_map<std::string, const Axis*> axes_;
    FirstSpellings raters_;
    FirstSpellings models_{model_spelling_key};
    FirstSpellings prompts_;
};

// Keeps the first of a rater's scores for each subject, and knows which row gave it.
class FirstScores {
public:
    explicit FirstScores(std::vector<Rating>& ratings)
        : ratings_(ratings), rows_(0, SameSubject{ratings}, SameSubject{ratings}) {}

    // Gives the row and the value of the first such score, which may be this one.
    std::pair<std::size_t, double> add(const Rating& rating, std::size_t row) {
        ratings_.push_back(rating);
        const auto [first, is_new] = rows_.try_emplace(
            static_cast<std::uint32_t>(ratings_.size() - 1), static_cast<std::uint32_t>(row));
        if (!is_new) ratings_.pop_back();
        return {first->second, ratings_[first->first].score};
    }

private:
    // The hash and the equality of positions in `all`.
    struct SameSubject {
        const std::vector<Rating>& all;

        std::size_t operator()(std::uint32_t at) const {
            const auto& [model, prompt, seed, axis] = all[at].subject;
            std::uint64_t hash = 0;
            for (const Name name : {all[at].rater, model, prompt, seed, axis})
                hash = hash_text(name, hash);
            return static_cast<std::size_t>(hash);
        }
        bool operator()(std::uint32_t a, std::uint32_t b) const {
            return all[a].rater == all[b].rater && all[a].subject == all[b].subject;
        }
    };

    std::vector<Rating>& ratings_;
    std::unordered_map<std::uint32_t, std::uint32_t, SameSubject, SameSubject> rows_;
};

}  // namespace

Evidence read_scores_csv(const Path& file, const Rubric& rubric, const ProgressCallback& progress) {
    const auto [table, columns, unread] = open_score_sheet(file, rubric, progress);
    if (columns.front().axis == nullptr && !table.has("axis") && rubric.axes.size() != 1) {
        fail(
            "{}: the header lacks axis, and the rubric has {} of them. Add the column, or give a "
            "rubric with one axis with --rubric.",
            file.string(), rubric.axes.size());
    }
    Evidence evidence{.title = file.stem().string(), .rubric = rubric};
    ScoreRowReader reader(table, rubric);
    evidence.ratings.reserve(table.size() * columns.size());
    FirstScores first_scores(evidence.ratings);
    std::set<std::string> incomplete;
    std::map<std::string, std::string> display_names;
    std::size_t blanks = 0;
    const std::set<std::size_t> summaries = summary_rows(table);
    for (std::size_t cell = 0; cell < table.size() * columns.size(); ++cell) {
        const std::size_t row = cell / columns.size();
        const ScoreColumn& column = columns[cell % columns.size()];
        progress({"Reading the scores", row, table.size()});
        if (summaries.contains(row)) continue;
        const std::string label = fold(table.text(row, "label"));
        evidence.synthetic = evidence.synthetic || label.contains("synthetic");
        auto rating = reader.read(row, column);
        if (!rating) {
            // A score for all the seeds stands in just one of their rows.
            if (column.axis == nullptr || column.axis->scope == Scope::clip) ++blanks;
            continue;
        }
        if (const std::string& shown = table.text(row, "display_name"); !shown.empty())
            display_names.try_emplace(rating->subject.model, shown);
        if (label.contains("incomplete")) incomplete.insert(rating->subject.prompt);
        const auto [first_row, first_score] = first_scores.add(*rating, row);
        if (first_score != rating->score) {
            table.refuse(row, fmt::format("the score {} conflicts with the {} on line {}, for the "
                                          "same rater, model, prompt, seed and axis",
                                          rating->score, first_score, table.line(first_row)));
        }
    }
    if (evidence.ratings.empty()) fail("{} has no scores under its header.", file.string());

    for (const std::string& name : reader.models())
        evidence.models.push_back({.name = name, .display_name = display_names[name]});
    for (const std::string& id : reader.prompts()) {
        evidence.prompts.push_back({.id = id, .incomplete = incomplete.contains(id)});
    }
    if (blanks > 0) {
        evidence.notes.push_back(
            fmt::format("The file has {} with no score. A missing score is never filled in.",
                        counted(blanks, columns.size() > 1 ? "cell" : "row")));
    }
    if (!summaries.empty()) {
        evidence.notes.push_back(
            fmt::format("The file has {} of averages or totals, from line {}. Those are not "
                        "scores, so they were left out.",
                        counted(summaries.size(), "row"), table.line(*summaries.begin())));
    }
    if (!unread.empty()) {
        evidence.notes.push_back(
            fmt::format("These columns match no axis of the rubric, and were not read: {}.",
                        some_headings(unread)));
    }
    for (const auto& [spelling, name] : reader.respelt_models())
        evidence.notes.push_back(
            fmt::format("{} and {} were taken to be one model.", name, spelling));
    return evidence;
}

Evidence narrow_to_models(Evidence evidence, std::span<const std::string> names) {
    if (names.empty()) return evidence;
    std::vector<std::string> known;
    known.reserve(evidence.models.size());
    for (const Entrant& model : evidence.models) known.push_back(model.name);

    std::set<std::string> wanted;
    for (const std::string& name : names) {
        auto found = std::ranges::find(known, name);
        if (found == known.end()) found = std::ranges::find(known, fold(name), fold);
        if (found == known.end()) {
            fail("There is no model \"{}\" to rank. The models are {}.", printable_line(name),
                 printable_line(join_words(known)));
        }
        wanted.insert(*found);
    }
    std::erase_if(evidence.models,
                  [&](const Entrant& model) { return !wanted.contains(model.name); });
    std::erase_if(known, [&](const std::string& name) { return wanted.contains(name); });
    if (!known.empty()) {
        evidence.notes.push_back(
            fmt::format("This report leaves out {} on request.", join_words(known)));
    }
    return evidence;
}

}  // namespace clipjury
