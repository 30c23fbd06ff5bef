// The first step of set-up: which clip is whose.
#include "app/errands.hpp"
#include "app/grid_words.hpp"
#include "app/setup_screens.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "study/import/merge_import.hpp"
#include "ui/scoring_panels.hpp"

namespace clipjury {
namespace {

using ui::Command;

class GridScreen final : public Screen {
public:
    GridScreen(Services& services, DraftPtr draft)
        : services_(services), draft_(std::move(draft)) {}

    [[nodiscard]] ui::Context context() const override { return ui::in_grid; }

    void handle(const ui::Action& action) override {
        switch (action.command) {
            case Command::confirm: services_.next_screen = rubric_screen(services_, draft_); return;
            case Command::back: services_.leave_screen = true; return;
            case Command::masks: services_.inner_screen = mask_screen(services_, draft_); return;
            case Command::undo: return draft_->undo();
            case Command::empty_grid: return draft_->edit(&EditableStudy::take_out_all);
            case Command::swap: return swap();
            case Command::add_model: return add_model();
            case Command::add_prompt: return add_prompt();
            case Command::select: return select(ui::GridSpot::unpacked(action.value));
            case Command::select_left: return select({selected_.column - 1, selected_.row});
            case Command::select_right: return select({selected_.column + 1, selected_.row});
            case Command::select_up: return select({selected_.column, selected_.row - 1});
            case Command::select_down: return select({selected_.column, selected_.row + 1});
            case Command::choose: return choose(action.value);
            case Command::focus_next: return choose(chosen_ + 1);
            case Command::focus_previous: return choose(chosen_ - 1);
            case Command::page_down: first_note_ += layout_.notes_shown; return;
            case Command::rename: return rename();
            case Command::remove: return remove();
            case Command::add_files:
                return ask_for_files(services_, "Choose the clips", Choosing::files,
                                     draft_->paths().folder(),
                                     [this](const auto& files) { drop_on(selected_, files); });
            case Command::place: return place_chosen();
            case Command::refuse:
                return draft_->edit(
                    [&](EditableStudy& board) { board.mark_refused({model(), prompt()}); });
            case Command::price: return set_price();
            case Command::withdraw:
                return draft_->edit([&](EditableStudy& board) {
                    board.manifest.models[model().index()].withdrawn ^= true;
                });
            case Command::edit: return set_text();
            case Command::copy_text: return copy_text();
            case Command::reference: return toggle_reference();
            default: return;
        }
    }

    void drop(const std::vector<Path>& files, ui::Point at) override {
        drop_on(layout_.at(at).value_or(ui::GridSpot{}), files);
    }

    // After any edit, and before the next action.
    bool update() override {
        const Manifest& manifest = draft_->manifest();
        selected_ = {std::clamp(selected_.column, -1, manifest.end_model().value - 1),
                     std::clamp(selected_.row, -1, manifest.end_prompt().value - 1)};
        if (selected_ == ui::GridSpot{} && !manifest.models.empty()) selected_.column = 0;
        if (selected_ == ui::GridSpot{} && !manifest.prompts.empty()) selected_.row = 0;
        if (first_note_ >= draft_->notes().size()) first_note_ = 0;
        if (chosen_ >= in_tray() + std::ssize(clips_here())) choose(0);
        return false;
    }

    void draw(ui::Painter& painter, Scene& /*scene*/) override {
        Rect area = services_.metrics.all();
        ui::draw_setup_bar(painter, area, 0);
        std::vector<ui::Choice> choices{{Command::confirm, "Next", true},
                                        {Command::back, "Close"},
                                        {Command::help, "Keys"},
                                        {Command::undo, "Undo"},
                                        {Command::masks, "Masks"}};
        if (draft_->can_swap()) choices.push_back({Command::swap, "Swap models and prompts"});
        ui::draw_footer(painter, area, choices, services_.notice,
                        "Every change is saved as you make it.");
        const Rect side = ui::cut_right(area, painter.px(330));
        ui::GridView grid = grid_view(*draft_);
        grid.selected = selected_;
        grid.first = layout_.first;
        grid.first_note = first_note_;
        layout_ = ui::draw_grid(painter, area, grid);
        ui::GridSideView panel = grid_side_view(*draft_, selected_);
        panel.chosen = chosen_;
        ui::draw_grid_side(painter, side, panel, layout_);
    }

private:
    [[nodiscard]] ModelId model() const {
        if (selected_.column < 0) fail("Go to a model's column first.");
        return {selected_.column};
    }
    [[nodiscard]] PromptId prompt() const {
        if (selected_.row < 0) fail("Go to a prompt's row first.");
        return {selected_.row};
    }
    [[nodiscard]] int in_tray() const { return static_cast<int>(draft_->board().tray.size()); }
    [[nodiscard]] std::vector<ClipId> clips_here() const {
        return draft_->board().clips_at({{selected_.column}, {selected_.row}});
    }

    void select(ui::GridSpot spot) {
        if (spot.column >= 0 || spot.row >= 0) selected_ = spot;
        if (chosen_ >= in_tray()) chosen_ = 0;
    }

    void choose(int number) {
        const std::vector<ClipId> clips = clips_here();
        const int count = std::max(1, in_tray() + static_cast<int>(clips.size()));
        chosen_ = (number + count) % count;
        in_hand_.clear();
        if (chosen_ >= in_tray() && !clips.empty())
            in_hand_ =
                draft_->manifest().clip(clips[static_cast<std::size_t>(chosen_ - in_tray())]).file;
    }

