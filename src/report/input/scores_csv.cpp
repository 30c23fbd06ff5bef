#include "report/input/scores_csv.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "core/csv.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

// Every pair of models is compared, so this bounds the one part that is not linear.
constexpr std::size_t max_csv_models = 200;

// A spreadsheet capitalises what is typed into it, so "Veo" and "veo" are one name.
class FirstSpellings {
public:
    const std::string& of(const std::string& name) {
        const auto [entry, is_new] = by_key_.try_emplace(fold(name), name);
        if (is_new) in_order_.push_back(name);
        return entry->second;
    }
    [[nodiscard]] const std::vector<std::string>& all() const { return in_order_; }

private:
    std::unordered_map<std::string, std::string> by_key_;
    std::vector<std::string> in_order_;
};

// A data frame writes 42 as 42.0 once the column has an empty cell, as a seeds axis gives it.
std::string plain_seed(const std::string& cell) {
    const std::size_t digits = cell.find_first_not_of("0123456789");
    if (digits == 0 || digits == std::string::npos) return cell;
    const std::string_view rest = std::string_view(cell).substr(digits);
    return rest == ".0" || rest == ",0" ? cell.substr(0, digits) : cell;
}

class ScoreRowReader {
public:
    ScoreRowReader(const CsvTable& table, const Rubric& rubric) : table_(table), rubric_(rubric) {}

    // Nothing for a row whose score is empty.
    std::optional<Rating> read(std::size_t row) {
        const Axis& axis = axis_of(row);
        const auto score = table_.number(row, "score", lowest_score, highest_score);
        if (!score) return std::nullopt;
        Rating rating{
            .rater = raters_.of(table_.required_text(row, "rater")),
            .subject = {.model = models_.of(table_.required_text(row, "model")),
                        .prompt = prompts_.of(table_.required_text(row, "prompt")),
                        .seed =
                            axis.scope == Scope::seeds ? "" : plain_seed(table_.text(row, "seed")),
                        .axis = axis.id},
            .score = *score};
        if (models().size() > max_csv_models) {
            table_.refuse(row, fmt::format("there are more than {} models, which is the limit",
                                           max_csv_models));
        }
        return rating;
    }

    [[nodiscard]] const std::vector<std::string>& models() const { return models_.all(); }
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
    FirstSpellings models_;
    FirstSpellings prompts_;
};

}  // namespace

Evidence read_scores_csv(const Path& file, const Rubric& rubric) {
    const CsvTable table(read_text(file), file.string(),
                         {.required = {"rater", "model", "prompt", "score"},
                          .optional = {"axis", "seed", "label", "display_name"}});
    if (!table.has("axis") && rubric.axes.size() != 1) {
        fail(
            "{}: the header lacks axis, and the rubric has {} of them. Add the column, or give a "
            "rubric with one axis with --rubric.",
            file.string(), rubric.axes.size());
    }
    Evidence evidence{.title = file.stem().string(), .rubric = rubric};
    ScoreRowReader reader(table, rubric);
    std::map<std::pair<std::string, Subject>, std::pair<std::size_t, double>> earlier;
    std::set<std::string> incomplete;
    std::map<std::string, std::string> display_names;
    std::size_t blanks = 0;
    for (std::size_t row = 0; row < table.size(); ++row) {
        const std::string label = fold(table.text(row, "label"));
        evidence.synthetic = evidence.synthetic || label.contains("synthetic");
        auto rating = reader.read(row);
        if (!rating) {
            ++blanks;
            continue;
        }
        if (const std::string& shown = table.text(row, "display_name"); !shown.empty())
            display_names.try_emplace(rating->subject.model, shown);
        if (label.contains("incomplete")) incomplete.insert(rating->subject.prompt);
        const auto [entry, is_new] =
            earlier.try_emplace({rating->rater, rating->subject}, row, rating->score);
        const auto [first_row, first_score] = entry->second;
        if (first_score != rating->score) {
            table.refuse(row, fmt::format("the score {} conflicts with the {} on line {}, for the "
                                          "same rater, model, prompt, seed and axis",
                                          rating->score, first_score, table.line(first_row)));
        }
        if (is_new) evidence.ratings.push_back(std::move(*rating));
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
                        counted(blanks, "row")));
    }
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
