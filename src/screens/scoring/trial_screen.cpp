// Blind clips beside the anchors: a trial, or one scored item opened again.
#include <algorithm>
#include <utility>

#include "screens/scoring/axis_panels.hpp"
#include "screens/scoring/scoring_screens.hpp"
#include "screens/scoring/tour_tips.hpp"
#include "screens/scoring/trial_panel.hpp"
#include "screens/viewing/mask_screen.hpp"

namespace clipjury {
namespace {

using ui::Command;
using Purpose = TrialState::Purpose;

// Frames seen are written once the stepping has paused for this long.
constexpr Time save_seen_after = std::chrono::milliseconds(700);
constexpr Time trial_news_interval = std::chrono::seconds(20);

void require(const Attempt& attempt) {
    if (!attempt) throw Error(attempt.error());
}

// What an undo has left the focused pane with.
std::string words_after_undo(const TrialState& state) {
    const std::string letter = pane_letter(state.focus());
    const std::optional<int> earlier = state.score_of(state.focus());
    return earlier ? fmt::format("{} is back to its earlier score, {}.", letter, *earlier)
                   : fmt::format("The score of {} is taken back.", letter);
}

Outcome back_to_undone(const ScoringPtr& run, ItemId item);

class TrialScreen final : public Screen, ViewerHost {
public:
    TrialScreen(ScoringPtr run, TrialState state, std::vector<ItemId> still_to_come,
                std::optional<int> score)
        : run_(std::move(run)),
          state_(std::move(state)),
          still_to_come_(std::move(still_to_come)),
          waiting_score_(score),
          panel_(run_->viewer_for(state_.trial()), *this,
                 shows_one_model() ? ClockStyle::blind_one_model : ClockStyle::blind),
          prompt_(run_->study().prompt(state_.trial().prompt)),
          bar_(axis_bar()),
          status_(run_->status()) {
        if (prompt_.reference)
            reference_.emplace(run_->playback.clips, ClipFile{*prompt_.reference});
    }

    [[nodiscard]] ui::Context context() const override {
        return (in_trial() ? ui::in_trial : ui::in_correction) | panel_.context();
    }
    [[nodiscard]] std::string status() const override { return status_; }
    [[nodiscard]] bool ticked(Command command) const override { return panel_.ticked(command); }

    [[nodiscard]] bool accepts(std::optional<Command> command) const override {
        const std::optional<int> value = command ? ui::score_of(*command) : std::nullopt;
        // Such a score is refused at once. Held back, it would go to a clip that nobody had seen.
        if (value && !came_into_view_) return true;
        if (!panel_.accepts(command)) return false;
        if (!value || state_.allows(*value)) return true;
        // Every frame has been seen, but the decoder has yet to confirm that there are no more.
        const auto [pane, frame] = *state_.first_unseen();
        return frame.value < frames_of(pane) || !run_->playback.clips.busy();
    }

    Outcome handle(Command command) override {
        if (command == Command::inspect && panel_.showing()) prepare_inspection();
        if (std::optional<Outcome> handled = panel_.handle(command)) return std::move(*handled);
        if (const auto value = ui::score_of(command)) return score(*value);
        switch (command) {
            case Command::confirm: return in_trial() ? next_trial() : next_correction();
            case Command::put_off:
                state_.save_seen();
                require(run_->session().put_off());
                return {.leave = 1,
                        .next = trial_screen(run_),
                        .notice = "That trial is put off to the end of this axis."};
            case Command::undo: return undo();
            case Command::first_unseen: return go_to_unseen();
            case Command::scroll_prompt: scroll_prompt_ = true; return {};
            case Command::masks:
                return add_rater_masks(run_, state_.trial().prompt, panel_, focus());
            case Command::sheet:
                state_.save_seen();
                return replace_with(sheet_screen(run_, state_.trial().axis,
                                                 [run = run_] { return trial_screen(run); }));
            case Command::back: return in_trial() ? replace_with(finish_screen(run_)) : go_back();
            default: return {};
        }
    }

