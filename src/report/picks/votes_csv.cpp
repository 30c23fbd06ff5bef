#include "report/picks/votes_csv.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/error.hpp"
#include "core/formats/csv.hpp"
#include "core/text.hpp"
#include "report/input/csv_names.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

bool read_picked(const CsvTable& table, std::size_t row) {
    const std::string word = fold(table.text(row, "picked"));
    if (word == "true" || word == "false") return word == "true";  // As a data frame writes it.
    const std::string number = plain_whole_number(word);
    if (number != "0" && number != "1") {
        table.refuse(row, fmt::format("picked is \"{}\". Write 1 for the best pane, and else 0",
                                      printable_line(table.text(row, "picked"))));
    }
    return number == "1";
}

}  // namespace

Evidence read_votes_csv(const Path& file) {
    const CsvTable table(read_text(file), file.string(),
                         {.required = {"trial", "rater", "prompt", "model", "picked"},
                          .optional = {"seed", "label"}});
    Evidence evidence{.title = file.stem().string(), .margin = default_pick_margin};
    std::vector<Vote>& votes = evidence.picks.emplace().votes;
    FirstSpellings raters;
    FirstSpellings models;
    FirstSpellings prompts;
    std::map<std::array<std::string, 4>, std::size_t> trials;
    std::vector<std::vector<std::size_t>> rows;  // Of each vote.
    for (std::size_t row = 0; row < table.size(); ++row) {
        evidence.synthetic |= fold(table.text(row, "label")).contains("synthetic");
        const std::array key{plain_whole_number(table.required_text(row, "trial")),
                             raters.of(table.required_text(row, "rater")),
                             prompts.of(table.required_text(row, "prompt")),
                             plain_whole_number(table.text(row, "seed"))};
        const auto [trial, is_new] = trials.try_emplace(key, votes.size());
        if (is_new) {
            votes.push_back({key[0], key[1], key[2], key[3]});
            rows.emplace_back();
        }
        std::vector<VotedModel>& panes = votes[trial->second].models;
        const std::string& model = models.of(table.required_text(row, "model"));
        if (models.all().size() > max_csv_models) {
            table.refuse(row, fmt::format("there are more than {} models, which is the limit",
                                          max_csv_models));
        }
        const auto pane = static_cast<std::size_t>(
            std::ranges::find(panes, model, &VotedModel::model) - panes.begin());
        if (pane < panes.size()) {
            table.refuse(row, fmt::format("this repeats the trial and the model of line {}. Remove "
                                          "one, or give each trial a number of its own",
                                          table.line(rows[trial->second][pane])));
        }
        panes.push_back({model, read_picked(table, row)});
        rows[trial->second].push_back(row);
    }
    if (votes.empty()) fail("{} has no votes under its header.", file.string());
    for (const std::vector<std::size_t>& panes : rows) {
        if (panes.size() > 1) continue;
        table.refuse(panes.front(),
                     "this trial has only one pane. Give a row to each model that was shown, with "
                     "the same trial, rater, prompt and seed");
    }
    for (const std::string& name : models.all()) evidence.models.push_back({.name = name});
    for (const std::string& id : prompts.all()) evidence.prompts.push_back({.id = id});
    return evidence;
}

std::string votes_as_csv(const Scorecard& card) {
    std::string text =
        fmt::format("trial,rater,prompt,seed,model,picked{}\n", card.synthetic ? ",label" : "");
    for (const Vote& vote : card.picks->evidence.votes) {
        for (const auto& [model, picked] : vote.models) {
            std::vector<std::string> cells{csv_cell(vote.trial),  csv_cell(vote.rater),
                                           csv_cell(vote.prompt), csv_cell(vote.seed),
                                           csv_cell(model),       picked ? "1" : "0"};
            if (card.synthetic) cells.emplace_back("synthetic");
            text += csv_line(cells);
        }
    }
    return text;
}

std::string picks_as_table_csv(const Scorecard& card) {
    std::string text =
        "rank,model,display_name,choice,out,close,rating,trials,against,wins,ties,losses,lead_low,"
        "lead_high,label\n";
    for (std::size_t i = 0; card.choice && i < card.models.size(); ++i) {
        const PickedModel& model = card.picks->models[i];
        const auto against = [&](double figure) {
            return i == card.picks->reference ? "" : fmt::format("{}", figure);
        };
        const std::vector<std::string> cells{std::to_string(i + 1),
                                             csv_cell(card.models[i].name),
                                             csv_cell(card.models[i].display_name),
                                             std::string(i == 0 ? name_of(card.choice->kind) : ""),
                                             model.out ? "1" : "0",
                                             model.close ? "1" : "0",
                                             fmt::format("{}", model.rating),
                                             std::to_string(model.trials),
                                             csv_cell(card.models[card.picks->reference].name),
                                             against(model.counts.wins),
                                             against(model.counts.ties),
                                             against(model.counts.losses),
                                             against(model.lowest_lead),
                                             against(model.highest_lead),
                                             card.synthetic ? "synthetic" : ""};
        text += csv_line(cells);
    }
    return text;
}

}  // namespace clipjury
