#include "screens/results/evidence_screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "comparison/comparison.hpp"
#include "core/pane_letter.hpp"
#include "core/window_options.hpp"
#include "exchange/selects.hpp"
#include "report/review/takes.hpp"
#include "report/wording/wording.hpp"
#include "screens/results/figures.hpp"
#include "screens/viewing/viewer_panel.hpp"
#include "study/manifest/manifest_text.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

struct EvidencePane {
    ClipId clip;
    ClipName name;
    std::string label;
    std::optional<double> total;  // This take's own.
    ReportSection scores;
    std::vector<MarkedFrame> marks;
};

ReportSection scores_table(const ClipOpinions& opinions) {
    ReportSection section{.columns = {{"Axis"}}};
    for (const std::string& rater : opinions.raters) section.columns.push_back({rater, true});
    for (const auto& [axis, scores] : opinions.axes) {
        section.columns[0].cells.push_back(axis);
        for (std::size_t i = 0; i < scores.size(); ++i)
            section.columns[i + 1].cells.push_back(scores[i] ? fmt::format("{:g}", *scores[i])
                                                             : no_value);
    }
    return section;
}

class EvidenceScreen final : public Screen, ViewerHost {
public:
    EvidenceScreen(ReviewedStudyPtr reviewed, Playback& playback, ReviewList list, std::size_t stop,
                   std::function<void(std::size_t)> moved)
        : reviewed_(std::move(reviewed)),
          playback_(playback),
          list_(std::move(list)),
          stop_(stop),
          moved_(std::move(moved)) {
        read_selects();
        show(list_.stops[stop_]);
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_evidence; }
    [[nodiscard]] std::string status() const override { return reviewed_->review.card().title; }

    [[nodiscard]] bool enabled(ui::Command command) const override {
        if (command == ui::Command::next_item) return stop_ + 1 < list_.stops.size();
        if (command == ui::Command::previous_item) return stop_ > 0;
        if (command != ui::Command::next_file) return true;
        return !panes_.empty() && reviewed_->seeds_of(panes_[focus_].name).size() > 1;
    }
    [[nodiscard]] bool ticked(ui::Command command) const override {
        if (command == ui::Command::star) return !panes_.empty() && select_of(focus_) != nullptr;
        return panel_ && panel_->ticked(command);
    }
    [[nodiscard]] bool accepts(std::optional<ui::Command> command) const override {
        return !panel_ || command == ui::Command::next_item ||
               command == ui::Command::previous_item || panel_->accepts(command);
    }

    Outcome handle(ui::Command command) override {
        if (command == ui::Command::back) return go_back();
        if (command == ui::Command::next_item || command == ui::Command::previous_item) {
            if (!enabled(command)) return say("The list ends here.");
            stop_ = command == ui::Command::next_item ? stop_ + 1 : stop_ - 1;
            show(list_.stops[stop_]);
            moved_(stop_);
            return {};
        }
        if (command == ui::Command::next_file) return show_next_seed();
        if (command == ui::Command::star) return panes_.empty() ? Outcome{} : toggle_star(focus_);
        return panel_ ? panel_->handle(command).value_or(Outcome{}) : Outcome{};
    }

    Outcome update(const ui::Metrics& metrics) override {
        if (!panel_) return {};
        Rect stage = metrics.body();
        ui::cut_right(stage, metrics.px(side_width));
        bool changed = panel_->update(metrics, stage);
        if (frame_ && panel_->showing()) {
            const Stops& stops = panel_->viewer().player().target().stops();
            panel_->go_to(stops.first_showing(focus_, *std::exchange(frame_, {})));
            changed |= panel_->update(metrics, stage);
        }
        return {.redraw = changed};
    }
    [[nodiscard]] std::optional<Time> wake_in() const override {
        return panel_ ? panel_->viewer().wake_in() : std::nullopt;
    }
    bool presented() override {
        if (panel_) panel_->viewer().presented(focus_);
        return false;
    }
    void covered() override {
        if (panel_) panel_->viewer().fall_silent();
    }

    void draw(Canvas& canvas, Rect area) override {
        Rect side = ui::cut_right(area, canvas.px(side_width));
        if (panel_) {
            panel_->draw(canvas, area);
        } else {
            canvas.text(area, "No clip was delivered for this prompt.", ui::Face::body,
                        ui::ink::dim, ui::Align::centre);
        }
        canvas.backdrop(side, ui::shade::panel);
        ui::footer(canvas, side,
                   {{ui::Command::next_item, "Next", ui::Emphasis::primary},
                    {ui::Command::previous_item, "Previous"},
                    {ui::Command::back, "Close"}});
        draw_reason(canvas, ui::cut_top(side, side.height * 3 / 10));
        canvas.fill(ui::cut_top(side, 1), ui::ink::line);
        const ui::Panel panel(canvas, "opinions", side, {});
        for (std::size_t pane = 0; pane < panes_.size(); ++pane) {
            ImGui::PushID(static_cast<int>(pane));
            draw_opinions(canvas, pane);
            ImGui::PopID();
        }
    }

private:
    static constexpr double side_width = 370;

