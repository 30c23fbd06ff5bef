// The second step of set-up: what is judged.
#include "app/errands.hpp"
#include "app/setup_screens.hpp"
#include "core/error.hpp"
#include "rubric/rubric_edit.hpp"
#include "ui/rubric_form.hpp"
#include "ui/scoring_panels.hpp"

namespace clipjury {
namespace {

using ui::Command;

class RubricScreen final : public Screen {
public:
    RubricScreen(Services& services, DraftPtr draft)
        : services_(services), draft_(std::move(draft)) {}

    [[nodiscard]] ui::Context context() const override { return ui::in_rubric; }

    void handle(const ui::Action& action) override {
        const std::size_t count = axes().size();
        switch (action.command) {
            case Command::confirm: return go_to_findings(services_, draft_);
            case Command::back: services_.next_screen = grid_screen(services_, draft_); return;
            case Command::undo: return draft_->undo();
            case Command::choose: axis_ = static_cast<std::size_t>(action.value); return;
            case Command::next_axis: axis_ = (axis_ + 1) % count; return;
            case Command::previous_axis: axis_ = (axis_ + count - 1) % count; return;
            case Command::select: field_ = action.value; return;
            case Command::select_up: field_ = std::max(field_ - 1, 0); return;
            case Command::select_down: field_ = std::min(field_ + 1, axis_fields - 1); return;
            default: break;
        }
        if (draft_->locked()) fail("The rubric locked at the first score.");
        switch (action.command) {
            case Command::edit: return edit();
            case Command::preset:
                return draft_->edit_rubric(
                    [&](Rubric& rubric) { rubric = load_rubric(other_preset()); });
            case Command::remove:
                return draft_->edit_rubric([&](Rubric& rubric) { remove_axis(rubric, axis_); });
            case Command::add_axis:
                return ask_for_text(
                    services_,
                    {"Add an axis", "The one thing that it judges, such as Legible text."},
                    [this](const std::string& name) {
                        draft_->edit_rubric([&](Rubric& rubric) { add_axis(rubric, name); });
                        axis_ = axes().size() - 1;
                    });
            default: return;
        }
    }

    bool update() override {
        axis_ = std::min(axis_, axes().size() - 1);
        return false;
    }

    void draw(ui::Painter& painter, Scene& /*scene*/) override {
        Rect area = services_.metrics.all();
        ui::draw_setup_bar(painter, area, 1);
        ui::draw_footer(painter, area,
                        {{Command::confirm, "Next", true},
                         {Command::back, "Back"},
                         {Command::help, "Keys"},
                         {Command::undo, "Undo"}},
                        services_.notice, "Tab chooses an axis, and the arrows a field.");
        ui::RubricFormView view{
            .title = "The rubric: " + draft_->rubric().name,
            .lead = draft_->locked()
                        ? "It locked at the first score, so it can be read but not changed."
                        : "It locks at the first score, so that nobody can tune it to a result. "
                          "Change it now, or go on.",
            .axis = static_cast<int>(axis_),
            .field = field_};
        double total = 0;
        for (const Axis& axis : axes()) total += axis.weight;
        for (const Axis& axis : axes())
            view.axes.push_back({axis.name, fmt::format("{:.0f}%", 100 * axis.weight / total)});
        for (int i = 0; i < axis_fields; ++i) {
            const auto field = static_cast<AxisField>(i);
            view.fields.push_back({label_of(field), value_of(axes()[axis_], field)});
        }
        if (!draft_->locked()) {
            view.choices = {{Command::edit, "Change this field"},
                            {Command::add_axis, "Add an axis"},
                            {Command::remove, "Remove this axis"},
                            {Command::preset, "Start from " + other_preset()}};
        }
        ui::draw_rubric_form(painter, area, view);
    }

private:
    [[nodiscard]] const std::vector<Axis>& axes() const { return draft_->rubric().axes; }
    [[nodiscard]] std::string other_preset() const {
        return draft_->rubric().name == "standard" ? "silent-product" : "standard";
    }

    void edit() {
        const auto field = static_cast<AxisField>(field_);
        const auto set = [this, field](const std::string& typed) {
            draft_->edit_rubric([&](Rubric& rubric) { set_field(rubric, axis_, field, typed); });
        };
        if (is_switch(field)) return set("");
        ask_for_text(services_,
                     {label_of(field), axes()[axis_].name, value_of(axes()[axis_], field)}, set);
    }

    Services& services_;
    DraftPtr draft_;
    std::size_t axis_ = 0;
    int field_ = static_cast<int>(AxisField::weight);
};

}  // namespace

std::unique_ptr<Screen> rubric_screen(Services& services, DraftPtr draft) {
    return std::make_unique<RubricScreen>(services, std::move(draft));
}

}  // namespace clipjury
