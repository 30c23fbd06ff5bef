// A viewer with its controls: the stage, the timeline, the transport and the marks. `compare`,
// scoring and the previews share it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scoring/ledger.hpp"
#include "screens/common/screen.hpp"
#include "screens/viewing/timeline.hpp"
#include "ui/text_field.hpp"
#include "viewer/viewer.hpp"

namespace clipjury {

// What stands above a pane. While scoring, it has no caption or detail that tells one from another.
struct PaneHeader {
    std::string caption;
    std::string brief;   // In place of a caption that does not fit.
    std::string detail;  // The first to give way.
    std::string position;
    std::vector<std::string> tags;  // Such as "ended".
    bool takes_score = false;
    std::optional<int> score;
    std::string veil;  // Words across the pane, which is then dimmed. They replace any error.
    bool takes_pick = false;
};

// What the panel's owner keeps: the focus and the marks.
class ViewerHost {
public:
    virtual ~ViewerHost() = default;
    [[nodiscard]] virtual std::size_t focus() const = 0;
    virtual void focus_on(std::size_t pane) = 0;
    [[nodiscard]] virtual std::vector<Mark> marks(std::size_t /*pane*/) const { return {}; }
    // These throw Error to refuse.
    virtual void set_mark(std::size_t /*pane*/, const Mark& /*mark*/) {}
    virtual void remove_mark(std::size_t /*pane*/, Frame /*frame*/) {}
    // Adds what only the owner knows: a score, or a file's name.
    virtual void describe(std::size_t /*pane*/, PaneHeader& /*header*/) const {}
    // In place of the time on the shared clock, if it is not empty.
    [[nodiscard]] virtual std::string time_label(Stop /*stop*/) const { return {}; }
    // The timeline grows by a lane for them.
    [[nodiscard]] virtual bool has_curves() const { return false; }
    [[nodiscard]] virtual CurveLane curves() const { return {}; }
};

struct ViewerAreas {
    StageRoom stage;
    Rect timeline;
    Rect controls;

    static ViewerAreas of(const ui::Metrics& metrics, Rect area, bool curves = false);
};

class ViewerPanel {
public:
    // The host must outlive it.
    ViewerPanel(std::unique_ptr<Viewer> viewer, ViewerHost& host, ClockStyle clock)
        : viewer_(std::move(viewer)), host_(host), clock_(clock) {}

    // Each is for the Screen function of the same name.
    [[nodiscard]] ui::Context context() const { return asking_fault_ ? ui::in_fault : 0; }
    [[nodiscard]] bool accepts(std::optional<ui::Command> command) const;
    [[nodiscard]] bool ticked(ui::Command command) const;
    // Nothing if the command is not one of its own.
    std::optional<Outcome> handle(ui::Command command);
    bool update(const ui::Metrics& metrics, Rect area);
    void draw(Canvas& canvas, Rect area, std::vector<TimeSpan> seen = {});

    [[nodiscard]] ViewerAreas areas(const ui::Metrics& metrics, Rect area) const;
    [[nodiscard]] Viewer& viewer() { return *viewer_; }
    [[nodiscard]] const Viewer& viewer() const { return *viewer_; }
    [[nodiscard]] bool showing() const { return viewer_->player().shown() != nullptr; }
    // Only once it is showing.
    void go_to(Stop stop);

private:
    struct Place {
        std::size_t pane = 0;
        Frame frame;
    };
    struct Note {
        Place place;
        std::string text;
        bool focus = true;
    };

    // The owner may have replaced this panel by the time that the event has its turn.
    template <typename Event>
    void post(Canvas& canvas, Event event) {
        canvas.post([alive = std::weak_ptr(alive_), event = std::move(event)] {
            if (!alive.expired()) event();
        });
    }

    // There are so many panes that all around the pictures is made smaller.
    [[nodiscard]] bool crowded() const { return viewer_->player().tracks().size() > 9; }

    bool move(ui::Command command);
    bool look(ui::Command command);
    std::optional<Outcome> adjust(ui::Command command);
    std::optional<Outcome> annotate(ui::Command command);
    Outcome go_to_mark(bool forwards);
    Outcome go_to_hint(bool forwards);
    Place pause_here(std::size_t pane);
    [[nodiscard]] std::optional<Mark> mark_at(Place place) const;
    void change_mark(Place place, const std::function<void(Mark&)>& change);
    void box(std::size_t pane, Region region);
    void finish_note(const ui::FieldResult& typed);

    void draw_pane(Canvas& canvas, const StagePane& pane, const Stage& stage);
    [[nodiscard]] PaneHeader header_of(const StagePane& pane, std::span<const Mark> marks) const;
    Rect draw_header(Canvas& canvas, const StagePane& pane, const PaneHeader& header);
    void follow_pointer(Canvas& canvas, const StagePane& pane, std::optional<int> wipe_x);
    [[nodiscard]] TimelineView timeline_view() const;
    void draw_rivals(Canvas& canvas, Rect& row);
    void draw_timeline_and_thumbnail(Canvas& canvas, Rect area, const TimelineView& view);
    void draw_mark_strip(Canvas& canvas, Rect area);

    std::unique_ptr<Viewer> viewer_;
    ViewerHost& host_;
    ClockStyle clock_;
    std::optional<Note> note_;
    std::optional<Place> asking_fault_;
    std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

}  // namespace clipjury
