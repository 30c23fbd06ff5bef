#include "screens/home/home_screen.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "comparison/comparison.hpp"
#include "core/study_file.hpp"
#include "core/text.hpp"
#include "core/window_options.hpp"
#include "decide/overview.hpp"
#include "scan/scan.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/common/next_study.hpp"
#include "screens/common/notice.hpp"
#include "screens/common/preferences.hpp"
#include "screens/common/task.hpp"
#include "screens/compare/opening.hpp"
#include "setup/new_clips.hpp"

namespace clipjury {
namespace {

using ui::Command;

struct RecentStudy {
    Path folder;
    StudyOverview overview;
    std::string problem;  // Why it has no overview.
    std::size_t new_clips = 0;
};

std::vector<RecentStudy> read_recent(const std::string& rater, const ProgressCallback& progress) {
    std::vector<RecentStudy> studies;
    for (const Path& folder : recent_studies()) {
        progress({});
        RecentStudy& study =
            studies.emplace_back(folder, StudyOverview{.title = folder.filename().string()});
        try {
            study.overview = overview_of(folder, rater);
        } catch (const Error& error) {
            study.problem = in_window_words(error);
        }
    }
    return studies;
}

std::vector<RecentStudy> with_new_clips(std::vector<RecentStudy> studies,
                                        const ProgressCallback& progress) {
    for (RecentStudy& study : studies) {
        try {
            if (study.problem.empty() && !study.overview.is_pack)
                study.new_clips = count_new_clips(Study::load(study.folder), progress);
        } catch (const Error&) {
            study.new_clips = 0;  // Set-up says why its folder cannot be read.
        }
    }
    return studies;
}

std::string progress_words(const StudyOverview& overview) {
    if (overview.raters.empty()) return "Not started";
    std::vector<std::string> each;
    each.reserve(overview.raters.size());
    for (const RaterProgress& rater : overview.raters) {
        each.push_back(rater.progress.done()
                           ? rater.name + " done"
                           : fmt::format("{} {} of {}", rater.name, rater.progress.scored,
                                         rater.progress.total));
    }
    return fmt::format("{}", fmt::join(each, "  ·  "));
}

// Set-up names the models, so a study that is under way opens for scoring.
Outcome open_source(const Path& source) {
    if (!study_file_at(source)) return go_to(go::Setup{source});
    return work_on(
        "Opening the study", [source](const ProgressCallback& /*progress*/) -> ScreenEvent {
            const StudyOverview overview = overview_of(source, "");
            const bool under_way = overview.is_pack || !overview.raters.empty();
            return [=] { return under_way ? go_to(go::Score{source}) : go_to(go::Setup{source}); };
        });
}

Outcome open_files(const std::vector<Path>& files) {
    if (std::ranges::any_of(files, is_comparison_file)) return go_to(go::Compare{files});
    const auto is_picture = [](const Path& file) {
        return looks_like_clip(file) || looks_like_image(file);
    };
    if (!std::ranges::all_of(files, is_picture)) {
        return files.size() > 1 ? say("Drop one folder, one list of prompts, or only clips.")
                                : open_source(files.front());
    }
    const std::vector<Path> clips = with_frames_as_sequence(files);
    if (clips.size() > max_compared_clips)
        return say(
            fmt::format("At most {} clips can be compared. To score them, drop their folder.",
                        max_compared_clips));
    return go_to(go::Compare{clips});
}

Outcome choose_source(std::string title, platform::Choosing what) {
    return {.choose = FileChoice{{std::move(title), what}, open_files}};
}

class HomeScreen final : public Screen {
public:
    explicit HomeScreen(const std::string& rater) : rater_(rater) { resumed(); }

    [[nodiscard]] ui::Context context() const override { return ui::in_home; }
    [[nodiscard]] bool working() const override { return reading_.working(); }
    void covered() override { reading_.cancel(); }
    void resumed() override { out_of_date_ = true; }

    [[nodiscard]] bool enabled(Command command) const override {
        using enum Command;
        const bool for_organiser = command == set_up || command == raters || command == results ||
                                   command == next_study || command == add_files;
        if (!for_organiser && command != confirm && command != forget) return true;
        if (studies_.empty()) return false;
        return command == add_files ? studies_[selected_].new_clips > 0
                                    : !for_organiser || !studies_[selected_].overview.is_pack;
    }