    void place_chosen() {
        Path file = std::exchange(in_hand_, {});
        if (file.empty() && chosen_ < in_tray())
            file = draft_->board().tray[static_cast<std::size_t>(chosen_)].file;
        if (file.empty())
            fail("There is no file to place. Drop one here, or take one out of another cell.");
        draft_->edit([&](EditableStudy& board) { board.put({model(), prompt()}, file); });
        if (chosen_ >= in_tray()) chosen_ = 0;
    }

    void drop_on(ui::GridSpot spot, const std::vector<Path>& dropped) {
        const Path& first = dropped.front();
        const bool one = dropped.size() == 1;
        if (one && !looks_like_clip(first) && looks_like_image(first)) {
            if (spot.row < 0) fail("Drop a reference image on its prompt's row.");
            select(spot);
            return set_reference(first);
        }
        if (one && !looks_like_clip(first) &&
            (spot.column < 0 || !std::filesystem::is_directory(first))) {
            return work_on(services_, "Reading what was dropped…",
                           [draft = draft_, first](const ProgressCallback& progress) {
                               draft->take_in(first, progress);
                               return Afterwards();
                           });
        }
        const std::vector<Path> files = draft_->clips_among(dropped);
        if (files.empty()) fail("None of those is a clip.");
        draft_->edit([&](EditableStudy& board) {
            if (spot.column >= 0 && spot.row < 0) return board.spread({spot.column}, files);
            for (const Path& file : files)
                spot.column >= 0 ? board.put({{spot.column}, {spot.row}}, file)
                                 : board.add_to_tray(file);
        });
        select(spot);
    }

    void ask(Question question, std::function<void(EditableStudy&, const std::string&)> change) {
        ask_for_text(services_, std::move(question),
                     [this, change = std::move(change)](const std::string& typed) {
                         draft_->edit([&](EditableStudy& board) { change(board, typed); });
                     });
    }

    void add_model() {
        ask({"Add a model", "Its name, as the scorecard is to show it."},
            [this](EditableStudy& board, const std::string& name) {
                selected_.column = board.add_model(name).value;
            });
    }

    void add_prompt() {
        ask({"Add a prompt", "The words that every model is given. Ctrl+V pastes."},
            [this](EditableStudy& board, const std::string& text) {
                selected_.row = board.add_prompt(text).value;
            });
    }

    void rename() {
        const std::string lead = "Give it another one's name, and the two are merged.";
        if (selected_.column >= 0) {
            return ask({"Rename the model", lead, draft_->manifest().model(model()).name},
                       [this](EditableStudy& board, const std::string& name) {
                           board.rename(model(), name);
                       });
        }
        ask({"Rename the prompt", lead, draft_->manifest().prompt(prompt()).id},
            [this](EditableStudy& board, const std::string& name) {
                board.rename(prompt(), name);
            });
    }

    void remove() {
        const std::vector<ClipId> clips = clips_here();
        draft_->edit([&](EditableStudy& board) {
            if (selected_.row < 0) return board.remove(model());
            if (selected_.column < 0) return board.remove(prompt());
            if (clips.empty()) fail("This cell is empty.");
            board.take_out(chosen_ < in_tray()
                               ? clips.back()
                               : clips[static_cast<std::size_t>(chosen_ - in_tray())]);
        });
        chosen_ = 0;
        in_hand_.clear();
    }

    void set_price() {
        const ManifestModel& entry = draft_->manifest().model(model());
        ask({"The price of one attempt", "For " + entry.name + ". Use one currency for all models.",
             entry.price ? fmt::format("{}", *entry.price) : ""},
            [this](EditableStudy& board, const std::string& price) {
                board.set_price(model(), price);
            });
    }

    void set_text() {
        ask({"The prompt's text", "The words that every model was given. Ctrl+V pastes.",
             draft_->manifest().prompt(prompt()).text},
            [this](EditableStudy& board, const std::string& text) {
                board.set_text(prompt(), text);
            });
    }

    void copy_text() {
        const ManifestPrompt& entry = draft_->manifest().prompt(prompt());
        if (entry.text.empty()) fail("This prompt has no text yet. E gives it one.");
        services_.to_clipboard = entry.text;
        services_.notice = "Copied the text of " + entry.id + ".";
    }

    void set_reference(const Path& image) {
        if (!image.empty() && !looks_like_image(image)) fail("That is not an image.");
        draft_->edit([&](EditableStudy& board) {
            board.manifest.prompts[prompt().index()].reference =
                image.empty() ? Path() : written_path(draft_->paths(), image);
        });
    }

    void toggle_reference() {
        if (!draft_->manifest().prompt(prompt()).reference.empty()) return set_reference({});
        ask_for_files(services_, "Choose the reference image", Choosing::file,
                      draft_->paths().folder(),
                      [this](const auto& files) { set_reference(files.front()); });
    }

    void swap() {
        work_on(services_, "Reading the names again…",
                [draft = draft_](const ProgressCallback& progress) {
                    draft->swap_reading(progress);
                    return Afterwards();
                });
    }

    Services& services_;
    DraftPtr draft_;
    ui::GridSpot selected_{0, 0};
    ui::GridLayout layout_;
    int chosen_ = 0;  // As GridSideView counts.
    Path in_hand_;    // A clip that was chosen in a cell, to be placed in another.
    std::size_t first_note_ = 0;
};

}  // namespace

std::unique_ptr<Screen> grid_screen(Services& services, DraftPtr draft) {
    return std::make_unique<GridScreen>(services, std::move(draft));
}

void open_setup_over(Services& services, const Path& source) {
    work_on(services, "Looking for clips…", [&services, source](const ProgressCallback& progress) {
        return [&services, draft = std::make_shared<Draft>(source, progress)] {
            services.inner_screen = grid_screen(services, draft);
        };
    });
}

}  // namespace clipjury
