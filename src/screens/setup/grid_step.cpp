// The first step of set-up: which clip is whose. grid_step_drawing.cpp draws it.
#include "screens/setup/grid_step.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "scan/scan.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/setup/preview_screen.hpp"
#include "setup/merge_import.hpp"
#include "setup/new_clips.hpp"

namespace clipjury {

using ui::Command;

bool ClipsStep::enabled(Command command) const {
    const bool model = selected_.column >= 0;
    const bool prompt = selected_.row >= 0;
    switch (command) {
        case Command::price:
        case Command::withdraw: return model;
        case Command::edit:
        case Command::copy_text:
        case Command::reference:
        case Command::preview: return prompt;
        case Command::refuse: return model && prompt;
        case Command::place: return model && prompt && (!in_hand_.empty() || in_tray() > 0);
        case Command::rename: return model || prompt;
        case Command::remove: return model != prompt || !clips_here().empty();
        default: return true;
    }
}

Outcome ClipsStep::handle(Command command) {
    constexpr int rows_to_a_page = 8;
    const auto move = [&](int across, int down) {
        if (fields_open_) return fields_.move(across, down);
        const GridSpot spot{
            std::clamp(selected_.column + across, -1, manifest().end_model().value - 1),
            rows_.row_from(selected_.row, down)};
        select(spot == GridSpot{} ? selected_ : spot);
        return Outcome{};
    };
    const auto focus = [&](GridField field) {
        fields_open_ = false;
        focus_ = enabled(command) ? field : GridField::none;
    };
    switch (command) {
        case Command::select_left: return move(-1, 0);
        case Command::select_right: return move(1, 0);
        case Command::select_up: return move(0, -1);
        case Command::select_down: return move(0, 1);
        case Command::page_up: return move(0, -rows_to_a_page);
        case Command::page_down: return move(0, rows_to_a_page);
        case Command::next_file: choose_file(chosen_ + 1); break;
        case Command::previous_file: choose_file(chosen_ - 1); break;
        case Command::rename:
            focus(selected_.column >= 0 ? GridField::model_name : GridField::prompt_name);
            break;
        case Command::price: focus(GridField::price); break;
        case Command::edit: focus(GridField::prompt_text); break;
        case Command::refuse:
            draft_->edit([&](EditableStudy& study) { study.mark_refused({model(), prompt()}); });
            break;
        case Command::withdraw:
            draft_->edit([&](EditableStudy& study) {
                study.manifest.models[model().index()].withdrawn ^= true;
            });
            break;
        case Command::add_model: return add_model();
        case Command::add_prompt: return add_prompt();
        case Command::add_files:
            return choose("Choose the clips", platform::Choosing::files,
                          [this](const auto& files) { return drop_on(selected_, files); });
        case Command::place: return place_chosen();
        case Command::remove: return remove();
        case Command::empty_grid: return rearrange(&EditableStudy::take_out_all);
        case Command::copy_text: return copy_text();
        case Command::reference:
            if (!manifest().prompt(prompt()).reference.empty()) return set_reference({});
            return choose("Choose the reference image", platform::Choosing::file,
                          [this](const auto& files) { return set_reference(files.front()); });
        case Command::swap: fields_open_ = !fields_open_; break;
        case Command::preview: return open_preview(playback_, *draft_, prompt());
        case Command::wall: return go_to(go::Wall{draft_, std::max(0, selected_.row)});
        case Command::masks: return open_over(setup_mask_screen(playback_, draft_));
        default: break;
    }
    return {};
}

Outcome ClipsStep::drop(const std::vector<Path>& files, ui::Point at) {
    const auto cell = std::ranges::find_if(
        in_sight_, [&](const auto& one) { return one.second.contains(at.x, at.y); });
    return drop_on(cell != in_sight_.end() ? cell->first : GridSpot{}, files);
}

void ClipsStep::resumed() {
    if (!draft_->saved() || looking_.started()) return;
    looking_.start([study = draft_->study()](const ProgressCallback& progress) {
        return count_new_clips(study, progress);
    });
    looked_at_ = draft_->revision();
}

Outcome ClipsStep::update(const ui::Metrics& /*metrics*/) {
    follow_the_draft();
    if (!looking_.finished()) return {};
    const std::size_t found = looking_.take();
    new_clips_ = looked_at_ == draft_->revision() ? found : 0;
    return {.redraw = true};
}

void ClipsStep::follow_the_draft() {
    if (std::exchange(revision_, draft_->revision()) == draft_->revision()) return;
    rows_ = GridRows(manifest(), order_);
    selected_ = {std::min(selected_.column, manifest().end_model().value - 1),
                 std::min(selected_.row, manifest().end_prompt().value - 1)};
    if (selected_ == GridSpot{} && !manifest().models.empty()) selected_.column = 0;
    if (selected_ == GridSpot{} && !manifest().prompts.empty()) selected_.row = 0;
    if (chosen_ >= in_tray() + std::ssize(clips_here())) choose_file(0);
}

ModelId ClipsStep::model() const {
    if (selected_.column < 0) fail("Choose a model's column first.");
    return {selected_.column};
}

PromptId ClipsStep::prompt() const {
    if (selected_.row < 0) fail("Choose a prompt's row first.");
    return {selected_.row};
}

void ClipsStep::select(GridSpot spot) {
    if (spot != GridSpot{}) selected_ = spot;
    fields_open_ = false;
    if (chosen_ >= in_tray()) chosen_ = 0;
    follow_selection_ = true;
}

void ClipsStep::choose_file(int number) {
    const std::vector<ClipId>& clips = clips_here();
    const int count = std::max(1, in_tray() + static_cast<int>(clips.size()));
    chosen_ = (number + count) % count;
    in_hand_.clear();
    if (chosen_ >= in_tray() && !clips.empty())
        in_hand_ = manifest().clip(clips[static_cast<std::size_t>(chosen_ - in_tray())]).file;
    follow_file_ = true;
}

Outcome ClipsStep::choose(std::string title, platform::Choosing what,
                          std::function<Outcome(const std::vector<Path>&)> take) const {
    return {.choose =
                FileChoice{{std::move(title), what, draft_->paths().folder()}, std::move(take)}};
}

Outcome ClipsStep::rearrange(const std::function<void(EditableStudy&)>& change) {
    return change_with_care(draft_, [change](Draft& draft) { draft.edit(change); });
}

Outcome ClipsStep::place_chosen() {
    Path file = std::exchange(in_hand_, {});
    if (file.empty() && chosen_ < in_tray())
        file = draft_->editable().tray[static_cast<std::size_t>(chosen_)].file;
    if (file.empty())
        return say("There is no file to place. Drop one here, or choose one in another cell.");
    if (chosen_ >= in_tray()) chosen_ = 0;
    return rearrange(
        [file, place = Place{model(), prompt()}](EditableStudy& study) { study.put(place, file); });
}

Outcome ClipsStep::drop_on(GridSpot spot, const std::vector<Path>& dropped) {
    const Path& first = dropped.front();
    const bool one_other = dropped.size() == 1 && !looks_like_clip(first);
    select(spot);
    if (one_other && looks_like_image(first))
        return spot.row < 0 ? say("Drop a reference image on its prompt's row.")
                            : set_reference(first);
    if (one_other && (spot.column < 0 || !std::filesystem::is_directory(first))) {
        return read_in("Reading what was dropped",
                       [first](Draft& draft, const ProgressCallback& progress) {
                           draft.take_in(first, progress);
                       });
    }
    const std::vector<Path> files = draft_->clips_among(dropped);
    if (files.empty()) return say("None of those is a clip.");
    return rearrange([spot, files](EditableStudy& study) {
        if (spot.column >= 0 && spot.row < 0) return study.spread({spot.column}, files);
        for (const Path& file : files)
            spot.column >= 0 ? study.put({{spot.column}, {spot.row}}, file)
                             : study.add_to_tray(file);
    });
}

Outcome ClipsStep::add_model() {
    return ask_for_text({"Add a model", {"Its name, as the report is to show it."}, "Add"}, "",
                        [this](const std::string& name) {
                            draft_->edit([&](EditableStudy& study) { study.add_model(name); });
                            select({manifest().end_model().value - 1, selected_.row});
                            return Outcome{};
                        });
}

Outcome ClipsStep::add_prompt() {
    const auto add = [this](const std::string& text) {
        draft_->edit([&](EditableStudy& study) { study.add_prompt(text); });
        select({selected_.column, manifest().end_prompt().value - 1});
        return Outcome{};
    };
    return ask_for_text({"Add a prompt",
                         {"The words that every model is given. Shift+Enter starts a new line."},
                         "Add"},
                        "", add, 7);
}

Outcome ClipsStep::remove() {
    // A model that has clips stays in the study, so that it can be ticked again.
    if (selected_.row < 0 &&
        std::ranges::count(manifest().clips, model(), &ManifestClip::model) > 0)
        return handle(Command::withdraw);
    if (selected_.row < 0)
        return rearrange([model = model()](EditableStudy& study) { study.remove(model); });
    if (selected_.column < 0)
        return rearrange([prompt = prompt()](EditableStudy& study) { study.remove(prompt); });
    const std::vector<ClipId>& clips = clips_here();
    if (clips.empty()) return say("This cell is empty.");
    const ClipId clip =
        chosen_ < in_tray() ? clips.back() : clips[static_cast<std::size_t>(chosen_ - in_tray())];
    chosen_ = 0;
    in_hand_.clear();
    return rearrange([clip](EditableStudy& study) { study.take_out(clip); });
}

Outcome ClipsStep::copy_text() const {
    const ManifestPrompt& entry = manifest().prompt(prompt());
    if (entry.text.empty()) return say("This prompt has no text yet.");
    return {.notice = "Copied the text of " + entry.id + ".", .copy = entry.text};
}

Outcome ClipsStep::set_reference(const Path& image) {
    if (!image.empty() && !looks_like_image(image)) return say("That is not an image.");
    draft_->edit([&](EditableStudy& study) {
        study.manifest.prompts[prompt().index()].reference =
            image.empty() ? Path() : written_path(draft_->paths(), image);
    });
    return {};
}

Outcome ClipsStep::read_in(std::string title,
                           std::function<void(Draft&, const ProgressCallback&)> work) {
    return work_on_draft(draft_, std::move(title), std::move(work), [this] {
        fields_open_ = draft_->in_doubt();
        return Outcome{};
    });
}

Outcome ClipsStep::add_new_clips() {
    new_clips_ = 0;
    return read_in("Adding the new clips", &Draft::take_in_new_clips);
}

std::unique_ptr<GridStep> grid_step(Playback& playback, DraftPtr draft) {
    return std::make_unique<ClipsStep>(playback, std::move(draft));
}

}  // namespace clipjury
