#include "app/scoring_pages.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/page_screen.hpp"
#include "app/results_screen.hpp"
#include "app/sheet_screen.hpp"
#include "app/trial_screen.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "platform/system.hpp"

namespace clipjury {
namespace {

using ui::Command;

class NameScreen final : public PageScreen {
public:
    NameScreen(Services& services, std::shared_ptr<BlindStudy> study)
        : PageScreen(services, ui::in_text),
          study_(std::move(study)),
          name_(platform::login_name(), true) {}

    ui::LineEditor* editor() override { return &name_; }
    void handle(const ui::Action& action) override {
        services_.leave_screen = action.command == Command::back;
        if (action.command != Command::confirm) return;
        services_.next_screen = opening_screen(
            std::make_shared<Scoring>(services_, study_, std::string(trim(name_.text()))));
    }

private:
    [[nodiscard]] ui::PageView page() const override {
        return {.eyebrow = study_->synthetic() ? "CLIPJURY  ·  SYNTHETIC DEMO" : "CLIPJURY",
                .title = "Who is scoring?",
                .lead =
                    "Each rater's scores go into a file of their own. Use the same name next time, "
                    "and you carry on where you stopped.",
                .editor = &name_,
                .choices = {{Command::confirm, "Start", true}}};
    }

    std::shared_ptr<BlindStudy> study_;
    ui::LineEditor name_;
};

class CardScreen final : public PageScreen {
public:
    explicit CardScreen(ScoringPtr scoring)
        : PageScreen(scoring->services, ui::in_card),
          scoring_(std::move(scoring)),
          session_(scoring_->session),
          trial_(session_.trial(session_.open_trials().front())),
          axis_(session_.design().axis(trial_.axis)),
          unheard_(axis_.needs_audio && !services_.sound.exists()) {
        const Ledger::Entry* last = session_.ledger().last_score();
        if (last != nullptr && !session_.ledger().revealed())
            finished_axis_ = session_.design().item(last->item).axis;
        if (axis_.needs_audio) services_.sound.muted = false;
    }

    void handle(const ui::Action& action) override {
        if (action.command == Command::confirm) services_.next_screen = trial_screen(scoring_);
        if (action.command == Command::back) services_.next_screen = finish_screen(scoring_);
        if (action.command == Command::sheet && finished_axis_) {
            services_.next_screen = sheet_screen(scoring_, finished_axis_, [scoring = scoring_] {
                return screen_between_axes(scoring);
            });
        }
    }

    bool update() override {
        scoring_->decode_ahead(0);
        return false;
    }

private:
    [[nodiscard]] std::optional<ui::AxisBarView> axis_bar() const override {
        return scoring_->axis_bar(trial_.axis, "");
    }

    [[nodiscard]] ui::PageView page() const override {
        ui::PageView view{
            .eyebrow =
                fmt::format("AXIS {} OF {}", trial_.axis.value + 1, session_.design().axes.size()),
            .title = axis_.name,
            .lead = axis_.question,
            .anchors = &axis_,
            .choices = {{Command::confirm, unheard_ ? "Start without sound" : "Start", !unheard_}}};
        const int rounds = session_.plan().back().round + 1;
        if (rounds > 1)
            view.eyebrow =
                fmt::format("ROUND {} OF {}  ·  {}", trial_.round + 1, rounds, view.eyebrow);
        if (axis_.scope == Scope::seeds)
            view.paragraphs.emplace_back(
                "Each trial shows three seeds of one model, and takes one score.");
        if (axis_.stepping) {
            view.paragraphs.emplace_back(
                "Give 1 to 3 at full speed, then press S to step through the rest. A 5 needs every "
                "frame to have been seen; a 4 needs the same, or a frame marked with X.");
        }
        if (unheard_) {
            view.paragraphs.emplace_back(
                "No sound device was found, so only the waveform can be judged. To hear the clips, "
                "quit, connect one and start again: your place is kept.");
        }
        const Progress block = session_.block_progress();
        view.paragraphs.push_back(
            fmt::format("{}, {}. Time left in all: {}.",
                        counted(static_cast<std::size_t>(block.total - block.scored), "trial"),
                        rough_duration(session_.seconds_left(true)),
                        rough_duration(session_.seconds_left(false))));
        if (finished_axis_) view.choices.push_back({Command::sheet, "Check the last axis"});
        view.choices.push_back({Command::back, "Stop here"});
        view.choices.push_back({Command::help, "Keys"});
        return view;
    }

    ScoringPtr scoring_;
    const Session& session_;
    const Trial& trial_;
    const Axis& axis_;
    bool unheard_;
    std::optional<AxisId> finished_axis_;
};

class FinishScreen final : public PageScreen {
public:
    explicit FinishScreen(ScoringPtr scoring)
        : PageScreen(scoring->services, ui::in_finish),
          scoring_(std::move(scoring)),
          session_(scoring_->session) {
        look_at_others();
    }

    void handle(const ui::Action& action) override {
        switch (action.command) {
            case Command::confirm:
            case Command::back:
                if (!session_.open_trials().empty())
                    services_.next_screen = opening_screen(scoring_);
                return;
            case Command::sheet:
                services_.next_screen = sheet_screen(scoring_, std::nullopt, [scoring = scoring_] {
                    return finish_screen(scoring);
                });
                return;
            case Command::undo: return undo();
            case Command::second_look: return look_again();
            case Command::reveal: return reveal();
            default: return;
        }
    }