    [[nodiscard]] std::size_t focus() const override { return focus_; }
    void focus_on(std::size_t pane) override {
        follow_ = follow_ || pane != focus_;
        focus_ = pane;
    }
    [[nodiscard]] std::vector<Mark> marks(std::size_t pane) const override {
        std::vector<Mark> marks;
        for (const MarkedFrame& mark : panes_[pane].marks) {
            marks.push_back(
                {panes_[pane].clip, Frame{mark.frame},
                 fmt::format("{}{}({})", mark.note, mark.note.empty() ? "" : " ", mark.rater),
                 mark.box, mark.fault});
        }
        return marks;
    }
    void describe(std::size_t pane, PaneHeader& header) const override {
        header.caption = panes_[pane].label;
        header.brief = briefs_[pane];
        if (panes_[pane].total) header.tags.push_back(show_score(panes_[pane].total));
        if (const Select* select = select_of(pane))
            header.tags.emplace_back(select->starred ? "Starred" : "Proposed");
    }

    // From the file, which has the stars that were given since the review opened.
    void read_selects() {
        const Manifest now = ManifestFile(reviewed_->study.paths().manifest).opened();
        selects_.clear();
        for (const Select& select : selects_of(now, reviewed_->review.card())) {
            const ManifestClip& clip = now.clip(select.clip);
            selects_[{now.model(clip.model).name, now.prompt(clip.prompt).id, clip.seed}] = select;
        }
    }

    [[nodiscard]] const Select* select_of(std::size_t pane) const {
        const auto found = selects_.find(panes_[pane].name);
        return found == selects_.end() ? nullptr : &found->second;
    }

    Outcome toggle_star(std::size_t pane) {
        const bool starred = select_of(pane) == nullptr;
        edit_manifest(reviewed_->study.paths().manifest, [&](Manifest& edited) {
            for (ManifestClip& clip : edited.clips) {
                if (ClipName{edited.model(clip.model).name, edited.prompt(clip.prompt).id,
                             clip.seed} == panes_[pane].name)
                    clip.star = starred;
            }
        });
        read_selects();
        return {};
    }

    [[nodiscard]] const ReviewRow& row_of(const std::string& prompt) const {
        return reviewed_->review.rows()[reviewed_->study.find_prompt(prompt).value().index()];
    }

    [[nodiscard]] EvidencePane pane_of(ClipId clip) const {
        const Scorecard& card = reviewed_->review.card();
        const ClipName name = reviewed_->name_of(clip);
        const ModelResult* model = card.model(name.model);
        ClipOpinions opinions = reviewed_->review.opinions(name);
        const auto take = takes_.find(name);
        return {clip,
                name,
                model->display_name + (name.seed.empty() ? "" : ", seed " + name.seed),
                take == takes_.end() ? std::nullopt : std::optional(take->second.score),
                scores_table(opinions),
                std::move(opinions.marks)};
    }

    [[nodiscard]] ViewerSetup viewer_setup(const std::vector<ClipId>& clips) const {
        const Study& study = reviewed_->study;
        const Manifest& manifest = study.manifest();
        const PromptId prompt = manifest.clip(clips.front()).prompt;
        ViewerSetup setup;
        for (const ClipId clip : clips) setup.files.push_back(study.file_of(clip));
        if (const Path& image = manifest.prompt(prompt).reference; !image.empty())
            setup.reference = study.paths().resolve(image);
        return setup;
    }

    // Clips that are open already stay open, so that going from mark to mark is quick.
    void show(const ReviewStop& stop) {
        const std::vector<ClipId> clips = reviewed_->clips_beside(stop.clip);
        if (!std::ranges::equal(clips, panes_, {}, {}, &EvidencePane::clip)) {
            panel_.reset();
            panes_.clear();
            for (const ClipId clip : clips) panes_.push_back(pane_of(clip));
            briefs_.resize(panes_.size());
            std::ranges::transform(panes_, briefs_.begin(), &EvidencePane::label);
            briefs_ = differing_parts(std::move(briefs_));
            if (!clips.empty()) {
                panel_.emplace(std::make_unique<Viewer>(playback_, viewer_setup(clips)),
                               static_cast<ViewerHost&>(*this), ClockStyle::exact);
            }
        }
        const auto own = std::ranges::find(panes_, stop.clip, &EvidencePane::name);
        focus_ = static_cast<std::size_t>(own == panes_.end() ? 0 : own - panes_.begin());
        frame_ =
            stop.frame && own != panes_.end() ? std::optional(Frame{*stop.frame}) : std::nullopt;
        follow_ = true;
    }

