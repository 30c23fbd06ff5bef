#include "app/trial_screen.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/scoring_pages.hpp"
#include "app/sheet_screen.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

using ui::Command;

// Frames seen are written once the stepping has paused for this long.
constexpr Time save_seen_after = std::chrono::milliseconds(700);

class TrialScreen final : public Screen, ViewerHost {
public:
    TrialScreen(ScoringPtr scoring, TrialState state, std::vector<ItemId> to_review)
        : scoring_(std::move(scoring)),
          services_(scoring_->services),
          state_(std::move(state)),
          to_review_(std::move(to_review)),
          viewer_(scoring_->viewer_for(state_.trial())),
          prompt_(scoring_->study->prompt(state_.trial().prompt)) {
        if (prompt_.reference) reference_.emplace(services_.cache, ClipFile{*prompt_.reference});
    }

    [[nodiscard]] ui::Context context() const override {
        return viewer_->typing() ? ui::in_text : in_trial() ? ui::in_trial : ui::in_review;
    }
    ui::LineEditor* editor() override { return viewer_->editor(); }

    [[nodiscard]] bool accepts(const ui::Action& action) const override {
        if (!viewer_->accepts(action)) return false;
        if (action.command != Command::score || state_.allows(action.value)) return true;
        // Every frame has been seen, but the decoder has yet to confirm that there are no more.
        const auto [pane, frame] = *state_.first_unseen();
        return frame.value < frames_of(pane) || !services_.cache.busy();
    }

    void handle(const ui::Action& action) override {
        if (viewer_->typing()) return viewer_->handle(action, *this);
        switch (action.command) {
            case Command::score: return score(action.value);
            case Command::confirm: return in_trial() ? next_trial() : next_review();
            case Command::put_off: return put_off();
            case Command::undo: return undo();
            case Command::first_unseen: return go_to_unseen();
            case Command::inspect: return inspect();
            case Command::scroll:
                prompt_scroll_ = std::clamp(prompt_scroll_ + action.value, 0, prompt_overflow_);
                return;
            case Command::page_up:
                prompt_scroll_ = prompt_scroll_ < prompt_overflow_
                                     ? std::min(prompt_scroll_ + 3, prompt_overflow_)
                                     : 0;
                return;
            case Command::sheet:
                state_.save_seen();
                services_.next_screen =
                    sheet_screen(scoring_, state_.trial().axis,
                                 [scoring = scoring_] { return trial_screen(scoring); });
                return;
            case Command::back:
                state_.save_seen();
                services_.leave_screen = !in_trial();
                if (in_trial()) services_.next_screen = finish_screen(scoring_);
                return;
            default: viewer_->handle(action, *this);
        }
    }

    bool update() override {
        bool changed = viewer_->update(*this);
        if (reference_) changed |= reference_->refresh();
        const Player& player = viewer_->player();
        if (player.shown() == nullptr) return changed;
        for (std::size_t pane = 0; pane < player.tracks().size(); ++pane) {
            const Player::Track& track = player.tracks()[pane];
            state_.know(pane, {track.readable(), frames_of(pane), player.length_known(pane)});
            if (track.status.content_hash.empty()) continue;
            scoring_->study->know_hash(state_.trial().panes[pane].clip, track.status.content_hash);
        }
        if (in_trial()) scoring_->decode_ahead(1);
        if (save_at_ && services_.clock() >= *save_at_) {
            save_at_.reset();
            state_.save_seen();
        }
        return changed || std::exchange(coverage_stale_, false);
    }

    [[nodiscard]] std::optional<Time> wake_in() const override {
        const std::optional<Time> viewer = viewer_->wake_in();
        if (!save_at_) return viewer;
        return std::min(viewer.value_or(save_seen_after), *save_at_ - services_.clock());
    }

