// Draws set-up's first step: the grid, the files that have no place yet, and the side panel.
#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "screens/setup/grid_step.hpp"
#include "ui/text_field.hpp"
#include "ui/widgets.hpp"

namespace clipjury {

using ui::Command;

void ClipsStep::draw(Canvas& canvas, Rect area) {
    follow_the_draft();
    const Rect side = ui::cut_right(area, std::min(canvas.px(340), area.width / 3));
    fields_open_ ? fields_.draw_models(canvas, side) : draw_inspector(canvas, side);
    draw_heading(canvas, area);
    draw_banner(canvas, area);
    fields_open_ ? fields_.draw(canvas, area) : draw_lists(canvas, area);
    draw_table(canvas, ui::inset(area, canvas.px(12), 0));
    follow_file_ = false;
}

void ClipsStep::draw_heading(Canvas& canvas, Rect& area) {
    const ui::Panel strip(canvas, "heading", ui::cut_top(area, canvas.px(48)),
                          {.padding = {16, 11}, .scrolls = false});
    const ui::FieldResult title =
        ui::text_field(canvas, "title", manifest().title,
                       {.hint = "The study's title",
                        .width = std::min(240.0, area.width / canvas.metrics().scale / 6)});
    ui::tooltip(canvas, "It goes at the top of the report.");
    if (title.text)
        canvas.post([this, text = *title.text] {
            draft_->edit([&](EditableStudy& study) { study.manifest.title = trim(text); });
        });
    ImGui::SameLine(0, canvas.pxf(14));
    const std::vector<ui::CommandButton> buttons{
        {Command::masks, "Masks"},
        {Command::add_prompt, "Add a prompt"},
        {Command::add_model, "Add a model"},
        {Command::swap, fields_open_ ? "Hide fields" : "Fields"}};
    Rect words = ui::room_left();
    for (const ui::CommandButton& button : buttons)
        ui::cut_right(words, ui::width_of(canvas, button) + canvas.px(9));
    canvas.text(words, rows_.summary(), ui::Face::small, ui::ink::dim);
    ui::command_buttons_right(canvas, buttons);
}

void ClipsStep::draw_banner(Canvas& canvas, Rect& area) {
    if (new_clips_ == 0) return;
    const Rect box = ui::inset(ui::cut_top(area, canvas.px(48)), canvas.px(16), canvas.px(4));
    canvas.fill(box, ui::faded(ui::ink::accent, 0.14), canvas.px(5));
    Rect text = ui::inset(box, canvas.px(12), 0);
    ui::place_at(centred({canvas.px(140), nearest(ImGui::GetFrameHeight())},
                         ui::cut_right(text, canvas.px(140))));
    canvas.text(text, fmt::format("The study's folder has {}.", counted(new_clips_, "new clip")),
                ui::Face::small, ui::ink::accent);
    if (ui::button(canvas, "Add to the study", ui::Emphasis::primary))
        canvas.post([this] { return add_new_clips(); });
}

void ClipsStep::draw_file(Canvas& canvas, int number, const std::string& name) {
    const bool is_chosen = number == chosen_ && (number < in_tray() || !in_hand_.empty());
    if (ui::list_row(canvas, number, name, "", is_chosen))
        canvas.post([this, number] { choose_file(number); });
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(dragged_file, &number, sizeof number);
        const int width = canvas.width_of(name, ui::Face::body);
        ImGui::Dummy({static_cast<float>(width), ImGui::GetFontSize()});
        canvas.text(ui::last_item(), name, ui::Face::body, ui::ink::text);
        ImGui::EndDragDropSource();
    }
}

void ClipsStep::draw_lists(Canvas& canvas, Rect& area) {
    const std::vector<LooseClip>& tray = draft_->editable().tray;
    std::vector<std::string> notes = draft_->assumptions();
    std::ranges::copy(draft_->warnings(), std::back_inserter(notes));
    if (tray.empty() && notes.empty()) return;
    int notes_height = canvas.px(48);
    for (const std::string& note : notes) {
        if (notes_height < area.height)
            notes_height +=
                canvas.height_of(note, ui::Face::small, area.width - canvas.px(60)) + canvas.px(6);
    }
    Rect strip = ui::cut_bottom(
        area, tray.empty() ? std::min(notes_height, area.height * 3 / 10) : area.height * 36 / 100);
    canvas.backdrop({strip.x, strip.y, strip.width, 1}, ui::shade::edge);
    if (!tray.empty()) {
        Rect part = ui::cut_left(strip, notes.empty() ? strip.width : strip.width / 2);
        const std::set<Path> ignored(manifest().ignored.begin(), manifest().ignored.end());
        const bool left_out = std::ranges::all_of(
            tray, [&](const LooseClip& clip) { return ignored.contains(clip.file); });
        canvas.text(
            ui::inset(ui::cut_top(part, canvas.px(32)), canvas.px(20), 0),
            left_out
                ? fmt::format("Left out: {}. Drag one to a cell to bring it back.", tray.size())
                : fmt::format("Not placed yet: {}, oldest first. Drag each to its cell.",
                              tray.size()),
            ui::Face::label, left_out ? ui::ink::dim : ui::ink::accent);
        const ui::Panel panel(canvas, "tray", part, {.padding = {16, 4}});
        const float pitch = canvas.pxf(22) + ImGui::GetStyle().ItemSpacing.y;
        if (follow_file_ && chosen_ < in_tray())
            ImGui::SetScrollY(pitch * static_cast<float>(chosen_ - 1));
        ImGuiListClipper rows;
        rows.Begin(in_tray(), pitch);
        while (rows.Step()) {
            for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row)
                draw_file(canvas, row,
                          tray[static_cast<std::size_t>(row)].file.filename().string());
        }
    }
    if (notes.empty()) return;
    canvas.text(ui::inset(ui::cut_top(strip, canvas.px(32)), canvas.px(20), 0),
                "What was assumed or skipped", ui::Face::label, ui::ink::dim);
    const ui::Panel panel(canvas, "notes", strip, {.padding = {20, 2}});
    for (const std::string& note : notes) ui::bullet(canvas, note, ui::Face::small);
}

