#include "screens/raters/raters_screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/text.hpp"
#include "decide/planning.hpp"
#include "exchange/web/web_pack.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/common/preferences.hpp"
#include "screens/common/task.hpp"
#include "screens/common/unused_file.hpp"
#include "screens/raters/collecting.hpp"
#include "screens/raters/rater_rows.hpp"
#include "study/manifest/manifest_text.hpp"
#include "ui/text_field.hpp"

namespace clipjury {
namespace {

using ui::Command;

class RatersScreen final : public Screen {
public:
    RatersScreen(StudyPaths paths, Preferences& preferences)
        : paths_(std::move(paths)), preferences_(preferences) {}

    [[nodiscard]] ui::Context context() const override { return ui::in_raters; }
    [[nodiscard]] std::string status() const override { return list_.title; }
    [[nodiscard]] bool working() const override { return reading_.working(); }
    void resumed() override { out_of_date_ = true; }

    // A key for a rater waits until the list is as the last key left it.
    [[nodiscard]] bool accepts(std::optional<Command> command) const override {
        return command == Command::back || (!out_of_date_ && !reading_.started());
    }

    [[nodiscard]] bool enabled(Command command) const override {
        const RaterRow* row = selected();
        switch (command) {
            case Command::make_pack:
                return row != nullptr && (!row->member.scores.done() || row->member.can_help);
            case Command::copy_message: return row != nullptr;
            case Command::remove: return row != nullptr && row->packs_away > 0;
            default: return true;
        }
    }

    Outcome handle(Command command) override {
        if (!enabled(command)) {
            if (selected() == nullptr) return say("Add a rater first.");
            return say(chosen_ + (command == Command::remove
                                      ? " has no pack that is still to come back."
                                      : " has nothing left to score."));
        }
        switch (command) {
            case Command::back: return go_back();
            case Command::set_up: return go_to(go::Setup{paths_.manifest});
            case Command::results: return go_to(go::Results{paths_.manifest});
            case Command::select_up: return move_selection(-1);
            case Command::select_down: return move_selection(1);
            case Command::add_rater: return ask_for_name();
            case Command::make_pack: return choose_place();
            case Command::copy_message:
                return {.notice = "The message is copied. Paste it where you send the pack.",
                        .copy = covering_message(chosen_, pack_seconds_[chosen_])};
            case Command::remove: return ask_to_cancel();
            case Command::collect:
                return {.choose = FileChoice{
                            {"Choose the files that came back", platform::Choosing::files},
                            [this](const std::vector<Path>& files) { return drop(files, {}); }}};
            default: return {};
        }
    }

    Outcome drop(const std::vector<Path>& files, ui::Point /*at*/) override {
        return collect_into(paths_.manifest, files);
    }

    Outcome update(const ui::Metrics& /*metrics*/) override {
        if (out_of_date_ && !reading_.started()) {
            out_of_date_ = false;
            reading_.start([study = paths_.manifest,
                            newcomers = newcomers_](const ProgressCallback& /*progress*/) {
                return read_rater_list(study, newcomers);
            });
        }
        if (!reading_.finished()) return {};
        list_ = reading_.take();
        listed_ = true;
        if (selected() == nullptr && !list_.rows.empty()) chosen_ = list_.rows.front().member.name;
        return {.redraw = true};
    }

