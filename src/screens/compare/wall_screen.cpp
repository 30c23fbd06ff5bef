#include "screens/compare/wall_screen.hpp"

#include <algorithm>
#include <utility>

#include "comparison/keeping.hpp"
#include "comparison/wall.hpp"
#include "core/text.hpp"
#include "record/wall_looks.hpp"
#include "screens/compare/compare_screen.hpp"
#include "screens/compare/comparison_exports.hpp"
#include "screens/viewing/viewer_screen.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

using ui::Command;

class WallScreen final : public ViewerScreen {
public:
    WallScreen(Playback& playback, WallOpening opening)
        : playback_(playback), opening_(std::move(opening)), study_(opening_.draft->study()) {
        require_clips_for_wall(manifest());
        prompt_ = wall_prompt(study_, opening_.prompt, 1).value();
        sheets_ = wall_sheets(study_, prompt_);
        show(viewer_of(sheet(), prompt_));
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_wall; }
    [[nodiscard]] std::string status() const override {
        const std::size_t models = study_.active_models().size();
        return (sheet().panes.size() < models
                    ? fmt::format("{} of {} models", sheet().panes.size(), models)
                    : counted(models, "model")) +
               (sheet().order.empty() ? "" : ", " + sheet().order);
    }

    [[nodiscard]] bool enabled(Command command) const override {
        switch (command) {
            case Command::next_item:
            case Command::previous_item: return prompt_beside(1) != prompt_;
            case Command::next_file:
            case Command::previous_file: return sheets_.size() > 1;
            case Command::undo: return !changed_.empty();
            default: return true;
        }
    }
    [[nodiscard]] bool accepts(std::optional<Command> command) const override {
        return command == Command::next_item || command == Command::previous_item ||
               command == Command::next_file || command == Command::previous_file ||
               ViewerScreen::accepts(command);
    }

    Outcome handle(Command command) override {
        switch (command) {
            case Command::next_item:
            case Command::previous_item:
                if (!enabled(command)) return say("No other prompt has clips.");
                return turn_to(prompt_beside(command == Command::next_item ? 1 : -1), 0);
            case Command::next_file:
            case Command::previous_file:
                if (!enabled(command)) return say("This prompt has one seed.");
                return turn_to(prompt_, command == Command::next_file ? 1 : -1);
            case Command::withdraw: return leave_out(sheet().panes[focus()].model);
            case Command::undo: return undo();
            case Command::choose_clips: {
                Comparison comparison = comparison_of(study_, sheet());
                refresh_marks(comparison);
                return open_over(compare_screen(playback_, std::move(comparison), true));
            }
            case Command::export_reel:
                return export_comparison_reel(comparison_of(study_, sheet()));
            case Command::save_view: return {.save_view = room_.area};
            case Command::set_up:
                if (opening_.from_setup) return go_back();
                return after_leaving(go_to(go::Setup{study_.paths().folder()}));
            case Command::back: return opening_.from_setup ? go_back() : Outcome{};
            default: return panel().handle(command).value_or(Outcome{});
        }
    }

    Outcome update(const ui::Metrics& metrics) override {
        Outcome outcome = ViewerScreen::update(metrics);
        room_ = panel().areas(metrics, panel_area(metrics)).stage;
        if (!std::exchange(recorded_, true)) outcome.notice = record_look();
        if (panel().showing() && std::exchange(plays_on_, false)) panel().handle(Command::play);
        prepare_next_prompt();
        return outcome;
    }

    void draw(Canvas& canvas, Rect area) override {
        ViewerScreen::draw(canvas, area);
        const bool out = manifest().model(sheet().panes[focus()].model).withdrawn;
        const bool paged = sheet().panes.size() < study_.active_models().size();
        std::vector<ui::CommandButton> buttons{
            opening_.from_setup ? ui::CommandButton{Command::back, "Back"}
                                : ui::CommandButton{Command::set_up, "Set up"},
            {Command::next_item, "Next prompt"},
            {Command::next_file, paged ? "More" : "Next seed"},
            {Command::withdraw, out ? "Bring back" : "Leave out"}};
        const ManifestPrompt& prompt = manifest().prompt(prompt_);
        ui::footer(
            canvas, area, buttons,
            fmt::format("Prompt {} of {}{}  ·  {}", prompt_.value + 1, manifest().prompts.size(),
                        sheet().seed.empty() ? "" : ", seed " + sheet().seed,
                        printable_line(prompt.text.empty() ? prompt.id : prompt.text)));
    }

private:
    [[nodiscard]] const Manifest& manifest() const { return study_.manifest(); }
    [[nodiscard]] const WallSheet& sheet() const { return sheets_[sheet_]; }
    [[nodiscard]] PromptId prompt_beside(int step) const {
        return wall_prompt(study_, prompt_ + step, step).value();
    }

    [[nodiscard]] Rect panel_area(const ui::Metrics& metrics) const override {
        Rect area = metrics.body();
        ui::cut_bottom(area, ui::footer_height(metrics));
        return area;
    }

    void describe(std::size_t at, PaneHeader& header) const override {
        const WallPane& pane = sheet().panes[at];
        header.caption = pane.label;
        header.brief = pane.brief;
        if (manifest().model(pane.model).withdrawn) {
            header.veil = "Left out";
        } else if (!pane.clip) {
            const ClipSet& clips = study_.clips_of(pane.model, prompt_);
            header.veil = clips.refused && clips.delivered.empty() ? "Refused" : "No clip";
        }
    }

