#include "screens/setup/grid_view.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "core/text.hpp"
#include "report/wording/wording.hpp"
#include "ui/fitting_name.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

constexpr double grid_row_height = 40;

struct GridCell {
    std::string title;
    std::string detail;
    bool lacking = false;
};

GridCell model_cell(const Manifest& manifest, const ManifestModel& model) {
    std::vector<std::string> facts;
    if (model.price) facts.push_back(show_cost(model.price, manifest.currency) + " an attempt");
    if (model.price_per_second)
        facts.push_back(show_cost(model.price_per_second, manifest.currency) + " a second");
    if (facts.empty()) facts.emplace_back("no price");
    if (!model.audio) facts.emplace_back("silent");
    if (model.withdrawn) facts = {"left out"};
    return {model.shown_name(), fmt::format("{}", fmt::join(facts, "  ·  "))};
}

GridCell cell_at(const GridView& view, GridSpot spot) {
    const Manifest& manifest = view.manifest;
    if (spot.row < 0) return model_cell(manifest, manifest.model({spot.column}));
    if (spot.column < 0) {
        const ManifestPrompt& prompt = manifest.prompt({spot.row});
        return {prompt.id + (prompt.reference.empty() ? "" : "  + image"),
                prompt.text.empty() ? "No text yet" : prompt.text, prompt.text.empty()};
    }
    const std::vector<ClipId>& clips = view.rows.clips_at(spot);
    if (clips.empty() && manifest.model({spot.column}).withdrawn) return {"", "Not needed"};
    if (clips.empty()) return {"Missing", "Drop a clip here", true};
    const auto delivered = static_cast<std::size_t>(
        std::ranges::count_if(clips, [&](ClipId clip) { return manifest.clip(clip).delivered(); }));
    if (delivered == 0)
        return {label_of(manifest.clip(clips.front())), counted(clips.size(), "attempt")};
    return {counted(delivered, "clip"),
            delivered < clips.size() ? fmt::format("and {} not delivered", clips.size() - delivered)
                                     : label_of(manifest.clip(clips.back()))};
}

void draw_cell_menu(Canvas& canvas, GridSpot spot) {
    using enum ui::Command;
    const std::vector<ui::Command> commands =
        spot.row < 0      ? std::vector{rename, price, add_files, withdraw}
        : spot.column < 0 ? std::vector{edit, copy_text, rename, reference, preview, remove}
                          : std::vector{add_files, place, refuse, copy_text, preview, remove};
    for (const ui::Command command : commands) ui::command_item(canvas, command);
}

void draw_cell(Canvas& canvas, const GridView& view, GridSpot spot, GridEvents& events) {
    Rect words = ui::room_left();
    words.height = canvas.px(grid_row_height);
    const bool selected = spot == view.selected;
    ImGui::PushID(spot.row);
    ImGui::PushID(spot.column);
    const bool clicked = ImGui::Selectable("", selected, ImGuiSelectableFlags_AllowDoubleClick,
                                           {0, static_cast<float>(words.height)});
    const Rect area = ui::last_item();
    const ImDrawList& list = *ImGui::GetWindowDrawList();
    const Rect in_sight{nearest(list.GetClipRectMin().x), nearest(list.GetClipRectMin().y),
                        nearest(list.GetClipRectMax().x - list.GetClipRectMin().x),
                        nearest(list.GetClipRectMax().y - list.GetClipRectMin().y)};
    events.in_sight.emplace_back(spot, intersect(area, in_sight));
    if (clicked || ImGui::IsItemClicked(ImGuiMouseButton_Right)) events.chosen = spot;
    events.double_clicked |= clicked && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (spot.column >= 0 && spot.row >= 0 && ImGui::BeginDragDropTarget()) {
        if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(dragged_file)) {
            events.chosen = spot;
            events.dropped_file = *static_cast<const int*>(payload->Data);
        }
        ImGui::EndDragDropTarget();
    }
    if (ImGui::BeginPopupContextItem("menu")) {
        draw_cell_menu(canvas, spot);
        ImGui::EndPopup();
    }
    ImGui::PopID();
    ImGui::PopID();

    if (selected) canvas.outline(ui::inset(area, 1, 1), ui::ink::accent, canvas.px(1.5));
    const GridCell cell = cell_at(view, spot);
    const bool heading = spot.row < 0 || spot.column < 0;
    const bool left_out = spot.column >= 0 && view.manifest.model({spot.column}).withdrawn;
    canvas.text(ui::cut_top(words, canvas.px(22)),
                spot.row < 0 ? ui::fitting_name(canvas, view.rows.model_names(), cell.title,
                                                ui::Face::strong, words.width)
                             : cell.title,
                heading ? ui::Face::strong : ui::Face::small,
                left_out                   ? ui::ink::dim
                : cell.lacking && !heading ? ui::ink::accent
                                           : ui::ink::text);
    canvas.text(words, std::string_view(cell.detail), ui::Face::tiny,
                cell.lacking && heading ? ui::ink::accent : ui::ink::dim);
}

