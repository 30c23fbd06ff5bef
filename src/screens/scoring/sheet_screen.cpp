// The blind contact sheet: one row of thumbnails for each score.
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "core/random.hpp"
#include "screens/scoring/axis_panels.hpp"
#include "screens/scoring/scoring_screens.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

using ui::Command;

class SheetScreen final : public Screen {
public:
    SheetScreen(ScoringPtr run, std::optional<AxisId> axis,
                std::function<std::unique_ptr<Screen>()> back)
        : run_(std::move(run)),
          back_(std::move(back)),
          axes_(axis ? std::vector{*axis} : axes_in_use(design())) {
        if (axes_.empty()) axes_.emplace_back();
        show(0);
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_sheet; }
    [[nodiscard]] std::string status() const override { return run_->status(); }
    void resumed() override { sort_into_rows(); }

    Outcome handle(Command command) override {
        if (command == Command::back) return replace_with(back_());
        if (command == Command::next_tab) show((tab_ + 1) % axes_.size());
        if (command == Command::previous_tab) show((tab_ + axes_.size() - 1) % axes_.size());
        if (items_.empty()) return {};
        follow_selection_ = true;
        if (const auto value = ui::score_of(command)) return rescore(*value);
        switch (command) {
            case Command::select_left: move_along(-1); break;
            case Command::select_right: move_along(1); break;
            case Command::select_up: move_across(-1); break;
            case Command::select_down: move_across(1); break;
            case Command::confirm:
                return open_over(
                    correction_screen(run_, {selected_}, TrialState::Purpose::correction));
            default: break;
        }
        return {};
    }

    Outcome update(const ui::Metrics& /*metrics*/) override {
        bool changed = false;
        for (auto& [item, thumbnail] : thumbnails_) changed |= thumbnail.refresh();
        return {.redraw = changed};
    }

    void draw(Canvas& canvas, Rect area) override {
        std::vector<std::string> names;
        names.reserve(axes_.size());
        for (const AxisId axis : axes_) names.push_back(design().axis(axis).name);
        if (const auto tab = ui::tab_strip(canvas, area, names, tab_))
            canvas.post([this, tab] { show(*tab); });
        ui::footer(
            canvas, area,
            {{Command::back, "Done", ui::Emphasis::primary}, {Command::confirm, "Open the clip"}},
            items_.empty()
                ? "Nothing has a score on this axis yet."
                : "To change a score, press 1 to 5 or right-click the clip. Changes are logged.");
        area = ui::inset(area, canvas.px(16), 0);
        const int height = area.height / highest_score;
        std::map<ItemId, StillPreview> in_sight;
        for (int score = lowest_score; score <= highest_score; ++score) {
            ImGui::PushID(score);
            draw_row(canvas, ui::cut_top(area, height), score, in_sight);
            ImGui::PopID();
        }
        thumbnails_ = std::move(in_sight);
        follow_selection_ = false;
    }

private:
    [[nodiscard]] const Design& design() const { return run_->session().design(); }
    [[nodiscard]] std::size_t row_of(ItemId item) const {
        return static_cast<std::size_t>(run_->session().ledger().standing(item)->score() -
                                        lowest_score);
    }

    void show(std::size_t tab) {
        tab_ = tab;
        items_.clear();
        for (ItemId id; id < design().end_item(); ++id) {
            const Item& item = design().item(id);
            if (item.axis == axes_[tab] && item.active && run_->session().ledger().standing(id))
                items_.push_back(id);
        }
        Shuffler(run_->salt).shuffle(items_);
        std::ranges::stable_sort(items_, {}, [&](ItemId id) { return design().item(id).prompt; });
        if (!items_.empty())
            selected_ = std::ranges::min(items_, {}, [&](ItemId id) { return row_of(id); });
        sort_into_rows();
    }

    void sort_into_rows() {
        rows_ = {};
        for (const ItemId item : items_) rows_.at(row_of(item)).push_back(item);
    }

    void move_along(int step) {
        std::vector<ItemId> order;
        for (const std::vector<ItemId>& row : rows_)
            order.insert(order.end(), row.begin(), row.end());
        const auto place = std::ranges::find(order, selected_) - order.begin() + step;
        if (place >= 0 && place < std::ssize(order))
            selected_ = order[static_cast<std::size_t>(place)];
    }

