// Draws the viewer's panel: the panes with their letters, scores and marks, and what is beneath.
#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/pane_letter.hpp"
#include "screens/viewing/picture_drag.hpp"
#include "screens/viewing/picture_tools.hpp"
#include "screens/viewing/transport_bar.hpp"
#include "screens/viewing/viewer_panel.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

constexpr double wheel_zoom = 1.25;
constexpr std::size_t most_letters_in_a_row = 9;

void draw_box(Canvas& canvas, const StagePane& pane, Region box) {
    const ui::Clipped clipped(pane.visible);
    canvas.outline(pixels_of(box, pane.picture), ui::ink::accent, canvas.px(1.5));
}

std::string words_of(const Mark& mark) {
    const std::string fault(mark.fault ? kind_of(*mark.fault).label : "");
    if (mark.note.empty()) return fault.empty() ? "Marked" : fault;
    return fault.empty() ? mark.note : fault + ": " + mark.note;
}

// A letter or a score above a pane, taken off the left of `row`. True if it is clicked.
bool header_chip(Canvas& canvas, Rect& row, const std::string& text, ui::Ink fill, bool lit) {
    const ui::InFace face(canvas, ui::Face::label);
    ui::place_at(ui::cut_left(row, row.height + canvas.px(2)));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    ImGui::PushStyleColor(ImGuiCol_Text, lit ? ui::ink::on_accent : ui::ink::soft);
    ImGui::PushStyleColor(ImGuiCol_Button, fill);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, lit ? fill : ui::ink::hover);
    const bool clicked = ImGui::Button(text.c_str(), ui::to_imgui(Size{row.height, row.height}));
    ImGui::PopStyleColor(3);
    ImGui::PopStyleVar();
    return clicked;
}

// Taken off the left of `row`.
void draw_best_button(Canvas& canvas, Rect& row, std::size_t pane) {
    const ui::InFace face(canvas, ui::Face::label);
    const float spare = static_cast<float>(row.height) - ImGui::GetFontSize();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {canvas.pxf(14), spare / 2});
    ui::place_at(row);
    ui::command_button(canvas, {ui::command_for_score(static_cast<int>(pane) + 1), "Best"});
    ImGui::PopStyleVar();
    ui::cut_left(row, ui::last_item().width + canvas.px(8));
}

void draw_pane_menu(Canvas& canvas) {
    using enum ui::Command;
    for (const ui::Command command : {mark, note, box_view}) ui::command_item(canvas, command);
    if (ui::find_command(mark, canvas.context()) != nullptr) ImGui::Separator();
    for (const ui::Command command :
         {view_grid, view_solo, view_wipe, view_difference, view_onion, pin, choose_anchor})
        ui::command_item(canvas, command, canvas.screen->ticked(command));
    ImGui::Separator();
    for (const ui::Command command : {fit, actual_size, earlier, later, ui::Command::rename,
                                      ui::Command::remove, withdraw, masks})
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
        if (!player.frame_sure(pane.clip)) header.tags.emplace_back("frame not yet sure");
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
    if (crowded() && pane.clip != host_.focus()) header.position = header.detail = "";
    return header;
}

// At the right of the row: what the overlay is, and a letter for each clip that it could be with.
void ViewerPanel::draw_rivals(Canvas& canvas, Rect& row) {
    const ViewState& view = viewer_->view();
    const std::size_t focus = host_.focus();
    const std::size_t rival = view.rival(focus, viewer_->player().tracks().size());
    const std::size_t count = crowded() ? 0 : viewer_->player().tracks().size();
    Rect chips =
        ui::cut_right(row, std::max(0, static_cast<int>(count) - 1) * (row.height + canvas.px(2)));
    ui::cut_right(row, canvas.px(6));
    ImGui::PushID("rivals");
    for (std::size_t clip = 0; clip < count; ++clip) {
        if (clip != focus &&
            header_chip(canvas, chips, pane_letter(clip),
                        clip == rival ? ui::ink::text : ui::grey(34), clip == rival))
            post(canvas, [this, clip] { viewer_->view().choose_anchor(clip); });
    }
    ImGui::PopID();
    const std::string own = pane_letter(focus);
    PaneHeader named;
    if (crowded()) host_.describe(rival, named);
    const std::string other =
        pane_letter(rival) + (named.brief.empty() ? "" : " (" + named.brief + ")");
    const int share = nearest(view.wipe * 100);
    canvas.text_right(row,
                      view.mode == ViewMode::wipe ? fmt::format("{} left, {} right", own, other)
                      : view.mode == ViewMode::onion
                          ? fmt::format("{}% {}, {}% {}", share, own, 100 - share, other)
                          : fmt::format("difference from {}, × {}", other, view.gain),
                      ui::Face::label, ui::ink::soft);
}

