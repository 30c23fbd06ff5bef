// Every model on every prompt, as thumbnails that are coloured by score.
#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "report/wording/wording.hpp"
#include "screens/results/evidence_screen.hpp"
#include "screens/results/figures.hpp"
#include "screens/results/tabs.hpp"
#include "screens/results/thumbnails.hpp"
#include "ui/fitting_name.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

// The rows and columns that show, and the size of their pictures.
struct CellsInSight {
    Rect cells;
    Size picture;

    bool operator==(const CellsInSight&) const = default;
};

// Lengths in pixels, within the scrolled content.
struct CellMeasures {
    int prompt_width = 0;
    int gap = 0;
    int caption = 0;
    Size picture;

    static CellMeasures of(const ui::Metrics& metrics, int width, int columns) {
        CellMeasures measures{metrics.px(210), metrics.px(10), metrics.px(24)};
        const int each = (width - measures.prompt_width) / std::max(1, columns) - measures.gap;
        const int across = std::clamp(each, metrics.px(128), metrics.px(280));
        measures.picture = {across, across * 9 / 16};
        return measures;
    }
    [[nodiscard]] Size pitch() const {
        return {picture.width + gap, picture.height + caption + gap};
    }
};

class GridTab final : public ReviewTab {
public:
    GridTab(ReviewedStudyPtr reviewed, Playback& playback)
        : reviewed_(std::move(reviewed)),
          review_(reviewed_->review),
          playback_(playback),
          thumbnails_(playback.clips, reviewed_->study) {}

    [[nodiscard]] const char* name() const override { return "Clips"; }
    [[nodiscard]] const char* hint() const override {
        return "Click a clip, or use the arrows and Enter, to see it beside its rivals.";
    }

    Outcome handle(ui::Command command) override {
        if (rows() == 0 || columns() == 0) return {};
        const int page = std::max(1, sight_.cells.height - 1);
        switch (command) {
            case ui::Command::select_left: select(row_, column_ - 1); break;
            case ui::Command::select_right: select(row_, column_ + 1); break;
            case ui::Command::select_up: select(row_ - 1, column_); break;
            case ui::Command::select_down: select(row_ + 1, column_); break;
            case ui::Command::page_up: select(row_ - page, column_); break;
            case ui::Command::page_down: select(row_ + page, column_); break;
            case ui::Command::confirm: return open_selected();
            default: break;
        }
        return {};
    }

    Outcome update() override {
        std::vector<ClipId> clips;
        for (int row = sight_.cells.y; row < sight_.cells.bottom(); ++row) {
            for (int column = sight_.cells.x; column < sight_.cells.right(); ++column) {
                if (const auto& seeds = seeds_at(row, column); !seeds.empty())
                    clips.push_back(seeds.front());
            }
        }
        return {.redraw = thumbnails_.update(clips, sight_.picture)};
    }

    void covered() override { thumbnails_.stop(); }

    void draw(Canvas& canvas, Rect area) override {
        area = ui::inset(area, canvas.px(16), 0);
        const Rect header = ui::cut_top(area, canvas.px(36));
        const auto measures = CellMeasures::of(
            canvas.metrics(), area.width - nearest(ImGui::GetStyle().ScrollbarSize), columns());
        const Size pitch = measures.pitch();
        ui::place_at(area);
        ImGui::BeginChild("grid", ui::to_imgui(area.size()), {},
                          ImGuiWindowFlags_HorizontalScrollbar);
        if (std::exchange(follow_, false)) scroll_to_selection(measures, area.size());
        const Rect content = ui::room_left();
        ImGui::Dummy(ui::to_imgui(
            Size{measures.prompt_width + columns() * pitch.width, rows() * pitch.height}));

        // The prompts and the names stay put while the pictures scroll.
        const Rect prompts = ui::cut_left(area, measures.prompt_width);
        const int left = content.x + measures.prompt_width;
        const Rect cells =
            intersect({(area.x - left) / pitch.width, (area.y - content.y) / pitch.height,
                       area.width / pitch.width + 2, area.height / pitch.height + 2},
                      {0, 0, columns(), rows()});
        for (int row = cells.y; row < cells.bottom(); ++row) {
            const int y = content.y + row * pitch.height + measures.gap / 2;
            draw_prompt(
                canvas, row,
                {prompts.x, y, prompts.width - 2 * measures.gap, pitch.height - measures.gap});
            const ui::Clipped clipped(area);
            for (int column = cells.x; column < cells.right(); ++column) {
                draw_cell(canvas, row, column,
                          {left + column * pitch.width + measures.gap / 2, y,
                           measures.picture.width, measures.picture.height + measures.caption},
                          measures.caption);
            }
        }
        ImGui::EndChild();

        const ui::Clipped clipped({area.x, header.y, area.width, header.height});
        for (int column = cells.x; column < cells.right(); ++column) {
            draw_model(canvas, column,
                       {left + column * pitch.width + measures.gap / 2, header.y,
                        measures.picture.width, header.height});
        }
        if (const CellsInSight now{cells, measures.picture}; now != sight_)
            canvas.post([this, now] { sight_ = now; });
    }

private:
    [[nodiscard]] int rows() const { return static_cast<int>(review_.rows().size()); }
    [[nodiscard]] int columns() const { return static_cast<int>(review_.card().models.size()); }
    [[nodiscard]] const ReviewRow& row_at(int row) const {
        return review_.rows()[static_cast<std::size_t>(row)];
    }
    [[nodiscard]] const ModelResult& model_at(int column) const {
        return review_.card().models[static_cast<std::size_t>(column)];
    }
    [[nodiscard]] const std::vector<ClipId>& seeds_at(int row, int column) const {
        return reviewed_->seeds_of({model_at(column).name, row_at(row).prompt.id});
    }

