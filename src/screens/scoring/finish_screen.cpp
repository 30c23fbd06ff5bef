// Where a rater stops or finishes: the second look, and the reveal.
#include <algorithm>

#include "core/random.hpp"
#include "core/text.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/scoring/axis_panels.hpp"
#include "screens/scoring/scoring_screens.hpp"
#include "screens/scoring/tour_tips.hpp"

namespace clipjury {
namespace {

using ui::Command;

constexpr Time finish_news_interval = std::chrono::seconds(15);

class FinishScreen final : public Screen {
public:
    explicit FinishScreen(ScoringPtr run) : run_(std::move(run)), session_(run_->session()) {
        resumed();
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_finish; }
    [[nodiscard]] std::string status() const override { return run_->status(); }
    [[nodiscard]] bool working() const override { return !closed_ && run_->awaits_news(); }
    [[nodiscard]] std::optional<Time> wake_in() const override { return finish_news_interval; }
    void closing() override { closed_ = true; }

    [[nodiscard]] bool enabled(Command command) const override {
        if (command == Command::sheet && picks_) return false;
        if (command == Command::second_look) return !disputed_.empty();
        if (command == Command::reveal) return !run_->study().is_pack();
        return (command != Command::sheet && command != Command::undo) ||
               !session_.ledger().revealed();
    }

    // These depend on what the others have scored, or on whether a race goes on.
    [[nodiscard]] bool accepts(std::optional<Command> command) const override {
        return informed_ || (command != Command::reveal && command != Command::second_look &&
                             command != Command::confirm);
    }

    Outcome handle(Command command) override {
        switch (command) {
            case Command::confirm:
            case Command::back:
                if (out_of_time()) picks_->extend();
                return has_more() ? replace_with(opening_screen(run_)) : Outcome{};
            case Command::sheet:
                if (picks_) return {};
                return replace_with(
                    sheet_screen(run_, std::nullopt, [run = run_] { return finish_screen(run); }));
            case Command::undo: return picks_ ? undo_pick(run_) : undo_last_score(run_);
            case Command::second_look: return look_again();
            case Command::reveal: return reveal();
            default: return {};
        }
    }

    void resumed() override {
        // An update that was requested during the trials is too old to decide that scoring is over.
        stale_ = run_->awaits_news();
        informed_ = false;
        run_->ask_for_news({});
        take_stock();
    }

    Outcome update(const ui::Metrics& /*metrics*/) override {
        const std::optional<std::string> notice = run_->take_news();
        const bool again = notice && std::exchange(stale_, false);
        run_->ask_for_news(again ? Time{} : finish_news_interval);
        if (!notice) return {};
        informed_ = informed_ || !again;
        take_stock();
        return {.notice = *notice, .redraw = true};
    }

    void draw(Canvas& canvas, Rect area) override {
        const ui::Panel page = ui::page(canvas, "finish", area, 700, 300);
        if (run_->guided && !has_more()) draw_tip(canvas, tour::at_the_finish);
        ui::paragraph(canvas,
                      !has_more()          ? "You have finished"
                      : out_of_time()      ? "Your time is up"
                      : arrived_with_more_ ? "Stop here?"
                                           : "There is more to score",
                      ui::Face::hero, ui::ink::text);
        ui::paragraph(canvas, what_was_given());
        for (const std::string& words : paragraphs()) ui::paragraph(canvas, words);
        ui::space(canvas, 10);
        const bool revealed = session_.ledger().revealed();
        std::vector<ui::CommandButton> buttons;
        const bool goes_on = has_more() && !out_of_time();
        if (goes_on) buttons.push_back({Command::confirm, "Go on", ui::Emphasis::primary});
        if (!run_->study().is_pack())
            buttons.push_back({Command::reveal, revealed ? "Results" : "Reveal the names",
                               goes_on ? ui::Emphasis::plain : ui::Emphasis::primary});
        if (!disputed_.empty()) buttons.push_back({Command::second_look, "Look again"});
        if (out_of_time()) buttons.push_back({Command::confirm, "Keep picking"});
        if (!revealed)
            buttons.push_back(picks_ ? ui::CommandButton{Command::undo, "Undo"}
                                     : ui::CommandButton{Command::sheet, "Contact sheet"});
        buttons.push_back({Command::home, "Home"});
        ui::large_command_buttons(canvas, buttons);
    }

private:
    [[nodiscard]] bool has_more() const {
        return picks_ ? picks_->trial().has_value() : !session_.open_trials().empty();
    }
    [[nodiscard]] bool out_of_time() const {
        return picks_ && has_more() && picks_->seconds_left() <= 0;
    }

