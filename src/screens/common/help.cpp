#include "screens/common/help.hpp"

#include <algorithm>

#include "screens/common/dialogs.hpp"

namespace clipjury {
namespace {

class KeysDialog final : public Dialog {
public:
    explicit KeysDialog(ui::Context of) {
        for (const ui::CommandInfo& info : ui::command_table()) {
            if ((info.contexts & of) != 0 && !info.chords.empty()) rows_.push_back(&info);
        }
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_dialog | ui::in_keys; }
    [[nodiscard]] std::optional<double> dialog_width() const override {
        return 40 + 370 * columns();
    }
    Outcome handle(ui::Command /*command*/) override { return go_back(); }

    void draw(Canvas& canvas, Rect /*area*/) override {
        draw_title(canvas, "Keys");
        const int down = (static_cast<int>(rows_.size()) + columns() - 1) / columns();
        const int line = canvas.px(down > 24 ? 18 : 21);
        const Rect room = ui::room_left();
        ImGui::Dummy({1, static_cast<float>(down * line)});
        for (int i = 0; const ui::CommandInfo* info : rows_) {
            const int width = room.width / columns();
            Rect row{room.x + i / down * width, room.y + i % down * line,
                     width - canvas.px(columns() > 1 ? 28 : 0), line};
            canvas.text_right(row, ui::keys_of(*info), ui::Face::label, ui::ink::accent);
            canvas.text(row, info->label, ui::Face::small, ui::ink::soft);
            ++i;
        }
        draw_buttons(canvas, {{ui::Command::back, "Close"}});
    }

private:
    [[nodiscard]] int columns() const {
        return std::min(3, static_cast<int>(rows_.size()) / 18 + 1);
    }

    std::vector<const ui::CommandInfo*> rows_;
};

}  // namespace

Outcome show_keys(ui::Context context) { return open_over(std::make_unique<KeysDialog>(context)); }

Outcome show_about() {
    return tell("clipjury " CLIPJURY_VERSION,
                {"Blind scoring of AI video models: which one to take, how sure that is, and what "
                 "a usable shot costs. It never uses the network.",
                 "It is free software under the GNU General Public License, version 3 or later."});
}

}  // namespace clipjury