    void select(int row, int column) {
        row_ = std::clamp(row, 0, rows() - 1);
        column_ = std::clamp(column, 0, columns() - 1);
        follow_ = true;
    }

    // The list that it opens is the model's column, so the keys go on from prompt to prompt.
    Outcome open_selected() {
        if (seeds_at(row_, column_).empty()) return say("That model has no clip for this prompt.");
        ReviewList list{model_at(column_).display_name + ", prompt by prompt"};
        std::vector<int> listed;
        for (int row = 0; row < rows(); ++row) {
            if (seeds_at(row, column_).empty()) continue;
            list.stops.push_back({reviewed_->name_of(seeds_at(row, column_).front())});
            listed.push_back(row);
        }
        const auto at = static_cast<std::size_t>(std::ranges::find(listed, row_) - listed.begin());
        return open_evidence(reviewed_, playback_, std::move(list), at,
                             [this, listed](std::size_t now) { select(listed[now], column_); });
    }

    void scroll_to_selection(const CellMeasures& measures, Size room) const {
        const Size pitch = measures.pitch();
        const auto nearest_showing = [](float scroll, int start, int length, int window) {
            return static_cast<float>(
                std::min(start, std::max(nearest(scroll), start + length - window)));
        };
        const int bar = nearest(ImGui::GetStyle().ScrollbarSize);
        ImGui::SetScrollX(nearest_showing(ImGui::GetScrollX(), column_ * pitch.width, pitch.width,
                                          room.width - measures.prompt_width - bar));
        ImGui::SetScrollY(nearest_showing(ImGui::GetScrollY(), row_ * pitch.height, pitch.height,
                                          room.height - bar));
    }

    void draw_model(Canvas& canvas, int column, Rect area) const {
        const ModelResult& model = model_at(column);
        if (model.shown_score) draw_total(canvas, area, *model.shown_score);
        std::vector<std::string> names(review_.card().models.size());
        std::ranges::transform(review_.card().models, names.begin(), &ModelResult::display_name);
        canvas.text(area,
                    ui::fitting_name(canvas, DistinctNames(std::move(names)), model.display_name,
                                     ui::Face::strong, area.width),
                    ui::Face::strong, column == column_ ? ui::ink::text : ui::ink::soft);
    }

    void draw_prompt(Canvas& canvas, int row, Rect area) const {
        const PromptText& prompt = row_at(row).prompt;
        canvas.text(ui::cut_top(area, canvas.px(22)), prompt.id, ui::Face::label,
                    row == row_ ? ui::ink::text : ui::ink::soft);
        area.height -= area.height % canvas.line_height(ui::Face::tiny);
        const ui::Clipped clipped(area);
        canvas.wrapped(area, prompt.text, ui::Face::tiny, ui::ink::dim);
    }

    void draw_cell(Canvas& canvas, int row, int column, Rect area, int caption_height) {
        ui::place_at(area);
        ImGui::PushID(row * columns() + column);
        if (ImGui::InvisibleButton("cell", ui::to_imgui(area.size()))) {
            canvas.post([this, row, column] {
                select(row, column);
                return open_selected();
            });
        }
        ImGui::PopID();
        const bool selected = row == row_ && column == column_;
        if (selected || ImGui::IsItemHovered()) {
            canvas.outline(ui::inset(area, -canvas.px(3), -canvas.px(3)),
                           selected ? ui::ink::accent : ui::ink::dim, canvas.px(2));
        }

        const ReviewCell& cell = row_at(row).cells[static_cast<std::size_t>(column)];
        const std::vector<ClipId>& seeds = seeds_at(row, column);
        Rect caption = ui::cut_bottom(area, caption_height);
        canvas.fill(caption, cell.total ? heat_ink(*cell.total) : ui::ink::raised);
        caption = ui::inset(caption, canvas.px(7), 0);
        const ui::Ink ink = cell.total ? ui::ink::on_accent : ui::ink::dim;
        canvas.text_left(caption, cell.total ? show_score(cell.total) : "Not counted",
                         cell.total ? ui::Face::strong : ui::Face::tiny, ink);
        if (cell.marks > 0)
            canvas.text_right(caption, counted(static_cast<std::size_t>(cell.marks), "mark"),
                              ui::Face::tiny, ink);

        canvas.backdrop(area, ui::shade::well);
        const auto* thumbnail = seeds.empty() ? nullptr : thumbnails_.find(seeds.front());
        if (thumbnail != nullptr && thumbnail->picture) {
            canvas.picture({thumbnail->picture,
                            centred(fit(thumbnail->picture->display, area.size()), area), area});
        } else if (seeds.empty() || thumbnail != nullptr) {
            canvas.text(area, seeds.empty() ? "No clip" : "Cannot be read", ui::Face::small,
                        ui::ink::dim, ui::Align::centre);
        }
    }

    ReviewedStudyPtr reviewed_;
    const Review& review_;
    Playback& playback_;
    GridThumbnails thumbnails_;
    CellsInSight sight_;
    int row_ = 0;
    int column_ = 0;
    bool follow_ = false;
};

}  // namespace

std::unique_ptr<ReviewTab> grid_tab(ReviewedStudyPtr reviewed, Playback& playback) {
    return std::make_unique<GridTab>(std::move(reviewed), playback);
}

}  // namespace clipjury
