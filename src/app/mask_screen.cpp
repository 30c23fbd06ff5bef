// Drawing the masks that cover watermarks. It shows a clip only on request, and never its name.
#include "app/poster.hpp"
#include "app/setup_screens.hpp"
#include "core/error.hpp"
#include "core/random.hpp"
#include "ui/mask_canvas.hpp"
#include "ui/page.hpp"

namespace clipjury {
namespace {

using ui::Command;

class MaskScreen final : public Screen {
public:
    MaskScreen(Services& services, DraftPtr draft) : services_(services), draft_(std::move(draft)) {
        const Study study = draft_->study();
        for (ClipId id; id < study.manifest().end_clip(); ++id) {
            if (study.manifest().clip(id).delivered()) clips_.push_back(study.file_of(id));
        }
        Shuffler(hash_text(random_token())).shuffle(clips_);
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_masks; }

    void handle(const ui::Action& action) override {
        switch (action.command) {
            case Command::box: return add(action.at);
            case Command::corner: {
                const int corner = action.value - 1;
                return add({corner % 2 == 0 ? 0 : 0.75, corner < 2 ? 0 : 0.875, 0.25, 0.125});
            }
            case Command::remove:
                if (draft_->manifest().masks.empty()) fail("There is no mask.");
                return draft_->edit([](EditableStudy& board) { board.manifest.masks.pop_back(); });
            case Command::focus_next:
                if (clips_.empty()) fail("There is no clip yet.");
                poster_.emplace(services_.cache, clips_[shown_++ % clips_.size()]);
                return;
            default: services_.leave_screen = true;
        }
    }

    bool update() override { return poster_ && poster_->refresh(); }

    void draw(ui::Painter& painter, Scene& scene) override {
        Rect area = services_.metrics.all();
        ui::draw_footer(painter, area,
                        {{Command::confirm, "Done", true},
                         {Command::remove, "Remove the last"},
                         {Command::focus_next, poster_ ? "Another clip" : "Show a clip, unnamed"}},
                        services_.notice, "Drag over a watermark, or press 1 to 4 for a corner.");
        area = ui::inset(area, painter.px(32), painter.px(20));
        painter.paragraph(area, "Masks", ui::Face::title, ui::ink::text, 4);
        painter.paragraph(
            area,
            "A mask covers the same part of every clip, so that a watermark gives no model away. "
            "If you will score too, draw it without showing a clip.",
            ui::Face::body, ui::ink::soft, 20);
        const bool pictured = poster_ && poster_->picture();
        if (poster_) poster_->draw(scene, area, {});
        ui::draw_mask_canvas(
            painter,
            centred(fit(pictured ? poster_->picture()->display : Size{16, 9}, area.size()), area),
            draft_->manifest().masks);
    }

private:
    void add(Region mask) {
        for (double* edge : {&mask.x, &mask.y, &mask.width, &mask.height})
            *edge = std::round(*edge * 1000) / 1000;
        draft_->edit([&](EditableStudy& board) { board.manifest.masks.push_back(mask); });
    }

    Services& services_;
    DraftPtr draft_;
    std::vector<ClipFile> clips_;
    std::size_t shown_ = 0;
    std::optional<Poster> poster_;
};

}  // namespace

std::unique_ptr<Screen> mask_screen(Services& services, DraftPtr draft) {
    return std::make_unique<MaskScreen>(services, std::move(draft));
}

}  // namespace clipjury