    // A key for a study waits until the list has been read.
    [[nodiscard]] bool accepts(std::optional<Command> command) const override {
        return listed_ || !command || enabled(*command);
    }

    Outcome handle(Command command) override {
        if (!enabled(command)) return {};
        switch (command) {
            case Command::choose_folder:
                return choose_source("Choose a folder of clips", platform::Choosing::folder);
            case Command::choose_list:
                return choose_source("Choose a list of prompts, or a spreadsheet",
                                     platform::Choosing::file);
            case Command::choose_clips:
                return choose_source("Choose clips to compare", platform::Choosing::files);
            case Command::open_recent:
                return ask_which_comparison(
                    {}, [](const std::vector<Path>& files) { return go_to(go::Compare{files}); });
            case Command::demo: return go_to(go::Tour{});
            case Command::demo_sweep: return go_to(go::DemoSweep{});
            case Command::select_up: selected_ -= selected_ > 0 ? 1 : 0; break;
            case Command::select_down: selected_ += selected_ + 1 < studies_.size() ? 1 : 0; break;
            case Command::confirm: return go_to(go::Score{studies_[selected_].folder});
            case Command::add_files:
            case Command::set_up: return go_to(go::Setup{studies_[selected_].folder});
            case Command::raters: return go_to(go::Raters{studies_[selected_].folder});
            case Command::results: return go_to(go::Results{studies_[selected_].folder});
            case Command::next_study:
                return offer_next_study_to(rater_, studies_[selected_].folder);
            case Command::forget:
                forget_study(studies_[selected_].folder);
                reading_.cancel();
                resumed();
                break;
            default: break;
        }
        follow_selection_ = true;
        return {};
    }

    Outcome drop(const std::vector<Path>& files, ui::Point /*at*/) override {
        return open_files(files);
    }

    Outcome update(const ui::Metrics& /*metrics*/) override {
        if (out_of_date_ && (!reading_.started() || reading_.finished())) {
            out_of_date_ = false;
            counting_ = false;
            has_compared_ = !recent_comparisons().empty();
            reading_.start([rater = rater_](const ProgressCallback& progress) {
                return read_recent(rater, progress);
            });
        }
        if (!reading_.finished()) return {};
        const Path chosen = studies_.empty() ? Path() : studies_[selected_].folder;
        studies_ = reading_.take();
        listed_ = true;
        const auto again = std::ranges::find(studies_, chosen, &RecentStudy::folder);
        selected_ = counting_ && again != studies_.end()
                        ? static_cast<std::size_t>(again - studies_.begin())
                        : 0;
        // Looking through the folders is slower, so the list is shown first.
        if (!std::exchange(counting_, true))
            reading_.start([studies = studies_](const ProgressCallback& progress) {
                return with_new_clips(studies, progress);
            });
        return {.redraw = true};
    }

    void draw(Canvas& canvas, Rect area) override {
        const ui::Panel page =
            ui::page(canvas, "home", area, 940,
                     270 + (has_compared_ ? 50 : 0) +
                         (studies_.empty() ? 0 : 50 + 56.0 * static_cast<double>(studies_.size())));
        draw_welcome(canvas);
        if (has_compared_) {
            ui::space(canvas, 2);
            ui::command_buttons(canvas, {{Command::open_recent, "Recent comparisons"}});
        }
        if (studies_.empty()) return;
        ui::space(canvas, 8);
        ui::heading(canvas, "Recent studies");
        if (!ImGui::BeginTable("recent", 3,
                               ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_PadOuterX))
            return;
        ImGui::TableSetupColumn("study", ImGuiTableColumnFlags_WidthStretch, 1);
        ImGui::TableSetupColumn("progress", ImGuiTableColumnFlags_WidthStretch, 0.9F);
        ImGui::TableSetupColumn("actions", ImGuiTableColumnFlags_WidthFixed, canvas.pxf(346));
        for (std::size_t row = 0; row < studies_.size(); ++row) {
            ImGui::PushID(static_cast<int>(row));
            draw_study(canvas, row);
            ImGui::PopID();
        }
        ImGui::EndTable();
    }

private:
    static void draw_welcome(Canvas& canvas) {
        Rect box = ui::room_left();
        box.height = canvas.px(220);
        canvas.backdrop(box, ui::shade::edge);
        const ui::Panel panel(canvas, "welcome", ui::inset(box, 1, 1),
                              {ui::shade::panel, {32, 28}, false});
        ui::label(canvas, "Drop a folder of clips here", ui::Face::hero);
        ui::paragraph(canvas,
                      "clipjury works out the models and prompts, has your team score the clips "
                      "blind, and says which model to take. No file is moved or renamed. A list of "
                      "prompts or a spreadsheet will do too.");
        ui::space(canvas, 14);
        ui::large_command_buttons(
            canvas, {{Command::choose_folder, "Choose a folder", ui::Emphasis::primary},
                     {Command::choose_list, "Choose a list"},
                     {Command::choose_clips, "Compare clips"},
                     {Command::demo, "Take the 5-minute tour"},
                     {Command::demo_sweep, "Try a sweep"}});
    }