    void draw(ui::Painter& painter, Scene& scene) override {
        const Coverage seen = coverage();
        const ui::ViewerLayout layout = viewer_->layout();
        viewer_->draw(painter, scene, *this, seen.spans);
        ui::draw_axis_bar(painter, layout.top, scoring_->axis_bar(state_.trial().axis, progress()));
        const ui::AnchorsLayout side =
            ui::draw_anchors(painter, layout.side, anchors_view(seen.steps_left));
        prompt_overflow_ = side.prompt_overflow;
        if (reference_) reference_->draw(scene, side.reference, {});
        viewer_->draw_controls(painter);
    }

    void presented() override {
        const bool lacking = state_.first_unseen().has_value();
        for (const auto& [pane, frame] : viewer_->presented()) state_.saw(pane, frame);
        if (state_.has_unsaved()) save_at_ = services_.clock() + save_seen_after;
        coverage_stale_ = lacking && !state_.first_unseen();
    }

    void closing() override { state_.save_seen(); }

private:
    // In stops, because a count of frames would name a model.
    struct Coverage {
        std::vector<ui::TimeSpan> spans;
        int steps_left = 0;
    };

    [[nodiscard]] bool in_trial() const { return state_.purpose() == TrialState::Purpose::trial; }
    [[nodiscard]] int frames_of(std::size_t pane) const {
        return viewer_->player().target().stops().clips()[pane].frames();
    }

    bool done(const Attempt& attempt) {
        if (!attempt) services_.notice = attempt.error();
        return attempt.has_value();
    }

    void score(int value) {
        if (done(state_.score(value)) && state_.complete()) viewer_->view().enlarged.clear();
    }

    void next_trial() {
        if (!done(state_.finish())) return;
        const Session& session = scoring_->session;
        const bool same_block =
            !session.open_trials().empty() &&
            session.trial(session.open_trials().front()).same_block(state_.trial());
        services_.next_screen = same_block ? trial_screen(scoring_) : screen_between_axes(scoring_);
    }

    void next_review() {
        state_.save_seen();
        services_.leave_screen = to_review_.empty();
        if (!to_review_.empty())
            services_.next_screen = review_screen(scoring_, to_review_, state_.purpose());
    }

    void put_off() {
        state_.save_seen();
        if (done(scoring_->session.put_off())) services_.next_screen = trial_screen(scoring_);
    }

    void undo() {
        state_.save_seen();
        const auto item = scoring_->session.undo();
        if (!item) {
            services_.notice = item.error();
        } else if (scoring_->session.open_trials().front() == state_.position()) {
            state_.focus_on(*item);
        } else {
            services_.next_screen = trial_screen(scoring_, *item);
        }
    }

    void go_to_unseen() {
        const auto unseen = state_.first_unseen();
        if (!state_.axis().stepping || !unseen) {
            services_.notice = state_.axis().stepping ? "Every frame of this clip has been seen."
                                                      : "This axis needs no stepping.";
            return;
        }
        state_.focus_on(unseen->first);
        const Stops& stops = viewer_->player().target().stops();
        const Frame frame = std::min(unseen->second, Frame{frames_of(unseen->first) - 1});
        viewer_->handle({Command::scrub, stops.first_showing(unseen->first, frame).value}, *this);
    }

    // Enlarges the clips that still need a score. From playback it starts where stepping is owed.
    void inspect() {
        const Transport& transport = viewer_->player().target();
        if (transport.motion() != Motion::inspecting) {
            std::vector<std::size_t>& enlarged = viewer_->view().enlarged;
            enlarged.clear();
            for (std::size_t pane = 0; pane < state_.trial().panes.size() && !state_.complete();
                 ++pane) {
                if (!state_.score_of(pane) || pane == focus()) enlarged.push_back(pane);
            }
            const bool afresh = transport.motion() == Motion::playing ||
                                transport.stop() == transport.stops().last();
            if (afresh && state_.axis().stepping && state_.first_unseen() &&
                !transport.has_loop_range())
                go_to_unseen();
        }
        viewer_->handle({Command::inspect}, *this);
    }