    Outcome update(const ui::Metrics& metrics) override {
        const Rect area = TrialAreas::of(metrics).viewer;
        bool changed = panel_.update(metrics, area);
        if (reference_) changed |= reference_->refresh();
        if (!panel_.showing()) return {.redraw = changed};
        const Player& player = panel_.viewer().player();
        for (std::size_t pane = 0; pane < player.tracks().size(); ++pane) {
            const Player::Track& track = player.tracks()[pane];
            state_.know(pane, {track.readable(), frames_of(pane), player.length_known(pane)});
            if (!track.status.content_hash.empty())
                run_->study().know_hash(state_.trial().panes[pane].clip, track.status.content_hash);
        }
        if (in_trial()) run_->decode_ahead(1, ViewerAreas::of(metrics, area).stage);
        if (in_trial() && came_into_view_) run_->ask_for_news(trial_news_interval);
        if (save_at_ && run_->playback.clock() >= *save_at_) {
            save_at_.reset();
            state_.save_seen();
        }
        if (waiting_score_ && came_into_view_ && accepts(ui::command_for_score(*waiting_score_)))
            return score(*std::exchange(waiting_score_, {}));
        return {.redraw = changed || std::exchange(last_frame_seen_, false)};
    }

    [[nodiscard]] bool about_to_change() const override { return panel_.viewer().about_to_land(); }
    [[nodiscard]] std::optional<Time> wake_in() const override {
        const std::optional<Time> viewer = panel_.viewer().wake_in();
        if (!save_at_) return viewer;
        return std::min(viewer.value_or(save_seen_after), *save_at_ - run_->playback.clock());
    }

    void draw(Canvas& canvas, Rect area) override {
        const TrialAreas areas = TrialAreas::of(canvas.metrics());
        const Coverage seen = coverage();
        bar_.draw(canvas, area);
        panel_.draw(canvas, areas.viewer, seen.spans);
        draw_trial_panel(canvas, areas.side, side_panel(seen.share));
    }

    bool presented() override {
        const bool lacking = state_.first_unseen().has_value();
        const OnScreen shown = panel_.viewer().presented(focus());
        for (const std::size_t pane : shown.clips) state_.shown(pane);
        for (const auto& [pane, frame] : shown.still_frames) state_.saw(pane, frame);
        if (state_.has_unsaved()) save_at_ = run_->playback.clock() + save_seen_after;
        last_frame_seen_ = lacking && !state_.first_unseen();
        return panel_.showing() && !std::exchange(came_into_view_, true);
    }

    void covered() override { panel_.viewer().fall_silent(); }
    void closing() override { state_.save_seen(); }

private:
    // By time, because a count of frames or of steps would give a model's frame rate away.
    struct Coverage {
        std::vector<TimeSpan> spans;
        double share = 0;
    };

    [[nodiscard]] bool in_trial() const { return state_.purpose() == Purpose::trial; }

    [[nodiscard]] bool shows_one_model() const {
        const auto model_of = [&](const Pane& pane) {
            return run_->session().design().item(pane.item).model;
        };
        const std::vector<Pane>& panes = state_.trial().panes;
        return std::ranges::count(panes, model_of(panes.front()), model_of) == std::ssize(panes);
    }

    [[nodiscard]] AxisBar axis_bar() const {
        const Design& design = run_->session().design();
        if (state_.purpose() == Purpose::correction)
            return {design, state_.trial().axis, "Correction"};
        if (!in_trial())
            return {design, state_.trial().axis,
                    fmt::format("Second look, {} more after this", still_to_come_.size())};
        const Progress block = run_->session().block_progress();
        return {design, state_.trial().axis,
                fmt::format("Trial {} of {}", block.scored + 1, block.total), block};
    }

    [[nodiscard]] const Stops& stops() const { return panel_.viewer().player().target().stops(); }
    [[nodiscard]] int frames_of(std::size_t pane) const { return stops().clips()[pane].frames(); }

    Outcome score(int value) {
        require(state_.score(value));
        if (state_.complete()) panel_.viewer().view().enlarged.clear();
        return {.redraw = true};
    }

