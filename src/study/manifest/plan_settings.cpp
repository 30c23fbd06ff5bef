#include "study/manifest/plan_settings.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>

#include "core/text.hpp"
#include "media/limits.hpp"
#include "rubric/pick_question.hpp"

namespace clipjury {
namespace {

int read_minutes(const TomlTable& scoring, const std::string& text) {
    const double given = parse_number(text).value_or(-1);
    if (given < 0 || given > max_rater_minutes || given != std::floor(given))
        scoring.refuse("minutes",
                       fmt::format("must be whole numbers from 0 to {}", max_rater_minutes));
    return static_cast<int>(given);
}

// Picks take one number more than there are names, which is for everyone else.
void read_pick_rules(const TomlTable& scoring, StudyPlan& plan) {
    const std::string question(trim(scoring.text("question").value_or("")));
    if (scoring.choice("method", {"rubric", "picks"}).value_or(0) == 0) {
        if (question.empty()) return;
        scoring.refuse("question", R"(is for picks. Add method = "picks", or remove it)");
    }
    if (plan.race) scoring.refuse("race", "is for scores: picks always stop early. Remove it");
    plan.ask(question);
    const std::vector<std::string> minutes = scoring.texts("minutes");
    if (minutes.size() <= scoring.texts("raters").size()) return;
    if (const int given = read_minutes(scoring, minutes.back())) plan.picks->minutes = given;
}

std::vector<ManifestRater> read_sharing_raters(const TomlTable& scoring, bool picks) {
    const std::vector<std::string> names = scoring.texts("raters");
    const std::vector<std::string> minutes = scoring.texts("minutes");
    if (names.size() > max_study_raters) {
        scoring.refuse("raters", fmt::format("is past the limit of {} names", max_study_raters));
    }
    if (minutes.size() > names.size() + (picks ? 1 : 0)) {
        scoring.refuse("minutes", "has more numbers than `raters` has names. Give one for each");
    }
    std::vector<ManifestRater> raters;
    std::set<std::string> listed;
    for (const std::string& written : names) {
        ManifestRater rater{.name = std::string(trim(written))};
        if (rater.name.empty()) scoring.refuse("raters", "has an empty name. Remove it");
        if (!listed.insert(fold(rater.name)).second) {
            scoring.refuse("raters", fmt::format("lists {} twice. List each rater once",
                                                 printable_line(rater.name)));
        }
        if (raters.size() < minutes.size())
            rater.minutes = read_minutes(scoring, minutes[raters.size()]);
        raters.push_back(std::move(rater));
    }
    return raters;
}

std::vector<Handover> read_handovers(const TomlTable& root) {
    std::vector<Handover> handovers;
    std::map<std::string, std::string> heirs;
    for (const TomlTable& table : root.tables("handover")) {
        table.allow_only({"from", "to"});
        if (handovers.size() == max_study_raters) {
            table.refuse("from", fmt::format("is past the limit of {}", max_study_raters));
        }
        handovers.push_back({std::string(trim(table.required_text("from"))),
                             std::string(trim(table.required_text("to")))});
        const std::string from = fold(handovers.back().from);
        std::string last = fold(handovers.back().to);
        while (last != from && heirs.contains(last)) last = heirs[last];
        if (last == from) table.refuse("to", "hands the share back to its own rater. Remove it");
        if (!heirs.emplace(from, fold(handovers.back().to)).second) {
            table.refuse("from", "is the same as an earlier hand-over's. Remove one");
        }
    }
    return handovers;
}

}  // namespace

void StudyPlan::ask(std::optional<std::string> question) {
    if (picks.has_value() != question.has_value()) {
        picks = question ? std::optional(PickRules{}) : std::nullopt;
        margin = usual_margin();
        race = false;
    }
    if (question)
        picks->question = question->empty() ? ready_questions.front().text : std::move(*question);
}

StudyPlan read_study_plan(const TomlTable& root) {
    StudyPlan plan{.handovers = read_handovers(root)};
    if (const auto scoring = root.table("scoring")) {
        plan.race = scoring->flag("race").value_or(false);
        read_pick_rules(*scoring, plan);
        plan.margin = scoring->number("margin", 0, plan.picks ? widest_pick_margin : widest_margin)
                          .value_or(plan.usual_margin());
        plan.baseline = trim(scoring->text("baseline").value_or(""));
        plan.test =
            static_cast<BaselineTest>(scoring->choice("test", {"no_worse", "better"}).value_or(0));
        plan.first_look = scoring->texts("first_look");
        plan.raters = read_sharing_raters(*scoring, plan.picks.has_value());
    }
    if (const auto require = root.table("require")) {
        require->allow_only({"height", "fps", "audio"});
        plan.require = {.height = require->integer("height", 1, max_picture_side),
                        .fps = require->number("fps", 0.1, 1000),
                        .audio = require->flag("audio").value_or(false)};
    }
    return plan;
}

}  // namespace clipjury