void ClipsStep::draw_table(Canvas& canvas, Rect area) {
    in_sight_.clear();
    if (manifest().models.empty() || manifest().prompts.empty()) {
        canvas.text(
            area, "Add the models and the prompts, or drop a text file with a prompt on each line.",
            ui::Face::body, ui::ink::dim, ui::Align::centre);
    }
    if (manifest().models.empty() && manifest().prompts.empty()) return;
    GridEvents events = draw_grid(
        canvas, area, {manifest(), rows_, selected_, std::exchange(follow_selection_, false)});
    in_sight_ = std::move(events.in_sight);
    if (events.order && *events.order != order_) {
        canvas.post([this, order = *events.order] {
            order_ = order;
            rows_ = GridRows(manifest(), order_);
        });
    }
    if (!events.chosen) return;
    const GridSpot spot = *events.chosen;
    if (events.dropped_file)
        canvas.post([this, number = *events.dropped_file] { choose_file(number); });
    canvas.post([this, spot] { select(spot); });
    if (events.dropped_file) canvas.post(Command::place);
    if (events.double_clicked)
        canvas.post(spot.row < 0      ? Command::rename
                    : spot.column < 0 ? Command::edit
                                      : Command::add_files);
}

void ClipsStep::draw_inspector(Canvas& canvas, Rect area) {
    const GridField focus = std::exchange(focus_, GridField::none);
    const ui::Panel panel(canvas, "inspector", area, {ui::shade::panel});
    const bool has_model = selected_.column >= 0;
    const bool has_prompt = selected_.row >= 0;
    if (!has_model && !has_prompt) {
        ui::label(canvas, "An empty grid", ui::Face::strong);
        return ui::paragraph(
            canvas,
            "Models go across, and prompts go down. Each download is then dropped on its cell.",
            ui::Face::small);
    }
    const auto rule = [&] {
        ui::space(canvas, 1);
        ImGui::Separator();
    };
    if (has_model) draw_model_fields(canvas, draft_, model(), focus);
    if (has_model && has_prompt) {
        rule();
        ui::caption(canvas, clips_here().empty() ? "This model has no clip for this prompt"
                                                 : "Its clips for this prompt");
        for (int number = in_tray(); const ClipId clip : clips_here())
            draw_file(canvas, number++, label_of(manifest().clip(clip)));
        std::vector<ui::CommandButton> buttons{{Command::add_files, "Add"},
                                               {Command::refuse, "Refused"}};
        if (!clips_here().empty()) buttons.push_back({Command::remove, "Leave out"});
        if (enabled(Command::place)) buttons.push_back({Command::place, "Place the chosen file"});
        ui::command_buttons(canvas, buttons);
        rule();
    }
    if (has_prompt) {
        draw_prompt_fields(canvas, draft_, prompt(), focus);
        std::vector<ui::CommandButton> buttons{
            {Command::preview, "Preview"},
            {Command::wall, "See the wall"},
            {Command::copy_text, "Copy"},
            {Command::reference,
             manifest().prompt(prompt()).reference.empty() ? "Image" : "No image"}};
        if (!has_model) buttons.push_back({Command::remove, "Leave out"});
        return ui::command_buttons(canvas, buttons);
    }
    bool audio = manifest().model(model()).audio;
    if (ImGui::Checkbox("Its clips have sound", &audio)) {
        canvas.post([this, audio] {
            draft_->edit([&](EditableStudy& study) {
                study.manifest.models[model().index()].audio = audio;
                study.unheard.erase(study.manifest.model(model()).name);
            });
        });
    }
    const std::optional<Matrix> matrix = manifest().model(model()).matrix;
    constexpr std::array<std::optional<Matrix>, 3> matrices{std::nullopt, Matrix::bt601,
                                                            Matrix::bt709};
    int chosen = static_cast<int>(std::ranges::find(matrices, matrix) - matrices.begin());
    ImGui::SetNextItemWidth(canvas.pxf(170));
    if (ImGui::Combo("Colour matrix", &chosen, "As the files say\0BT.601\0BT.709\0")) {
        canvas.post([this, matrix = matrices.at(static_cast<std::size_t>(chosen))] {
            draft_->edit([&](EditableStudy& study) {
                study.manifest.models[model().index()].matrix = matrix;
            });
        });
    }
    ui::tooltip(canvas, "For files with no colour tags, if this model's colours look wrong.");
    ui::command_checkbox(canvas, Command::withdraw, "Leave out",
                         manifest().model(model()).withdrawn);
    rule();
    ui::paragraph(canvas,
                  "Clips dropped on this model's name go to the prompts that they are named after. "
                  "Otherwise they fill its empty cells from the top, oldest first.",
                  ui::Face::small, ui::ink::dim);
    ui::command_buttons(canvas, {{Command::add_files, "Add clips"}});
}

}  // namespace clipjury
