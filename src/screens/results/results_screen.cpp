#include "screens/results/results_screen.hpp"

#include "core/text.hpp"
#include "report/wording/sections.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/common/export_reel.hpp"
#include "screens/common/notice.hpp"
#include "screens/common/task.hpp"
#include "screens/common/unused_file.hpp"
#include "screens/results/report_table.hpp"
#include "study/results/build_evidence.hpp"
#include "study/results/runoff.hpp"

namespace clipjury {
namespace {

using ui::Command;

class ResultsScreen final : public Screen {
public:
    ResultsScreen(const Path& study, std::string rater)
        : paths_(StudyPaths::locate(study)), rater_(std::move(rater)) {
        adding_up_.start([manifest = paths_.manifest](const ProgressCallback& /*progress*/) {
            const Study loaded = Study::load(manifest);
            return make_scorecard(build_evidence(loaded, read_roster(loaded.paths())));
        });
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_results; }
    [[nodiscard]] bool working() const override { return adding_up_.working(); }
    void closing() override { adding_up_.cancel(); }

    Outcome handle(Command command) override {
        if (command == Command::back) return go_back();
        if (command == Command::set_up) return go_to(go::Setup{paths_.manifest});
        if (command == Command::raters) return go_to(go::Raters{paths_.manifest});
        if (!card_) return {};
        if (command == Command::export_reel)
            return export_reel(StudyReel{paths_.folder(), rater_},
                               unused_file(paths_.folder(), "reel", "mp4"));
        if (command != Command::runoff) return {};
        const Runoff runoff = plan_runoff(*card_);
        return ask(
            {"More prompts, for the contenders only",
             {fmt::format(
                 "The run-off is between {}. Any other model is withdrawn, and keeps its scores.",
                 join_words(runoff.contenders))},
             "Start the run-off"},
            [this, runoff] {
                withdraw_ruled_out(paths_, runoff);
                return tell("What to do next", {in_window_words(describe_runoff(runoff, true))});
            });
    }

    Outcome update(const ui::Metrics& /*metrics*/) override {
        if (!adding_up_.finished()) return {};
        card_ = adding_up_.take();
        sections_ = report_sections(*card_);
        return {.redraw = true};
    }

    void draw(Canvas& canvas, Rect area) override {
        ui::footer(canvas, area,
                   {{Command::export_reel, "Export a reel"}, {Command::back, "Back"}});
        const ui::Panel page = ui::page(canvas, "results", area, 1100);
        if (!card_)
            return ui::paragraph(
                canvas, adding_up_.started() ? "Adding up the scores…" : "There is no result",
                ui::Face::title);
        ui::paragraph(canvas, card_->verdict.headline, ui::Face::title, ui::ink::text);
        for (const std::string& sentence : card_->verdict.sentences)
            ui::paragraph(canvas, sentence);
        for (const ReportSection& section : sections_) draw_report_section(canvas, section);
    }

private:
    StudyPaths paths_;
    std::string rater_;
    std::optional<Scorecard> card_;
    std::vector<ReportSection> sections_;
    Task<Scorecard> adding_up_;
};

}  // namespace

std::unique_ptr<Screen> results_screen(Playback& /*playback*/, const Path& study,
                                       const std::string& rater) {
    return std::make_unique<ResultsScreen>(study, rater);
}

}  // namespace clipjury
