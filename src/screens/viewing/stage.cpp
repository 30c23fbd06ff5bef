// Draws the viewer's panel: the panes with their letters, scores and marks, and what is beneath.
#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "scoring/trial_state.hpp"
#include "screens/viewing/picture_drag.hpp"
#include "screens/viewing/transport_bar.hpp"
#include "screens/viewing/viewer_panel.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

constexpr double wheel_zoom = 1.25;

void draw_box(Canvas& canvas, const StagePane& pane, Region box) {
    const ui::Clipped clipped(pane.visible);
    canvas.outline(pixels_of(box, pane.picture), ui::ink::accent, canvas.px(1.5));
}

std::string words_of(const Mark& mark) {
    const std::string fault(mark.fault ? kind_of(*mark.fault).label : "");
    if (mark.note.empty()) return fault.empty() ? "Marked" : fault;
    return fault.empty() ? mark.note : fault + ": " + mark.note;
}

void draw_pane_menu(Canvas& canvas) {
    using enum ui::Command;
    for (const ui::Command command : {mark, note, box_view}) ui::command_item(canvas, command);
    if (ui::find_command(mark, canvas.context()) != nullptr) ImGui::Separator();
    for (const ui::Command command : {view_grid, view_solo, view_wipe, view_difference, pin})
        ui::command_item(canvas, command, canvas.screen->ticked(command));
    ImGui::Separator();
    for (const ui::Command command : {fit, actual_size, earlier, later, masks})
        ui::command_item(canvas, command);
}

}  // namespace

PaneHeader ViewerPanel::header_of(const StagePane& pane, std::span<const Mark> marks) const {
    const ViewState& view = viewer_->view();
    PaneHeader header;
    if (pane.pinned) {
        header.caption = view.pinned == Pinned::reference
                             ? "Reference image"
                             : fmt::format("First frame of {}", pane_letter(pane.clip));
        return header;
    }
    const Player& player = viewer_->player();
    const Player::Track& track = player.tracks()[pane.clip];
    const Transport& shown = *player.shown();
    if (track.picture) {
        if (shown.ended(pane.clip)) header.tags.emplace_back("ended");
        if (track.status.damaged) header.tags.emplace_back("file cut short or damaged");
        const ViewerSetup& setup = viewer_->setup();
        if (setup.blind && setup.sound && track.status.sound && !track.status.sound->audible())
            header.tags.emplace_back("silent");
    }
    if (shown.motion() != Motion::playing && marks.empty()) {
        const std::vector<Hint> hints = viewer_->hints_of(pane.clip).value_or(std::vector<Hint>{});
        const auto hint = std::ranges::find(hints, shown.frame(pane.clip), &Hint::frame);
        if (hint != hints.end()) header.tags.push_back(hint->label);
    }
    host_.describe(pane.clip, header);
    if (view.overlaid()) {
        const char rival = pane_letter(view.rival(pane.clip, player.tracks().size()));
        header.tags.push_back(
            view.mode == ViewMode::wipe
                ? fmt::format("{} left, {} right", pane_letter(pane.clip), rival)
                : fmt::format("difference from {}, × {}", rival, difference_gain));
    }
    return header;
}

// Gives the room that is left in the row.
Rect ViewerPanel::draw_header(Canvas& canvas, const StagePane& pane, const PaneHeader& header) {
    const int side = canvas.px(22);
    Rect row{pane.area.x, pane.area.y - side - canvas.px(3), pane.area.width, side};
    const auto chip = [&](const std::string& text, ui::Ink fill, bool lit) {
        const ui::InFace face(canvas, ui::Face::label);
        ui::place_at(ui::cut_left(row, side + canvas.px(2)));
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
        ImGui::PushStyleColor(ImGuiCol_Text, lit ? ui::ink::on_accent : ui::ink::soft);
        ImGui::PushStyleColor(ImGuiCol_Button, fill);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, lit ? fill : ui::ink::hover);
        const bool clicked = ImGui::Button(text.c_str(), ui::to_imgui(Size{side, side}));
        ImGui::PopStyleColor(3);
        ImGui::PopStyleVar();
        if (clicked) canvas.post([this, clip = pane.clip] { host_.focus_on(clip); });
        return clicked;
    };
    const bool focused = pane.clip == host_.focus();
    if (!pane.pinned) {
        chip(std::string(1, pane_letter(pane.clip)), focused ? ui::ink::accent : ui::ink::hover,
             focused);
        ui::cut_left(row, canvas.px(6));
    }
    // Beside its own letter: at the far end they would sit against the next pane's.
    for (int score = lowest_score; header.takes_score && score <= highest_score; ++score) {
        const bool given = header.score == score;
        if (row.width < side * highest_score - side * (score - 1) && !given) continue;
        if (chip(std::to_string(score), given ? ui::ink::text : ui::grey(34), given))
            canvas.post(ui::command_for_score(score));
    }
    if (header.takes_score) ui::cut_left(row, canvas.px(8));
    canvas.text_left(row, header.caption, ui::Face::small, focused ? ui::ink::text : ui::ink::soft);
    for (const std::string& tag : header.tags)
        canvas.text_right(row, tag, ui::Face::label, ui::ink::soft);
    if (canvas.width_of(header.detail, ui::Face::tiny) < row.width)
        canvas.text_right(row, header.detail, ui::Face::tiny, ui::ink::dim);
    return row;
}