    // Gives what the user should know at the start, if anything.
    std::string record_look() const {
        try {
            record_wall_look(study_.paths(), opening_.rater);
        } catch (const Error& reason) {
            return fmt::format("The report cannot record that you saw the names. {}",
                               reason.what());
        }
        if (opening_.from_setup || !opening_.draft->in_doubt()) return {};
        const ReadingNotes& reading = opening_.draft->reading();
        return fmt::format("{} Set-up can change that.",
                           reading.has_guess() || reading.doubts.empty()
                               ? "The model and the prompt of each clip are a guess."
                               : reading.doubts.front());
    }

    // A model with no clip gets a pane with no file, which keeps its place.
    [[nodiscard]] std::unique_ptr<Viewer> viewer_of(const WallSheet& sheet, PromptId prompt) const {
        ViewerSetup setup{.suspects = false, .onsets = false};
        setup.files.reserve(sheet.panes.size());
        for (const WallPane& pane : sheet.panes)
            setup.files.push_back(pane.clip ? study_.file_of(*pane.clip) : ClipFile{});
        if (const Path& image = manifest().prompt(prompt).reference; !image.empty())
            setup.reference = study_.paths().resolve(image);
        auto viewer = std::make_unique<Viewer>(playback_, std::move(setup));
        viewer->view().grid = sheet.grid;
        return viewer;
    }

    // Only once the clips on screen need no more decoding.
    void prepare_next_prompt() {
        if (!next_ && panel().showing() && !playback_.clips.busy() && enabled(Command::next_item)) {
            const std::vector<WallSheet> sheets = wall_sheets(study_, prompt_beside(1));
            next_ = viewer_of(sheets[sheet_ % sheets.size()], prompt_beside(1));
        }
        if (next_) next_->prepare(room_);
    }

    // The view, the focus and the reference stay with their models, and playing goes on.
    Outcome turn_to(PromptId wanted, int sheets_on) {
        const WallSheet before = sheet();
        const PromptId prompt = wall_prompt(study_, wanted, 1).value();
        std::unique_ptr<Viewer> viewer = std::move(next_);
        if (prompt != prompt_beside(1) || sheets_on != 0) viewer.reset();
        prompt_ = prompt;
        sheets_ = wall_sheets(study_, prompt_);
        const auto count = std::ssize(sheets_);
        sheet_ = static_cast<std::size_t>(
            (static_cast<std::ptrdiff_t>(sheet_) + count + sheets_on) % count);
        if (!viewer) viewer = viewer_of(sheet(), prompt_);

        const auto moved = [&](std::size_t pane) {
            const std::vector<WallPane>& panes = sheet().panes;
            const auto found = std::ranges::find(panes, before.panes[pane].model, &WallPane::model);
            return found != panes.end() ? static_cast<std::size_t>(found - panes.begin())
                                        : std::min(pane, panes.size() - 1);
        };
        ViewState& view = viewer->view() = panel().viewer().view();
        view.grid = sheet().grid;
        view.anchor = moved(view.anchor);
        view.enlarged.clear();
        if (view.pinned == Pinned::reference && !viewer->setup().reference)
            view.pinned = Pinned::nothing;
        if (sheet().panes.size() == 1) view.set_mode(ViewMode::grid, 0);
        const std::size_t focused = moved(focus());
        if (panel().showing())
            plays_on_ = panel().viewer().player().target().motion() == Motion::playing;
        show(std::move(viewer));
        focus_on(focused);
        return {};
    }

    // Its pane stays until the next prompt or seed, so that nothing moves under the user's eyes.
    Outcome toggle(ModelId model) {
        opening_.draft->edit([&](EditableStudy& edited) {
            edited.manifest.models[model.index()].withdrawn ^= true;
            if (!has_clips_for_wall(edited.manifest))
                fail("This is the last model that has clips, so it stays.");
        });
        study_ = opening_.draft->study();
        next_.reset();
        const ManifestModel& entry = manifest().model(model);
        return say(fmt::format(
            "{} is {}.", entry.shown_name(),
            entry.withdrawn ? "left out of the study. Its clips are kept" : "back in the study"));
    }

    Outcome leave_out(ModelId model) {
        Outcome outcome = toggle(model);
        changed_.push_back(model);
        return outcome;
    }

    Outcome undo() {
        if (changed_.empty()) return say("There is nothing to undo.");
        const ModelId model = changed_.back();
        Outcome outcome = toggle(model);
        changed_.pop_back();
        if (std::ranges::count(sheet().panes, model, &WallPane::model) == 0) turn_to(prompt_, 0);
        return outcome;
    }

    Playback& playback_;
    WallOpening opening_;
    Study study_;
    PromptId prompt_;
    std::vector<WallSheet> sheets_;  // Of that prompt, as the study was when it came up.
    std::size_t sheet_ = 0;
    std::unique_ptr<Viewer> next_;  // The same sheet of the next prompt.
    std::vector<ModelId> changed_;  // Left out or brought back here, for undo.
    StageRoom room_;
    bool recorded_ = false;
    bool plays_on_ = false;
};

}  // namespace

std::unique_ptr<Screen> wall_screen(Playback& playback, WallOpening opening) {
    return std::make_unique<WallScreen>(playback, std::move(opening));
}

}  // namespace clipjury