    bool update() override {
        if (std::exchange(revealing_, false)) services_.next_screen = results_screen(scoring_);
        return false;
    }

private:
    void look_at_others() {
        others_ = scoring_->study->other_ledgers();
        unfinished_.clear();
        for (const RaterProgress& rater : scoring_->study->other_raters()) {
            if (rater.progress.done()) continue;
            unfinished_.push_back(fmt::format("{} ({} of {})", rater.name, rater.progress.scored,
                                              rater.progress.total));
        }
    }

    [[nodiscard]] std::vector<ItemId> disputed() const {
        return session_.ledger().revealed()
                   ? std::vector<ItemId>{}
                   : far_apart(session_.design(), session_.ledger(), others_);
    }

    [[nodiscard]] std::string who_is_unfinished() const {
        if (!unfinished_.empty())
            return fmt::format("Not finished yet: {}.", join_words(unfinished_));
        return others_.empty() ? "Nobody else has scored this study."
                               : "Every other rater has finished.";
    }

    void undo() {
        const auto item = session_.undo();
        if (item) services_.next_screen = trial_screen(scoring_, *item);
        if (!item) services_.notice = item.error();
    }

    void look_again() {
        look_at_others();
        std::vector<ItemId> items = disputed();
        if (items.empty()) {
            services_.notice = "There is no clip to look at again.";
            return;
        }
        // Axis by axis, and taken from the back.
        Shuffler(scoring_->salt).shuffle(items);
        std::ranges::stable_sort(items, std::greater(),
                                 [&](ItemId id) { return session_.design().item(id).axis; });
        services_.inner_screen =
            review_screen(scoring_, std::move(items), TrialState::Purpose::second_look);
    }

    void reveal() {
        if (scoring_->study->is_pack()) {
            services_.notice = "This copy holds no model names, so it cannot reveal.";
            return;
        }
        revealing_ = session_.ledger().revealed();
        if (revealing_) return;
        look_at_others();
        services_.inner_screen = std::make_unique<ConfirmScreen>(
            services_,
            ui::PageView{
                .eyebrow = "THE REVEAL",
                .title = "See the model names?",
                .lead =
                    "The reveal is recorded, and freezes the scores that you have given. Any that "
                    "you give afterwards still count, and the scorecard says how many they are.",
                .paragraphs = {who_is_unfinished()},
                .choices = {{Command::confirm, "Reveal", true}, {Command::back, "Not yet"}}},
            [this] {
                session_.reveal();
                revealing_ = true;
            });
    }

    [[nodiscard]] ui::PageView page() const override {
        const Progress progress = progress_of(session_.design(), session_.ledger());
        const bool more = !session_.open_trials().empty();
        const bool revealed = session_.ledger().revealed();
        ui::PageView view{
            .eyebrow = fmt::format("{} OF {} SCORES GIVEN", progress.scored, progress.total),
            .title = more ? "Stop here?" : "You have finished",
            .lead = "Every score is saved."};
        if (more) {
            view.lead += fmt::format(
                " Time left: {}. Close the window to carry on another day, or finish now: each "
                "prompt that you have scored on every axis counts.",
                rough_duration(session_.seconds_left(false)));
            view.choices.push_back({Command::confirm, "Go on", true});
        } else if (!progress.done()) {
            view.paragraphs.emplace_back(
                "Some clips could not be shown. They come back next time, once the study's "
                "organiser has mended them.");
        }
        if (scoring_->study->is_pack()) {
            view.paragraphs.emplace_back(
                "Send your file in this study's scores folder back to the organiser.");
        } else {
            view.paragraphs.push_back(who_is_unfinished());
            view.choices.push_back(
                {Command::reveal, revealed ? "Results" : "Reveal the names", !more});
        }
        if (const std::size_t apart = disputed().size(); apart > 0) {
            view.paragraphs.push_back(fmt::format(
                "Another rater is two or more points away on {}. You can look again, still blind. "
                "Your first scores are kept, and agreement is computed from those.",
                counted(apart, "score")));
            view.choices.push_back({Command::second_look, "Look again"});
        }
        if (!revealed) view.choices.push_back({Command::sheet, "Contact sheet"});
        view.choices.push_back({Command::quit, "Quit"});
        return view;
    }

    ScoringPtr scoring_;
    Session& session_;
    std::vector<Ledger> others_;
    std::vector<std::string> unfinished_;
    bool revealing_ = false;
};

}  // namespace

std::unique_ptr<Screen> name_screen(Services& services, std::shared_ptr<BlindStudy> study) {
    return std::make_unique<NameScreen>(services, std::move(study));
}

std::unique_ptr<Screen> opening_screen(const ScoringPtr& scoring) {
    Session& session = scoring->session;
    if (session.open_trials().empty()) return screen_between_axes(scoring);
    const TrialState state(session);
    bool begun = session.block_progress().scored > 0;
    for (std::size_t pane = 0; pane < state.trial().panes.size(); ++pane)
        begun |= state.score_of(pane).has_value();
    return begun ? trial_screen(scoring) : screen_between_axes(scoring);
}

std::unique_ptr<Screen> screen_between_axes(const ScoringPtr& scoring) {
    if (scoring->session.open_trials().empty()) return finish_screen(scoring);
    return std::make_unique<CardScreen>(scoring);
}

std::unique_ptr<Screen> finish_screen(const ScoringPtr& scoring) {
    return std::make_unique<FinishScreen>(scoring);
}

}  // namespace clipjury
