// The card that opens each axis.
#include <algorithm>

#include "core/text.hpp"
#include "screens/scoring/axis_panels.hpp"
#include "screens/scoring/scoring_screens.hpp"
#include "screens/scoring/tour_tips.hpp"
#include "screens/scoring/trial_panel.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

using ui::Command;

class CardScreen final : public Screen {
public:
    explicit CardScreen(ScoringPtr run)
        : run_(std::move(run)),
          session_(run_->session()),
          axis_id_(session_.trial(session_.open_trials().front()).axis),
          axis_(session_.design().axis(axis_id_)),
          bar_(session_.design(), axis_id_),
          unheard_(axis_.needs_audio && !run_->playback.sound.exists()) {
        const Ledger::Entry* last = session_.ledger().last_score();
        if (last != nullptr && !session_.ledger().revealed())
            finished_axis_ = session_.design().item(last->item).axis;
        if (axis_.needs_audio) run_->playback.sound.muted = false;
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_card; }
    [[nodiscard]] std::string status() const override { return run_->status(); }
    [[nodiscard]] bool enabled(Command command) const override {
        return (command != Command::sheet && command != Command::undo) || finished_axis_;
    }

    Outcome handle(Command command) override {
        if (command == Command::confirm) return replace_with(trial_screen(run_));
        if (command == Command::back) return replace_with(finish_screen(run_));
        if (command == Command::undo) return undo_last_score(run_);
        if (command != Command::sheet || !finished_axis_) return {};
        return replace_with(
            sheet_screen(run_, finished_axis_, [run = run_] { return screen_between_axes(run); }));
    }

    Outcome update(const ui::Metrics& metrics) override {
        run_->decode_ahead(0, ViewerAreas::of(metrics, TrialAreas::of(metrics).viewer).stage);
        return {};
    }

    void draw(Canvas& canvas, Rect area) override {
        bar_.draw(canvas, area);
        const ui::Panel page = ui::page(canvas, "card", area, 760, 400);
        if (run_->guided) draw_tip(canvas, tour::on_the_card(axis_));
        ui::paragraph(canvas, axis_.name, ui::Face::hero, ui::ink::text);
        ui::paragraph(canvas, axis_.question);
        ui::space(canvas, 6);
        for (int score = lowest_score; const std::string& sentence : axis_.anchors)
            draw_anchor(canvas, score++, sentence, {});
        ui::space(canvas, 6);
        for (const std::string& words : advice()) ui::paragraph(canvas, words);
        ui::space(canvas, 8);
        std::vector<ui::CommandButton> buttons{
            {Command::confirm, unheard_ ? "Start without sound" : "Start",
             unheard_ ? ui::Emphasis::plain : ui::Emphasis::primary}};
        if (finished_axis_) {
            buttons.push_back({Command::sheet, "Check the last axis"});
            buttons.push_back({Command::undo, "Undo"});
        }
        buttons.push_back({Command::back, "Stop here"});
        ui::large_command_buttons(canvas, buttons);
    }

private:
    [[nodiscard]] std::vector<std::string> advice() const {
        std::vector<std::string> words = run_->study().notices();
        if (axis_.scope == Scope::seeds)
            words.emplace_back("Each trial shows three seeds of one model, and takes one score.");
        if (axis_.stepping) {
            words.emplace_back(
                "Give 1 to 3 at full speed, then press S to step through the rest. A 5 needs every "
                "frame to have been seen. A 4 needs the same, or a fault marked with X.");
        }
        if (unheard_) {
            words.emplace_back(
                "No sound device was found, so only the waveform can be judged. To hear the clips, "
                "quit, connect one and start again: your place is kept.");
        }
        const Progress block = session_.block_progress();
        words.push_back(
            fmt::format("{}, {}. Time left in all: {}.",
                        counted(static_cast<std::size_t>(block.total - block.scored), "trial"),
                        rough_duration(session_.seconds_left(true)),
                        rough_duration(session_.seconds_left(false))));
        return words;
    }

    ScoringPtr run_;
    const Session& session_;
    AxisId axis_id_;
    const Axis& axis_;
    AxisBar bar_;
    bool unheard_;
    std::optional<AxisId> finished_axis_;
};

}  // namespace

std::unique_ptr<Screen> opening_screen(const ScoringPtr& run) {
    if (const auto& picks = run->picks())
        return picks->seconds_left() > 0 ? pick_screen(run) : finish_screen(run);
    Session& session = run->session();
    if (session.open_trials().empty()) return finish_screen(run);
    const TrialState state(session);
    bool begun = session.block_progress().scored > 0;
    for (std::size_t pane = 0; pane < state.trial().panes.size(); ++pane)
        begun |= state.score_of(pane).has_value();
    return begun ? trial_screen(run) : screen_between_axes(run);
}

std::unique_ptr<Screen> screen_between_axes(const ScoringPtr& run) {
    if (run->session().open_trials().empty()) return finish_screen(run);
    return std::make_unique<CardScreen>(run);
}

}  // namespace clipjury
