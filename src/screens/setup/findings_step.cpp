// The last step of set-up: what would make the comparison unfair, and what to do about it.
#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "scoring/pace.hpp"
#include "screens/setup/preview_screen.hpp"
#include "screens/setup/steps.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

using ui::Command;

class FindingsStep final : public SetupStep {
public:
    FindingsStep(Playback& playback, DraftPtr draft, std::function<void(GridSpot)> show_in_grid)
        : playback_(playback), draft_(std::move(draft)), show_in_grid_(std::move(show_in_grid)) {}

    [[nodiscard]] ui::Context context() const override { return ui::in_findings; }

    [[nodiscard]] bool enabled(Command command) const override {
        if (command == Command::apply_remedy)
            return !shown_.empty() && shown_[selected_].remedy.kind != RemedyKind::none;
        return command != Command::refusal_policy || !draft_->locked();
    }

    [[nodiscard]] bool ticked(Command command) const override {
        const Manifest& manifest = draft_->manifest();
        switch (command) {
            case Command::details: return detailed_;
            case Command::rounds: return manifest.scoring.round > 0;
            case Command::trim: return manifest.trim.value_or(!offered(RemedyKind::trim));
            case Command::crop: return manifest.crop.value_or(!offered(RemedyKind::crop));
            default:
                return command == Command::refusal_policy &&
                       manifest.undelivered != Undelivered::exclude;
        }
    }

    Outcome enter() override {
        readiness_.reset();
        shown_.clear();
        return check_after([](Manifest& /*manifest*/) {});
    }

    Outcome handle(Command command) override {
        constexpr std::size_t findings_to_a_page = 4;
        const auto move = [&](std::size_t to) {
            selected_ = shown_.empty() ? 0 : std::min(to, shown_.size() - 1);
            follow_selection_ = true;
        };
        switch (command) {
            case Command::select_up: move(selected_ - std::min<std::size_t>(selected_, 1)); break;
            case Command::select_down: move(selected_ + 1); break;
            case Command::page_up: move(selected_ - std::min(selected_, findings_to_a_page)); break;
            case Command::page_down: move(selected_ + findings_to_a_page); break;
            case Command::details:
                detailed_ = !detailed_;
                list_findings();
                break;
            case Command::apply_remedy:
                return enabled(command) ? apply(shown_[selected_].remedy) : Outcome{};
            case Command::trim:
                return apply(
                    {.kind = ticked(command) ? RemedyKind::keep_lengths : RemedyKind::trim});
            case Command::crop:
                return apply(
                    {.kind = ticked(command) ? RemedyKind::keep_shapes : RemedyKind::crop});
            case Command::refusal_policy:
                return check_after([](Manifest& manifest) {
                    manifest.undelivered = manifest.undelivered == Undelivered::exclude
                                               ? Undelivered::refusals
                                               : Undelivered::exclude;
                });
            case Command::rounds:
                return check_after(
                    [seconds = readiness_ ? readiness_->seconds : 0](Manifest& manifest) {
                        manifest.scoring.round =
                            manifest.scoring.round > 0
                                ? 0
                                : suggested_round(manifest.prompts.size(), std::max(1.0, seconds));
                    });
            default: break;
        }
        return {};
    }

    void draw(Canvas& canvas, Rect area) override {
        draw_settings(canvas, ui::cut_right(area, std::min(canvas.px(340), area.width / 3)));
        const ui::Panel page = ui::page(canvas, "findings", area, 820);
        if (!readiness_)
            return ui::paragraph(canvas, "The study has not been checked.", ui::Face::title,
                                 ui::ink::dim);
        if (readiness_->seconds <= 0) {
            ui::paragraph(canvas, "There is nothing to score yet", ui::Face::title, ui::ink::text);
            return ui::paragraph(canvas,
                                 "No axis of the rubric fits these clips. Add one that needs "
                                 "neither sound nor three seeds.");
        }
        ui::paragraph(canvas,
                      fmt::format("Scoring all of it takes one person {}",
                                  rough_duration(readiness_->seconds)),
                      ui::Face::title, ui::ink::text);
        if (shown_.empty())
            return ui::paragraph(canvas,
                                 "The check found nothing that would make the comparison unfair.");
        ui::paragraph(canvas,
                      "The check found the following. The report lists whatever you do not fix.");
        ui::command_checkbox(canvas, Command::details,
                             "Show the details, which can give a model away", detailed_);
        ui::space(canvas, 2);
        if (!ImGui::BeginTable("findings", 2,
                               ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_PadOuterX))
            return;
        ImGui::TableSetupColumn("finding", ImGuiTableColumnFlags_WidthStretch);
        ImGui::TableSetupColumn("remedy", ImGuiTableColumnFlags_WidthFixed);
        for (std::size_t row = 0; row < shown_.size(); ++row) draw_finding(canvas, row);
        ImGui::EndTable();
    }

private:
    // A model's size or frame rate would give it away to an organiser who also scores.
    void list_findings() {
        if (readiness_) shown_ = detailed_ ? readiness_->findings : blinded(readiness_->findings);
        selected_ = 0;
    }

