// The step of set-up that says what is judged.
#include <algorithm>
#include <utility>

#include "rubric/rubric_edit.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/setup/steps.hpp"
#include "ui/text_field.hpp"

namespace clipjury {
namespace {

using ui::Command;

class RubricStep final : public SetupStep {
public:
    explicit RubricStep(DraftPtr draft) : draft_(std::move(draft)) {}

    [[nodiscard]] ui::Context context() const override { return ui::in_rubric; }
    [[nodiscard]] bool enabled(Command command) const override {
        using enum Command;
        return !draft_->locked() ||
               (command != edit && command != add_axis && command != remove && command != preset);
    }

    Outcome handle(Command command) override {
        if (!enabled(command))
            return say("The rubric is locked, because it has been scored or sent to a rater.");
        const std::size_t count = axes().size();
        switch (command) {
            case Command::next_tab: axis_ = (axis_ + 1) % count; break;
            case Command::previous_tab: axis_ = (axis_ + count - 1) % count; break;
            case Command::select_up:
                field_ = static_cast<AxisField>(std::max(std::to_underlying(field_) - 1, 0));
                break;
            case Command::select_down:
                field_ = static_cast<AxisField>(
                    std::min(std::to_underlying(field_) + 1, axis_fields - 1));
                break;
            case Command::edit:
                if (is_switch(field_)) return set(axis_, field_, "");
                focus_ = true;
                break;
            case Command::preset:
                return ask(
                    {"Replace the rubric?",
                     {"Its axes and weights are removed. Undo brings them back."},
                     "Replace"},
                    [this, preset = other_preset()] {
                        return change([preset](Rubric& rubric) { rubric = load_rubric(preset); });
                    });
            case Command::remove:
                return change([axis = axis_](Rubric& rubric) { remove_axis(rubric, axis); });
            case Command::add_axis: return offer_axes();
            default: break;
        }
        follow_field_ = true;
        return {};
    }

    Outcome update(const ui::Metrics& /*metrics*/) override {
        axis_ = std::min(axis_, axes().size() - 1);
        return {};
    }

    void draw(Canvas& canvas, Rect area) override {
        draw_axes(canvas, ui::cut_left(area, std::min(canvas.px(300), area.width * 3 / 10)));
        area.width = std::min(area.width, canvas.px(1000));
        const ui::Panel form(canvas, "axis", area, {.padding = {24, 16}});
        ImGui::PushID(static_cast<int>(axis_));
        for (int field = 0; field < axis_fields; ++field)
            draw_field(canvas, static_cast<AxisField>(field));
        ImGui::PopID();
    }

private:
    [[nodiscard]] const std::vector<Axis>& axes() const { return draft_->rubric().axes; }
    [[nodiscard]] std::string other_preset() const {
        return draft_->rubric().name == "standard" ? "silent-product" : "standard";
    }

    Outcome change(const std::function<void(Rubric&)>& edit, const ScreenEvent& afterwards = {}) {
        return change_with_care(
            draft_, [edit](Draft& draft) { draft.edit_rubric(edit); }, afterwards);
    }

    Outcome set(std::size_t axis, AxisField field, const std::string& typed) {
        field_ = field;
        return change([=](Rubric& rubric) { set_field(rubric, axis, field, typed); });
    }

    Outcome add(const std::function<void(Rubric&)>& edit) {
        return change(edit, [this] {
            axis_ = axes().size() - 1;
            return Outcome{};
        });
    }

    Outcome offer_axes() {
        const std::vector<Axis> ready = ready_axes(draft_->rubric());
        std::vector<Option> options;
        options.reserve(ready.size() + 1);
        for (const Axis& axis : ready) options.push_back({axis.name, axis.question});
        options.push_back({"An axis of your own", "You name it, and say what scores 1 to 5 mean."});
        return ask_which(
            {"Add an axis", {}, "Add"}, std::move(options), [this, ready](std::size_t chosen) {
                if (chosen < ready.size())
                    return add([axis = ready[chosen]](Rubric& rubric) { add_axis(rubric, axis); });
                return ask_for_text(
                    {"Add an axis",
                     {"The one thing that it judges, such as Brand colours."},
                     "Add"},
                    "", [this](const std::string& name) {
                        return add([name](Rubric& rubric) { add_axis(rubric, name); });
                    });
            });
    }