    void draw_study(Canvas& canvas, std::size_t row) {
        const RecentStudy& study = studies_[row];
        const auto act = [&](std::optional<Command> command) {
            canvas.post([this, row] { selected_ = std::min(row, studies_.size() - 1); });
            if (command) canvas.post(*command);
        };
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        Rect cell = ui::room_left();
        cell.height = canvas.px(46);
        if (ui::whole_row(row == selected_, cell.height))
            act(ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) ? std::optional(Command::confirm)
                                                                   : std::nullopt);
        if (row == selected_ && std::exchange(follow_selection_, false) && !ImGui::IsItemVisible())
            ImGui::SetScrollHereY();
        if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) act({});
        if (ImGui::BeginPopupContextItem("menu")) {
            for (const Command command : {Command::confirm, Command::set_up, Command::raters,
                                          Command::results, Command::next_study, Command::forget})
                ui::command_item(canvas, command);
            ImGui::EndPopup();
        }
        canvas.text(ui::cut_top(cell, canvas.px(25)), study.overview.title, ui::Face::strong,
                    ui::ink::text);
        canvas.text(ui::cut_top(cell, canvas.px(18)), study.folder.parent_path().string(),
                    ui::Face::tiny, ui::ink::dim);

        ImGui::TableNextColumn();
        ui::label(canvas, study.problem.empty() ? progress_words(study.overview) : study.problem,
                  ui::Face::small, ui::ink::soft);
        if (study.new_clips > 0) {
            const ui::InFace face(canvas, ui::Face::small);
            ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {canvas.pxf(8), canvas.pxf(2)});
            if (ui::button(canvas,
                           fmt::format("Add {}", counted(study.new_clips, "new clip")).c_str(),
                           ui::Emphasis::primary))
                act(Command::add_files);
            ImGui::PopStyleVar();
        } else if (study.problem.empty()) {
            Progress all;
            for (const RaterProgress& rater : study.overview.raters)
                all = {all.scored + rater.progress.scored, all.total + rater.progress.total};
            ui::space(canvas, 0);
            ImGui::ProgressBar(
                static_cast<float>(all.scored) / static_cast<float>(std::max(1, all.total)),
                {-canvas.pxf(12), canvas.pxf(5)}, "");
        }

        ImGui::TableNextColumn();
        ui::space(canvas, 4);
        if (ui::button(canvas, "Score",
                       row == selected_ ? ui::Emphasis::primary : ui::Emphasis::plain))
            act(Command::confirm);
        if (study.overview.is_pack) return;
        for (const auto& [text, command] :
             {std::pair("Set up", Command::set_up), std::pair("Raters", Command::raters),
              std::pair("Results", Command::results), std::pair("Next…", Command::next_study)}) {
            ImGui::SameLine(0, canvas.pxf(6));
            if (ui::button(canvas, text)) act(command);
        }
    }

    const std::string& rater_;
    std::vector<RecentStudy> studies_;
    std::size_t selected_ = 0;
    bool follow_selection_ = false;
    bool out_of_date_ = false;
    bool listed_ = false;
    bool has_compared_ = false;
    bool counting_ = false;  // The task is on its second part.
    Task<std::vector<RecentStudy>> reading_;
};

}  // namespace

std::unique_ptr<Screen> home_screen(const std::string& rater) {
    return std::make_unique<HomeScreen>(rater);
}

}  // namespace clipjury
