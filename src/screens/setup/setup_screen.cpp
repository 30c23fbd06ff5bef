#include "screens/setup/setup_screen.hpp"

#include "screens/common/dialogs.hpp"
#include "screens/common/preferences.hpp"
#include "screens/setup/plan_step.hpp"
#include "screens/setup/steps.hpp"

namespace clipjury {
namespace {

using ui::Command;

class SetupScreen final : public Screen {
public:
    SetupScreen(Playback& playback, DraftPtr draft) : draft_(std::move(draft)) {
        std::unique_ptr<GridStep> grid = grid_step(playback, draft_);
        const auto show_in_grid = [this, grid = grid.get()](GridSpot spot) {
            current_ = 0;
            grid->select(spot);
        };
        add_step("Clips", std::move(grid));
        add_step("Rubric", rubric_step(draft_));
        add_step("Plan", plan_step(draft_));
        add_step("Check and start", findings_step(playback, draft_, show_in_grid));
    }

    [[nodiscard]] ui::Context context() const override { return step().context(); }
    [[nodiscard]] std::string status() const override { return draft_->paths().folder().string(); }
    [[nodiscard]] bool ticked(Command command) const override { return step().ticked(command); }
    [[nodiscard]] bool enabled(Command command) const override {
        return command == Command::undo ? draft_->can_undo() : step().enabled(command);
    }
    [[nodiscard]] bool working() const override { return step().working(); }
    Outcome drop(const std::vector<Path>& files, ui::Point at) override {
        return current_ == 0 ? step().drop(files, at) : say("Drop files on the Clips tab.");
    }
    void resumed() override { step().resumed(); }
    void covered() override { step().covered(); }

    void closing() override {
        for (const auto& one : steps_) one->closing();
    }

    Outcome handle(Command command) override {
        switch (command) {
            case Command::confirm:
                if (current_ + 1 < steps_.size()) return show(current_ + 1);
                return once_saved(
                    [this] { return after_leaving(go_to(go::Score{draft_->paths().manifest})); });
            case Command::raters:
                return once_saved(
                    [this] { return after_leaving(go_to(go::Raters{draft_->paths().manifest})); });
            case Command::back: return current_ > 0 ? show(current_ - 1) : go_back();
            case Command::undo:
                return change_with_care(draft_, &Draft::undo, [this] { return step().enter(); });
            default: return step().handle(command);
        }
    }

    Outcome update(const ui::Metrics& metrics) override {
        if (draft_->saved() && !std::exchange(remembered_, true))
            remember_study(draft_->paths().manifest);
        return step().update(metrics);
    }

    void draw(Canvas& canvas, Rect area) override {
        if (const auto tab = ui::tab_strip(canvas, area, titles_, current_))
            canvas.post([this, tab] { return show(*tab); });
        const bool last = current_ + 1 == steps_.size();
        std::vector<ui::CommandButton> buttons{
            {Command::confirm, last ? "Start scoring" : "Next", ui::Emphasis::primary},
            {Command::back, current_ > 0 ? "Back" : "Close"},
            {Command::undo, "Undo"}};
        if (last) buttons.insert(buttons.begin() + 1, {Command::raters, "Send to raters"});
        ui::footer(canvas, area, buttons, "Every change is saved as you make it.");
        step().draw(canvas, area);
    }

private:
    [[nodiscard]] SetupStep& step() const { return *steps_[current_]; }

    void add_step(const char* title, std::unique_ptr<SetupStep> step) {
        titles_.push_back(fmt::format("{}  {}", steps_.size() + 1, title));
        steps_.push_back(std::move(step));
    }

    Outcome show(std::size_t tab) {
        current_ = tab;
        return step().enter();
    }

    Outcome once_saved(const ScreenEvent& next) {
        return work_on_draft(draft_, "Saving the study", &Draft::finish, [this, next] {
            remember_study(draft_->paths().manifest);
            return next();
        });
    }

    DraftPtr draft_;
    std::vector<std::string> titles_;
    std::vector<std::unique_ptr<SetupStep>> steps_;
    std::size_t current_ = 0;
    bool remembered_ = false;
};

}  // namespace

Outcome work_on_draft(const DraftPtr& draft, std::string title,
                      std::function<void(Draft&, const ProgressCallback&)> work,
                      ScreenEvent afterwards) {
    return work_on(
        std::move(title),
        [draft, copy = std::make_shared<Draft>(*draft), work = std::move(work),
         afterwards = std::move(afterwards)](const ProgressCallback& progress) -> ScreenEvent {
            work(*copy, progress);
            return [=] {
                *draft = std::move(*copy);
                return afterwards ? afterwards() : Outcome{};
            };
        });
}

Outcome change_with_care(const DraftPtr& draft, const std::function<void(Draft&)>& change,
                         const ScreenEvent& afterwards) {
    if (draft->has_score_files()) {
        return work_on_draft(
            draft, "Saving the study",
            [change](Draft& copy, const ProgressCallback& /*progress*/) { change(copy); },
            afterwards);
    }
    change(*draft);
    return afterwards ? afterwards() : Outcome{};
}

Outcome open_setup(Playback& playback, const Path& source) {
    return work_on("Looking for clips",
                   [&playback, source](const ProgressCallback& progress) -> ScreenEvent {
                       return [&playback, draft = std::make_shared<Draft>(source, progress)] {
                           return open_over(std::make_unique<SetupScreen>(playback, draft));
                       };
                   });
}

}  // namespace clipjury