    void draw_axes(Canvas& canvas, Rect area) {
        const ui::Panel panel(canvas, "axes", area, {ui::shade::panel, {16, 16}});
        ui::label(canvas, "What is judged", ui::Face::strong);
        ui::paragraph(
            canvas,
            draft_->locked()
                ? "The rubric has been scored or sent to a rater, so it can be read but "
                  "not changed."
                : "It locks at the first score or pack, so that nobody can tune it to a result.",
            ui::Face::small, ui::ink::dim);
        ui::space(canvas, 2);
        double total = 0;
        for (const Axis& axis : axes()) total += axis.weight;
        for (std::size_t i = 0; i < axes().size(); ++i) {
            if (ui::list_row(canvas, static_cast<int>(i), axes()[i].name,
                             fmt::format("{:.0f}%", 100 * axes()[i].weight / total), i == axis_))
                canvas.post([this, i] { axis_ = i; });
        }
        if (draft_->locked()) return;
        ui::space(canvas, 6);
        ui::command_buttons(canvas, {{Command::add_axis, "Add an axis"},
                                     {Command::remove, "Leave out"},
                                     {Command::preset, other_preset() == "standard"
                                                           ? "Use the standard rubric"
                                                           : "Use the rubric for silent shots"}});
    }

    void draw_field(Canvas& canvas, AxisField field) {
        const Axis& axis = axes()[axis_];
        const std::string label = label_of(field);
        Rect row = ui::room_left();
        row.height = nearest(ImGui::GetFrameHeight());
        const bool current = field == field_ && !draft_->locked();
        if (current)
            canvas.fill({row.x - canvas.px(10), row.y, canvas.px(2), row.height}, ui::ink::accent);
        canvas.text(ui::cut_left(row, canvas.px(100)), label, ui::Face::small,
                    current ? ui::ink::text : ui::ink::dim);
        ui::place_at(row);
        if (is_switch(field)) {
            bool on = is_on(axis, field);
            ImGui::BeginDisabled(draft_->locked());
            if (ImGui::Checkbox(value_of(axis, field).c_str(), &on))
                canvas.post([this, field] { return set(axis_, field, ""); });
            ImGui::EndDisabled();
        } else {
            const bool number = field == AxisField::weight || field == AxisField::usable;
            const std::string value = value_of(axis, field);
            const int wrapped = canvas.height_of(value, ui::Face::body, row.width - canvas.px(40)) /
                                canvas.line_height(ui::Face::body);
            const ui::FieldResult typed = ui::text_field(
                canvas, label.c_str(), value,
                {.lines = number || field == AxisField::name ? 1 : std::clamp(wrapped, 2, 5),
                 .width = number ? 80.0 : 0.0,
                 .focus = current && std::exchange(focus_, false),
                 .read_only = draft_->locked()});
            if (typed.text)
                canvas.post([this, axis = axis_, field, text = *typed.text] {
                    return set(axis, field, text);
                });
            if (number) {
                ImGui::SameLine();
                ui::label(canvas,
                          field == AxisField::weight
                              ? "Weights need not add up to 100."
                              : "A clip with a lower mean on this axis counts as unusable.",
                          ui::Face::small, ui::ink::dim);
            }
        }
        if (current && std::exchange(follow_field_, false) && !ImGui::IsItemVisible())
            ImGui::SetScrollHereY();
    }

    DraftPtr draft_;
    std::size_t axis_ = 0;
    AxisField field_ = AxisField::weight;
    bool focus_ = false;
    bool follow_field_ = false;
};

}  // namespace

std::unique_ptr<SetupStep> rubric_step(DraftPtr draft) {
    return std::make_unique<RubricStep>(std::move(draft));
}

}  // namespace clipjury
