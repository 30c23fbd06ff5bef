// The last step of set-up: what would make the comparison unfair, how long it takes, and Start.
#include <fmt/core.h>

#include "app/errands.hpp"
#include "app/page_screen.hpp"
#include "app/scoring_pages.hpp"
#include "app/setup_screens.hpp"
#include "core/text.hpp"
#include "scoring/pace.hpp"

namespace clipjury {
namespace {

using ui::Command;

class FindingsScreen final : public PageScreen {
public:
    FindingsScreen(Services& services, DraftPtr draft, Readiness readiness)
        : PageScreen(services, ui::in_findings),
          draft_(std::move(draft)),
          readiness_(std::move(readiness)) {
        // This page offers rounds itself.
        std::erase_if(readiness_.findings,
                      [](const Finding& one) { return one.kind == FindingKind::length; });
    }

    void handle(const ui::Action& action) override {
        switch (action.command) {
            case Command::confirm:
                services_.next_screen =
                    name_screen(services_, std::make_shared<BlindStudy>(draft_->paths().manifest));
                return;
            case Command::back: services_.next_screen = rubric_screen(services_, draft_); return;
            case Command::details:
                detailed_ = !detailed_;
                first_ = 0;
                return;
            case Command::page_down:
                first_ = first_ + per_page() < findings().size() ? first_ + per_page() : 0;
                return;
            case Command::rounds:
                return draft_->edit([&](EditableStudy& board) {
                    int& round = board.manifest.scoring.round;
                    round = round > 0 ? 0
                                      : suggested_round(board.manifest.prompts.size(),
                                                        readiness_.seconds);
                });
            case Command::trim:
                return draft_->edit([](EditableStudy& board) { board.manifest.trim ^= true; });
            case Command::refuse:
                return draft_->edit([](EditableStudy& board) {
                    Undelivered& policy = board.manifest.undelivered;
                    policy =
                        policy == Undelivered::worst ? Undelivered::exclude : Undelivered::worst;
                });
            default: return;
        }
    }

private:
    [[nodiscard]] std::size_t per_page() const { return detailed_ ? 5 : 9; }
    // A model's size or frame rate would give it away to an organiser who also scores.
    [[nodiscard]] std::vector<Finding> findings() const {
        return detailed_ ? readiness_.findings : blinded(readiness_.findings);
    }

    [[nodiscard]] std::optional<ui::AxisBarView> axis_bar() const override {
        return ui::setup_steps(2);
    }

    [[nodiscard]] ui::PageView page() const override {
        const Manifest& manifest = draft_->manifest();
        const std::vector<Finding> all = findings();
        const int round = manifest.scoring.round;
        ui::PageView view{
            .title = fmt::format("Scoring will take {}", rough_duration(readiness_.seconds)),
            .lead = all.empty() ? "The check found nothing that would make the comparison unfair."
                                : "The check found the following. None of it stops you, and the "
                                  "scorecard repeats it.",
            .choices = {{Command::confirm, "Start", true}, {Command::back, "Back"}},
            .settings = {
                {Command::rounds,
                 round > 0 ? "Rounds of " + counted(static_cast<std::size_t>(round), "prompt")
                           : "No rounds"},
                {Command::trim, manifest.trim ? "Trimmed to the shortest" : "Not trimmed"},
                {Command::refuse, manifest.undelivered == Undelivered::worst
                                      ? "A refusal scores 1"
                                      : "A refusal is left out"}}};
        for (std::size_t i = first_; i < std::min(all.size(), first_ + per_page()); ++i)
            view.bullets.push_back(all[i].message);
        if (round == 0 && readiness_.seconds > long_study_seconds && manifest.prompts.size() > 1)
            view.paragraphs.emplace_back(
                "That is long. With rounds, a rater who stops early still leaves complete "
                "prompts.");
        if (!all.empty())
            view.choices.push_back(
                {Command::details,
                 detailed_ ? "Hide the details" : "Details, which can give a model away"});
        if (all.size() > per_page()) view.choices.push_back({Command::page_down, "More"});
        return view;
    }

    DraftPtr draft_;
    Readiness readiness_;
    bool detailed_ = false;
    std::size_t first_ = 0;
};

}  // namespace

void go_to_findings(Services& services, const DraftPtr& draft) {
    work_on(services, "Checking the study…", [&services, draft](const ProgressCallback& progress) {
        return [&services, draft, readiness = draft->prepare(progress)] {
            services.next_screen = std::make_unique<FindingsScreen>(services, draft, readiness);
        };
    });
}

}  // namespace clipjury
