// Synthetic evidence for the report's tests.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "report/scorecard.hpp"
#include "report/wording/sections.hpp"
#include "support/support.hpp"

namespace clipjury::testing {

// Clip-scope axes with these ids and weights.
Rubric rubric_of(const std::vector<WhatIfWeight>& axes);

// `rows` are what stands under the header of a scores CSV.
Evidence evidence_from_csv(const std::string& rows, const Rubric& rubric);

// One rater and one axis; models A, B, ... each have a list of scores, one for each prompt.
Evidence evidence_from_totals(const std::vector<std::vector<double>>& models);

// A study with prompts p1, p2, ..., seeds 1, 2, ... and no scores yet.
struct MadeUpStudy {
    std::vector<Entrant> models{{.name = "A"}, {.name = "B"}};
    int prompts = 3;
    int seeds = 3;
    Rubric rubric = standard_rubric();
    Undelivered undelivered = Undelivered::exclude;
    std::function<bool(const Delivery&)> refused = [](const Delivery&) { return false; };

    [[nodiscard]] Evidence evidence() const;
};

// Scores every required subject; a score of 0 leaves it unscored.
void score_as(Evidence& evidence, const std::string& rater,
              const std::function<double(const Subject&)>& score);

const ModelResult& result_of(const Scorecard& card, const std::string& model);

// Empty where the table has no such column.
std::vector<std::string> column_of(const ReportSection& table, const std::string& heading);

std::string lines_of(const std::vector<std::string>& sentences);

}  // namespace clipjury::testing