    void draw(Canvas& canvas, Rect area) override {
        ui::footer(canvas, area,
                   {{Command::results, "Results"},
                    {Command::collect, "Collect returned scores…"},
                    {Command::back, "Back"}},
                   "When a file comes back, drop it anywhere on this window.");
        const ui::Panel page = ui::page(canvas, "raters", area, 940,
                                        300 + 52.0 * static_cast<double>(list_.rows.size()));
        ui::label(canvas, "Raters", ui::Face::hero);
        ui::paragraph(
            canvas,
            "Each rater gets a pack of their own. They open it in a browser, with nothing "
            "to install, and send one small file back.");
        for (const std::string& note : list_.notes) {
            ui::paragraph(canvas, note, ui::Face::body, ui::ink::text);
        }
        if (!list_.skippable.empty() && ui::button(canvas, "Skip a prompt…")) {
            canvas.post([this] { return ask_to_skip(); });
        }
        ui::space(canvas, 8);
        if (listed_ && list_.rows.empty()) ui::paragraph(canvas, "Nobody is listed yet.");
        if (!list_.rows.empty()) draw_table(canvas);
        ui::space(canvas, 8);
        const auto primary_if = [](bool is_next) {
            return is_next ? ui::Emphasis::primary : ui::Emphasis::plain;
        };
        const bool sent = selected() != nullptr && selected()->packs_away > 0;
        ui::command_buttons(canvas,
                            {{Command::add_rater, "Add a rater", primary_if(list_.rows.empty())},
                             {Command::make_pack, "Make their pack…",
                              primary_if(enabled(Command::make_pack) && !sent)},
                             {Command::copy_message, "Copy a covering message", primary_if(sent)},
                             {Command::remove, "Cancel their pack"}});
        ui::space(canvas, 12);
        const auto typed = ui::labelled_field(canvas, "Where a new pack says to send the scores",
                                              preferences_.return_to,
                                              {.hint = "Your name or address", .width = 360});
        if (!typed.text) return;
        canvas.post([this, text = *typed.text] {
            preferences_.return_to = trim(text);
            preferences_.save();
        });
    }

private:
    [[nodiscard]] const RaterRow* find(const std::string& name) const {
        const auto found = std::ranges::find(list_.rows, rater_key(name), [](const RaterRow& row) {
            return rater_key(row.member.name);
        });
        return found == list_.rows.end() ? nullptr : &*found;
    }
    [[nodiscard]] const RaterRow* selected() const { return find(chosen_); }

    Outcome move_selection(int rows) {
        if (selected() == nullptr) return {};
        const std::ptrdiff_t row = std::clamp<std::ptrdiff_t>(selected() - list_.rows.data() + rows,
                                                              0, std::ssize(list_.rows) - 1);
        chosen_ = list_.rows[static_cast<std::size_t>(row)].member.name;
        follow_selection_ = true;
        return {};
    }

    void edit_plan(const std::function<void(StudyPlan&)>& change) {
        edit_manifest(paths_.manifest, [&](Manifest& edited) { change(edited.plan); });
        out_of_date_ = true;
    }

    Outcome ask_for_name() {
        return ask_for_text({"Add a rater", {"The name that the report will call them by."}, "Add"},
                            "", [this](const std::string& typed) {
                                const std::string name = checked_rater_name(typed);
                                if (find(name) != nullptr) fail("{} is listed already.", name);
                                return ask_for_share(name);
                            });
    }

    Outcome ask_for_share(const std::string& name) {
        return ask_which(
            {fmt::format("What should {} score?", name), {}, "Add"},
            {{"A share of the prompts",
              "Gives the firmest result for the time. Add everyone before you make a pack."},
             {"Every prompt", "A full second opinion, which takes longer."}},
            [this, name](std::size_t option) {
                if (option == 0)
                    edit_plan([&](StudyPlan& plan) { add_sharing_rater(plan, name, 0); });
                if (option == 1) newcomers_.push_back(name);
                chosen_ = name;
                out_of_date_ = true;
                return Outcome{};
            });
    }

    Outcome ask_for_successor(const std::string& name) {
        return ask_for_text({fmt::format("Who takes over from {}?", name),
                             {"They get the prompts of this share that are not finished."},
                             "Hand over"},
                            "", [this, name](const std::string& typed) {
                                edit_plan([&](StudyPlan& plan) {
                                    hand_over(plan, name, checked_rater_name(typed));
                                });
                                return Outcome{};
                            });
    }

    Outcome ask_to_skip() {
        return ask_for_text(
            {"Which prompt should the race skip?",
             {fmt::format("It is waiting for {}, which nobody has begun. The report "
                          "will list what was skipped.",
                          join_some(list_.skippable))},
             "Skip"},
            list_.skippable.front(), [this](const std::string& typed) {
                skip_prompts(Snapshot::load(paths_.manifest, Certainty::quick),
                             std::span(&typed, 1));
                out_of_date_ = true;
                return Outcome{};
            });
    }

    Outcome choose_place() {
        const Path suggested = unused_file(paths_.folder(), "scoring-" + chosen_, "zip");
        return {.choose = FileChoice{
                    {"Save the pack for " + chosen_, platform::Choosing::file_to_save, suggested},
                    [this](const std::vector<Path>& chosen) { return make_pack(chosen.front()); }}};
    }

    Outcome make_pack(Path out) {
        if (fold(out.extension().string()) != ".zip") out += ".zip";
        // The organiser may be scoring too, so no error names a clip's file.
        const WebPackRequest request{chosen_, out, preferences_.return_to, true};
        return work_on("Making the pack for " + chosen_,
                       [this, request,
                        study = paths_.manifest](const ProgressCallback& progress) -> ScreenEvent {
                           const WebPackOutcome made =
                               make_web_pack(Snapshot::load(study, Certainty::exact, progress),
                                             request, progress);
                           return [this, request, made] { return tell_of(made, request.out); };
                       });
    }

