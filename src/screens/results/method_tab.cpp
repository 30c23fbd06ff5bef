// What the page folds away: the method, the raters' agreement and the notes.
#include <utility>

#include "report/review/evidence_words.hpp"
#include "screens/common/task.hpp"
#include "screens/results/figures.hpp"
#include "screens/results/tabs.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

class MethodTab final : public ReviewTab {
public:
    explicit MethodTab(ReviewedStudyPtr reviewed) : reviewed_(std::move(reviewed)) {
        const Scorecard& card = reviewed_->review.card();
        sections_ = {notes_section(card)};
        for (const auto& some : {agreement_sections(card), method_sections(card)})
            sections_.insert(sections_.end(), some.begin(), some.end());
    }

    [[nodiscard]] const char* name() const override { return "Method and notes"; }
    [[nodiscard]] bool working() const override { return controls_.working(); }

    Outcome handle(ui::Command command) override {
        scroll_.handle(command);
        return {};
    }

    Outcome update() override {
        if (!std::exchange(asked_, true)) {
            controls_.start([reviewed = reviewed_](const ProgressCallback& progress) {
                return controls_section({.controls = reviewed->find_controls(progress)});
            });
        }
        if (!controls_.finished()) return {};
        sections_.push_back(controls_.take());
        return {.redraw = true};
    }

    // Decoding for the controls would slow whatever the user has turned to.
    void covered() override {
        if (!controls_.started()) return;
        controls_.cancel();
        asked_ = false;
    }

    void draw(Canvas& canvas, Rect area) override {
        const ui::Panel page = ui::page(canvas, "method", area, 1000);
        scroll_.apply();
        for (const ReportSection& section : sections_) draw_section(canvas, section);
        if (controls_.started())
            draw_section(canvas, {.title = "Controls", .points = {"Checking the clips…"}});
    }

private:
    ReviewedStudyPtr reviewed_;
    std::vector<ReportSection> sections_;
    KeyScroll scroll_;
    bool asked_ = false;
    Task<ReportSection> controls_;
};

}  // namespace

std::unique_ptr<ReviewTab> method_tab(ReviewedStudyPtr reviewed) {
    return std::make_unique<MethodTab>(std::move(reviewed));
}

}  // namespace clipjury
