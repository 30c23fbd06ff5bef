#include "report/made_up.hpp"

#include <algorithm>
#include <stdexcept>

#include "report/input/scores_csv.hpp"

namespace clipjury::testing {
namespace {

void require_prompt(const MadeUpStudy& study, const std::string& prompt, Protocol& protocol) {
    std::vector<Delivery> came;
    bool enough_seeds = true;
    for (const Entrant& model : study.models) {
        const std::size_t before = came.size();
        for (int seed = 1; seed <= study.seeds; ++seed) {
            Delivery delivery{model.name, prompt, std::to_string(seed)};
            delivery.delivered = !study.refused(delivery);
            protocol.deliveries.push_back(delivery);
            if (delivery.delivered) came.push_back(delivery);
        }
        enough_seeds = enough_seeds && came.size() - before >= seeds_shown;
    }
    for (const Axis& axis : study.rubric.axes) {
        for (const Entrant& model : study.models) {
            if (axis.needs_audio && !model.audio) continue;
            if (axis.scope == Scope::seeds) {
                if (enough_seeds) protocol.required.push_back({model.name, prompt, "", axis.id});
                continue;
            }
            for (const Delivery& clip : came) {
                if (clip.model == model.name)
                    protocol.required.push_back({model.name, prompt, clip.seed, axis.id});
            }
        }
    }
}

}  // namespace

Rubric rubric_of(const std::vector<WhatIfWeight>& axes) {
    Rubric rubric{.name = "test"};
    for (const auto& [id, weight] : axes)
        rubric.axes.push_back({.id = id, .name = id, .weight = weight});
    return rubric;
}

Evidence evidence_from_csv(const std::string& rows, const Rubric& rubric) {
    const Scratch scratch;
    return read_scores_csv(
        scratch.write("scores.csv", "rater,model,prompt,seed,axis,score\n" + rows), rubric);
}

Evidence evidence_from_totals(const std::vector<std::vector<double>>& models) {
    Evidence evidence{.rubric = rubric_of({{"value", 1}})};
    for (std::size_t i = 0; i < models.front().size(); ++i)
        evidence.prompts.push_back({.id = "p" + std::to_string(i + 1)});
    for (const auto& scores : models) {
        const std::string name(1, static_cast<char>('A' + evidence.models.size()));
        evidence.models.push_back({.name = name});
        for (std::size_t i = 0; i < scores.size(); ++i) {
            evidence.ratings.push_back(
                {"r", {name, evidence.prompts[i].id, "", "value"}, scores[i]});
        }
    }
    return evidence;
}

Evidence MadeUpStudy::evidence() const {
    Evidence made{.title = "Made up",
                  .rubric = rubric,
                  .models = models,
                  .protocol = Protocol{.undelivered = undelivered}};
    for (int prompt = 1; prompt <= prompts; ++prompt) {
        made.prompts.push_back({.id = "p" + std::to_string(prompt)});
        require_prompt(*this, made.prompts.back().id, *made.protocol);
    }
    return made;
}

void score_as(Evidence& evidence, const std::string& rater,
              const std::function<double(const Subject&)>& score) {
    for (const Subject& subject : evidence.protocol->required) {
        if (const double given = score(subject); given > 0)
            evidence.ratings.push_back({rater, subject, given});
    }
}

const ModelResult& result_of(const Scorecard& card, const std::string& model) {
    const auto found = std::ranges::find(card.models, model, &ModelResult::name);
    if (found == card.models.end()) throw std::out_of_range("the scorecard has no " + model);
    return *found;
}

std::vector<std::string> column_of(const ReportSection& table, const std::string& heading) {
    const auto column = std::ranges::find(table.columns, heading, &ReportColumn::heading);
    return column == table.columns.end() ? std::vector<std::string>() : column->cells;
}

std::string lines_of(const std::vector<std::string>& sentences) {
    std::string text;
    for (const std::string& sentence : sentences) text += sentence + "\n";
    return text;
}

}  // namespace clipjury::testing
