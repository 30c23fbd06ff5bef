#include "app/sheet_screen.hpp"

#include <map>

#include "app/trial_screen.hpp"
#include "core/error.hpp"
#include "core/random.hpp"
#include "ui/page.hpp"
#include "ui/sheet.hpp"

namespace clipjury {
namespace {

using ui::Command;

class SheetScreen final : public Screen {
public:
    SheetScreen(ScoringPtr scoring, std::optional<AxisId> axis, ScreenMaker back)
        : scoring_(std::move(scoring)),
          services_(scoring_->services),
          back_(std::move(back)),
          any_axis_(!axis) {
        show(axis.value_or(AxisId{}));
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_sheet; }

    void handle(const ui::Action& action) override {
        const auto axes = static_cast<int>(design().axes.size());
        switch (action.command) {
            case Command::back: services_.next_screen = back_(); return;
            case Command::next_axis:
            case Command::previous_axis:
                if (any_axis_)
                    show({(axis_.value + (action.command == Command::next_axis ? 1 : axes - 1)) %
                          axes});
                return;
            default: break;
        }
        if (items_.empty()) return;
        switch (action.command) {
            case Command::select: selected_ = {action.value}; return;
            case Command::select_left: return move_along(-1);
            case Command::select_right: return move_along(1);
            case Command::select_up: return move_across(-1);
            case Command::select_down: return move_across(1);
            case Command::confirm: return open();
            case Command::score: return rescore(action);
            default: return;
        }
    }

    bool update() override {
        bool changed = false;
        for (auto& [item, poster] : posters_) changed |= poster.refresh();
        return changed;
    }

    void draw(ui::Painter& painter, Scene& scene) override {
        Rect area = services_.metrics.all();
        ui::draw_axis_bar(painter, ui::cut_top(area, painter.px(ui::axis_bar_height)),
                          scoring_->axis_bar(axis_, "Contact sheet"));
        std::vector<ui::Choice> choices{{Command::back, "Back", true},
                                        {Command::confirm, "Open the clip"}};
        if (any_axis_) choices.push_back({Command::next_axis, "Next axis"});
        ui::draw_footer(
            painter, area, choices, services_.notice,
            items_.empty()
                ? "Nothing has a score on this axis yet."
                : "The arrows choose a clip, and 1 to 5 change its score. Changes are logged.");
        std::map<ItemId, Poster> in_sight;
        for (const ui::SheetCell& cell : ui::draw_sheet(painter, area, view())) {
            const ItemId item{cell.number};
            in_sight.insert(posters_.extract(item));
            const ClipFile file = scoring_->study->file_of(design().item(item).clips.front());
            in_sight.try_emplace(item, services_.cache, file)
                .first->second.draw(scene, cell.area, scoring_->study->masks());
        }
        posters_ = std::move(in_sight);
    }

private:
    [[nodiscard]] const Design& design() const { return scoring_->session.design(); }
    [[nodiscard]] std::size_t row_of(ItemId item) const {
        return static_cast<std::size_t>(scoring_->session.ledger().standing(item)->score() -
                                        lowest_score);
    }

    void show(AxisId axis) {
        axis_ = axis;
        items_.clear();
        for (ItemId id; id < design().end_item(); ++id) {
            const Item& item = design().item(id);
            if (item.axis == axis && item.active && scoring_->session.ledger().standing(id))
                items_.push_back(id);
        }
        Shuffler(scoring_->salt).shuffle(items_);
        std::ranges::stable_sort(items_, {}, [&](ItemId id) { return design().item(id).prompt; });
        if (!items_.empty())
            selected_ = std::ranges::min(items_, {}, [&](ItemId id) { return row_of(id); });
    }

    [[nodiscard]] ui::SheetView view() const {
        ui::SheetView sheet{.axis = &design().axis(axis_), .selected = selected_.value};
        for (const ItemId item : items_) sheet.rows.at(row_of(item)).push_back(item.value);
        return sheet;
    }

    void move_along(int step) {
        std::vector<ItemId> order = items_;
        std::ranges::stable_sort(order, {}, [&](ItemId id) { return row_of(id); });
        const auto place = std::ranges::find(order, selected_) - order.begin() + step;
        if (place >= 0 && place < std::ssize(order))
            selected_ = order[static_cast<std::size_t>(place)];
    }

    void move_across(int step) {
        const auto rows = view().rows;
        const std::vector<int>& own = rows.at(row_of(selected_));
        const auto column =
            static_cast<std::size_t>(std::ranges::find(own, selected_.value) - own.begin());
        for (int row = static_cast<int>(row_of(selected_)) + step; row >= 0 && row < highest_score;
             row += step) {
            const std::vector<int>& cells = rows.at(static_cast<std::size_t>(row));
            if (cells.empty()) continue;
            selected_ = {cells[std::min(column, cells.size() - 1)]};
            return;
        }
    }

    void open() {
        services_.inner_screen =
            review_screen(scoring_, {selected_}, TrialState::Purpose::correction);
    }

    void rescore(const ui::Action& action) {
        TrialState state(scoring_->session, selected_, TrialState::Purpose::correction);
        if (!state.allows(action.value)) {
            // Only the decoded clip can say whether every frame has been seen.
            services_.next_action = action;
            return open();
        }
        if (const Attempt attempt = state.score(action.value); !attempt)
            services_.notice = attempt.error();
    }

    ScoringPtr scoring_;
    Services& services_;
    ScreenMaker back_;
    bool any_axis_;
    AxisId axis_;
    std::vector<ItemId> items_;
    ItemId selected_;
    std::map<ItemId, Poster> posters_;
};

}  // namespace

std::unique_ptr<Screen> sheet_screen(const ScoringPtr& scoring, std::optional<AxisId> axis,
                                     ScreenMaker back) {
    if (scoring->session.ledger().revealed())
        fail("The contact sheet closed at the reveal, which froze your scores.");
    return std::make_unique<SheetScreen>(scoring, axis, std::move(back));
}

}  // namespace clipjury
