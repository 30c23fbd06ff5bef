#include "report/wording/sections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>

#include "core/text.hpp"
#include "report/picks/pick_words.hpp"
#include "report/wording/baseline.hpp"
#include "report/wording/notes.hpp"
#include "report/wording/trend_section.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

// Builds a table a column at a time, and leaves out a column that has nothing in it.
template <typename Row>
class ColumnBuilder {
public:
    ColumnBuilder(ReportSection& section, const std::vector<Row>& rows)
        : section_(section), rows_(rows) {}

    template <typename Cell>
    void text(const std::string& heading, Cell cell) {
        add({.heading = heading}, cell);
    }
    template <typename Cell>
    void number(const std::string& heading, Cell cell) {
        add({.heading = heading, .numeric = true}, cell);
    }

private:
    template <typename Cell>
    void add(ReportColumn column, Cell cell) {
        for (const Row& row : rows_) column.cells.push_back(std::invoke(cell, row));
        const auto blank = [](const std::string& text) { return text.empty() || text == no_value; };
        if (!std::ranges::all_of(column.cells, blank))
            section_.columns.push_back(std::move(column));
    }

    ReportSection& section_;
    std::span<const Row> rows_;
};

std::string show_rank(std::optional<int> rank) { return rank ? std::to_string(*rank) : no_value; }

std::string axis_name(const Scorecard& card, const std::string& id) {
    const auto found =
        std::ranges::find_if(card.axes, [&](const auto& a) { return a.axis.id == id; });
    return found == card.axes.end() ? id : found->axis.name;
}

template <typename Row>
void add_subject_columns(const Scorecard& card, ColumnBuilder<Row>& add) {
    add.text("Model", [&](const Row& row) { return card.shown(row.subject.model); });
    add.text("Prompt", [](const Row& row) -> std::string { return row.subject.prompt; });
    add.text("Seed", [](const Row& row) -> std::string { return row.subject.seed; });
    add.text("Axis", [&](const Row& row) { return axis_name(card, row.subject.axis); });
}

bool axes_differ(const Scorecard& card) {
    return std::ranges::any_of(card.models, [&](const ModelResult& model) {
        return model.dropped_axes != card.models.front().dropped_axes;
    });
}

std::string scores_caption(const Scorecard& card) {
    if (!axes_differ(card)) return "Scores run from 1 to 5.";
    return fmt::format(
        "Scores run from 1 to 5, over {}. For the rank, two models are compared on the axes that "
        "both have.",
        card.shown_axes == ShownAxes::shared ? "the axes that all models have"
                                             : "each model's own axes");
}

}  // namespace

ReportSection totals_section(const Scorecard& card) {
    if (card.picks) return picks_section(card);
    if (card.prompts.empty()) return {};
    const auto any = [&](auto field) {
        return std::ranges::any_of(card.models, [&](const auto& m) { return bool(m.*field); });
    };
    ReportSection section{.title = "Scorecard", .caption = scores_caption(card)};
    if (any(&ModelResult::behind)) {
        section.caption +=
            " The gap at worst is the most that a model can be behind the best, with 95% "
            "confidence.";
    }
    if (any(&ModelResult::out_at))
        section.caption += " A model that went out of the race was scored on fewer prompts.";
    if (any(&ModelResult::usable)) section.caption += " " + usable_sentence(card);
    ColumnBuilder add(section, card.models);
    add.number("Rank", [](const auto& m) { return show_rank(m.rank); });
    add.text("Model", &ModelResult::display_name);
    add.number("Score", [](const auto& m) { return show_score(m.shown_score); });
    // The gaps cannot then be read off the scores.
    if (axes_differ(card) || any(&ModelResult::out_at))
        add.number("Behind the best", [](const auto& m) { return show_score(m.behind); });
    add.number("Gap at worst", [&](const ModelResult& m) {
        return m.behind ? show_loss(m.max_loss, card.margin) : no_value;
    });
    add.text("Standing", [&](const auto& m) { return standing_of(card, m); });
    add.text("Weakest axis", [&](const ModelResult& m) -> std::string {
        if (!m.weakest_axis) return no_value;
        return fmt::format("{} ({})", card.axes[*m.weakest_axis].axis.name,
                           show_score(m.axis_means[*m.weakest_axis]));
    });
    add.number("Usable", [](const auto& m) { return show_count(m.usable); });
    if (std::ranges::any_of(card.models,
                            [](const auto& m) { return m.delivered && m.delivered->share() < 1; }))
        add.number("Delivered", [](const auto& m) { return show_count(m.delivered); });
    add.number("Cost per usable clip",
               [&](const auto& m) { return show_cost(m.cost_per_usable_clip, card.currency); });
    return section;
}

