#include "screens/setup/setup_screen.hpp"

#include "screens/common/dialogs.hpp"
#include "screens/common/preferences.hpp"
#include "screens/setup/plan_step.hpp"
#include "screens/setup/steps.hpp"
#include "study/sweep.hpp"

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
        add_step("Rubric", method_step(draft_));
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
                if (!can_start()) return show(current_ + 1);
                return once_saved(
                    [this] { return after_leaving(go_to(go::Score{draft_->paths().manifest})); });
            case Command::raters:
                return once_saved(
                    [this] { return after_leaving(go_to(go::Raters{draft_->paths().manifest})); });
            case Command::back:
                return current_ > 0
                           ? show(picks() ? std::min(current_ - 1, method_tab) : current_ - 1)
                           : go_back();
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
        draw_tabs(canvas, area);
        const bool last = can_start();
        std::vector<ui::CommandButton> buttons{{Command::confirm,
                                                !last     ? "Next"
                                                : picks() ? "Start picking"
                                                          : "Start scoring",
                                                ui::Emphasis::primary},
                                               {Command::back, current_ > 0 ? "Back" : "Close"},
                                               {Command::undo, "Undo"}};
        if (last) buttons.insert(buttons.begin() + 1, {Command::raters, "Send to raters"});
        ui::footer(canvas, area, buttons, "Every change is saved as you make it.");
        step().draw(canvas, area);
    }

private:
    [[nodiscard]] SetupStep& step() const { return *steps_[current_]; }

    // A new study of checkpoints turns to picks once the user leaves its clips.
    [[nodiscard]] bool suggests_picks() const { return is_new_ && is_a_sweep(draft_->manifest()); }
    [[nodiscard]] bool picks() const { return draft_->manifest().plan.picks || suggests_picks(); }
    [[nodiscard]] bool can_start() const {
        return current_ + 1 == steps_.size() || (picks() && current_ > 0);
    }

    // Picks need no plan.
    void draw_tabs(Canvas& canvas, Rect& area) {
        const bool by_picks = picks();
        std::vector<std::size_t> shown;
        std::vector<std::string> titles;
        for (std::size_t tab = 0; tab < steps_.size(); ++tab) {
            if (by_picks && tab == plan_tab && tab != current_) continue;
            shown.push_back(tab);
            titles.push_back(fmt::format(
                "{}  {}", shown.size(), by_picks && tab == method_tab ? "Question" : titles_[tab]));
        }
        const auto place =
            static_cast<std::size_t>(std::ranges::find(shown, current_) - shown.begin());
        if (const auto clicked = ui::tab_strip(canvas, area, titles, place))
            canvas.post([this, tab = shown[*clicked]] { return show(tab); });
    }

    void add_step(const char* title, std::unique_ptr<SetupStep> step) {
        titles_.emplace_back(title);
        steps_.push_back(std::move(step));
    }

    Outcome show(std::size_t tab) {
        if (tab > 0) {
            if (suggests_picks())
                draft_->edit([](EditableStudy& study) { study.manifest.plan.ask(""); });
            is_new_ = false;
        }
        current_ = tab;
        return step().enter();
    }

    Outcome once_saved(const ScreenEvent& next) {
        return work_on_draft(draft_, "Saving the study", &Draft::finish, [this, next] {
            remember_study(draft_->paths().manifest);
            return next();
        });
    }

    // Positions in `steps_`.
    static constexpr std::size_t method_tab = 1;
    static constexpr std::size_t plan_tab = 2;

    DraftPtr draft_;
    bool is_new_ = !draft_->saved();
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
