// What the page folds away: the method, the raters' agreement and the notes.
#include "report/review/evidence_words.hpp"
#include "screens/results/figures.hpp"
#include "screens/results/tabs.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

class MethodTab final : public ReviewTab {
public:
    explicit MethodTab(ClipChecks& checks) : checks_(checks) {
        const Scorecard& card = checks.card();
        sections_ = {notes_section(card)};
        for (const auto& some : {agreement_sections(card), method_sections(card)})
            sections_.insert(sections_.end(), some.begin(), some.end());
    }

    [[nodiscard]] const char* name() const override { return "Method and notes"; }
    [[nodiscard]] bool working() const override { return checks_.working(); }

    Outcome handle(ui::Command command) override {
        scroll_.handle(command);
        return {};
    }

    Outcome update() override { return checks_.update(); }
    void covered() override { checks_.pause(); }

    void draw(Canvas& canvas, Rect area) override {
        const ui::Panel page = ui::page(canvas, "method", area, 1000);
        scroll_.apply();
        draw_section(canvas, folded_section(checks_.card()));
        for (const ReportSection& section : sections_) draw_section(canvas, section);
        draw_section(canvas, controls_section(checks_.card()));
        if (checks_.pending())
            draw_section(canvas, {.title = "Controls", .points = {"Checking the clips…"}});
    }

private:
    ClipChecks& checks_;
    std::vector<ReportSection> sections_;
    KeyScroll scroll_;
};

}  // namespace

std::unique_ptr<ReviewTab> method_tab(ClipChecks& checks) {
    return std::make_unique<MethodTab>(checks);
}

}  // namespace clipjury