    [[nodiscard]] bool offered(RemedyKind kind) const {
        return std::ranges::any_of(
            shown_, [&](const Finding& finding) { return finding.remedy.kind == kind; });
    }

    Outcome check_after(const std::function<void(Manifest&)>& change) {
        const auto found = std::make_shared<Readiness>();
        const auto check = [change, found](Draft& draft, const ProgressCallback& progress) {
            *found = draft.check(change, progress);
        };
        return work_on_draft(draft_, "Checking the study", check, [this, found] {
            readiness_ = std::move(*found);
            list_findings();
            return Outcome{};
        });
    }

    Outcome apply(const Remedy& remedy) {
        const auto carry_out = [this, remedy] {
            return check_after([remedy](Manifest& manifest) { apply_remedy(remedy, manifest); });
        };
        if (remedy.kind == RemedyKind::trim)
            return offer_cut(playback_, *draft_, {Cut::trim, carry_out});
        if (remedy.kind == RemedyKind::crop)
            return offer_cut(playback_, *draft_, {Cut::crop, carry_out});
        if (is_automatic(remedy.kind)) return carry_out();
        const bool for_model = remedy.kind != RemedyKind::edit_prompts;
        const bool for_prompt = remedy.kind != RemedyKind::edit_models;
        show_in_grid_({for_model ? remedy.model.value_or(ModelId{}).value : -1,
                       for_prompt ? remedy.prompt.value_or(PromptId{}).value : -1});
        return {};
    }

    void draw_finding(Canvas& canvas, std::size_t row) {
        const Finding& finding = shown_[row];
        ImGui::PushID(static_cast<int>(row));
        ImGui::TableNextRow();
        if (row == selected_) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, ui::grey(32));
        ImGui::TableNextColumn();
        ui::space(canvas, 0);
        ui::paragraph(canvas, finding.message, ui::Face::body,
                      finding.severity == FindingSeverity::info ? ui::ink::soft : ui::ink::text);
        ui::paragraph(canvas, finding.advice, ui::Face::small, ui::ink::dim);
        if (row == selected_ && std::exchange(follow_selection_, false)) ImGui::SetScrollHereY();
        ui::space(canvas, 0);
        ImGui::TableNextColumn();
        ui::space(canvas, 2);
        const auto offer = [&](const Remedy& remedy) {
            const std::string words(label_of(remedy.kind));
            if (!words.empty() && ui::button(canvas, words.c_str()))
                canvas.post([this, remedy] { return apply(remedy); });
        };
        offer(finding.remedy);
        std::ranges::for_each(finding.alternatives, offer);
        ImGui::PopID();
    }

    void draw_settings(Canvas& canvas, Rect area) const {
        const ui::Panel panel(canvas, "settings", area, {ui::shade::panel, {16, 18}});
        const auto setting = [&](Command command, const std::string& text, const char* meaning) {
            ui::command_checkbox(canvas, command, text.c_str(), ticked(command));
            ui::paragraph(canvas, meaning, ui::Face::small, ui::ink::dim);
            ui::space(canvas, 4);
        };
        const int round = draft_->manifest().scoring.round;
        setting(Command::trim, "Trim to the shortest clip",
                "So that clip length gives no model away.");
        setting(Command::crop, "Crop to one shape", "So that clip shape gives no model away.");
        setting(Command::rounds,
                round > 0
                    ? "Score in rounds of " + counted(static_cast<std::size_t>(round), "prompt")
                    : "Score in rounds",
                "A rater who stops early still leaves complete prompts.");
        setting(Command::refusal_policy, "A refusal scores 1",
                "Otherwise a model can lead by refusing the hard prompts.");
    }

    Playback& playback_;
    DraftPtr draft_;
    std::function<void(GridSpot)> show_in_grid_;
    std::optional<Readiness> readiness_;
    std::vector<Finding> shown_;
    std::size_t selected_ = 0;
    bool detailed_ = false;
    bool follow_selection_ = false;
};

}  // namespace

std::unique_ptr<SetupStep> findings_step(Playback& playback, DraftPtr draft,
                                         std::function<void(GridSpot)> show_in_grid) {
    return std::make_unique<FindingsStep>(playback, std::move(draft), std::move(show_in_grid));
}

}  // namespace clipjury
