// Other weights, tried on the same scores. Nothing here is stored or exported.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "report/review/what_if.hpp"
#include "report/wording/wording.hpp"
#include "screens/common/task.hpp"
#include "screens/results/figures.hpp"
#include "screens/results/tabs.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

class WhatIfTab final : public ReviewTab {
public:
    explicit WhatIfTab(ReviewedStudyPtr reviewed)
        : reviewed_(std::move(reviewed)), locked_(reviewed_->review.card()), weights_(locked_) {}

    [[nodiscard]] const char* name() const override { return "What if"; }
    [[nodiscard]] const char* hint() const override {
        return "↑ and ↓ choose an axis, and ← and → move its weight.";
    }
    [[nodiscard]] bool enabled(ui::Command command) const override {
        return command != ui::Command::reset_weights || weights_ != WhatIfWeights(locked_);
    }
    [[nodiscard]] bool working() const override { return ranking_.working(); }

    Outcome handle(ui::Command command) override {
        constexpr double key_step = 0.05;
        switch (command) {
            case ui::Command::select_up: axis_ -= axis_ > 0 ? 1 : 0; break;
            case ui::Command::select_down: axis_ += axis_ + 1 < locked_.axes.size() ? 1 : 0; break;
            case ui::Command::select_left: move(axis_, weights_.share(axis_) - key_step); break;
            case ui::Command::select_right: move(axis_, weights_.share(axis_) + key_step); break;
            case ui::Command::reset_weights:
                weights_ = ranked_by_ = WhatIfWeights(locked_);
                tried_.reset();
                break;
            default: break;
        }
        return {};
    }

    // One ranking runs at a time, so a drag over a large study skips to its latest place.
    Outcome update() override {
        const bool finished = ranking_.finished();
        if (finished) {
            Scorecard card = ranking_.take();
            if (ranked_by_ != WhatIfWeights(locked_)) tried_ = std::move(card);
        }
        if (!ranking_.started() && weights_ != ranked_by_) {
            ranked_by_ = weights_;
            ranking_.start([reviewed = reviewed_, weights = weights_](const ProgressCallback&) {
                return reviewed->review.what_if(weights.values());
            });
        }
        return {.redraw = finished};
    }

    void covered() override {
        ranking_.cancel();  // It runs to its end, but is not waited for while another tab shows.
    }

    void draw(Canvas& canvas, Rect area) override {
        if (!locked_.ranked() || locked_.models.size() < 2) {
            canvas.text(area, "Weights can be tried once two models are ranked.", ui::Face::body,
                        ui::ink::dim, ui::Align::centre);
            return;
        }
        draw_banner(canvas, ui::cut_top(area, canvas.px(50)));
        {
            const ui::Panel panel(canvas, "weights", ui::cut_left(area, area.width * 2 / 5),
                                  {.padding = {24, 16}});
            for (std::size_t axis = 0; axis < locked_.axes.size(); ++axis)
                draw_slider(canvas, axis);
        }
        const ui::Panel panel(canvas, "ranking", area, {.padding = {24, 16}});
        draw_headline(canvas, shown().verdict, ui::Face::title);
        ui::space(canvas, 2);
        draw_table(canvas, ranking_section(shown(), locked_));
        ui::space(canvas, 2);
        if (const auto chart = distance_chart(shown())) draw_distances(canvas, *chart, 170);
    }

private:
    [[nodiscard]] const Scorecard& shown() const { return tried_ ? *tried_ : locked_; }

    void move(std::size_t axis, double share) {
        axis_ = axis;
        if (locked_.ranked()) weights_.set_share(axis, share);
    }

    void draw_banner(Canvas& canvas, Rect area) const {
        if (tried_) canvas.fill(area, ui::faded(ui::ink::accent, 0.16));
        const ui::Panel strip(canvas, "banner", area, {.padding = {24, 12}, .scrolls = false});
        const ui::CommandButton back{ui::Command::reset_weights, "Back to the locked weights"};
        Rect words = ui::inset(area, canvas.px(24), 0);
        ui::cut_right(words, ui::width_of(canvas, back));
        if (tried_) canvas.text_left(words, "What-if", ui::Face::strong, ui::ink::accent);
        canvas.text(words,
                    tried_ ? "This is not the study's result, which stays as it was locked."
                           : "Move a weight to see its effect. The locked result never changes.",
                    ui::Face::body, ui::ink::soft);
        ui::command_buttons_right(canvas, {back});
    }

    void draw_slider(Canvas& canvas, std::size_t axis) {
        const ScorecardAxis& locked = locked_.axes[axis];
        Rect row = ui::room_left();
        row.height = canvas.px(22);
        ImGui::Dummy(ui::to_imgui(row.size()));
        canvas.text_right(row, show_percent(weights_.share(axis)), ui::Face::strong, ui::ink::text);
        if (tried_)
            canvas.text_right(row, "locked at " + show_percent(locked.share), ui::Face::tiny,
                              ui::ink::dim);
        canvas.text(row, locked.axis.name, axis == axis_ ? ui::Face::strong : ui::Face::body,
                    axis == axis_ ? ui::ink::accent : ui::ink::text);

        ImGui::PushID(static_cast<int>(axis));
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
        ImGui::BeginDisabled(!weights_.movable(axis));
        auto share = static_cast<float>(weights_.share(axis));
        ImGui::SetNextItemWidth(-1);
        if (ImGui::SliderFloat("##share", &share, 0, 1, "",
                               ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat))
            canvas.post([this, axis, share] { move(axis, share); });
        ImGui::EndDisabled();
        ImGui::PopStyleVar();
        ImGui::PopID();

        // The grab's middle stops short of the track's ends.
        const Rect track =
            ui::inset(ui::last_item(), nearest(ImGui::GetStyle().GrabMinSize / 2) + 2, 0);
        std::string words = locked.shared || locked.compared
                                ? "Changing only this weight keeps the same leader."
                                : "This axis does not count towards the ranking.";
        const std::vector<TippingPoint>& tips = shown().tipping_points;
        if (const auto tip = std::ranges::find(tips, axis, &TippingPoint::axis);
            tip != tips.end()) {
            const int x = track.x + nearest(tip->share * track.width);
            canvas.fill({x - canvas.px(1), track.y - canvas.px(3), canvas.px(2),
                         track.height + canvas.px(6)},
                        ui::ink::text);
            words = fmt::format("{} {}, {} leads.",
                                tip->share > shown().axes[axis].share ? "Above" : "Below",
                                show_percent(tip->share), shown().shown(tip->new_leader));
        }
        ui::label(canvas, words, ui::Face::tiny, ui::ink::dim);
        ui::space(canvas, 6);
    }

    ReviewedStudyPtr reviewed_;
    const Scorecard& locked_;
    WhatIfWeights weights_;
    WhatIfWeights ranked_by_ = weights_;
    std::optional<Scorecard> tried_;
    std::size_t axis_ = 0;
    Task<Scorecard> ranking_;
};

}  // namespace

std::unique_ptr<ReviewTab> what_if_tab(ReviewedStudyPtr reviewed) {
    return std::make_unique<WhatIfTab>(std::move(reviewed));
}

}  // namespace clipjury