ReportSection folded_section(const Scorecard& card) {
    return {.title = "More about the result", .points = card.verdict.folded};
}

ReportSection cost_section(const Scorecard& card) {
    if (!card.ranked() || std::ranges::none_of(card.models, &ModelResult::priced)) return {};
    ReportSection section{
        .title = "Cost",
        .caption = usable_sentence(card) +
                   " Every attempt is paid for, whether or not its clip is usable."};
    ColumnBuilder add(section, card.models);
    add.text("Model", &ModelResult::display_name);
    add.number("An attempt", [&](const auto& m) { return show_cost(m.price, card.currency); });
    add.number("A second",
               [&](const auto& m) { return show_cost(m.price_per_second, card.currency); });
    add.number("Usable clips", [](const auto& m) { return show_count(m.usable); });
    add.number("100 usable clips",
               [&](const auto& m) { return show_cost(m.cost_per_100_usable(), card.currency); });
    return section;
}

ReportSection faults_section(const Scorecard& card) {
    if (std::ranges::none_of(card.marks, [](const auto& mark) { return mark.fault.has_value(); }))
        return {};
    ReportSection section{.title = "Marked faults"};
    if (card.race) section.caption = "A model that went out early had fewer clips to mark.";
    const auto count = [](int marks) { return marks > 0 ? std::to_string(marks) : no_value; };
    ColumnBuilder add(section, card.models);
    add.text("Model", &ModelResult::display_name);
    for (std::size_t kind = 0; kind < fault_kinds.size(); ++kind) {
        add.number(std::string(fault_kinds[kind].label),
                   [&](const auto& m) { return count(m.faults[kind]); });
    }
    add.number("All faults", [](const ModelResult& m) {
        return std::to_string(std::accumulate(m.faults.begin(), m.faults.end(), 0));
    });
    return section;
}

ReportSection axes_section(const Scorecard& card) {
    ReportSection section{.title = card.partial ? "The rubric, axis by axis (partial)"
                                                : "The rubric, axis by axis"};
    ColumnBuilder add(section, card.axes);
    add.text("Axis", [](const auto& a) { return a.axis.name; });
    add.number(card.what_if ? "What-if weight" : "Weight",
               [](const auto& a) { return show_percent(a.share); });
    for (const ModelResult& model : card.models) {
        ReportColumn column{.heading = model.display_name, .numeric = true};
        for (const auto& mean : model.axis_means) column.cells.push_back(show_score(mean));
        if (!card.raters.empty()) section.columns.push_back(std::move(column));
    }
    return section;
}

ReportSection notes_section(const Scorecard& card) {
    ReportSection section{.title = "Notes", .points = card.notes};
    // The labels stand at the top of the report already.
    std::erase_if(section.points,
                  [&](const auto& note) { return std::ranges::count(card.labels, note) > 0; });
    // The controls have a section of their own.
    for (const Control& control : card.controls) std::erase(section.points, control_note(control));
    return section;
}

ReportSection pairs_section(const Scorecard& card) {
    ReportSection section{
        .title = "Head to head",
        .caption =
            "Each pair is compared prompt by prompt, on the axes that both have. The bounds allow "
            "for luck: a model beats another when both are above zero."};
    ColumnBuilder add(section, card.pairs);
    add.text("Model", [&](const auto& pair) { return card.shown(pair.a); });
    add.text("Against", [&](const auto& pair) { return card.shown(pair.b); });
    add.number("Lead", [](const auto& pair) { return show_change(pair.difference); });
    add.number("Bounds", [](const auto& pair) { return show_interval(pair.bounds); });
    add.number("Prompts", [](const auto& pair) { return std::to_string(pair.prompts); });
    return section;
}

