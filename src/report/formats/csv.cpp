#include <fmt/core.h>

#include <algorithm>

#include "core/formats/csv.hpp"
#include "report/formats/formats.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

// Every digit that is needed to read the same number back.
template <typename Number>
std::string exact_cell(const std::optional<Number>& value) {
    return value ? fmt::format("{}", *value) : "";
}

template <typename Whole, typename Part>
std::string exact_cell(const std::optional<Whole>& whole, Part Whole::* part) {
    return whole ? fmt::format("{}", (*whole).*part) : "";
}

// The words that hold, with spaces between.
std::string label_cell(std::initializer_list<std::pair<bool, std::string_view>> words) {
    std::string label;
    for (const auto& [holds, word] : words) {
        if (holds) label += fmt::format("{}{}", label.empty() ? "" : " ", word);
    }
    return label;
}

}  // namespace

std::string report_as_scores_csv(const Scorecard& card) {
    const bool labelled = card.synthetic || !card.incomplete_prompts.empty();
    std::string text = "rater,model,prompt,seed,axis,score";
    const bool renamed = std::ranges::any_of(
        card.models, [](const ModelResult& model) { return model.display_name != model.name; });
    text += fmt::format("{}{}\n", labelled ? ",label" : "", renamed ? ",display_name" : "");
    for (const Rating& rating : card.scores) {
        const auto& [model, prompt, seed, axis] = rating.subject;
        std::vector cells{csv_cell(rating.rater), csv_cell(model), csv_cell(prompt),
                          csv_cell(seed),         csv_cell(axis),  fmt::format("{}", rating.score)};
        if (labelled) {
            cells.push_back(label_cell({{card.synthetic, "synthetic"},
                                        {card.incomplete_prompts.contains(prompt), "incomplete"}}));
        }
        if (renamed) cells.push_back(csv_cell(card.shown(model)));
        text += csv_line(cells);
    }
    return text;
}

std::string report_as_table_csv(const Scorecard& card) {
    std::vector<std::string> header{
        "rank",         "model",  "score",  "shared_score", "interval_low", "interval_high",
        "weakest_axis", "usable", "judged", "delivered",    "asked",        "cost_per_usable_clip",
        "label"};
    for (const ScorecardAxis& axis : card.axes) header.push_back(csv_cell(axis.axis.id));
    // After the axes, so that every earlier column keeps its place.
    header.insert(header.end(), {"display_name", "choice", "max_loss", "out_at",
                                 "cost_per_100_usable", "currency"});
    std::string text = csv_line(header);
    for (const ModelResult& model : card.models) {
        std::vector cells{
            exact_cell(model.rank),
            csv_cell(model.name),
            exact_cell(model.score),
            exact_cell(model.shared_score),
            exact_cell(model.interval, &ScoreInterval::low),
            exact_cell(model.interval, &ScoreInterval::high),
            csv_cell(model.weakest_axis ? card.axes[*model.weakest_axis].axis.id : ""),
            exact_cell(model.usable, &ClipCount::count),
            exact_cell(model.usable, &ClipCount::of),
            exact_cell(model.delivered, &ClipCount::count),
            exact_cell(model.delivered, &ClipCount::of),
            exact_cell(model.cost_per_usable_clip),
            label_cell({{card.synthetic, "synthetic"},
                        {card.what_if, "what-if"},
                        {card.partial, "partial"}})};
        for (const auto& mean : model.axis_means) cells.push_back(exact_cell(mean));
        const bool chosen = card.choice && card.choice->model == model.name;
        cells.insert(
            cells.end(),
            {csv_cell(model.display_name), std::string(chosen ? name_of(card.choice->kind) : ""),
             exact_cell(model.max_loss), exact_cell(model.out_at),
             exact_cell(model.cost_per_100_usable()), csv_cell(card.currency)});
        text += csv_line(cells);
    }
    return text;
}

}  // namespace clipjury