// ImGui's columns are the prompts, and then the models from `first` on.
void draw_row(Canvas& canvas, const GridView& view, int row, int first, GridEvents& events) {
    ImGui::TableNextRow();
    for (int column = 0; column < ImGui::TableGetColumnCount(); ++column) {
        const GridSpot spot{column == 0 ? -1 : first + column - 1, row};
        if (ImGui::TableSetColumnIndex(column) && spot != GridSpot{})
            draw_cell(canvas, view, spot, events);
    }
}

void draw_sorters(Canvas& canvas, int first, GridEvents& events) {
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    const ui::InFace face(canvas, ui::Face::tiny);
    ImGui::PushStyleColor(ImGuiCol_Text, ui::ink::dim);
    for (int column = 0; column < ImGui::TableGetColumnCount(); ++column) {
        if (!ImGui::TableSetColumnIndex(column)) continue;
        ImGui::PushID(column);
        ImGui::TableHeader(column == 0 ? "Prompt" : "Model");
        ui::tooltip(canvas, column == 0 ? "Sort by name"
                                        : "Sort by this model's clips, to find what is missing");
        ImGui::PopID();
    }
    ImGui::PopStyleColor();
    ImGuiTableSortSpecs* sort = ImGui::TableGetSortSpecs();
    if (sort == nullptr || !std::exchange(sort->SpecsDirty, false)) return;
    events.order.emplace();
    if (sort->SpecsCount == 0) return;
    const int column = sort->Specs->ColumnIndex;
    *events.order = GridOrder{column == 0 ? -1 : first + column - 1,
                              sort->Specs->SortDirection == ImGuiSortDirection_Descending};
}

// The scroll that brings [from, from + length) within `room`.
float scroll_showing(float scroll, float from, float length, float room) {
    return std::max(std::min(scroll, from), from + length - room);
}

}  // namespace

std::string label_of(const ManifestClip& clip) {
    if (clip.delivered()) return clip.file.filename().string();
    return clip.outcome == ClipOutcome::refused ? "Refused" : "Failed";
}

DistinctNames shown_names(const Manifest& manifest) {
    std::vector<std::string> names(manifest.models.size());
    std::ranges::transform(manifest.models, names.begin(), &ManifestModel::shown_name);
    return DistinctNames(std::move(names));
}