ReportSection prompts_section(const Scorecard& card) {
    if (!card.ranked()) return {};
    ReportSection section{.title = "Prompt by prompt", .caption = scores_caption(card)};
    ColumnBuilder(section, card.prompts).text("Prompt", &PromptText::id);
    for (const ModelResult& model : card.models) {
        ReportColumn column{.heading = model.display_name, .numeric = true};
        for (const double total : model.shown_totals) column.cells.push_back(show_score(total));
        column.cells.resize(card.prompts.size(), no_value);
        section.columns.push_back(std::move(column));
    }
    return section;
}

ReportSection weights_section(const Scorecard& card) {
    ReportSection section{
        .title = "What would change the leader",
        .caption = "How far one weight would have to move, with the others as they are."};
    ColumnBuilder add(section, card.tipping_points);
    add.text("Axis", [&](const auto& point) { return card.axes[point.axis].axis.name; });
    add.number("Weight now",
               [&](const auto& point) { return show_percent(card.axes[point.axis].share); });
    add.number("Tips at", [](const auto& point) { return show_percent(point.share); });
    add.text("New leader", [&](const auto& point) { return card.shown(point.new_leader); });
    return section;
}

ReportSection agreement_section(const Scorecard& card) {
    if (card.raters.size() < 2) return {};
    ReportSection section{
        .title = "Agreement between raters",
        .caption =
            "Krippendorff's alpha, from first scores: 1 is full agreement, and 0 is chance."};
    ColumnBuilder add(section, card.agreement);
    add.text("Axis", [&](const auto& a) { return card.axes[a.axis].axis.name; });
    add.number("Ordinal", [](const auto& a) { return show_score(a.alpha_ordinal); });
    add.number("Interval", [](const auto& a) { return show_score(a.alpha_interval); });
    add.text("In words", &AxisAgreement::reading);
    return section;
}

ReportSection raters_section(const Scorecard& card) {
    if (card.picks) return pickers_section(card);
    ReportSection section{.title = "Raters"};
    ColumnBuilder add(section, card.raters);
    add.text("Rater", &RaterSummary::name);
    add.number("Scored", [](const auto& r) { return show_count(ClipCount{r.scored, r.required}); });
    add.number("Prompts counted", [](const auto& r) { return std::to_string(r.prompts_counted); });
    add.number("Against the others", [](const auto& r) { return show_change(r.lean); });
    add.number("Same on a repeat", [](const RaterSummary& r) {
        return r.drift ? show_count(ClipCount{r.drift->same, r.drift->repeats}) : no_value;
    });
    add.number("Drift",
               [](const auto& r) { return r.drift ? show_change(r.drift->shift) : no_value; });
    return section;
}

ReportSection disagreements_section(const Scorecard& card) {
    constexpr std::ptrdiff_t most_shown = 15;
    const std::vector shown(
        card.disagreements.begin(),
        card.disagreements.begin() + std::min(most_shown, std::ssize(card.disagreements)));
    ReportSection section{.title = "Where raters are two or more points apart"};
    if (shown.size() < card.disagreements.size()) {
        section.caption =
            fmt::format("The widest {} of {}.", shown.size(), card.disagreements.size());
    }
    ColumnBuilder add(section, shown);
    add_subject_columns(card, add);
    add.text("Scores", [](const Disagreement& row) {
        std::string text;
        for (const auto& [rater, score] : row.scores) {
            text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", rater.text(), score);
        }
        return text;
    });
    return section;
}

