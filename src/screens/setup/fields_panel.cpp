#include "screens/setup/fields_panel.hpp"

#include <algorithm>
#include <utility>

#include "core/names/distinct_names.hpp"
#include "core/text.hpp"
#include "screens/setup/grid_view.hpp"
#include "ui/fitting_name.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

constexpr double field_row_height = 32;

std::vector<std::string> reservations(const ReadingNotes& reading) {
    std::vector<std::string> all = reading.doubts;
    if (!reading.obstacle.empty()) all.insert(all.begin(), reading.obstacle);
    return all;
}

}  // namespace

Outcome FieldsPanel::read_as(const FolderRules& rules) const {
    return work_on_draft(draft_, "Sorting the clips",
                         [rules](Draft& draft, const ProgressCallback& progress) {
                             draft.read_as(rules, progress);
                         });
}

Outcome FieldsPanel::set_role(std::size_t field, Role role) {
    if (field >= fields().size()) return {};
    chosen_ = field;
    // What is on screen stays, so that one change moves nothing else unasked.
    FolderRules shown = draft_->reading().rules;
    for (const FieldRole& other : fields()) {
        if (other.role != Role::ignore && shown.pattern.empty())
            shown.roles.emplace(other.name, other.role);
    }
    return read_as(with_role(std::move(shown), fields(), fields()[field].name, role));
}

Outcome FieldsPanel::move(int across, int down) {
    if (fields().empty()) return {};
    chosen_ = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(
        static_cast<std::ptrdiff_t>(chosen_) + down, 0, std::ssize(fields()) - 1));
    const int role = std::to_underlying(fields()[chosen_].role) + across;
    if (across == 0 || role < 0 || role >= std::ssize(all_roles)) return {};
    return set_role(chosen_, static_cast<Role>(role));
}

void FieldsPanel::draw_field(Canvas& canvas, std::size_t field) {
    const FieldRole& entry = fields()[field];
    Rect row = ui::room_left();
    row.width = std::min(row.width, canvas.px(760));
    row.height = nearest(ImGui::GetFrameHeight());
    if (field == chosen_)
        canvas.fill({row.x - canvas.px(10), row.y, canvas.px(2), row.height}, ui::ink::accent);
    canvas.text(ui::cut_left(row, canvas.px(150)), entry.name, ui::Face::body, ui::ink::text);
    const Rect remark = ui::cut_right(row, canvas.px(70));
    const Rect choice = ui::cut_right(row, canvas.px(120));
    ui::cut_right(row, canvas.px(12));
    canvas.text(row, entry.values, ui::Face::small, ui::ink::soft);
    if (entry.guessed)
        canvas.text(ui::inset(remark, canvas.px(8), 0), "a guess", ui::Face::small,
                    ui::ink::accent);
    ui::place_at(choice);
    ImGui::PushID(static_cast<int>(field));
    ImGui::SetNextItemWidth(static_cast<float>(choice.width));
    if (int role = std::to_underlying(entry.role);
        ImGui::Combo("##role", &role, "Model\0Prompt\0Seed\0Tag\0Ignored\0"))
        canvas.post([this, field, role] { return set_role(field, static_cast<Role>(role)); });
    ImGui::PopID();
}

void FieldsPanel::draw(Canvas& canvas, Rect& area) {
    const ReadingNotes& reading = draft_->reading();
    const std::vector<std::string> doubts = reservations(reading);
    const bool offers_zero = reading.could_count_from_zero || reading.rules.count_from_zero;
    int height = canvas.px(78 + field_row_height *
                                    static_cast<double>(fields().size() + (offers_zero ? 1 : 0)));
    for (const std::string& doubt : doubts)
        height +=
            canvas.height_of(doubt, ui::Face::small, area.width - canvas.px(100)) + canvas.px(8);
    const Rect box = ui::cut_top(area, std::min(height, area.height * 3 / 5));
    canvas.backdrop({box.x, box.bottom() - canvas.px(6), box.width, 1}, ui::shade::edge);
    const ui::Panel panel(canvas, "fields", {box.x, box.y, box.width, box.height - canvas.px(7)},
                          {.padding = {26, 6}});
    ui::label(canvas, "How should these clips be read?", ui::Face::strong);
    ui::label(canvas,
              fields().empty()
                  ? "Their names have no fields to choose from."
                  : "Each part of the names that varies is a field. Several can make up the model.",
              ui::Face::small, ui::ink::dim);
    for (std::size_t field = 0; field < fields().size(); ++field) draw_field(canvas, field);
    FolderRules rules = reading.rules;
    if (offers_zero && ImGui::Checkbox("The list's first line is prompt 0", &rules.count_from_zero))
        canvas.post([this, rules] { return read_as(rules); });
    for (const std::string& doubt : doubts) ui::bullet(canvas, doubt, ui::Face::small);
}

void FieldsPanel::draw_models(Canvas& canvas, Rect area) const {
    const ui::Panel panel(canvas, "included", area, {ui::shade::panel});
    ui::label(canvas, "Models to include", ui::Face::strong);
    const std::vector<ManifestModel>& models = draft_->manifest().models;
    const auto include = [&](std::size_t first, std::size_t end, bool included) {
        canvas.post([draft = draft_, first, end, included] {
            draft->edit([&](EditableStudy& study) {
                for (std::size_t i = first; i < end; ++i)
                    study.manifest.models.at(i).withdrawn = !included;
            });
        });
    };
    if (ui::button(canvas, "All")) include(0, models.size(), true);
    ImGui::SameLine();
    if (ui::button(canvas, "None")) include(0, models.size(), false);
    const DistinctNames names = shown_names(draft_->manifest());
    for (std::size_t i = 0; i < models.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        const Rect row = ui::room_left();
        if (bool included = !models[i].withdrawn; ImGui::Checkbox("##included", &included))
            include(i, i + 1, included);
        Rect words{row.x, row.y, row.width, ui::last_item().height};
        ui::cut_left(words, ui::last_item().width + canvas.px(8));
        ImGui::SameLine();
        if (ImGui::InvisibleButton("name", ui::to_imgui(words.size())))
            include(i, i + 1, models[i].withdrawn);
        canvas.text(
            words,
            ui::fitting_name(canvas, names, models[i].shown_name(), ui::Face::body, words.width),
            ui::Face::body, models[i].withdrawn ? ui::ink::dim : ui::ink::text);
        ImGui::PopID();
    }
}

}  // namespace clipjury
