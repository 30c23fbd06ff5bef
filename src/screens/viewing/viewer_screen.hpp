// A screen that is mostly a viewer's panel. It keeps the focus, and hands the loop's calls on.
#pragma once

#include <optional>

#include "screens/viewing/viewer_panel.hpp"

namespace clipjury {

class ViewerScreen : public Screen, protected ViewerHost {
public:
    [[nodiscard]] bool ticked(ui::Command command) const override {
        return panel_->ticked(command);
    }
    [[nodiscard]] bool accepts(std::optional<ui::Command> command) const override {
        return panel_->accepts(command);
    }
    Outcome update(const ui::Metrics& metrics) override {
        return {.redraw = panel_->update(metrics, panel_area(metrics))};
    }
    [[nodiscard]] bool about_to_change() const override {
        return panel_ && panel_->viewer().about_to_land();
    }
    [[nodiscard]] std::optional<Time> wake_in() const override {
        return panel_->viewer().wake_in();
    }
    void draw(Canvas& canvas, Rect /*area*/) override {
        panel_->draw(canvas, panel_area(canvas.metrics()));
    }
    void covered() override { panel_->viewer().fall_silent(); }
    bool presented() override {
        panel_->viewer().presented(focus_);
        return false;
    }

protected:
    // The constructor must call this. Later calls change the clips.
    void show(Playback& playback, ViewerSetup setup, ClockStyle clock = ClockStyle::exact) {
        show(std::make_unique<Viewer>(playback, std::move(setup)), clock);
    }
    void show(std::unique_ptr<Viewer> viewer, ClockStyle clock = ClockStyle::exact) {
        focus_ = 0;
        panel_.emplace(std::move(viewer), static_cast<ViewerHost&>(*this), clock);
    }
    [[nodiscard]] ViewerPanel& panel() { return *panel_; }
    [[nodiscard]] const ViewerPanel& panel() const { return *panel_; }
    // A screen that has more to draw takes room from this.
    [[nodiscard]] virtual Rect panel_area(const ui::Metrics& metrics) const {
        return metrics.body();
    }

    [[nodiscard]] std::size_t focus() const final { return focus_; }
    void focus_on(std::size_t pane) final { focus_ = pane; }

private:
    std::optional<ViewerPanel> panel_;
    std::size_t focus_ = 0;
};

}  // namespace clipjury
