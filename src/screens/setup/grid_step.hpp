// The state of set-up's first step. Only its own two files include this.
#pragma once

#include "screens/common/task.hpp"
#include "screens/setup/fields_panel.hpp"
#include "screens/setup/grid_inspector.hpp"
#include "screens/setup/grid_view.hpp"

namespace clipjury {

class ClipsStep final : public GridStep {
public:
    ClipsStep(Playback& playback, DraftPtr draft)
        : playback_(playback),
          draft_(std::move(draft)),
          rows_(manifest(), {}),
          fields_(draft_),
          fields_open_(draft_->in_doubt()) {}

    [[nodiscard]] ui::Context context() const override { return ui::in_grid; }
    [[nodiscard]] bool enabled(ui::Command command) const override;
    [[nodiscard]] bool ticked(ui::Command command) const override {
        return command == ui::Command::swap && fields_open_;
    }
    Outcome handle(ui::Command command) override;
    Outcome drop(const std::vector<Path>& files, ui::Point at) override;
    Outcome update(const ui::Metrics& metrics) override;
    void draw(Canvas& canvas, Rect area) override;
    void select(GridSpot spot) override;

    // Looks for clips that have arrived in the folder meanwhile.
    void resumed() override;
    [[nodiscard]] bool working() const override { return looking_.working(); }
    void closing() override { looking_.cancel(); }

private:
    [[nodiscard]] const Manifest& manifest() const { return draft_->manifest(); }
    // Each throws Error if none is chosen.
    [[nodiscard]] ModelId model() const;
    [[nodiscard]] PromptId prompt() const;
    [[nodiscard]] int in_tray() const { return static_cast<int>(draft_->editable().tray.size()); }
    [[nodiscard]] const std::vector<ClipId>& clips_here() const {
        return rows_.clips_at(selected_);
    }

    void follow_the_draft();
    void choose_file(int number);
    [[nodiscard]] Outcome choose(std::string title, platform::Choosing what,
                                 std::function<Outcome(const std::vector<Path>&)> take) const;
    Outcome rearrange(const std::function<void(EditableStudy&)>& change);
    Outcome place_chosen();
    Outcome drop_on(GridSpot spot, const std::vector<Path>& dropped);
    Outcome add_model();
    Outcome add_prompt();
    Outcome remove();
    [[nodiscard]] Outcome copy_text() const;
    Outcome set_reference(const Path& image);
    // Slow work that reads a source. The table of fields opens if that leaves a doubt.
    Outcome read_in(std::string title, std::function<void(Draft&, const ProgressCallback&)> work);
    Outcome add_new_clips();

    void draw_heading(Canvas& canvas, Rect& area);
    void draw_banner(Canvas& canvas, Rect& area);
    void draw_lists(Canvas& canvas, Rect& area);
    void draw_table(Canvas& canvas, Rect area);
    void draw_inspector(Canvas& canvas, Rect area);
    void draw_file(Canvas& canvas, int number, const std::string& name);

    Playback& playback_;
    DraftPtr draft_;
    GridRows rows_;
    FieldsPanel fields_;
    bool fields_open_;
    int revision_ = -1;  // Of the draft, when the rows were worked out.
    std::optional<GridOrder> order_;
    GridSpot selected_{0, 0};
    int chosen_ = 0;  // It counts through the tray, and then through the chosen cell's clips.
    Path in_hand_;    // A clip that was chosen in a cell, to be placed in another.
    std::size_t new_clips_ = 0;

    // Each of these is for the next layout alone.
    GridField focus_ = GridField::none;
    bool follow_selection_ = false;
    bool follow_file_ = false;
    std::vector<std::pair<GridSpot, Rect>> in_sight_;  // As last drawn, for a drop.

    int looked_at_ = 0;
    Task<std::size_t> looking_;
};

}  // namespace clipjury
