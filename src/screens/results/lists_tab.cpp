// The lists that a team goes through, side by side.
#include <algorithm>
#include <array>
#include <utility>

#include "report/review/evidence_words.hpp"
#include "screens/results/evidence_screen.hpp"
#include "screens/results/tabs.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

class ListsTab final : public ReviewTab {
public:
    ListsTab(ReviewedStudyPtr reviewed, Playback& playback)
        : reviewed_(std::move(reviewed)), lists_(reviewed_->review.lists()), playback_(playback) {}

    [[nodiscard]] const char* name() const override { return "Walk through"; }
    [[nodiscard]] const char* hint() const override {
        return "Enter opens the clips, and Page Down then goes to the next in the list.";
    }

    Outcome handle(ui::Command command) override {
        constexpr int page = 8;
        switch (command) {
            case ui::Command::select_left: list_ -= list_ > 0 ? 1 : 0; break;
            case ui::Command::select_right: list_ += list_ + 1 < lists_.size() ? 1 : 0; break;
            case ui::Command::select_up: select(at_[list_] - 1); break;
            case ui::Command::select_down: select(at_[list_] + 1); break;
            case ui::Command::page_up: select(at_[list_] - page); break;
            case ui::Command::page_down: select(at_[list_] + page); break;
            case ui::Command::confirm: return open_selected();
            default: break;
        }
        return {};
    }

    void draw(Canvas& canvas, Rect area) override {
        area = ui::inset(area, canvas.px(8), 0);
        const int width = area.width / static_cast<int>(lists_.size());
        for (std::size_t list = 0; list < lists_.size(); ++list) {
            ImGui::PushID(static_cast<int>(list));
            draw_list(canvas, list, ui::cut_left(area, width));
            ImGui::PopID();
        }
    }

private:
    void select(int stop) {
        at_[list_] = std::max(0, std::min(stop, static_cast<int>(lists_[list_].stops.size()) - 1));
        follow_ = true;
    }

    Outcome open_selected() {
        if (lists_[list_].stops.empty()) return say(lists_[list_].if_empty);
        return open_evidence(reviewed_, playback_, lists_[list_],
                             static_cast<std::size_t>(at_[list_]),
                             [this](std::size_t now) { select(static_cast<int>(now)); });
    }

    void draw_list(Canvas& canvas, std::size_t list, Rect area) {
        const std::vector<ReviewStop>& stops = lists_[list].stops;
        Rect title = ui::inset(ui::cut_top(area, canvas.px(44)), canvas.px(16), 0);
        canvas.text_right(title, std::to_string(stops.size()), ui::Face::small, ui::ink::dim);
        canvas.text(title, lists_[list].title, ui::Face::strong,
                    list == list_ ? ui::ink::accent : ui::ink::text);
        const ui::Panel panel(canvas, "stops", area, {.padding = {10, 4}});
        if (stops.empty()) {
            canvas.wrapped(ui::inset(ui::room_left(), canvas.px(6), 0), lists_[list].if_empty,
                           ui::Face::small, ui::ink::dim);
        }
        const float height = canvas.pxf(44);
        const float pitch = height + ImGui::GetStyle().ItemSpacing.y;
        if (list == list_ && std::exchange(follow_, false)) {
            const float top = static_cast<float>(at_[list]) * pitch;
            ImGui::SetScrollY(std::min(
                top, std::max(ImGui::GetScrollY(), top + 1.2F * pitch - ImGui::GetWindowHeight())));
        }
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(stops.size()), pitch);
        while (clipper.Step()) {
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
                ImGui::PushID(i);
                if (ImGui::Selectable("", list == list_ && i == at_[list], 0, {0, height})) {
                    canvas.post([this, list, i] {
                        list_ = list;
                        select(i);
                        return open_selected();
                    });
                }
                ImGui::PopID();
                draw_stop(canvas, stops[static_cast<std::size_t>(i)]);
            }
        }
    }

    void draw_stop(Canvas& canvas, const ReviewStop& stop) const {
        Rect lines = ui::inset(ui::last_item(), canvas.px(10), canvas.px(5));
        Rect first = ui::cut_top(lines, lines.height / 2);
        canvas.text_left(first, reviewed_->review.card().shown(stop.clip.model), ui::Face::body,
                         ui::ink::text);
        canvas.text(first, word_clip(stop.clip), ui::Face::small, ui::ink::dim);
        canvas.text(lines, stop.reason, ui::Face::small, ui::ink::soft);
    }

    ReviewedStudyPtr reviewed_;
    const std::array<ReviewList, 3>& lists_;
    Playback& playback_;
    std::size_t list_ = 0;
    std::array<int, 3> at_{};
    bool follow_ = false;
};

}  // namespace

std::unique_ptr<ReviewTab> lists_tab(ReviewedStudyPtr reviewed, Playback& playback) {
    return std::make_unique<ListsTab>(std::move(reviewed), playback);
}

}  // namespace clipjury
