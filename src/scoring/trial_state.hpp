// The rules for what is on screen: the focus, the stepping rule, marks, and taking a score.
#pragma once

#include <set>

#include "core/pane_letter.hpp"
#include "scoring/session.hpp"

namespace clipjury {

// What the player knows about a pane.
struct PaneFacts {
    bool readable = true;
    int frames = 0;
    bool frames_exact = true;  // The decoder has found the clip's end.
};

class TrialState {
public:
    enum class Purpose { trial, correction, second_look };

    // The session's current trial.
    explicit TrialState(Session& session);
    // One scored item on its own.
    TrialState(Session& session, ItemId item, Purpose purpose);

    [[nodiscard]] Purpose purpose() const { return purpose_; }
    [[nodiscard]] const Trial& trial() const { return trial_; }
    [[nodiscard]] std::optional<int> position() const { return showing_.trial; }
    [[nodiscard]] const Axis& axis() const { return session_->design().axis(trial_.axis); }
    [[nodiscard]] std::size_t focus() const { return focus_; }
    void focus_on(std::size_t pane) { focus_ = pane; }
    void focus_on(ItemId item);
    void know(std::size_t pane, PaneFacts facts);
    // Call once a picture of the pane has reached the screen. Until then it takes no score.
    void shown(std::size_t pane) { shown_[pane] = true; }
    // Whether every pane of the focused item has been on screen.
    [[nodiscard]] bool focus_was_shown() const;

    [[nodiscard]] std::optional<int> score_of(std::size_t pane) const;
    // Every pane that can be shown has a score.
    [[nodiscard]] bool complete() const;
    // Scores the focused pane and moves to the next unscored one.
    Attempt score(int value);
    // Whether the stepping rule lets the focused pane have this score.
    [[nodiscard]] bool allows(int value) const;
    Attempt finish();

    // Call only for a frame that was on screen while paused, stepping or inspecting.
    void saw(std::size_t pane, Frame frame);
    [[nodiscard]] bool has_seen(std::size_t pane, Frame frame) const {
        return seen_[pane].contains(frame);
    }
    // The first frame that the focused item still needs, and its pane.
    [[nodiscard]] std::optional<std::pair<std::size_t, Frame>> first_unseen() const;
    // Frames seen are written in batches, because a write would slow a step.
    [[nodiscard]] bool has_unsaved() const;
    void save_seen();

    [[nodiscard]] std::vector<Mark> marks(std::size_t pane) const;
    // Only a mark with a fault counts for the stepping rule. One without keeps the frame's fault.
    void set_mark(std::size_t pane, const Mark& mark);
    Attempt remove_mark(std::size_t pane, Frame frame);

private:
    void load_seen();
    void focus_next_unscored();
    [[nodiscard]] Event event_for(EventKind kind, std::size_t pane) const;
    [[nodiscard]] std::optional<std::pair<std::size_t, Frame>> first_unseen(ItemId item) const;
    [[nodiscard]] bool readable(ItemId item) const;

    Session* session_;
    Purpose purpose_ = Purpose::trial;
    Showing showing_;
    Trial trial_;
    std::size_t focus_ = 0;
    std::vector<PaneFacts> facts_;
    std::vector<bool> shown_;
    std::vector<std::set<Frame>> seen_;
    std::vector<std::vector<Frame>> unsaved_;
};

}  // namespace clipjury
