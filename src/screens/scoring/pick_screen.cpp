// One trial of picks: blind clips beside the question. One key or click answers it.
#include <algorithm>
#include <utility>

#include "screens/scoring/axis_panels.hpp"
#include "screens/scoring/scoring_screens.hpp"
#include "screens/scoring/trial_panel.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

constexpr Time pick_news_interval = std::chrono::seconds(20);

Trial as_trial(const PickTrial& trial) { return {.prompt = trial.prompt, .panes = trial.panes}; }

class PickScreen final : public Screen, ViewerHost {
public:
    explicit PickScreen(ScoringPtr run)
        : run_(std::move(run)),
          picks_(*run_->picks()),
          trial_(as_trial(picks_.trial().value())),
          panel_(run_->viewer_for(trial_), *this, ClockStyle::blind),
          prompt_(run_->study().prompt(trial_.prompt)),
          status_(run_->status()) {
        if (prompt_.reference)
            reference_.emplace(run_->playback.clips, ClipFile{*prompt_.reference});
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_pick | panel_.context(); }
    [[nodiscard]] std::string status() const override { return status_; }
    [[nodiscard]] bool ticked(ui::Command command) const override { return panel_.ticked(command); }
    [[nodiscard]] bool enabled(ui::Command command) const override {
        if (command == ui::Command::undo) return picks_.picks_made() > 0;
        return ui::score_of(command).value_or(0) <= std::ssize(trial_.panes);
    }

    [[nodiscard]] bool accepts(std::optional<ui::Command> command) const override {
        // Such a pick is refused at once. Held back, it would go to clips that nobody had seen.
        return (command && ui::is_an_answer(*command) && !came_into_view_) ||
               panel_.accepts(command);
    }

    Outcome handle(ui::Command command) override {
        if (std::optional<Outcome> handled = panel_.handle(command)) return std::move(*handled);
        if (const auto number = ui::score_of(command))
            return pick(static_cast<std::size_t>(*number - 1));
        switch (command) {
            case ui::Command::no_difference: return pick(std::nullopt);
            case ui::Command::undo: return undo_pick(run_);
            case ui::Command::scroll_prompt: scroll_prompt_ = true; return {};
            case ui::Command::masks: return add_rater_masks(run_, trial_.prompt, panel_, focus_);
            case ui::Command::back: return replace_with(finish_screen(run_));
            default: return {};
        }
    }

    Outcome update(const ui::Metrics& metrics) override {
        const Rect area = TrialAreas::of(metrics).viewer;
        bool changed = panel_.update(metrics, area);
        if (reference_) changed |= reference_->refresh();
        if (!panel_.showing()) return {.redraw = changed};
        const auto& tracks = panel_.viewer().player().tracks();
        for (std::size_t pane = 0; pane < tracks.size(); ++pane) {
            if (!tracks[pane].readable()) {
                picks_.leave_out(pane);
                return {.leave = 1,
                        .next = opening_screen(run_),
                        .notice = "A clip could not be shown, so it is left out for now."};
            }
            if (const std::string& hash = tracks[pane].status.content_hash; !hash.empty())
                run_->study().know_hash(trial_.panes[pane].clip, hash);
        }
        if (came_into_view_) look_ahead(ViewerAreas::of(metrics, area).stage);
        return {.redraw = changed};
    }

    [[nodiscard]] bool about_to_change() const override { return panel_.viewer().about_to_land(); }
    [[nodiscard]] std::optional<Time> wake_in() const override { return panel_.viewer().wake_in(); }

    void draw(Canvas& canvas, Rect area) override {
        const TrialAreas areas = TrialAreas::of(canvas.metrics());
        draw_question(canvas, AxisBar::cut_from(canvas.metrics(), area));
        panel_.draw(canvas, areas.viewer);
        draw_pick_panel(canvas, areas.side,
                        {.prompt = prompt_.text,
                         .scroll_prompt = std::exchange(scroll_prompt_, false),
                         .reference = reference_ ? &*reference_ : nullptr},
                        trial_.panes.size());
    }

    bool presented() override {
        for (const std::size_t pane : panel_.viewer().presented(focus_).clips) picks_.shown(pane);
        return panel_.showing() && !std::exchange(came_into_view_, true);
    }

    void covered() override { panel_.viewer().fall_silent(); }

private:
    Outcome pick(std::optional<std::size_t> pane) {
        if (const Attempt taken = picks_.pick(pane); !taken) return say(taken.error());
        const std::string notice = run_->take_news().value_or("");
        return {.leave = 1, .next = opening_screen(run_), .notice = notice};
    }

    // The next trial depends on the answer, so the clips of every one that may come are loaded.
    void look_ahead(const StageRoom& room) {
        if (!likely_) {
            likely_.emplace();
            for (const PickTrial& next : picks_.likely_next()) likely_->push_back(as_trial(next));
        }
        run_->decode_ahead(*likely_, room);
        run_->ask_for_news(pick_news_interval);
    }

    void draw_question(Canvas& canvas, Rect bar) const {
        canvas.backdrop(bar, ui::shade::panel);
        canvas.backdrop({bar.x, bar.bottom() - 1, bar.width, 1}, ui::shade::edge);
        Rect row = ui::inset(bar, canvas.px(14), 0);
        canvas.text_right(row, fmt::format("Pick {}", picks_.picks_made() + 1), ui::Face::small,
                          ui::ink::soft, 16);
        canvas.text(row, run_->session().design().axis(trial_.axis).question, ui::Face::strong,
                    ui::ink::text);
    }

    [[nodiscard]] std::size_t focus() const override { return focus_; }
    void focus_on(std::size_t pane) override { focus_ = pane; }
    void describe(std::size_t /*pane*/, PaneHeader& header) const override {
        header.takes_pick = true;
    }

    ScoringPtr run_;
    PickSession& picks_;
    Trial trial_;
    ViewerPanel panel_;
    PromptCard prompt_;
    std::string status_;
    std::optional<StillPreview> reference_;
    std::optional<std::vector<Trial>> likely_;
    std::size_t focus_ = 0;
    bool scroll_prompt_ = false;
    bool came_into_view_ = false;
};

}  // namespace

std::unique_ptr<Screen> pick_screen(const ScoringPtr& run) {
    if (!run->picks()->trial()) return finish_screen(run);
    return std::make_unique<PickScreen>(run);
}

Outcome undo_pick(const ScoringPtr& run) {
    const Attempt undone = run->picks()->undo();
    if (!undone) return say(undone.error());
    return {.leave = 1, .next = pick_screen(run), .notice = "That pick is taken back."};
}

}  // namespace clipjury