void ViewerPanel::follow_pointer(Canvas& canvas, const StagePane& pane, std::optional<int> wipe_x) {
    ui::place_at(pane.area);
    ImGui::InvisibleButton(
        "picture", ui::to_imgui(Size{std::max(1, pane.area.width), std::max(1, pane.area.height)}));
    const ImGuiIO& io = ImGui::GetIO();
    const ui::Point at{io.MousePos.x, io.MousePos.y};
    const bool hovered = ImGui::IsItemHovered();
    if (ImGui::IsItemActivated() || ImGui::IsItemClicked(ImGuiMouseButton_Right))
        canvas.post([this, pane] { host_.focus_on(pane.clip); });
    if (hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        canvas.post(viewer_->view().mode == ViewMode::grid ? ui::Command::view_solo
                                                           : ui::Command::view_grid);
    }
    if (pane.picture.empty()) return;
    if (hovered && io.MouseWheel != 0) {
        canvas.post([this, pane, at, turn = io.MouseWheel] {
            viewer_->zoom_by(std::pow(wheel_zoom, turn), pane, at.x, at.y);
        });
    }
    const bool boxes = io.KeyShift && !pane.pinned &&
                       ui::find_command(ui::Command::box_view, canvas.context()) != nullptr;
    const ui::Point moved{io.MouseDelta.x, io.MouseDelta.y};
    if (const auto drag = boxes ? drag_over(pane.picture) : std::nullopt) {
        draw_box(canvas, pane, drag->region);
        if (drag->finished)
            canvas.post([this, pane, region = drag->region] { box(pane.clip, region); });
    } else if (ImGui::IsItemActive() && !ImGui::IsItemActivated() &&
               (moved.x != 0 || moved.y != 0)) {
        // A drag that starts on the wipe moves it, as does any drag when there is nothing to pan.
        if (wipe_x &&
            (viewer_->view().zoom.fits() || std::abs(at.x - moved.x - *wipe_x) < canvas.px(24))) {
            canvas.post([this, to = (at.x - pane.area.x) / pane.area.width] {
                viewer_->view().wipe = std::clamp(to, 0.0, 1.0);
            });
        } else {
            canvas.post([this, pane, moved] { viewer_->pan(moved.x, moved.y, pane); });
        }
    }
}

void ViewerPanel::draw_pane(Canvas& canvas, const StagePane& pane, const Stage& stage) {
    const Transport& shown = *viewer_->player().shown();
    std::vector<Mark> marks = pane.pinned || shown.motion() == Motion::playing
                                  ? std::vector<Mark>{}
                                  : host_.marks(pane.clip);
    std::erase_if(marks, [&](const Mark& mark) { return mark.frame != shown.frame(pane.clip); });

    if (pane.visible != pane.area) canvas.backdrop(pane.area, ui::shade::well);
    Rect row = draw_header(canvas, pane, header_of(pane, marks));
    for (const Mark& mark : marks) {
        canvas.text_left(row, words_of(mark), ui::Face::small, ui::ink::accent);
        if (mark.box) draw_box(canvas, pane, *mark.box);
    }
    follow_pointer(canvas, pane, stage.wipe_x);
    if (ImGui::BeginPopupContextItem("menu")) {
        draw_pane_menu(canvas);
        ImGui::EndPopup();
    }
    const int edge = canvas.px(2);
    if (pane.clip == host_.focus() && !pane.pinned && stage.panes.size() > 1) {
        canvas.fill({pane.area.x, pane.area.bottom() + edge / 2, pane.area.width, edge},
                    ui::ink::accent);
    }
    if (stage.wipe_x)
        canvas.fill({*stage.wipe_x, pane.area.y, 1, pane.area.height}, ui::ink::accent);

    const std::string cause =
        pane.pinned ? viewer_->pin_error() : viewer_->player().tracks()[pane.clip].status.error;
    if (cause.empty()) return;
    const bool scored =
        ui::find_command(ui::Command::put_off, canvas.context()) != nullptr && !pane.pinned;
    const std::string error = fmt::format(
        "This cannot be shown: {}.{}", cause,
        scored ? " Score the others. It comes back once the study's organiser has mended it." : "");
    Rect words = ui::inset(pane.area, canvas.px(24), 0);
    ui::cut_top(words, (words.height - canvas.height_of(error, ui::Face::body, words.width)) / 2);
    canvas.wrapped(words, error, ui::Face::body, ui::ink::soft);
}