GridRows::GridRows(const Manifest& manifest, std::optional<GridOrder> order)
    : prompts_(manifest.prompts.size()), model_names_(shown_names(manifest)) {
    for (ClipId id; id < manifest.end_clip(); ++id)
        cells_[{manifest.clip(id).model.value, manifest.clip(id).prompt.value}].push_back(id);
    std::iota(prompts_.begin(), prompts_.end(), 0);
    if (order) {
        std::ranges::stable_sort(prompts_, [&](int a, int b) {
            if (order->descending) std::swap(a, b);
            if (order->column < 0)
                return natural_less(manifest.prompt({a}).id, manifest.prompt({b}).id);
            return clips_at({order->column, a}).size() < clips_at({order->column, b}).size();
        });
    }
    std::size_t empty = 0;
    for (ModelId model; model < manifest.end_model(); ++model) {
        if (manifest.model(model).withdrawn) continue;
        for (const int row : prompts_) empty += clips_at({model.value, row}).empty() ? 1 : 0;
    }
    const auto delivered =
        static_cast<std::size_t>(std::ranges::count_if(manifest.clips, &ManifestClip::delivered));
    summary_ = fmt::format("{}, {}, {}{}", counted(manifest.models.size(), "model"),
                           counted(manifest.prompts.size(), "prompt"), counted(delivered, "clip"),
                           empty > 0 ? ", " + counted(empty, "empty cell") : "");
}

const std::vector<ClipId>& GridRows::clips_at(GridSpot spot) const {
    static const std::vector<ClipId> none;
    const auto found = cells_.find(spot);
    return found != cells_.end() ? found->second : none;
}

int GridRows::row_from(int row, int down) const {
    const auto place = row < 0 ? -1 : std::ranges::find(prompts_, row) - prompts_.begin();
    const auto next = std::min(place + down, std::ssize(prompts_) - 1);
    return next < 0 ? -1 : prompts_[static_cast<std::size_t>(next)];
}

GridEvents draw_grid(Canvas& canvas, Rect area, const GridView& view) {
    GridEvents events;
    const int models = view.manifest.end_model().value;
    // With more models than an ImGui table has columns, they come a page at a time.
    const int page = ui::most_table_columns - 1;
    const int first = std::max(0, view.selected.column) / page * page;
    const int shown = std::min(page, models - first);
    const ImVec2 padding = ImGui::GetStyle().CellPadding;
    const float heading = canvas.pxf(210);
    const float across =
        static_cast<float>(area.width) - heading - ImGui::GetStyle().ScrollbarSize - 2 * padding.x;
    const float width =
        std::clamp(across / static_cast<float>(std::max(1, shown)) - 2 * padding.x - 2,
                   canvas.pxf(110), canvas.pxf(300));

    ui::place_at(area);
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY |
                                      ImGuiTableFlags_BordersInner | ImGuiTableFlags_PadOuterX |
                                      ImGuiTableFlags_Sortable | ImGuiTableFlags_SortTristate;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {2 * padding.x, 2 * padding.y});
    if (ImGui::BeginTable("grid", shown + 1, flags, ui::to_imgui(area.size()))) {
        for (int column = 0; column <= shown; ++column)
            ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed,
                                    column == 0 ? heading : width);
        ImGui::TableSetupScrollFreeze(1, 2);
        draw_sorters(canvas, first, events);
        draw_row(canvas, view, -1, first, events);
        const float pitch = canvas.pxf(grid_row_height) + 2 * padding.y;
        ImGuiListClipper rows;
        rows.Begin(static_cast<int>(view.rows.prompts().size()), pitch);
        while (rows.Step()) {
            for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row)
                draw_row(canvas, view, view.rows.prompts()[static_cast<std::size_t>(row)], first,
                         events);
        }
        if (view.follow_selection && view.selected.row >= 0) {
            const auto place =
                static_cast<float>(std::ranges::find(view.rows.prompts(), view.selected.row) -
                                   view.rows.prompts().begin());
            ImGui::SetScrollY(scroll_showing(ImGui::GetScrollY(), place * pitch, pitch,
                                             static_cast<float>(area.height) - 2 * pitch));
        }
        if (view.follow_selection && view.selected.column >= 0) {
            const float step = width + 2 * padding.x + 1;
            ImGui::SetScrollX(scroll_showing(
                ImGui::GetScrollX(), static_cast<float>(view.selected.column - first) * step, step,
                across));
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    return events;
}

}  // namespace clipjury