    [[nodiscard]] Coverage coverage() const {
        Coverage coverage;
        const Transport* shown = viewer_->player().shown();
        if (shown == nullptr || !state_.axis().stepping) return coverage;
        const Stops& stops = shown->stops();
        // The frame that is about to be drawn counts once it is on screen.
        const bool counting = shown->motion() != Motion::playing && !viewer_->view().overlaid();
        bool running = false;
        for (Stop stop; stop <= stops.last(); ++stop) {
            const Frame frame = stops.frame(focus(), stop);
            const bool seen =
                state_.has_seen(focus(), frame) || (counting && frame == shown->frame(focus()));
            if (seen && !running) coverage.spans.push_back({stops.start(stop)});
            if (seen) coverage.spans.back().to = stops.position(stop);
            coverage.steps_left += seen ? 0 : 1;
            running = seen;
        }
        return coverage;
    }

    [[nodiscard]] std::string progress() const {
        if (state_.purpose() == TrialState::Purpose::correction) return "Correction";
        if (!in_trial()) return fmt::format("Second look  ·  {} more", to_review_.size());
        const Progress block = scoring_->session.block_progress();
        return fmt::format("Trial {} / {}", block.scored + 1, block.total);
    }

    [[nodiscard]] ui::AnchorsView anchors_view(int steps_left) const {
        ui::AnchorsView view{.prompt = prompt_.text,
                             .prompt_scroll = prompt_scroll_,
                             .has_reference = reference_.has_value(),
                             .axis = &state_.axis(),
                             .score = state_.score_of(focus()),
                             .go_on = in_trial() || !to_review_.empty() ? "Next" : "Done",
                             .ready = viewer_->player().shown() != nullptr && state_.complete(),
                             .in_trial = in_trial()};
        for (int value = lowest_score; bool& allowed : view.allowed)
            allowed = state_.allows(value++);
        if (view.allowed.back()) {
            view.stepping = "Every frame seen";
        } else if (steps_left > 0) {
            view.stepping = fmt::format("{}: {} to go. S inspects.",
                                        view.allowed[3] ? "For a 5" : "For a 4 or 5",
                                        counted(static_cast<std::size_t>(steps_left), "step"));
        } else {
            view.stepping = "U goes to the first unseen frame.";
        }
        return view;
    }

    [[nodiscard]] std::size_t focus() const override { return state_.focus(); }
    void focus_on(std::size_t pane) override { state_.focus_on(pane); }
    [[nodiscard]] std::vector<Mark> marks(std::size_t pane) const override {
        return state_.marks(pane);
    }
    void set_mark(std::size_t pane, const Mark& mark) override { state_.set_mark(pane, mark); }
    void remove_mark(std::size_t pane, Frame frame) override {
        done(state_.remove_mark(pane, frame));
    }
    void describe(ui::PaneView& pane) const override {
        pane.takes_score = true;
        pane.score = state_.score_of(pane.index);
        if (state_.axis().scope == Scope::seeds && pane.index == 0)
            pane.caption = "Three seeds of one model: one score";
    }

    ScoringPtr scoring_;
    Services& services_;
    TrialState state_;
    std::vector<ItemId> to_review_;  // After this one.
    std::unique_ptr<Viewer> viewer_;
    PromptCard prompt_;
    std::optional<Poster> reference_;
    int prompt_scroll_ = 0;
    int prompt_overflow_ = 0;
    std::optional<Time> save_at_;
    bool coverage_stale_ = false;  // The last frame owed has just been seen.
};

}  // namespace

std::unique_ptr<Screen> trial_screen(const ScoringPtr& scoring, std::optional<ItemId> focus) {
    TrialState state(scoring->session);
    if (focus) state.focus_on(*focus);
    return std::make_unique<TrialScreen>(scoring, std::move(state), std::vector<ItemId>{});
}

std::unique_ptr<Screen> review_screen(const ScoringPtr& scoring, std::vector<ItemId> items,
                                      TrialState::Purpose purpose) {
    TrialState state(scoring->session, items.back(), purpose);
    items.pop_back();
    return std::make_unique<TrialScreen>(scoring, std::move(state), std::move(items));
}

}  // namespace clipjury