ReportSection marks_section(const Scorecard& card) {
    ReportSection section{.title = "Marked frames"};
    ColumnBuilder add(section, card.marks);
    add_subject_columns(card, add);
    add.number("Frame", [](const auto& mark) { return std::to_string(mark.frame); });
    add.text("Fault", [](const auto& mark) {
        return std::string(mark.fault ? kind_of(*mark.fault).label : "");
    });
    add.text("Rater", &MarkedFrame::rater);
    add.text("Note", &MarkedFrame::note);
    return section;
}

ReportSection controls_section(const Scorecard& card) {
    ReportSection section{.title = "Controls",
                          .caption = "Everything but the model should be the same."};
    ColumnBuilder add(section, card.controls);
    add.text("Control", &Control::name);
    add.text("Result", [](const Control& control) { return control.held ? "Held" : "Not held"; });
    add.text("Detail", &Control::detail);
    return section;
}

ReportSection against_section(const Scorecard& card) {
    if (!card.against) return {};
    const StudyComparison& against = *card.against;
    ReportSection section{
        .title = "Against the older study" +
                 (against.older_title.empty() ? "" : ": " + against.older_title),
        .caption = fmt::format(
            "On the {} and the axes that count in both studies. This only describes: a change may "
            "come from luck or from the raters, as well as from the model.",
            counted(against.prompts.size(), "prompt"))};
    ColumnBuilder add(section, against.models);
    add.text("Model", [&](const auto& m) { return card.shown(m.name); });
    add.number("Before", [](const auto& m) { return show_score(m.before); });
    add.number("Now", [](const auto& m) { return show_score(m.now); });
    add.number("Change", [](const auto& m) {
        return m.before && m.now ? show_change(*m.now - *m.before) : no_value;
    });
    if (!against.reworded_prompts.empty()) {
        section.points.push_back(fmt::format("Not compared, because the text has changed: {}.",
                                             join_some(against.reworded_prompts)));
    }
    return section;
}

ReportSection board_section(const BoardResult& board, const Scorecard& card) {
    ReportSection section{
        .title = fmt::format("Leaderboard: {}, {}", board.name, board.date),
        .caption = "Other people's ratings, on other prompts. They are no part of the score.",
        .points = board.order_differs};
    ColumnBuilder add(section, board.rows);
    add.number("Rank", [](const auto& row) { return show_rank(row.rank); });
    add.text("Model", &BoardRow::model);
    add.number("Rating", [](const auto& row) { return fmt::format("{}", row.rating); });
    add.number("Price", [](const auto& row) { return show_money(row.price); });
    add.number("Rank in this study", [](const auto& row) { return show_rank(row.our_rank); });
    if (!board.not_on_board.empty()) {
        section.points.push_back(fmt::format("In the study, with no match on the board: {}.",
                                             join_shown(card, board.not_on_board)));
    }
    if (!board.not_in_study.empty()) {
        section.points.push_back(fmt::format("On the board, with no match in the study: {}.",
                                             join_some(board.not_in_study)));
    }
    return section;
}

std::vector<ReportSection> report_sections(const Scorecard& card) {
    std::vector<ReportSection> sections;
    for (const auto make :
         card.picks ? std::vector{gates_section, totals_section, folded_section, notes_section,
                                  pick_method_section, raters_section, controls_section}
                    : std::vector{gates_section, totals_section, folded_section, trend_section,
                                  axes_section, cost_section, notes_section, pairs_section,
                                  prompts_section, weights_section, against_section,
                                  agreement_section, raters_section, disagreements_section,
                                  faults_section, marks_section, controls_section}) {
        sections.push_back(make(card));
    }
    for (const BoardResult& board : card.boards) sections.push_back(board_section(board, card));
    std::erase_if(sections, std::mem_fn(&ReportSection::empty));
    return sections;
}

std::string report_subtitle(const Scorecard& card) {
    if (card.picks) return pick_subtitle(card);
    if (card.raters.empty()) return fmt::format("Rubric: {}.", card.rubric_name);
    return fmt::format("{}, {}, {}. Rubric: {}.", counted(card.models.size(), "model"),
                       counted(card.prompts.size() + card.prompts_left_out.size(), "prompt"),
                       counted(card.raters.size(), "rater"), card.rubric_name);
}

}  // namespace clipjury
