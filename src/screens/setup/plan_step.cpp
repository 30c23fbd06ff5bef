#include "screens/setup/plan_step.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "core/text.hpp"
#include "decide/plan_view.hpp"
#include "scoring/pace.hpp"
#include "screens/common/task.hpp"
#include "screens/setup/baseline_fields.hpp"
#include "ui/text_field.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

constexpr int usual_minutes = 30;
constexpr std::size_t most_shots_listed = 30;

class PlanStep final : public SetupStep {
public:
    explicit PlanStep(DraftPtr draft) : draft_(std::move(draft)) {}

    [[nodiscard]] ui::Context context() const override { return ui::in_plan; }
    [[nodiscard]] bool working() const override { return task_.working(); }

    [[nodiscard]] bool enabled(ui::Command command) const override {
        if (command == ui::Command::use_suggestion && view_.estimate.sentences.empty())
            return false;
        return (command != ui::Command::race && command != ui::Command::use_suggestion) ||
               !draft_->locked();
    }

    [[nodiscard]] bool ticked(ui::Command command) const override {
        return (command == ui::Command::race && manifest().plan.race) ||
               (command == ui::Command::require_sound && manifest().plan.require.audio);
    }

    Outcome handle(ui::Command command) override {
        if (!enabled(command)) return {};
        switch (command) {
            case ui::Command::race: return change([](Manifest& study) { study.plan.race ^= true; });
            case ui::Command::require_sound:
                return change([](Manifest& study) { study.plan.require.audio ^= true; });
            case ui::Command::use_suggestion:
                return change([race = view_.estimate.suggests_race,
                               round = view_.estimate.suggested_round](Manifest& study) {
                    study.plan.race = race;
                    study.scoring.round = round;
                });
            default: return {};
        }
    }

    Outcome enter() override {
        resumed();
        return {};
    }
    // Colleagues may have scored meanwhile.
    void resumed() override { viewed_revision_.reset(); }
    void covered() override { closing(); }
    void closing() override { task_.cancel(); }

    Outcome update(const ui::Metrics& /*metrics*/) override {
        const bool arrived = task_.finished();
        if (arrived) view_ = task_.take();
        if (!task_.started() && viewed_revision_ != draft_->revision()) {
            viewed_revision_ = draft_->revision();
            task_.start(
                [draft = *draft_](const ProgressCallback&) { return plan_view(draft.study()); });
        }
        return {.redraw = arrived};
    }

    void draw(Canvas& canvas, Rect area) override {
        draw_outlook(canvas, ui::cut_right(area, std::min(canvas.px(420), area.width * 2 / 5)));
        area.width = std::min(area.width, canvas.px(860));
        const ui::Panel form(canvas, "plan", area, {.padding = {24, 16}});
        draw_raters(canvas);
        draw_method(canvas);
        draw_choice(canvas);
    }

private:
    [[nodiscard]] const Manifest& manifest() const { return draft_->manifest(); }

    Outcome change(const std::function<void(Manifest&)>& edit) {
        return change_with_care(draft_, [edit](Draft& draft) {
            draft.edit([&](EditableStudy& study) { edit(study.manifest); });
        });
    }

    void post_change(Canvas& canvas, std::function<void(Manifest&)> edit) {
        canvas.post([this, edit = std::move(edit)] { return change(edit); });
    }

