#include "screens/results/results_screen.hpp"

#include <algorithm>
#include <utility>

#include "decide/runoff.hpp"
#include "report/wording/sections.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/common/export_reel.hpp"
#include "screens/common/next_study.hpp"
#include "screens/common/notice.hpp"
#include "screens/common/task.hpp"
#include "screens/common/unused_file.hpp"
#include "screens/results/exports.hpp"
#include "screens/results/shortlist.hpp"
#include "screens/results/tabs.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

class ResultsScreen final : public Screen {
public:
    ResultsScreen(ReviewedStudyPtr reviewed, Playback& playback, std::string rater)
        : reviewed_(std::move(reviewed)),
          card_(reviewed_->review.card()),
          playback_(playback),
          rater_(std::move(rater)),
          conclusion_(card_.conclusion),
          checks_(reviewed_) {
        tabs_.push_back(summary_tab(reviewed_, checks_, conclusion_));
        if (!card_.picks) {
            tabs_.push_back(grid_tab(reviewed_, playback));
            tabs_.push_back(lists_tab(reviewed_, playback));
            tabs_.push_back(what_if_tab(reviewed_));
        }
        tabs_.push_back(method_tab(checks_));
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_results; }
    [[nodiscard]] std::string status() const override { return card_.title; }
    [[nodiscard]] bool enabled(ui::Command command) const override {
        if (command == ui::Command::runoff) return too_close();
        if (command == ui::Command::export_selects) return !card_.picks;
        if (command == ui::Command::score_shortlist) return card_.picks && card_.choice;
        if (command == ui::Command::reset_weights && card_.picks) return false;
        return std::ranges::all_of(tabs_, [&](const auto& tab) { return tab->enabled(command); });
    }
    [[nodiscard]] bool working() const override {
        return std::ranges::any_of(tabs_, [](const auto& tab) { return tab->working(); });
    }

    Outcome handle(ui::Command command) override {
        using enum ui::Command;
        switch (command) {
            case back: return go_back();
            case next_tab: turn_to((tab_ + 1) % tabs_.size()); return {};
            case previous_tab: turn_to((tab_ + tabs_.size() - 1) % tabs_.size()); return {};
            case edit_conclusion: turn_to(summary); break;
            case reset_weights: return card_.picks ? Outcome{} : tabs_[what_if]->handle(command);
            case export_page: return clipjury::export_page(reviewed_, conclusion_);
            case export_scores: return clipjury::export_scores(reviewed_);
            case export_reel:
                return clipjury::export_reel(
                    StudyReel{.study = folder(), .rater = rater_, .named = true},
                    unused_file(folder(), "reel", "mp4"));
            case score_shortlist: return score_the_shortlist(*reviewed_);
            case export_selects: return clipjury::export_selects(reviewed_);
            case next_study:
                return offer_next_study(
                    folder(), card_.choice
                                  ? std::optional(ChosenModel{card_.choice->model,
                                                              card_.shown(card_.choice->model)})
                                  : std::nullopt);
            case runoff: return offer_runoff();
            case set_up: return visit(go::Setup{folder()});
            case raters: return visit(go::Raters{folder()});
            default: break;
        }
        return tabs_[tab_]->handle(command);
    }

    Outcome update(const ui::Metrics& /*metrics*/) override {
        if (stale_) return replace_with(results_screen(playback_, folder(), rater_));
        return tabs_[tab_]->update();
    }
    void covered() override { tabs_[tab_]->covered(); }

    void draw(Canvas& canvas, Rect area) override {
        std::vector<ui::CommandButton> buttons{
            {ui::Command::export_page, "Save the page…", ui::Emphasis::primary},
            {ui::Command::export_reel, "Export a reel…"},
            {ui::Command::export_scores, card_.picks ? "Save the picks…" : "Save the scores…"}};
        if (card_.picks) buttons[1] = {ui::Command::score_shortlist, "Score the shortlist…"};
        if (!card_.picks && tab_ == clips) {
            buttons[2] = {ui::Command::export_selects, "Export the selects…"};
        } else {
            buttons.push_back({ui::Command::next_study, "Next study…"});
        }
        if (too_close()) buttons.push_back({ui::Command::runoff, "Run-off…"});
        buttons.push_back({ui::Command::back, "Close"});
        ui::footer(canvas, area, buttons, tabs_[tab_]->hint());
        draw_tab_bar(canvas, ui::cut_top(area, canvas.px(38)));
        tabs_[tab_]->draw(canvas, area);
    }

private:
    // Positions in `tabs_`.
    static constexpr std::size_t summary = 0;
    static constexpr std::size_t clips = 1;
    static constexpr std::size_t what_if = 3;

