// The review's first tab, which is the page's first screen: the choice, the conclusion, the charts.
#include <utility>

#include "core/text.hpp"
#include "report/review/evidence_words.hpp"
#include "report/wording/baseline.hpp"
#include "report/wording/trend_section.hpp"
#include "screens/results/figures.hpp"
#include "screens/results/tabs.hpp"
#include "study/manifest/manifest_text.hpp"
#include "ui/text_field.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

class SummaryTab final : public ReviewTab {
public:
    SummaryTab(ReviewedStudyPtr reviewed, ClipChecks& checks, std::string& conclusion)
        : reviewed_(std::move(reviewed)),
          card_(reviewed_->review.card()),
          checks_(checks),
          conclusion_(conclusion),
          curves_(curves_of(card_)),
          gates_(gates_section(card_)),
          sections_{trend_table(card_), totals_section(card_)} {
        if (card_.picks) return;
        distances_ = distance_chart(card_);
        costs_ = cost_chart(card_);
        sections_.insert(sections_.end(),
                         {tags_section(card_), axes_section(card_), faults_section(card_)});
    }

    [[nodiscard]] const char* name() const override { return "Result"; }
    [[nodiscard]] const char* hint() const override { return "Tab goes to the next tab."; }
    [[nodiscard]] bool working() const override { return checks_.working(); }

    Outcome update() override { return checks_.update(); }
    void covered() override { checks_.pause(); }

    Outcome handle(ui::Command command) override {
        scroll_.handle(command);
        if (command == ui::Command::edit_conclusion) focus_ = true;
        return {};
    }

    void draw(Canvas& canvas, Rect area) override {
        const ui::Panel page = ui::page(canvas, "summary", area, 1160);
        scroll_.apply();
        side_by_side(
            canvas, "decision", [&] { draw_decision(canvas); }, [&] { draw_conclusion(canvas); });
        for (const std::string& point : checks_.card().verdict.points) ui::bullet(canvas, point);
        if (checks_.pending()) {
            ui::label(canvas, "Checking whether raters could tell the models apart…",
                      ui::Face::small, ui::ink::dim);
        }
        const auto distances = [&] {
            draw_section(canvas, gates_);
            if (!distances_) return;
            ui::heading(canvas, DistanceChart::title);
            draw_distances(canvas, *distances_, chart_height);
            ui::paragraph(canvas, DistanceChart::caption, ui::Face::tiny, ui::ink::dim);
        };
        const auto costs = [&] {
            if (!costs_) return;
            ui::heading(canvas, cost_chart_title);
            draw_prices(canvas, *costs_, chart_height);
            ui::paragraph(canvas, cost_chart_caption(card_), ui::Face::tiny, ui::ink::dim);
        };
        if (costs_) {
            side_by_side(canvas, "charts", distances, costs);
        } else {
            distances();
        }
        for (const CurveChart& curve : curves_) {
            ui::heading(canvas, curve.title);
            draw_curve(canvas, curve, chart_height);
            ui::paragraph(canvas, curve.caption, ui::Face::tiny, ui::ink::dim);
        }
        for (const ReportSection& section : sections_) draw_section(canvas, section);
    }

private:
    static constexpr double chart_height = 220;

    template <typename Left, typename Right>
    static void side_by_side(Canvas& canvas, const char* id, Left left, Right right) {
        ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {canvas.pxf(20), 0});
        if (ImGui::BeginTable(id, 2, ImGuiTableFlags_NoClip)) {
            ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 4);
            ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 3);
            ImGui::TableNextColumn();
            left();
            ImGui::TableNextColumn();
            right();
            ImGui::EndTable();
        }
        ImGui::PopStyleVar();
    }

    void draw_decision(Canvas& canvas) const {
        draw_headline(canvas, card_.verdict, ui::Face::hero);
        for (const std::string& label : card_.labels)
            ui::paragraph(canvas, label, ui::Face::small, ui::ink::accent);
    }

    void draw_conclusion(Canvas& canvas) {
        const ui::FieldResult typed =
            ui::labelled_field(canvas, "The team's conclusion", unsaved_.value_or(conclusion_),
                               {.hint = "What have you decided? It goes at the top of the page.",
                                .lines = 4,
                                .focus = std::exchange(focus_, false)});
        if (typed.text || (typed.entered && unsaved_))
            canvas.post([this, text = typed.text ? *typed.text : *unsaved_] { save(text); });
        if (unsaved_) ui::label(canvas, "This is not saved yet.", ui::Face::tiny, ui::ink::accent);
    }

    // Text that cannot be saved stays in the field, so that the user can try again.
    void save(const std::string& text) {
        unsaved_ = trim(text);
        edit_manifest(reviewed_->study.paths().manifest,
                      [&](Manifest& edited) { edited.conclusion = *unsaved_; });
        conclusion_ = *std::exchange(unsaved_, {});
    }

    ReviewedStudyPtr reviewed_;
    const Scorecard& card_;
    ClipChecks& checks_;
    std::string& conclusion_;
    std::optional<std::string> unsaved_;
    std::optional<DistanceChart> distances_;
    std::optional<PriceChart> costs_;
    std::vector<CurveChart> curves_;
    ReportSection gates_;
    std::vector<ReportSection> sections_;
    KeyScroll scroll_;
    bool focus_ = false;
};

}  // namespace

std::unique_ptr<ReviewTab> summary_tab(ReviewedStudyPtr reviewed, ClipChecks& checks,
                                       std::string& conclusion) {
    return std::make_unique<SummaryTab>(std::move(reviewed), checks, conclusion);
}

}  // namespace clipjury