TimelineView ViewerPanel::timeline_view() const {
    const Player& player = viewer_->player();
    TimelineView view{.transport = player.shown(), .clock = clock_};
    if (view.transport == nullptr) return view;
    const std::size_t focus = host_.focus();
    const Stops& stops = view.transport->stops();
    const Player::Track& focused = player.tracks()[focus];
    const FrameTimes& times = stops.clips()[focus];
    const Frame last{times.frames() - 1};
    for (const auto& [from, to] : focused.clip->held()) {
        if (from <= last)
            view.decoded.push_back({from == Frame{} ? Time{} : times.start(from),
                                    to >= last ? stops.end() : times.end(to)});
    }
    for (std::size_t pane = 0; pane < player.tracks().size(); ++pane) {
        for (const Mark& mark : host_.marks(pane)) {
            (pane == focus ? view.marks : view.other_marks)
                .push_back(stops.start(stops.first_showing(pane, mark.frame)));
        }
    }
    for (const Hint& hint : viewer_->suspects_of(focus)) view.suspects.push_back(hint.time);
    for (const Hint& hint : viewer_->onsets_of(focus)) view.onsets.push_back(hint.time);
    if (const auto& sound = focused.status.sound; sound && sound->audible()) {
        view.sound = sound.get();
        view.sound_offset = times.start({});
    }
    return view;
}

void ViewerPanel::draw_mark_strip(Canvas& canvas, Rect area) {
    const ui::Panel strip(canvas, "mark", area, {ui::shade::panel, {14, 6}, false});
    if (note_) {
        ui::caption(canvas,
                    fmt::format("A note on this frame of {}. Enter saves it, and Esc cancels.",
                                pane_letter(note_->place.pane)));
        const double width = ui::room_left().width / canvas.metrics().scale - 70;
        const ui::FieldResult typed =
            ui::text_field(canvas, "note", note_->text,
                           {.width = width, .focus = std::exchange(note_->focus, false)});
        if (typed.left) canvas.post([this, typed] { finish_note(typed); });
        ImGui::SameLine();
        ui::button(canvas, "Save", ui::Emphasis::primary);  // Leaving the field is what saves it.
        return;
    }
    ui::caption(canvas, fmt::format("What is wrong with this frame of {}?",
                                    pane_letter(asking_fault_->pane)));
    const ui::InFace face(canvas, ui::Face::small);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {canvas.pxf(8), canvas.pxf(5)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {canvas.pxf(5), 0});
    std::vector<ui::CommandButton> buttons;
    buttons.reserve(fault_kinds.size() + 1);
    for (const FaultKind& kind : fault_kinds) {
        buttons.push_back({static_cast<ui::Command>(std::to_underlying(ui::Command::fault_limb) +
                                                    std::to_underlying(kind.fault)),
                           std::string(kind.label), ui::Emphasis::primary});
    }
    buttons.push_back({ui::Command::back, "Skip"});
    ui::command_buttons(canvas, buttons);
    ImGui::PopStyleVar(2);
}

void ViewerPanel::draw(Canvas& canvas, Rect area, std::vector<TimeSpan> seen) {
    const ViewerAreas areas = ViewerAreas::of(canvas.metrics(), area);
    Stage stage = viewer_->stage(host_.focus());
    if (stage.panes.empty() && viewer_->waiting())
        canvas.text(areas.stage.area, "Opening the clips…", ui::Face::body, ui::ink::dim,
                    ui::Align::centre);
    for (const StagePane& pane : stage.panes) {
        ImGui::PushID(pane.pinned ? -1 : static_cast<int>(pane.clip));
        draw_pane(canvas, pane, stage);
        ImGui::PopID();
    }
    for (PictureDraw& picture : stage.scene.pictures) canvas.picture(std::move(picture));
    canvas.scene.difference = std::move(stage.scene.difference);

    if (note_ || asking_fault_) {
        draw_mark_strip(canvas, areas.timeline);
    } else {
        TimelineView timeline = timeline_view();
        timeline.seen = std::move(seen);
        if (const auto stop = draw_timeline(canvas, areas.timeline, timeline))
            canvas.post([this, stop] { go_to(*stop); });
    }
    draw_transport_bar(canvas, areas.controls, *viewer_, clock_);
}

}  // namespace clipjury
