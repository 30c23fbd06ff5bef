#include "decide/plan_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "decide/next_clips.hpp"
#include "media/limits.hpp"
#include "record/blindness.hpp"

namespace clipjury {
namespace {

constexpr std::size_t longest_currency = 12;

// Nothing for an empty text. None of these numbers is large enough to have its thousands marked.
std::optional<double> plan_number(std::string_view typed, std::string_view what, double low,
                                  double high) {
    std::string text(trim(typed));
    if (text.empty()) return std::nullopt;
    std::ranges::replace(text, ',', '.');
    const auto number = parse_number(text);
    if (!number || *number < low || *number > high)
        fail("{} must be a number from {} to {}.", what, low, high);
    return number;
}

std::optional<int> plan_count(std::string_view typed, std::string_view what, int low, int high) {
    const auto number = plan_number(typed, what, low, high);
    if (!number) return std::nullopt;
    if (*number != std::floor(*number) || typed.contains(','))
        fail("{} must be a whole number.", what);
    return static_cast<int>(*number);
}

template <typename Number>
std::string typed_form(std::optional<Number> number) {
    return number ? fmt::to_string(*number) : "";
}

}  // namespace

PlanView plan_view(const Study& study) {
    const Snapshot snapshot(study, Certainty::quick);
    PlanView view{.estimate = estimate_plan(snapshot)};
    std::optional<NextClips> next = next_clips(snapshot);
    if (next) {
        view.clips_heading = next->describe();
    } else if (!study.manifest().previous.empty()) {
        next.emplace(NextClips{.models = study.active_models()});
        for (PromptId id; id < study.manifest().end_prompt(); ++id) next->prompts.push_back(id);
        if (lacking_clips(snapshot.study, *next).empty()) return view;
        view.clips_heading = "Make these, and drop each download on its cell on the Clips tab.";
    } else {
        return view;
    }
    // Naming the models that are still in the race would tell a blind rater which are out.
    const bool blind =
        next->models != study.active_models() && !blind_viewers(snapshot, "").empty();
    for (const LackingClips& lacking : lacking_clips(snapshot.study, *next)) {
        std::vector<std::string> names;
        names.reserve(lacking.models.size());
        for (const ModelId model : lacking.models)
            names.push_back(study.manifest().model(model).shown_name());
        view.clips.push_back({describe_shot(study, lacking.prompt),
                              blind ? counted(names.size(), "model") : join_words(names)});
    }
    if (view.clips.empty() && next->checkpoint) view.clips_heading += " None is missing.";
    if (!view.clips.empty() && blind) {
        view.clips_heading +=
            " You are scoring blind, so ask someone who is not which models those are.";
    }
    return view;
}

std::string value_of(const Manifest& manifest, PlanField field) {
    switch (field) {
        case PlanField::margin: return fmt::to_string(manifest.plan.margin);
        case PlanField::height: return typed_form(manifest.plan.require.height);
        case PlanField::fps: return typed_form(manifest.plan.require.fps);
        case PlanField::currency: return manifest.currency;
        case PlanField::round:
            return manifest.scoring.round > 0 ? fmt::to_string(manifest.scoring.round) : "";
    }
    std::unreachable();
}

void set_field(Manifest& manifest, PlanField field, std::string_view typed) {
    switch (field) {
        case PlanField::margin:
            manifest.plan.margin =
                plan_number(typed, "The margin", 0, widest_margin).value_or(default_margin);
            break;
        case PlanField::height:
            manifest.plan.require.height = plan_count(typed, "The height", 1, max_picture_side);
            break;
        case PlanField::fps:
            manifest.plan.require.fps = plan_number(typed, "The frame rate", 0.1, 1000);
            break;
        case PlanField::currency:
            if (to_code_points(trim(typed)).size() > longest_currency) {
                fail("A currency is a sign or a short word, such as $, EUR or credits.");
            }
            manifest.currency = trim(typed);
            break;
        case PlanField::round:
            manifest.scoring.round = plan_count(typed, "A round", 0, max_study_prompts).value_or(0);
            break;
    }
}

int typed_minutes(std::string_view typed) {
    return plan_count(typed, "The minutes", 0, max_rater_minutes).value_or(0);
}

}  // namespace clipjury