    [[nodiscard]] Path folder() const { return reviewed_->study.paths().folder(); }
    [[nodiscard]] bool too_close() const {
        const bool open = card_.baseline
                              ? std::ranges::count(card_.gates, Gate::open, &GateResult::gate) > 0
                              : card_.choice && card_.choice->kind == ChoiceKind::open;
        return !card_.picks && open && !(card_.race && card_.race->next);
    }

    void turn_to(std::size_t tab) {
        if (tab != tab_) tabs_[std::exchange(tab_, tab)]->covered();
    }

    // The study or its scores may change there, so the review is read again afterwards.
    Outcome visit(Destination destination) {
        stale_ = true;
        return go_to(std::move(destination));
    }

    Outcome offer_runoff() {
        if (!too_close()) return say("A run-off is for a finished study that is not settled.");
        const Runoff runoff = plan_runoff(card_);
        return ask({"Start a run-off?",
                    {describe_runoff(runoff, false), "Set-up opens next, to add those clips."},
                    "Start the run-off"},
                   [this, runoff] {
                       withdraw_ruled_out(reviewed_->study.paths(), runoff);
                       return visit(go::Setup{folder()});
                   });
    }

    void draw_tab_bar(Canvas& canvas, Rect area) {
        const ui::Panel strip(canvas, "tabs", area, {.padding = {16, 9}, .scrolls = false});
        if (!ImGui::BeginTabBar("review")) return;
        for (std::size_t tab = 0; tab < tabs_.size(); ++tab) {
            if (ImGui::BeginTabItem(tabs_[tab]->name(), nullptr,
                                    tab == tab_ ? ImGuiTabItemFlags_SetSelected : 0))
                ImGui::EndTabItem();
            if (ImGui::IsItemClicked()) canvas.post([this, tab] { turn_to(tab); });
        }
        Rect rest = ui::last_item();
        rest = {rest.right(), rest.y, area.right() - canvas.px(16) - rest.right(), rest.height};
        ImGui::EndTabBar();
        canvas.text(rest, report_subtitle(card_), ui::Face::small, ui::ink::dim, ui::Align::right);
    }

    ReviewedStudyPtr reviewed_;
    const Scorecard& card_;
    Playback& playback_;
    std::string rater_;
    std::string conclusion_;
    ClipChecks checks_;
    std::vector<std::unique_ptr<ReviewTab>> tabs_;
    std::size_t tab_ = summary;
    bool stale_ = false;
};

// Stands in for the review while the scores are read. It can be left at once.
class AddingUpScreen final : public Screen {
public:
    AddingUpScreen(Playback& playback, const Path& study, const std::string& rater)
        : playback_(playback), rater_(rater) {
        reading_.start([study, rater](const ProgressCallback& progress) {
            return ReviewedStudy::read(study, rater, progress);
        });
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_results; }
    [[nodiscard]] bool accepts(std::optional<ui::Command> command) const override {
        return command == ui::Command::back;
    }
    [[nodiscard]] bool working() const override { return reading_.working(); }
    void closing() override { reading_.cancel(); }

    Outcome handle(ui::Command /*command*/) override { return go_back(); }

    Outcome update(const ui::Metrics& /*metrics*/) override {
        if (!reading_.finished()) return {};
        try {
            return replace_with(
                std::make_unique<ResultsScreen>(reading_.take(), playback_, rater_));
        } catch (const Error& reason) {
            return after_leaving(tell("There is no result", {in_window_words(reason)}));
        }
    }

    void draw(Canvas& canvas, Rect area) override {
        ui::footer(canvas, area, {{ui::Command::back, "Close"}});
        canvas.text(area, "Adding up the scores…", ui::Face::body, ui::ink::dim, ui::Align::centre);
    }

private:
    Playback& playback_;
    std::string rater_;
    Task<ReviewedStudyPtr> reading_;
};

}  // namespace

std::unique_ptr<Screen> results_screen(Playback& playback, const Path& study,
                                       const std::string& rater) {
    return std::make_unique<AddingUpScreen>(playback, study, rater);
}

}  // namespace clipjury
