#include "screens/setup/grid_inspector.hpp"

#include <fmt/ranges.h>

#include <ranges>

#include "core/formats/typed_number.hpp"
#include "core/text.hpp"
#include "decide/plan_view.hpp"
#include "screens/common/dialogs.hpp"
#include "ui/text_field.hpp"

namespace clipjury {
namespace {

using PriceField = std::optional<double> ManifestModel::*;

Outcome set_price(const DraftPtr& draft, ModelId model, PriceField field,
                  const std::string& typed) {
    const auto store = [=](std::optional<double> price, const std::string& currency) {
        draft->edit([&](EditableStudy& study) {
            if (study.manifest.currency.empty())
                set_field(study.manifest, PlanField::currency, currency);
            study.manifest.models[model.index()].*field = price;
        });
        return Outcome{};
    };
    const std::string sign = currency_sign_in(typed);
    const std::string& currency = draft->manifest().currency;
    const auto set = [=](std::optional<double> price) {
        if (!price || !sign.empty() || !currency.empty()) return store(price, sign);
        return ask_for_text({"Which currency is that price in?",
                             {"Type a sign, a code or a word, such as $, EUR or credits. It "
                              "applies to every price."}},
                            "", [=](const std::string& answer) {
                                if (trim(answer).empty())
                                    fail("A price needs its currency, such as $ or EUR.");
                                return store(price, answer);
                            });
    };
    if (trim(typed).empty()) return set({});
    if (!sign.empty() && !currency_sign_in(currency).empty() &&
        sign != currency_sign_in(currency)) {
        fail("The other prices are in {}. Convert this one, or change the currency under Plan.",
             currency);
    }
    const std::vector<double> readings = readings_of(typed);
    if (readings.empty() || readings.front() < 0) fail("Type the price as a number, such as 0.75.");
    if (readings.size() == 1) return set(readings.front());
    return ask_which(
        {"Which price is that?",
         {fmt::format("{} can mean either of these, depending on the country.", trim(typed))}},
        {{fmt::format("{:g}", readings[0]), "With a decimal mark"},
         {fmt::format("{:.0f}", readings[1]), "With a mark between the thousands"}},
        [=](std::size_t chosen) { return set(readings[chosen]); });
}

std::vector<std::string> tags_in(std::string_view typed) {
    std::vector<std::string> tags;
    for (const auto part : std::views::split(typed, ',')) {
        const std::string_view tag = trim({part.begin(), part.end()});
        if (!tag.empty()) tags.emplace_back(tag);
    }
    return tags;
}

// At 100%, for two fields side by side.
double half_width(const Canvas& canvas) {
    return (ui::room_left().width / canvas.metrics().scale - 9) / 2;
}

// Posts a change that is given the study and the typed text.
template <typename Change>
void on_typed(Canvas& canvas, const DraftPtr& draft, const ui::FieldResult& typed, Change change) {
    if (typed.text)
        canvas.post([=, text = *typed.text] {
            draft->edit([&](EditableStudy& study) { change(study, text); });
        });
}

// The same, for a change that would invalidate existing scores.
template <typename Change>
void on_retyped(Canvas& canvas, const DraftPtr& draft, const ui::FieldResult& typed,
                Change change) {
    if (!typed.text) return;
    canvas.post([=, text = *typed.text] {
        return change_with_care(draft, [=](Draft& changed) {
            changed.edit([&](EditableStudy& study) { change(study, text); });
        });
    });
}

}  // namespace

void draw_model_fields(Canvas& canvas, const DraftPtr& draft, ModelId model, GridField focus) {
    const ManifestModel& entry = draft->manifest().model(model);
    const double half = half_width(canvas);
    ImGui::PushID(entry.name.c_str());
    on_retyped(canvas, draft,
               ui::labelled_field(canvas, "Model", entry.name,
                                  {.width = half, .focus = focus == GridField::model_name}),
               [=](EditableStudy& study, const std::string& name) { study.rename(model, name); });
    ui::tooltip(canvas, "Give it another model's name, and the two are merged.");
    ImGui::SameLine();
    on_typed(canvas, draft,
             ui::labelled_field(canvas, "Shown in reports as", entry.display_name,
                                {.hint = entry.name, .width = half}),
             [=](EditableStudy& study, const std::string& name) {
                 study.manifest.models[model.index()].display_name = trim(name);
             });

    const auto price_field = [&](const char* label, PriceField field, bool focused) {
        const std::optional<double>& price = entry.*field;
        const ui::FieldResult typed =
            ui::labelled_field(canvas, label, price ? fmt::format("{}", *price) : "",
                               {.hint = "Optional", .width = half, .focus = focused});
        if (typed.text)
            canvas.post([=, text = *typed.text] { return set_price(draft, model, field, text); });
    };
    price_field("Price of an attempt", &ManifestModel::price, focus == GridField::price);
    ImGui::SameLine();
    price_field("Price of a second", &ManifestModel::price_per_second, false);
    ImGui::PopID();
}

void draw_prompt_fields(Canvas& canvas, const DraftPtr& draft, PromptId prompt, GridField focus) {
    const ManifestPrompt& entry = draft->manifest().prompt(prompt);
    const double half = half_width(canvas);
    ImGui::PushID(entry.id.c_str());
    on_retyped(canvas, draft,
               ui::labelled_field(canvas, "Prompt", entry.id,
                                  {.width = half, .focus = focus == GridField::prompt_name}),
               [=](EditableStudy& study, const std::string& name) { study.rename(prompt, name); });
    ImGui::SameLine();
    on_typed(canvas, draft,
             ui::labelled_field(canvas, "Tags", fmt::format("{}", fmt::join(entry.tags, ", ")),
                                {.hint = "people, product", .width = half}),
             [=](EditableStudy& study, const std::string& tags) {
                 study.manifest.prompts[prompt.index()].tags = tags_in(tags);
             });
    const int lines = std::clamp(ui::room_left().height / nearest(ImGui::GetFontSize()) - 5, 4, 12);
    on_retyped(
        canvas, draft,
        ui::labelled_field(canvas, "Text that the models were given", entry.text,
                           {.hint = "Raters read this beside the clips",
                            .lines = lines,
                            .focus = focus == GridField::prompt_text}),
        [=](EditableStudy& study, const std::string& text) { study.set_text(prompt, text); });
    ImGui::PopID();
}

}  // namespace clipjury
