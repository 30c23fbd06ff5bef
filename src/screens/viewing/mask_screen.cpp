#include "screens/viewing/mask_screen.hpp"

#include <utility>

#include "screens/viewing/picture_drag.hpp"
#include "ui/widgets.hpp"
#include "viewer/still_preview.hpp"

namespace clipjury {
namespace {

using ui::Command;

class MaskScreen final : public Screen {
public:
    MaskScreen(ClipLibrary& library, MaskSetup setup,
               std::function<void(const std::vector<Region>&)> keep)
        : library_(library),
          setup_(std::move(setup)),
          keep_(std::move(keep)),
          next_(setup_.first_shown.value_or(0)) {
        if (setup_.first_shown) show_next();
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_masks; }
    [[nodiscard]] bool enabled(Command command) const override {
        return command == Command::remove ? !setup_.editable.empty()
                                          : command != Command::show_clip || !setup_.clips.empty();
    }

    Outcome handle(Command command) override {
        if (command >= Command::mask_top_left && command <= Command::mask_bottom_right) {
            const int corner =
                std::to_underlying(command) - std::to_underlying(Command::mask_top_left);
            add({corner % 2 == 0 ? 0 : 0.75, corner < 2 ? 0 : 0.875, 0.25, 0.125});
        }
        if (command == Command::remove && enabled(command)) setup_.editable.pop_back();
        if (command == Command::show_clip && enabled(command)) show_next();
        // A rater's mask cannot be taken back, so theirs needs a Done. An organiser's always stays.
        if (command == Command::confirm || (command == Command::back && !setup_.first_shown))
            keep_(setup_.editable);
        return command == Command::confirm || command == Command::back ? go_back() : Outcome{};
    }

    Outcome update(const ui::Metrics& /*metrics*/) override {
        return {.redraw = still_ && still_->refresh()};
    }

    void draw(Canvas& canvas, Rect area) override {
        std::vector<ui::CommandButton> buttons{
            {Command::confirm, "Done", ui::Emphasis::primary},
            {Command::remove, "Remove the last"},
            {Command::show_clip, still_ ? "Another clip" : "Show a clip, unnamed"}};
        if (setup_.first_shown) buttons.insert(buttons.begin() + 1, {Command::back, "Cancel"});
        ui::footer(canvas, area, buttons, "Drag over a logo, or press 1 to 4 for a corner.");
        const ui::Panel panel(canvas, "masks", area, {.padding = {28, 16}, .scrolls = false});
        ui::label(canvas, "Mask logos", ui::Face::title);
        ui::paragraph(canvas,
                      setup_.first_shown
                          ? "A mask covers the same part of every clip, for every rater, so that a "
                            "logo gives no model away."
                          : "A mask covers the same part of every clip, so that a logo gives no "
                            "model away. If you will score too, draw it without showing a clip.");
        const Rect room = ui::room_left();
        const Rect inside = ui::inset(room, 0, canvas.px(12));
        const Rect frame =
            centred(fit(setup_.shown.shape.value_or(picture()), inside.size()), inside);
        canvas.backdrop(frame, ui::shade::well);
        if (still_) canvas.picture(still_->fitted(inside, setup_.shown));
        canvas.outline(ui::inset(frame, -1, -1), ui::ink::faint, 1);
        for (const Region& whole : setup_.editable) {
            const Region mask = setup_.shown.to_pane(whole, picture()).value_or(Region{});
            canvas.fill(pixels_of(mask, frame), ui::faded(ui::ink::accent, 0.35));
            canvas.outline(pixels_of(mask, frame), ui::ink::accent, canvas.px(1));
        }
        // A drag may start outside the picture, so that it can reach the very edge.
        ImGui::InvisibleButton("frame", ui::to_imgui(Size{room.width, std::max(1, room.height)}));
        if (const auto drag = drag_over(frame)) {
            canvas.outline(pixels_of(drag->region, frame), ui::ink::text, canvas.px(1));
            if (drag->finished) canvas.post([this, region = drag->region] { add(region); });
        }
    }

private:
    void show_next() { still_.emplace(library_, setup_.clips[next_++ % setup_.clips.size()]); }

    [[nodiscard]] Size picture() const {
        return still_ && still_->picture() ? still_->picture()->display : Size{16, 9};
    }

    void add(Region mask) {
        mask = setup_.shown.to_picture(mask, picture());
        for (double* edge : {&mask.x, &mask.y, &mask.width, &mask.height})
            *edge = std::round(*edge * 1000) / 1000;
        setup_.editable.push_back(mask);
    }

    ClipLibrary& library_;
    MaskSetup setup_;
    std::function<void(const std::vector<Region>&)> keep_;
    std::size_t next_;
    std::optional<StillPreview> still_;
};

}  // namespace

std::unique_ptr<Screen> mask_screen(ClipLibrary& library, MaskSetup setup,
                                    std::function<void(const std::vector<Region>&)> keep) {
    return std::make_unique<MaskScreen>(library, std::move(setup), std::move(keep));
}

}  // namespace clipjury
