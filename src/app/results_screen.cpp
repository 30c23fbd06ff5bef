#include "app/results_screen.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/background.hpp"
#include "app/compare_screen.hpp"
#include "app/export_screen.hpp"
#include "app/page_screen.hpp"
#include "app/scoring_pages.hpp"
#include "app/unused_file.hpp"
#include "core/text.hpp"
#include "ui/results.hpp"

namespace clipjury {
namespace {

using ui::Command;

class ResultsScreen final : public Screen {
public:
    explicit ResultsScreen(ScoringPtr scoring)
        : scoring_(std::move(scoring)), services_(scoring_->services) {
        work_.start(
            [job = scoring_->study->scorecard_job()](const auto& /*stop*/) { return job(); },
            services_.wake);
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_results; }
    [[nodiscard]] bool accepts(const ui::Action& /*action*/) const override {
        return !work_.running();
    }

    void handle(const ui::Action& action) override {
        if (action.command == Command::back) services_.next_screen = finish_screen(scoring_);
        if (!card_) return;
        switch (action.command) {
            case Command::scroll: return scroll_by(action.value);
            case Command::page_up: return scroll_by(-area_.height * 3 / 4);
            case Command::page_down: return scroll_by(area_.height * 3 / 4);
            case Command::select_left: return select(selected_ - 1);
            case Command::select_right: return select(selected_ + 1);
            case Command::select_up: return select(selected_ - columns());
            case Command::select_down: return select(selected_ + columns());
            case Command::open: selected_ = action.value; [[fallthrough]];
            case Command::confirm: return open_selected();
            case Command::save:
                services_.notice =
                    fmt::format("Saved {}", scoring_->study->save_report(*card_).string());
                return;
            case Command::runoff: return offer_runoff();
            case Command::export_reel: return export_reel();
            default: return;
        }
    }

    bool update() override {
        if (!work_.finished()) return std::exchange(scrolled_, false);
        card_ = work_.take();
        return true;
    }

    void draw(ui::Painter& painter, Scene& /*scene*/) override {
        area_ = services_.metrics.all();
        if (!card_) {
            return ui::draw_page(
                painter, area_,
                {.title = work_.running() ? "Adding up the scores…" : "There is no scorecard",
                 .choices = {{Command::back, "Back"}},
                 .notice = services_.notice});
        }
        std::vector<ui::Choice> choices{{Command::save, "Save the report", true},
                                        {Command::export_reel, "Export a reel"},
                                        {Command::back, "Back"}};
        if (too_close()) choices.push_back({Command::runoff, "Run-off"});
        ui::draw_footer(
            painter, area_, choices, services_.notice,
            card_->ranked()
                ? "Click a cell, or use the arrows and Enter, to see those clips by name."
                : "");
        layout_ = ui::draw_results(painter, area_, {&*card_, scroll_, selected_});
        if (std::exchange(follow_selection_, false)) {
            const int margin = painter.px(24);
            scroll_by(std::max(0, layout_.selected.bottom() + margin - area_.bottom()) +
                      std::min(0, layout_.selected.y - margin));
            scrolled_ = true;
        }
    }

private:
    [[nodiscard]] int columns() const { return static_cast<int>(card_->models.size()) + 1; }
    [[nodiscard]] bool too_close() const {
        return card_->ranked() && !card_->winner && card_->contenders.size() > 1;
    }

    void scroll_by(int pixels) {
        scroll_ = std::clamp(scroll_ + pixels, 0, std::max(0, layout_.height - area_.height));
    }

    void select(int cell) {
        if (!card_->ranked()) return;
        if (cell >= 0 && cell < columns() * std::ssize(card_->prompts)) selected_ = cell;
        follow_selection_ = true;
    }

    void open_selected() {
        if (!card_->ranked()) return;
        const auto column = static_cast<std::size_t>(selected_ % columns());
        std::vector<NamedClip> clips = scoring_->study->named_clips(
            column == 0 ? "" : card_->models[column - 1].name,
            card_->prompts[static_cast<std::size_t>(selected_ / columns())].id);
        if (clips.empty()) {
            services_.notice = "No clip was delivered for that prompt.";
            return;
        }
        services_.inner_screen = compare_screen(services_, std::move(clips));
    }

    void export_reel() {
        const Path folder = scoring_->study->folder();
        services_.inner_screen = export_screen(services_, StudyReel{folder, scoring_->rater},
                                               unused_file(folder, "reel", "mp4"));
    }

    void offer_runoff() {
        if (!too_close()) {
            services_.notice = "A run-off is for a result that is too close to call.";
            return;
        }
        services_.inner_screen = std::make_unique<ConfirmScreen>(
            services_,
            ui::PageView{.eyebrow = "RUN-OFF",
                         .title = "More prompts, for the contenders only",
                         .lead = fmt::format("The run-off is between {}. Any other model is "
                                             "withdrawn, and keeps its scores.",
                                             join_words(card_->contenders)),
                         .choices = {{Command::confirm, "Start the run-off", true},
                                     {Command::back, "Cancel"}}},
            [this] {
                const std::string next = scoring_->study->start_runoff(*card_);
                services_.inner_screen = std::make_unique<ConfirmScreen>(
                    services_,
                    ui::PageView{.eyebrow = "RUN-OFF",
                                 .title = "What to do next",
                                 .lead = next,
                                 .choices = {{Command::confirm, "Done", true}}},
                    [] {});
            });
    }

    ScoringPtr scoring_;
    Services& services_;
    std::optional<Scorecard> card_;
    Rect area_;
    ui::ResultsLayout layout_;
    int scroll_ = 0;
    int selected_ = 0;
    bool follow_selection_ = false;
    bool scrolled_ = false;
    Background<Scorecard> work_;
};

}  // namespace

std::unique_ptr<Screen> results_screen(const ScoringPtr& scoring) {
    return std::make_unique<ResultsScreen>(scoring);
}

}  // namespace clipjury