    Outcome show_next_seed() {
        if (!enabled(ui::Command::next_file)) return say("This model has one clip for the prompt.");
        const std::vector<ClipId>& seeds = reviewed_->seeds_of(panes_[focus_].name);
        const auto next = std::ranges::find(seeds, panes_[focus_].clip) + 1;
        show({reviewed_->name_of(next == seeds.end() ? seeds.front() : *next)});
        return {};
    }

    void draw_reason(Canvas& canvas, Rect area) const {
        const ui::Panel panel(canvas, "reason", area, {});
        const ReviewStop& stop = list_.stops[stop_];
        const PromptText& prompt = row_of(stop.clip.prompt).prompt;
        ui::label(canvas,
                  fmt::format("{} of {}  ·  {}", stop_ + 1, list_.stops.size(), list_.title),
                  ui::Face::tiny, ui::ink::dim);
        ui::paragraph(canvas, stop.reason, ui::Face::body, ui::ink::accent);
        if (enabled(ui::Command::next_file))
            ui::command_button(canvas, {ui::Command::next_file, "Next seed"});
        if (const std::size_t models = reviewed_->review.card().models.size();
            panes_.size() == max_compared_clips && models > panes_.size()) {
            ui::label(canvas, fmt::format("Only {} of the {} models fit.", panes_.size(), models),
                      ui::Face::small, ui::ink::dim);
        }
        ui::label(canvas, prompt.id, ui::Face::strong);
        ui::paragraph(canvas, prompt.text, ui::Face::small);
    }

    void draw_opinions(Canvas& canvas, std::size_t at) {
        const EvidencePane& pane = panes_[at];
        if (at == focus_ && std::exchange(follow_, false))
            ImGui::SetScrollY(ImGui::GetCursorPosY() - canvas.pxf(12));
        if (ImGui::Selectable("##name", at == focus_, 0, {0, canvas.pxf(24)}))
            canvas.post([this, at] { focus_ = at; });
        Rect row = ui::inset(ui::last_item(), canvas.px(6), 0);
        canvas.text_left(row, pane_letter(at), ui::Face::strong,
                         at == focus_ ? ui::ink::accent : ui::ink::soft);
        if (pane.total) {
            Rect end = ui::cut_right(row, canvas.px(42));
            draw_total(canvas, end, *pane.total);
        }
        canvas.text(row, pane.label, ui::Face::strong, ui::ink::text);
        const Select* select = select_of(at);
        bool is_a_select = select != nullptr;
        if (ImGui::Checkbox(is_a_select && !select->starred
                                ? "Star (proposed: the best usable take)###star"
                                : "Star###star",
                            &is_a_select))
            canvas.post([this, at] { return toggle_star(at); });
        if (pane.scores.empty())
            ui::label(canvas, "Nobody has scored it.", ui::Face::small, ui::ink::dim);
        draw_table(canvas, pane.scores);
        for (std::size_t i = 0; i < pane.marks.size(); ++i) {
            const MarkedFrame& mark = pane.marks[i];
            const std::string what = fmt::format(
                "{} at frame {}", mark.fault ? kind_of(*mark.fault).label : "Marked", mark.frame);
            if (ui::list_row(canvas, static_cast<int>(i), what, mark.rater, false)) {
                canvas.post([this, at, frame = Frame{mark.frame}] {
                    focus_ = at;
                    frame_ = frame;
                });
            }
            ImGui::Indent(canvas.pxf(4));
            ui::paragraph(canvas, mark.note, ui::Face::small, ui::ink::text);
            ImGui::Unindent(canvas.pxf(4));
        }
        ui::space(canvas, 8);
    }

    ReviewedStudyPtr reviewed_;
    std::map<ClipName, TakeScore> takes_ = score_takes(reviewed_->review.card());
    Playback& playback_;
    ReviewList list_;
    std::size_t stop_;
    std::function<void(std::size_t)> moved_;
    std::vector<EvidencePane> panes_;
    std::vector<std::string> briefs_;  // By pane.
    std::map<ClipName, Select> selects_;
    std::size_t focus_ = 0;
    std::optional<Frame> frame_;  // Of the focused pane, to go to once the clips are open.
    bool follow_ = false;
    std::optional<ViewerPanel> panel_;  // None where there is no clip.
};

}  // namespace

Outcome open_evidence(ReviewedStudyPtr reviewed, Playback& playback, ReviewList list,
                      std::size_t stop, std::function<void(std::size_t)> moved) {
    return open_over(std::make_unique<EvidenceScreen>(std::move(reviewed), playback,
                                                      std::move(list), stop, std::move(moved)));
}

}  // namespace clipjury