    Outcome next_trial() {
        require(state_.finish());
        const std::string notice = run_->take_news().value_or("");
        const Session& session = run_->session();
        const bool same_block =
            !session.open_trials().empty() &&
            session.trial(session.open_trials().front()).same_block(state_.trial());
        return {.leave = 1,
                .next = same_block ? trial_screen(run_) : screen_between_axes(run_),
                .notice = notice};
    }

    Outcome next_correction() {
        state_.save_seen();
        return still_to_come_.empty()
                   ? go_back()
                   : replace_with(correction_screen(run_, still_to_come_, state_.purpose()));
    }

    Outcome undo() {
        state_.save_seen();
        const auto item = run_->session().undo();
        if (!item) return say(item.error());
        if (run_->session().open_trials().front() != state_.position())
            return back_to_undone(run_, *item);
        state_.focus_on(*item);
        return say(words_after_undo(state_));
    }

    Outcome go_to_unseen() {
        if (!state_.axis().stepping) return say("This axis does not need every frame to be seen.");
        const auto unseen = state_.first_unseen();
        if (!unseen) return say("Every frame of this clip has been seen.");
        state_.focus_on(unseen->first);
        panel_.go_to(stops().first_showing(
            unseen->first, std::min(unseen->second, Frame{frames_of(unseen->first) - 1})));
        return {};
    }

    // Enlarges the clips that still need a score, and goes to the first stop that any of them has
    // yet to show, so that one pass is enough.
    void prepare_inspection() {
        const Transport& transport = panel_.viewer().player().target();
        if (transport.motion() == Motion::inspecting) {
            inspected_to_ = transport.stop();
            return;
        }
        std::vector<std::size_t> panes;
        for (std::size_t pane = 0; pane < state_.trial().panes.size(); ++pane) {
            if (!state_.score_of(pane) || pane == focus()) panes.push_back(pane);
        }
        const auto owed = [&](Stop stop) {
            return std::ranges::any_of(panes, [&](std::size_t pane) {
                return !state_.has_seen(pane, stops().frame(pane, stop));
            });
        };
        Stop from = transport.loop_first();
        while (state_.axis().stepping && from <= transport.loop_last() && !owed(from)) ++from;
        const bool resumes = transport.motion() == Motion::paused &&
                             inspected_to_ == transport.stop() &&
                             (!state_.axis().stepping || from > transport.loop_last());
        // One stop early, because inspecting from the last stop would start again from the top.
        if (!resumes)
            panel_.go_to(
                from > transport.loop_last()
                    ? transport.loop_first()
                    : std::max(transport.loop_first(), std::min(from, transport.loop_last() - 1)));
        if (state_.complete() || panes.size() == state_.trial().panes.size()) panes.clear();
        panel_.viewer().view().enlarged = std::move(panes);
    }

    [[nodiscard]] Coverage coverage() const {
        Coverage coverage;
        const Transport* shown = panel_.viewer().player().shown();
        if (shown == nullptr || !state_.axis().stepping) return coverage;
        const Stops& all = shown->stops();
        // The frame that is about to be drawn counts once it is on screen.
        const bool counting =
            shown->motion() != Motion::playing && panel_.viewer().view().shows_plainly();
        bool running = false;
        for (Stop stop; stop <= all.last(); ++stop) {
            const Frame frame = all.frame(focus(), stop);
            const bool seen =
                state_.has_seen(focus(), frame) || (counting && frame == shown->frame(focus()));
            if (seen && !running) coverage.spans.push_back({all.start(stop)});
            if (seen) coverage.spans.back().to = all.position(stop);
            coverage.share += seen ? 1.0 / all.count() : 0;
            running = seen;
        }
        return coverage;
    }

