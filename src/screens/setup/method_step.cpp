// How the clips are judged: against a rubric, or by picks with one question.
#include <algorithm>

#include "core/text.hpp"
#include "decide/picks/study_picks.hpp"
#include "decide/plan_view.hpp"
#include "rubric/pick_question.hpp"
#include "screens/setup/baseline_fields.hpp"
#include "screens/setup/steps.hpp"
#include "study/sweep.hpp"
#include "ui/text_field.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

class MethodStep final : public SetupStep {
public:
    explicit MethodStep(DraftPtr draft) : draft_(std::move(draft)), rubric_(rubric_step(draft_)) {}

    [[nodiscard]] ui::Context context() const override {
        return picks() ? ui::in_question : rubric_->context();
    }
    [[nodiscard]] bool enabled(ui::Command command) const override {
        return picks() || rubric_->enabled(command);
    }
    Outcome handle(ui::Command command) override {
        return picks() ? Outcome{} : rubric_->handle(command);
    }
    Outcome enter() override { return rubric_->enter(); }

    Outcome update(const ui::Metrics& metrics) override {
        if (!picks()) return rubric_->update(metrics);
        if (std::exchange(viewed_revision_, draft_->revision()) == draft_->revision()) return {};
        outlook_ = pick_outlook(draft_->study());
        return {.redraw = true};
    }

    void draw(Canvas& canvas, Rect area) override {
        draw_methods(canvas, ui::cut_top(area, canvas.px(44)));
        if (!picks()) return rubric_->draw(canvas, area);
        draw_outlook(canvas, ui::cut_right(area, std::min(canvas.px(420), area.width * 2 / 5)));
        area.width = std::min(area.width, canvas.px(860));
        const ui::Panel form(canvas, "question", area, {.padding = {24, 16}});
        draw_questions(canvas);
        draw_minutes(canvas);
        ui::heading(canvas, "What do you need to know?");
        draw_baseline_fields(canvas, draft_);
    }

private:
    [[nodiscard]] const Manifest& manifest() const { return draft_->manifest(); }
    [[nodiscard]] const std::optional<PickRules>& picks() const { return manifest().plan.picks; }

    void post_change(Canvas& canvas, std::function<void(StudyPlan&)> edit) {
        canvas.post([this, edit = std::move(edit)] {
            return change_with_care(draft_, [edit](Draft& draft) {
                draft.edit([&](EditableStudy& study) { edit(study.manifest.plan); });
            });
        });
    }
    void post_question(Canvas& canvas, std::optional<std::string> question) {
        post_change(canvas,
                    [question = std::move(question)](StudyPlan& plan) { plan.ask(question); });
    }

    void draw_methods(Canvas& canvas, Rect area) {
        canvas.backdrop({area.x, area.bottom() - 1, area.width, 1}, ui::shade::edge);
        const ui::Panel strip(canvas, "methods", area, {.padding = {24, 7}, .scrolls = false});
        ImGui::BeginDisabled(draft_->locked());
        if (ImGui::RadioButton("Score each clip", !picks())) post_question(canvas, std::nullopt);
        ImGui::SameLine(0, canvas.pxf(24));
        if (ImGui::RadioButton("Pick the best, side by side", picks().has_value()) && !picks())
            post_question(canvas, "");
        ImGui::EndDisabled();
        ImGui::SameLine(0, canvas.pxf(24));
        ui::label(canvas,
                  draft_->locked() ? "This is locked, because judging has begun."
                  : is_a_sweep(manifest()) && manifest().previous.empty()
                      ? "These are settings of one model, so picks suit them."
                      : "Scores suit different models. Picks suit checkpoints "
                        "or settings of one.",
                  ui::Face::small, ui::ink::dim);
    }

    void draw_questions(Canvas& canvas) {
        ui::label(canvas, "What are you looking for?", ui::Face::strong);
        ui::paragraph(canvas, "Every trial asks the same question. It locks at the first pick.",
                      ui::Face::small, ui::ink::dim);
        const bool has_references = std::ranges::any_of(
            manifest().prompts,
            [](const ManifestPrompt& prompt) { return !prompt.reference.empty(); });
        for (const ReadyQuestion& ready : ready_questions) {
            const int left = ui::room_left().x;
            ImGui::BeginDisabled(draft_->locked());
            if (ImGui::RadioButton(ready.name, picks()->question == ready.text))
                post_question(canvas, ready.text);
            ImGui::EndDisabled();
            ImGui::SameLine(0, std::max(0.0F, static_cast<float>(left + canvas.px(190)) -
                                                  ImGui::GetItemRectMax().x));
            ui::label(canvas,
                      ready.needs_reference && !has_references
                          ? fmt::format("{} Add its image on the Clips tab.", ready.text)
                          : ready.text,
                      ui::Face::small, ui::ink::dim);
        }
        ui::space(canvas, 4);
        const auto typed = ui::labelled_field(canvas, "Or write your own", picks()->question,
                                              {.read_only = draft_->locked()});
        if (typed.text) post_question(canvas, std::string(trim(*typed.text)));
    }

    void draw_minutes(Canvas& canvas) {
        ui::heading(canvas, "How long do you have?");
        const auto typed =
            ui::text_field(canvas, "minutes", std::to_string(picks()->minutes), {.width = 70}).text;
        if (typed) {
            post_change(canvas, [typed](StudyPlan& plan) {
                const int minutes = typed_minutes(*typed);
                plan.picks->minutes = minutes > 0 ? minutes : PickRules{}.minutes;
            });
        }
        ImGui::SameLine();
        ui::label(canvas,
                  fmt::format("minutes, or about {} picks. You can stop sooner, or keep going.",
                              nearest(picks()->minutes * 60 / typical_pick_seconds)),
                  ui::Face::small, ui::ink::dim);
    }

    void draw_outlook(Canvas& canvas, Rect area) const {
        const ui::Panel panel(canvas, "outlook", area, {ui::shade::panel, {18, 16}});
        ui::label(canvas, "How it works", ui::Face::strong);
        ui::paragraph(
            canvas,
            "You see up to four clips of one case, which is one prompt at one seed. Their "
            "names are hidden. Pick the best, and the next trial sets the leader against "
            "its most hopeful rivals.");
        ui::heading(canvas, "What it can prove");
        ui::paragraph(canvas, outlook_);
    }

    DraftPtr draft_;
    std::unique_ptr<SetupStep> rubric_;
    std::optional<int> viewed_revision_;
    std::string outlook_;
};

}  // namespace

std::unique_ptr<SetupStep> method_step(DraftPtr draft) {
    return std::make_unique<MethodStep>(std::move(draft));
}

}  // namespace clipjury