    Outcome tell_of(const WebPackOutcome& made, const Path& file) {
        pack_seconds_[made.rater] = made.seconds;
        std::vector<std::string> words{fmt::format(
            "{}, {}; {:.1f} MB. Share it by a link: mail services often refuse a zip that holds a "
            "page. A covering message is copied, ready to paste. The rubric is now locked.",
            counted(made.trials, "trial"), rough_duration(made.seconds),
            static_cast<double>(made.bytes) / 1e6)};
        words.insert(words.end(), made.warnings.begin(), made.warnings.end());
        Outcome told = tell_saved(fmt::format("The pack for {} is ready", made.rater), file, words);
        told.copy = covering_message(made.rater, made.seconds);
        return told;
    }

    Outcome ask_to_cancel() {
        return ask({fmt::format("Cancel the pack for {}?", chosen_),
                    {"It no longer locks the rubric. If its scores come back after all, they count "
                     "so long as the rubric has not changed."},
                    "Cancel the pack",
                    "Keep it"},
                   [this] {
                       cancel_pack(Study::load(paths_.manifest), chosen_);
                       newcomers_.push_back(chosen_);
                       return Outcome{};
                   });
    }

    void draw_table(Canvas& canvas) {
        if (!ImGui::BeginTable("team", 4,
                               ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_PadOuterX))
            return;
        ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 1);
        ImGui::TableSetupColumn("pack", ImGuiTableColumnFlags_WidthStretch, 0.7F);
        ImGui::TableSetupColumn("progress", ImGuiTableColumnFlags_WidthStretch, 1.3F);
        ImGui::TableSetupColumn("share", ImGuiTableColumnFlags_WidthFixed, canvas.pxf(116));
        for (int id = 0; const RaterRow& row : list_.rows) {
            ImGui::PushID(id++);
            draw_rater(canvas, row);
            ImGui::PopID();
        }
        ImGui::EndTable();
    }

    void draw_rater(Canvas& canvas, const RaterRow& row) {
        const TeamMember& member = row.member;
        const int height = canvas.px(44);
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        Rect cell = ui::room_left();
        if (ui::whole_row(&row == selected(), height)) {
            canvas.post([this, name = member.name] { chosen_ = name; });
        }
        if (&row == selected() && std::exchange(follow_selection_, false)) ImGui::SetScrollHereY();
        canvas.text(ui::cut_top(cell, canvas.px(24)), member.name, ui::Face::strong, ui::ink::text);
        canvas.text(ui::cut_top(cell, canvas.px(18)), row.share_words(), ui::Face::small,
                    ui::ink::dim);

        ImGui::TableNextColumn();
        cell = ui::room_left();
        canvas.text(ui::cut_top(cell, height), row.pack_words(), ui::Face::body,
                    row.packs_away > 0 ? ui::ink::accent : ui::ink::soft);

        ImGui::TableNextColumn();
        ui::space(canvas, 0);
        ui::label(canvas, row.progress_words(), ui::Face::small, ui::ink::soft);
        ImGui::ProgressBar(static_cast<float>(member.scores.scored) /
                               static_cast<float>(std::max(1, member.scores.total)),
                           {-canvas.pxf(12), canvas.pxf(5)}, "");

        ImGui::TableNextColumn();
        ui::space(canvas, 2);
        if (member.can_hand_over() && ui::button(canvas, "Hand over…")) {
            canvas.post([this, name = member.name] { return ask_for_successor(name); });
        }
        if (!member.handed_to.empty() && ui::button(canvas, "Hand back")) {
            canvas.post([this, name = member.name] {
                edit_plan([&](StudyPlan& plan) { hand_over(plan, name, ""); });
            });
        }
    }

    StudyPaths paths_;
    Preferences& preferences_;
    RaterList list_;
    std::string chosen_;
    std::vector<std::string> newcomers_;
    std::map<std::string, double> pack_seconds_;  // Of the packs made since this screen opened.
    bool follow_selection_ = false;
    bool out_of_date_ = true;
    bool listed_ = false;
    Task<RaterList> reading_;
};

}  // namespace

std::unique_ptr<Screen> raters_screen(const Path& study, Preferences& preferences) {
    auto screen = std::make_unique<RatersScreen>(StudyPaths::locate(study), preferences);
    remember_study(study);  // So that a file which is dropped later finds it.
    return screen;
}

}  // namespace clipjury