    void draw_rater(Canvas& canvas, const ManifestRater& rater) {
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        ui::label(canvas, rater.name);
        ImGui::TableNextColumn();
        const std::string minutes = rater.minutes > 0 ? std::to_string(rater.minutes) : "";
        if (const auto typed =
                ui::text_field(canvas, "minutes", minutes, {.hint = "any", .width = 70}).text) {
            post_change(canvas, [name = rater.name, typed](Manifest& study) {
                for (ManifestRater& each : study.plan.raters) {
                    if (each.name == name) each.minutes = typed_minutes(*typed);
                }
            });
        }
        ImGui::TableNextColumn();
        const auto& shares = view_.estimate.shares;
        if (const auto share = std::ranges::find(shares, rater.name, &PlannedShare::rater);
            share != shares.end()) {
            ImGui::AlignTextToFramePadding();
            const bool too_long = share->minutes > 0 && share->seconds > share->minutes * 60.0;
            ui::label(
                canvas,
                fmt::format("{}, {}", counted(static_cast<std::size_t>(share->prompts), "prompt"),
                            rough_duration(share->seconds)),
                ui::Face::body, too_long ? ui::ink::accent : ui::ink::soft);
        }
        ImGui::TableNextColumn();
        if (ui::button(canvas, "Remove", ui::Emphasis::quiet)) {
            post_change(canvas, [name = rater.name](Manifest& study) {
                remove_sharing_rater(study.plan, name);
            });
        }
    }

