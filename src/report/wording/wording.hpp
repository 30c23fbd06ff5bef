// Numbers and lists as every format of the report spells them. Rounding happens here alone.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "report/scorecard.hpp"

namespace clipjury {

inline constexpr const char* no_value = "-";

std::string show_score(std::optional<double> score);                      // "3.85"
std::string show_change(std::optional<double> change);                    // "+0.13"
std::string show_interval(const std::optional<ScoreInterval>& interval);  // "3.61 to 4.09"
// Whether a model's max_loss says anything: the scale itself bounds a loss.
bool is_bounded(std::optional<double> max_loss);
// With as many decimals as it takes to show on which side of the margin it lies.
std::string show_loss(std::optional<double> max_loss, double margin);
std::string show_margin(double margin);
std::string show_money(std::optional<double> amount);
// "$1.20" for a sign, and "1.20 EUR" for a code or a word.
std::string show_cost(std::optional<double> amount, std::string_view currency);
std::string show_percent(double share);
std::string show_count(const std::optional<ClipCount>& count);  // "21 of 24"

// What makes a clip usable: "3 or more on every axis".
std::string usable_rule(const Scorecard& card);
// The same as a sentence, for wherever a cost is shown.
std::string usable_sentence(const Scorecard& card);

// "The choice", "Beaten by Veo", "Lacks sound". Empty where nothing has been decided.
std::string standing_of(const Scorecard& card, const ModelResult& model);

// "winner", "safe" or "open", as JSON and CSV give it.
std::string_view name_of(ChoiceKind kind);

// These models as people read them: "Gen-3 and Kling".
std::string join_shown(const Scorecard& card, std::span<const std::string> models);

// A phrase for an error, which lists the axes that there are.
std::string no_such_axis(std::string_view name, const Rubric& rubric);

}  // namespace clipjury