    void move_across(int step) {
        const std::vector<ItemId>& own = rows_.at(row_of(selected_));
        const auto column =
            static_cast<std::size_t>(std::ranges::find(own, selected_) - own.begin());
        for (int row = static_cast<int>(row_of(selected_)) + step; row >= 0 && row < highest_score;
             row += step) {
            const std::vector<ItemId>& cells = rows_.at(static_cast<std::size_t>(row));
            if (cells.empty()) continue;
            selected_ = cells[std::min(column, cells.size() - 1)];
            return;
        }
    }

    Outcome rescore(int value) {
        TrialState state(run_->session(), selected_, TrialState::Purpose::correction);
        // Only the decoded clip can say whether every frame has been seen.
        if (!state.allows(value))
            return open_over(correction_screen(run_, {selected_}, state.purpose(), value));
        // It was on screen when it was first scored.
        for (std::size_t pane = 0; pane < state.trial().panes.size(); ++pane) state.shown(pane);
        const Attempt attempt = state.score(value);
        sort_into_rows();
        return attempt ? Outcome{} : say(attempt.error());
    }

    void draw_row(Canvas& canvas, Rect area, int score, std::map<ItemId, StillPreview>& in_sight) {
        const auto row = static_cast<std::size_t>(score - lowest_score);
        if (row > 0) canvas.fill({area.x, area.y, area.width, 1}, ui::ink::line);
        {
            const ui::Panel words(canvas, "anchor", ui::cut_left(area, canvas.px(290)),
                                  {.padding = {0, 8}, .scrolls = false});
            draw_anchor(canvas, score, design().axis(axes_[tab_]).anchors[row], {ui::Face::small});
        }
        const int height = area.height - canvas.px(22);
        const Size cell{height * 16 / 9, height};
        const int pitch = cell.width + canvas.px(10);
        ImGui::SetNextWindowContentSize({static_cast<float>(std::ssize(rows_[row]) * pitch), 0});
        const ui::Panel strip(canvas, "clips", area, {.padding = {10, 8}, .sideways = true});
        const Rect start = ui::room_left();
        for (int place = 0; const ItemId item : rows_[row]) {
            const Rect at{start.x + pitch * place++, start.y, cell.width, cell.height};
            const bool hidden = at.x < area.x || at.right() > area.right();
            if (follow_selection_ && item == selected_ && hidden)
                ImGui::SetScrollX(static_cast<float>(at.x - start.x));
            if (at.right() > area.x && at.x < area.right()) draw_cell(canvas, at, item, in_sight);
        }
    }

    void draw_cell(Canvas& canvas, Rect at, ItemId item, std::map<ItemId, StillPreview>& in_sight) {
        ui::place_at(at);
        ImGui::PushID(item.value);
        ImGui::InvisibleButton("clip", ui::to_imgui(at.size()));
        if (ImGui::IsItemActivated() || ImGui::IsItemClicked(ImGuiMouseButton_Right))
            canvas.post([this, item] { selected_ = item; });
        if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
            canvas.post(Command::confirm);
        if (ImGui::BeginPopupContextItem("menu")) {
            for (int score = lowest_score; score <= highest_score; ++score)
                ui::command_item(canvas, ui::command_for_score(score));
            ImGui::Separator();
            ui::command_item(canvas, Command::confirm);
            ImGui::EndPopup();
        }
        ImGui::PopID();
        if (item == selected_)
            canvas.outline(ui::inset(at, -canvas.px(3), -canvas.px(3)), ui::ink::accent,
                           canvas.px(2));
        canvas.backdrop(at, ui::shade::well);
        in_sight.insert(thumbnails_.extract(item));
        StillPreview& thumbnail =
            in_sight
                .try_emplace(item, run_->playback.clips,
                             run_->study().file_of(design().item(item).clips.front()))
                .first->second;
        canvas.picture(
            thumbnail.fitted(at, run_->study().presentation(design().item(item).prompt)));
    }

    ScoringPtr run_;
    std::function<std::unique_ptr<Screen>()> back_;
    std::vector<AxisId> axes_;
    std::size_t tab_ = 0;
    std::vector<ItemId> items_;
    std::array<std::vector<ItemId>, highest_score> rows_;
    ItemId selected_;
    bool follow_selection_ = false;
    std::map<ItemId, StillPreview> thumbnails_;  // Only of those in sight.
};

}  // namespace

std::unique_ptr<Screen> sheet_screen(const ScoringPtr& run, std::optional<AxisId> axis,
                                     std::function<std::unique_ptr<Screen>()> back) {
    if (run->session().ledger().revealed())
        fail("The contact sheet closed at the reveal, which froze your scores.");
    return std::make_unique<SheetScreen>(run, axis, std::move(back));
}

}  // namespace clipjury