    void draw_raters(Canvas& canvas) {
        ui::label(canvas, "Who will rate?", ui::Face::strong);
        ui::paragraph(canvas,
                      "Those you list share the prompts, in proportion to their minutes. Someone "
                      "who is not listed gets every prompt.",
                      ui::Face::small, ui::ink::dim);
        if (!manifest().plan.raters.empty() && ImGui::BeginTable("raters", 4)) {
            ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch, 2);
            ImGui::TableSetupColumn("Minutes", ImGuiTableColumnFlags_WidthFixed);
            ImGui::TableSetupColumn("Share", ImGuiTableColumnFlags_WidthStretch, 3);
            ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed);
            ImGui::TableHeadersRow();
            for (const ManifestRater& rater : manifest().plan.raters) {
                ImGui::PushID(rater.name.c_str());
                draw_rater(canvas, rater);
                ImGui::PopID();
            }
            ImGui::EndTable();
        }
        const ui::FieldResult typed =
            ui::text_field(canvas, "new rater", "",
                           {.hint = "Add a rater by name",
                            .width = 260,
                            .focus = std::exchange(ask_for_rater_, false)});
        if (!typed.text || trim(*typed.text).empty()) return;
        canvas.post([this, typed] {
            ask_for_rater_ = typed.entered;
            return change([name = *typed.text](Manifest& study) {
                add_sharing_rater(study.plan, name, usual_minutes);
            });
        });
    }

    void draw_setting(Canvas& canvas, PlanField field, const char* name, std::string_view hint,
                      std::string_view meaning) {
        Rect row = ui::room_left();
        row.height = nearest(ImGui::GetFrameHeight());
        canvas.text(ui::cut_left(row, canvas.px(130)), name, ui::Face::body, ui::ink::soft);
        ui::place_at(row);
        const bool fixed = field == PlanField::margin && draft_->locked();
        const auto typed = ui::text_field(canvas, name, value_of(manifest(), field),
                                          {.hint = hint, .width = 80, .read_only = fixed})
                               .text;
        if (typed)
            post_change(canvas,
                        [field, typed](Manifest& study) { set_field(study, field, *typed); });
        ImGui::SameLine();
        ui::label(canvas, meaning, ui::Face::small, ui::ink::dim);
    }

    void draw_method(Canvas& canvas) {
        ui::heading(canvas, "How is it scored?");
        const auto method = [&](bool race, const char* name, std::string_view meaning) {
            ImGui::BeginDisabled(draft_->locked());
            const int left = ui::room_left().x;
            if (ImGui::RadioButton(name, manifest().plan.race == race)) {
                post_change(canvas, [race](Manifest& study) { study.plan.race = race; });
            }
            ImGui::EndDisabled();
            ImGui::SameLine(0, std::max(0.0F, static_cast<float>(left + canvas.px(130)) -
                                                  ImGui::GetItemRectMax().x));
            ui::label(canvas, meaning, ui::Face::small, ui::ink::dim);
        };
        method(false, "Fixed study", "Every model is scored on every prompt.");
        method(true, "Race", "Beaten models drop out, and it stops once there is a choice.");
        draw_setting(canvas, PlanField::round, "Rounds of", "all",
                     "prompts. A rater who stops early still leaves complete ones.");
    }

    void draw_choice(Canvas& canvas) {
        ui::heading(canvas, "How is the model chosen?");
        draw_baseline_fields(canvas, draft_);
        draw_setting(
            canvas, PlanField::margin, "Margin", "",
            draft_->locked()
                ? "points out of 5. It locked with the rubric."
                : "points out of 5: the largest loss you would accept. It locks with the rubric.");
        draw_setting(canvas, PlanField::currency, "Currency", "none",
                     "of the models' prices, such as $, EUR or credits.");
        ui::space(canvas, 2);
        ui::paragraph(canvas,
                      "A model that misses any of these is ranked, but is never the choice.",
                      ui::Face::small, ui::ink::dim);
        draw_setting(canvas, PlanField::height, "Height", "any", "pixels or more.");
        draw_setting(canvas, PlanField::fps, "Frame rate", "any", "frames a second or more.");
        ui::command_checkbox(canvas, ui::Command::require_sound, "It must make sound",
                             manifest().plan.require.audio);
    }

    void draw_suggestion(Canvas& canvas) {
        const PlanEstimate& estimate = view_.estimate;
        const bool race = estimate.suggests_race;
        const int round = estimate.suggested_round;
        ui::caption(canvas, "Suggested");
        ui::paragraph(canvas,
                      fmt::format("{}{}", race ? "A race" : "A fixed study",
                                  round > 0 ? ", in rounds of " +
                                                  counted(static_cast<std::size_t>(round), "prompt")
                                            : ""),
                      ui::Face::title, ui::ink::text);
        ui::paragraph(canvas, estimate.why);
        if (manifest().plan.race != race || manifest().scoring.round != round) {
            ui::command_buttons(canvas, {{ui::Command::use_suggestion, "Use this plan"}});
        }
        ui::space(canvas, 6);
    }

    void draw_needed_clips(Canvas& canvas) const {
        ui::heading(canvas, "Clips needed next");
        ui::paragraph(canvas, view_.clips_heading);
        if (view_.clips.empty()) return;
        if (ui::button(canvas, "Copy the list")) {
            canvas.post([this] {
                std::string text;
                for (const NeededShot& shot : view_.clips)
                    text += fmt::format("{} (from {})\n", shot.prompt, shot.from);
                return Outcome{.notice = "The list is on the clipboard.", .copy = std::move(text)};
            });
        }
        for (const NeededShot& shot :
             std::span(view_.clips).first(std::min(view_.clips.size(), most_shots_listed))) {
            ui::label(canvas, shot.prompt);
            ui::paragraph(canvas, "From " + shot.from, ui::Face::small, ui::ink::dim);
        }
        if (view_.clips.size() <= most_shots_listed) return;
        ui::paragraph(canvas, fmt::format("The copied list has {} more.",
                                          view_.clips.size() - most_shots_listed));
    }

    void draw_outlook(Canvas& canvas, Rect area) {
        const ui::Panel panel(canvas, "outlook", area, {ui::shade::panel, {18, 16}});
        if (view_.estimate.sentences.empty()) return;
        if (!draft_->locked()) draw_suggestion(canvas);
        ui::label(canvas, "What your plan can settle", ui::Face::strong);
        for (const std::string& sentence : view_.estimate.sentences) ui::bullet(canvas, sentence);
        if (!view_.clips_heading.empty()) draw_needed_clips(canvas);
    }

    DraftPtr draft_;
    PlanView view_;
    std::optional<int> viewed_revision_;
    bool ask_for_rater_ = false;
    Task<PlanView> task_;
};

}  // namespace

std::unique_ptr<SetupStep> plan_step(DraftPtr draft) {
    return std::make_unique<PlanStep>(std::move(draft));
}

}  // namespace clipjury