    TrialPanel side_panel(double share_seen) {
        TrialPanel panel{.prompt = prompt_.text,
                         .scroll_prompt = std::exchange(scroll_prompt_, false),
                         .reference = reference_ ? &*reference_ : nullptr,
                         .axis = &state_.axis(),
                         .target = state_.axis().scope == Scope::seeds
                                       ? "Scoring all"
                                       : fmt::format("Scoring {}", pane_letter(focus())),
                         .score = state_.score_of(focus()),
                         .go_on = in_trial() || !still_to_come_.empty() ? "Next" : "Done",
                         .complete = panel_.showing() && state_.complete()};
        for (int value = lowest_score; bool& allowed : panel.allowed)
            allowed = state_.allows(value++);
        const int tenths = std::min(9, static_cast<int>(share_seen * 10));
        panel.stepping = panel.allowed.back()
                             ? "Every frame seen"
                             : fmt::format("{}% seen. For a {}, inspect with S.", 10 * tenths,
                                           panel.allowed[3] ? "5" : "4 or 5");
        if (run_->guided && in_trial())
            panel.tip = tour::in_a_trial(state_.axis(), bar_.progress.scored, panel.complete);
        return panel;
    }

    [[nodiscard]] std::size_t focus() const override { return state_.focus(); }
    void focus_on(std::size_t pane) override { state_.focus_on(pane); }
    [[nodiscard]] std::vector<Mark> marks(std::size_t pane) const override {
        return state_.marks(pane);
    }
    void set_mark(std::size_t pane, const Mark& mark) override { state_.set_mark(pane, mark); }
    void remove_mark(std::size_t pane, Frame frame) override {
        require(state_.remove_mark(pane, frame));
    }
    void describe(std::size_t pane, PaneHeader& header) const override {
        const bool seeds = state_.axis().scope == Scope::seeds;
        header.takes_score = !seeds || pane == 0;
        header.score = state_.score_of(pane);
        if (seeds && pane == 0) header.caption = "One score for all three seeds";
    }

    ScoringPtr run_;
    TrialState state_;
    std::vector<ItemId> still_to_come_;
    std::optional<int> waiting_score_;
    ViewerPanel panel_;
    PromptCard prompt_;
    AxisBar bar_;
    std::string status_;
    std::optional<StillPreview> reference_;
    std::optional<Time> save_at_;
    std::optional<Stop> inspected_to_;  // Where the rater paused an inspection.
    bool scroll_prompt_ = false;
    bool came_into_view_ = false;
    bool last_frame_seen_ = false;  // Just now, so the anchors must be drawn again.
};

std::unique_ptr<Screen> screen_of(const ScoringPtr& run, TrialState state) {
    return std::make_unique<TrialScreen>(run, std::move(state), std::vector<ItemId>{},
                                         std::nullopt);
}

Outcome back_to_undone(const ScoringPtr& run, ItemId item) {
    TrialState state(run->session());
    state.focus_on(item);
    std::string notice = words_after_undo(state);
    return {.leave = 1, .next = screen_of(run, std::move(state)), .notice = std::move(notice)};
}

}  // namespace

std::unique_ptr<Screen> trial_screen(const ScoringPtr& run) {
    return screen_of(run, TrialState(run->session()));
}

Outcome add_rater_masks(const ScoringPtr& run, PromptId prompt, ViewerPanel& panel,
                        std::size_t pane) {
    const auto keep = [run, prompt, &panel](const std::vector<Region>& added) {
        for (const Region& mask : added) run->study().add_mask(run->session(), mask);
        panel.viewer().set_masks(run->study().presentation(prompt).masks);
    };
    return open_over(mask_screen(run->playback.clips,
                                 {.clips = panel.viewer().setup().files,
                                  .first_shown = pane,
                                  .shown = panel.viewer().setup().presentation},
                                 keep));
}

Outcome undo_last_score(const ScoringPtr& run) {
    const auto item = run->session().undo(Session::Reach::any_axis);
    return item ? back_to_undone(run, *item) : say(item.error());
}

std::unique_ptr<Screen> correction_screen(const ScoringPtr& run, std::vector<ItemId> items,
                                          TrialState::Purpose purpose, std::optional<int> score) {
    TrialState state(run->session(), items.back(), purpose);
    items.pop_back();
    return std::make_unique<TrialScreen>(run, std::move(state), std::move(items), score);
}

}  // namespace clipjury