    [[nodiscard]] std::string what_was_given() const {
        if (picks_)
            return fmt::format("{} made, and every one is saved.",
                               counted(static_cast<std::size_t>(picks_->picks_made()), "pick"));
        return fmt::format("{} of {} given, and every one is saved.", progress_.scored,
                           counted(static_cast<std::size_t>(progress_.total), "score"));
    }

    void take_stock() {
        settled_ = picks_ && picks_->settled();
        progress_ = progress_of(session_.design(), session_.ledger());
        disputed_ = session_.ledger().revealed()
                        ? std::vector<ItemId>{}
                        : far_apart(session_.design(), session_.ledger(), run_->news().ledgers);
    }

    [[nodiscard]] std::string who_is_unfinished() const {
        std::vector<std::string> unfinished;
        for (const RaterProgress& rater : run_->news().raters) {
            if (!rater.progress.done())
                unfinished.push_back(fmt::format("{} ({} of {})", rater.name, rater.progress.scored,
                                                 rater.progress.total));
        }
        if (!unfinished.empty())
            return fmt::format("Not finished yet: {}.", join_words(unfinished));
        return run_->news().raters.empty() ? "Nobody else has scored this study."
                                           : "Every other rater who has begun has finished.";
    }

    [[nodiscard]] std::vector<std::string> paragraphs() const {
        std::vector<std::string> words = run_->study().notices();
        if (picks_) {
            words.emplace_back(
                settled_     ? "The picks have settled it, so no more are needed."
                : has_more() ? "You can see the best so far now. More picks would make it surer."
                             : "You have judged every case that could tell the leaders apart. More "
                               "prompts or seeds would give you more.");
        } else if (has_more()) {
            words.push_back(
                fmt::format("Time left: {}. You can carry on another day, or finish now: each "
                            "prompt that you have scored on every axis counts.",
                            rough_duration(session_.seconds_left(false))));
        } else if (!progress_.done()) {
            words.emplace_back(
                "Some clips could not be shown. They come back next time, once the study's "
                "organiser has fixed them.");
        }
        if (run_->study().is_pack()) {
            words.emplace_back(
                "Send your file in this study's scores folder back to the organiser.");
        } else if (!run_->guided) {
            words.push_back(informed_ ? who_is_unfinished() : "Looking for the other raters…");
        }
        if (!disputed_.empty()) {
            words.push_back(fmt::format(
                "Another rater is two or more points away on {}. You can look again, still blind. "
                "Your first scores are kept, and agreement is computed from those.",
                counted(disputed_.size(), "score")));
        }
        return words;
    }

    Outcome look_again() {
        if (disputed_.empty()) return say("There is no clip to look at again.");
        // Axis by axis, and taken from the back.
        std::vector<ItemId> items = disputed_;
        Shuffler(run_->salt).shuffle(items);
        std::ranges::stable_sort(items, std::greater(),
                                 [&](ItemId id) { return session_.design().item(id).axis; });
        return open_over(
            correction_screen(run_, std::move(items), TrialState::Purpose::second_look));
    }

    Outcome reveal() {
        if (run_->study().is_pack())
            return say("This pack holds no model names, so there are none to reveal.");
        const auto show_results = [this] {
            session_.reveal();
            return go_to(go::Results{run_->study().revealed_manifest(), run_->rater()});
        };
        if (session_.ledger().revealed()) return show_results();
        std::string effect =
            "The reveal is recorded, and the scores that you have given can no longer be changed.";
        if (has_more())
            effect += " You can still score the rest, and the report says how many came after.";
        return ask({"See the model names?", {effect, who_is_unfinished()}, "Reveal", "Not yet"},
                   show_results);
    }

    ScoringPtr run_;
    Session& session_;
    std::optional<PickSession>& picks_ = run_->picks();
    bool settled_ = false;
    bool arrived_with_more_ = has_more();
    Progress progress_;
    std::vector<ItemId> disputed_;
    bool informed_ = false;  // The news is from after the last score.
    bool stale_ = false;
    bool closed_ = false;
};

}  // namespace

std::unique_ptr<Screen> finish_screen(const ScoringPtr& run) {
    return std::make_unique<FinishScreen>(run);
}

}  // namespace clipjury