// Gives the room that is left in the row.
Rect ViewerPanel::draw_header(Canvas& canvas, const StagePane& pane, const PaneHeader& header) {
    const int side = canvas.px(crowded() ? 17 : 22);
    Rect row{pane.area.x, pane.area.y - side - canvas.px(crowded() ? 1 : 3), pane.area.width, side};
    const bool focused = pane.clip == host_.focus();
    if (!pane.pinned && crowded()) {
        canvas.text_left(row, pane_letter(pane.clip), ui::Face::label,
                         focused ? ui::ink::accent : ui::ink::dim, 6);
    } else if (!pane.pinned) {
        // A clip that is shown alone has every clip's letter, to flip between them.
        const bool solo = viewer_->view().mode == ViewMode::solo &&
                          viewer_->player().tracks().size() <= most_letters_in_a_row;
        for (std::size_t clip = 0; clip < viewer_->player().tracks().size(); ++clip) {
            const bool lit = clip == host_.focus();
            if ((solo || clip == pane.clip) &&
                header_chip(canvas, row, pane_letter(clip), lit ? ui::ink::accent : ui::ink::hover,
                            lit))
                post(canvas, [this, clip] { host_.focus_on(clip); });
        }
        ui::cut_left(row, canvas.px(6));
    }
    // Beside its own letter: at the far end they would sit against the next pane's.
    for (int score = lowest_score; header.takes_score && score <= highest_score; ++score) {
        const bool given = header.score == score;
        if (row.width < side * highest_score - side * (score - 1) && !given) continue;
        if (header_chip(canvas, row, std::to_string(score), given ? ui::ink::text : ui::grey(34),
                        given)) {
            post(canvas, [this, clip = pane.clip] { host_.focus_on(clip); });
            canvas.post(ui::command_for_score(score));
        }
    }
    if (header.takes_score) ui::cut_left(row, canvas.px(8));
    if (header.takes_pick) draw_best_button(canvas, row, pane.clip);
    if (viewer_->view().overlaid()) draw_rivals(canvas, row);
    // A long file name leaves room for what changes from frame to frame.
    int wanted = canvas.width_of(header.position, ui::Face::tiny) + canvas.px(12);
    for (const std::string& tag : header.tags)
        wanted += canvas.width_of(tag, ui::Face::label) + canvas.px(10);
    Rect caption = row;
    ui::cut_right(caption, std::min(wanted, row.width * 2 / 3));
    const bool brief =
        !header.brief.empty() && canvas.width_of(header.caption, ui::Face::small) > caption.width;
    if (brief && crowded()) caption = row;
    if (const int used = canvas.text(caption, brief ? header.brief : header.caption,
                                     ui::Face::small, focused ? ui::ink::text : ui::ink::soft,
                                     ui::Align::left, ui::Ellipsis::middle);
        used > 0)
        ui::cut_left(row, used + canvas.px(10));
    if (canvas.width_of(header.position, ui::Face::tiny) <= row.width)
        canvas.text_right(row, header.position, ui::Face::tiny, ui::ink::soft);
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
        post(canvas, [this, pane] { host_.focus_on(pane.clip); });
    if (hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        const ViewState& view = viewer_->view();
        const bool among_others = view.mode == ViewMode::grid && view.enlarged.size() != 1;
        canvas.post(among_others ? ui::Command::view_solo : ui::Command::view_grid);
    }
    if (pane.picture.empty()) return;
    if (hovered && io.MouseWheel != 0) {
        post(canvas, [this, pane, at, turn = io.MouseWheel] {
            viewer_->zoom_by(std::pow(wheel_zoom, turn), pane, at.x, at.y);
        });
    }
    const bool boxes = io.KeyShift && !pane.pinned &&
                       ui::find_command(ui::Command::box_view, canvas.context()) != nullptr;
    const ui::Point moved{io.MouseDelta.x, io.MouseDelta.y};
    if (const auto drag = boxes ? drag_over(pane.picture) : std::nullopt) {
        draw_box(canvas, pane, drag->region);
        if (drag->finished)
            post(canvas, [this, pane, region = drag->region] { box(pane.clip, region); });
    } else if (ImGui::IsItemActive() && !ImGui::IsItemActivated() &&
               (moved.x != 0 || moved.y != 0)) {
        // A drag that starts on the wipe moves it, as does any drag when there is nothing to pan.
        const ViewState& view = viewer_->view();
        if (view.zoom.fits() ? wipe_x || view.mode == ViewMode::onion
                             : wipe_x && std::abs(at.x - moved.x - *wipe_x) < canvas.px(24)) {
            post(canvas, [this, to = (at.x - pane.area.x) / pane.area.width] {
                viewer_->view().wipe = std::clamp(to, 0.0, 1.0);
            });
        } else {
            post(canvas, [this, pane, moved] { viewer_->pan(moved.x, moved.y, pane); });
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
    PaneHeader header = header_of(pane, marks);
    if (!marks.empty()) header.detail.clear();
    Rect row = draw_header(canvas, pane, header);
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

    if (!header.veil.empty()) {
        canvas.fill(pane.area, ui::faded(ui::grey(ui::shade::well), 0.8));
        canvas.text(pane.area, header.veil, ui::Face::small, ui::ink::soft, ui::Align::centre);
        return;
    }
    const std::string cause =
        pane.pinned ? viewer_->pin_error() : viewer_->player().tracks()[pane.clip].status.error;
    if (cause.empty()) return;
    const bool scored =
        ui::find_command(ui::Command::put_off, canvas.context()) != nullptr && !pane.pinned;
    const std::string error = fmt::format(
        "This cannot be shown: {}.{}", cause,
        scored ? " Score the others. It comes back once the study's organiser has fixed it." : "");
    const ui::Face face = crowded() ? ui::Face::tiny : ui::Face::body;
    const ui::Clipped clipped(pane.area);
    Rect words = ui::inset(pane.area, canvas.px(crowded() ? 4 : 24), 0);
    ui::cut_top(words, std::max(0, words.height - canvas.height_of(error, face, words.width)) / 2);
    canvas.wrapped(words, error, face, ui::ink::soft);
}

TimelineView ViewerPanel::timeline_view() const {
    const Player& player = viewer_->player();
    TimelineView view{.transport = player.shown(), .clock = clock_};
    view.label = [this, shown = view.transport](Stop stop) {
        const std::string own = host_.time_label(stop);
        return own.empty() ? timecode(shown->stops().start(stop), clock_) : own;
    };
    if (view.transport == nullptr) return view;
    if (host_.has_curves()) view.lane = host_.curves();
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
        if (typed.left) post(canvas, [this, typed] { finish_note(typed); });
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

void ViewerPanel::draw_timeline_and_thumbnail(Canvas& canvas, Rect area, const TimelineView& view) {
    const TimelinePointer pointer = draw_timeline(canvas, area, view);
    if (pointer.asks) post(canvas, [this, stop = *pointer.asks] { go_to(stop); });
    // Only a pointer that moves brings it up, so one that is left on the timeline hides nothing.
    const ImGuiIO& io = ImGui::GetIO();
    const Size box{canvas.px(208), canvas.px(132)};
    const bool moved = io.MouseDelta.x != 0 || io.MouseDelta.y != 0;
    if (pointer.hovers != viewer_->thumbnail_stop() && (moved || !pointer.hovers))
        post(canvas, [this, pointer, box] { viewer_->want_thumbnail(pointer.hovers, box); });
    const int gap = canvas.px(6);
    const Rect place{std::max(area.x + gap, std::min(nearest(io.MousePos.x) - box.width / 2,
                                                     area.right() - gap - box.width)),
                     area.y - gap - box.height, box.width, box.height};
    std::optional<PictureDraw> draw = viewer_->thumbnail(place);
    if (!draw) return;
    const int drop = place.bottom() - intersect(draw->place, draw->visible).bottom();
    draw->place.y += drop;
    draw->visible.y += drop;
    canvas.outline(ui::inset(intersect(draw->place, draw->visible), -1, -1), ui::ink::soft, 1);
    canvas.scene.thumbnail = std::move(draw);
}

void ViewerPanel::draw(Canvas& canvas, Rect area, std::vector<TimeSpan> seen) {
    const ViewerAreas areas = this->areas(canvas.metrics(), area);
    Stage stage = viewer_->stage(host_.focus());
    if (stage.panes.empty() && viewer_->waiting())
        canvas.text(areas.stage.area, "Opening the clips…", ui::Face::body, ui::ink::dim,
                    ui::Align::centre);
    for (const StagePane& pane : stage.panes) {
        ImGui::PushID(pane.pinned ? -1 : static_cast<int>(pane.clip));
        draw_pane(canvas, pane, stage);
        ImGui::PopID();
    }
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    draw_picture_tools(canvas, *viewer_, stage,
                       ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)
                           ? std::optional(ui::Point{pointer.x, pointer.y})
                           : std::nullopt);
    for (PictureDraw& picture : stage.scene.pictures) canvas.picture(std::move(picture));
    canvas.scene.difference = std::move(stage.scene.difference);

    TimelineView timeline = timeline_view();
    timeline.seen = std::move(seen);
    if (note_ || asking_fault_) {
        draw_mark_strip(canvas, areas.timeline);
    } else {
        draw_timeline_and_thumbnail(canvas, areas.timeline, timeline);
    }
    draw_transport_bar(canvas, areas.controls, *viewer_, clock_,
                       showing() ? timeline.label(timeline.transport->stop()) : "");
}

}  // namespace clipjury
