// Looking at clips: the playhead, its sound, the view and the marks. `compare` and scoring share
// it.
#pragma once

#include <deque>

#include "app/leads.hpp"
#include "app/player.hpp"
#include "app/poster.hpp"
#include "app/screen.hpp"
#include "app/view_state.hpp"
#include "scoring/ledger.hpp"
#include "ui/stage.hpp"
#include "ui/timeline.hpp"

namespace clipjury {

// What the viewer's owner keeps: the focus and the marks.
class ViewerHost {
public:
    virtual ~ViewerHost() = default;

    [[nodiscard]] virtual std::size_t focus() const = 0;
    virtual void focus_on(std::size_t pane) = 0;
    [[nodiscard]] virtual std::vector<Mark> marks(std::size_t pane) const = 0;
    virtual void set_mark(std::size_t pane, const Mark& mark) = 0;
    virtual void remove_mark(std::size_t pane, Frame frame) = 0;
    // Adds what only the owner knows: a score, or a file's name.
    virtual void describe(ui::PaneView& pane) const = 0;
};

struct ViewerSetup {
    std::vector<ClipFile> files;
    std::vector<ClipFile> trim_against;  // Empty for no trimming.
    std::optional<Path> reference;
    std::vector<Region> masks;
    bool scoring = false;  // Blind, with the anchors beside the panes, and playing from the start.
    bool sound = true;
    // What the timeline points at. The key goes to the suspects, or else to the onsets.
    bool suspects = true;
    bool onsets = true;
};

class Viewer {
public:
    // It starts decoding in spare time, and in earnest at the first update().
    Viewer(Services& services, ViewerSetup setup);
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;
    ~Viewer();

    void prepare();
    bool update(const ViewerHost& host);
    [[nodiscard]] std::optional<Time> wake_in() const;
    [[nodiscard]] bool accepts(const ui::Action& action) const;
    void handle(const ui::Action& action, ViewerHost& host);
    ui::LineEditor* editor() { return note_ ? &*note_ : nullptr; }
    [[nodiscard]] bool typing() const { return note_.has_value(); }

    // The stage and the timeline. The owner draws its own panels, then calls draw_controls().
    void draw(ui::Painter& painter, Scene& scene, const ViewerHost& host,
              std::vector<ui::TimeSpan> seen = {});
    void draw_controls(ui::Painter& painter) const;
    // Gives the panes, and their frames, that are now whole on screen and not playing.
    std::vector<std::pair<std::size_t, Frame>> presented();

    [[nodiscard]] Player& player() { return player_; }
    [[nodiscard]] const Player& player() const { return player_; }
    [[nodiscard]] ViewState& view() { return view_; }
    [[nodiscard]] const ViewerSetup& setup() const { return setup_; }
    [[nodiscard]] ui::ViewerLayout layout() const;

private:
    [[nodiscard]] std::vector<Size> shapes() const;
    [[nodiscard]] std::vector<ViewState::Slot> slots(std::size_t focus) const;
    [[nodiscard]] std::optional<Cue> cue(std::size_t focus) const;
    void run_clock(Time now, std::size_t focus);
    void sound_the_step(std::size_t focus);
    bool keep_pin(std::size_t focus, Size box);

    bool move(const ui::Action& action, const ViewerHost& host);
    bool look(const ui::Action& action, ViewerHost& host);
    void annotate(const ui::Action& action, ViewerHost& host);
    void jump_to_mark(ViewerHost& host, bool forwards);

    bool seek_leads(std::size_t focus);
    [[nodiscard]] std::vector<Lead> suspects_of(std::size_t pane) const;
    [[nodiscard]] std::vector<Lead> onsets_of(std::size_t pane) const;
    [[nodiscard]] std::vector<Lead> leads_of(std::size_t pane) const;
    void jump_to_lead(std::size_t pane, bool forwards);

    [[nodiscard]] ui::PaneView pane_view(const ViewState::Slot& slot, const ViewerHost& host) const;
    [[nodiscard]] ui::TimelineView timeline_view(const ViewerHost& host) const;

    Services& services_;
    ViewerSetup setup_;
    Player player_;
    ViewState view_;
    std::deque<LeadSearch> searches_;  // By pane, once the panes have appeared.
    std::optional<Poster> pinned_;
    Path pinned_file_;
    std::optional<ui::LineEditor> note_;
    std::vector<std::pair<std::size_t, Frame>> drawn_;

    bool started_ = false;
    bool on_screen_ = false;  // The target has been presented.
    bool presented_once_ = false;
    bool stepping_ = false;  // The target is a step, which no later key may skip.
    bool waiting_said_ = false;
    bool filling_ = false;        // The cache was still at work when last drawn.
    Speaker* speaker_ = nullptr;  // Set once this viewer has had sound to play.
    std::optional<Frame> sounded_;
    Time clock_{};
    Time caught_up_at_{};
    Time drawn_at_{};
};

}  // namespace clipjury
