// A screen that is only words and choices.
#pragma once

#include "app/screen.hpp"
#include "ui/page.hpp"
#include "ui/scoring_panels.hpp"

namespace clipjury {

class PageScreen : public Screen {
public:
    PageScreen(Services& services, ui::Context context) : services_(services), context_(context) {}

    [[nodiscard]] ui::Context context() const final { return context_; }
    void draw(ui::Painter& painter, Scene& /*scene*/) final {
        Rect area = services_.metrics.all();
        if (const auto bar = axis_bar())
            ui::draw_axis_bar(painter, ui::cut_top(area, painter.px(ui::axis_bar_height)), *bar);
        ui::PageView view = page();
        view.notice = services_.notice;
        ui::draw_page(painter, area, view);
    }

protected:
    [[nodiscard]] virtual ui::PageView page() const = 0;
    [[nodiscard]] virtual std::optional<ui::AxisBarView> axis_bar() const { return std::nullopt; }

    Services& services_;

private:
    ui::Context context_;
};

// Asks before something that cannot be taken back. It opens over another screen.
class ConfirmScreen final : public PageScreen {
public:
    ConfirmScreen(Services& services, ui::PageView question, std::function<void()> go_ahead)
        : PageScreen(services, ui::in_question),
          question_(std::move(question)),
          go_ahead_(std::move(go_ahead)) {}

    void handle(const ui::Action& action) override {
        if (action.command == ui::Command::confirm) go_ahead_();
        services_.leave_screen = true;
    }

private:
    [[nodiscard]] ui::PageView page() const override { return question_; }

    ui::PageView question_;
    std::function<void()> go_ahead_;
};

}  // namespace clipjury
