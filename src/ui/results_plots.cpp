// The result screen's table and plots.
#include <fmt/core.h>

#include "ui/results.hpp"

namespace clipjury::ui {
namespace {

std::string two_places(std::optional<double> value) {
    return value ? fmt::format("{:.2f}", *value) : "–";
}

std::string out_of(const std::optional<ClipCount>& clips) {
    return clips ? fmt::format("{} of {}", clips->count, clips->of) : "–";
}

double along_scale(double score) {
    return std::clamp((score - lowest_score) / (highest_score - lowest_score), 0.0, 1.0);
}

bool contends(const Scorecard& card, const ModelResult& model) {
    return std::ranges::count(card.contenders, model.name) > 0;
}

void draw_interval(Painter& painter, Rect cell, const ModelResult& model, Ink ink) {
    const auto x = [&](double score) { return cell.x + nearest(along_scale(score) * cell.width); };
    for (int score = lowest_score; score <= highest_score; ++score)
        painter.fill({x(score), cell.y, 1, cell.height}, ink::line);
    const int middle = cell.y + cell.height / 2;
    if (const auto& range = model.interval) {
        painter.fill(
            {x(range->low), middle - painter.px(2), x(range->high) - x(range->low), painter.px(4)},
            faded(ink, 0.45), painter.px(2));
    }
    if (model.shared_score)
        painter.dot({x(*model.shared_score) + 0.5, middle + 0.0}, painter.px(4.5), ink);
}

}  // namespace

void draw_score_table(Painter& painter, Rect& column, const Scorecard& card) {
    const bool own_differs = std::ranges::any_of(card.axes, [&](const ScorecardAxis& axis) {
        const auto i = static_cast<std::size_t>(&axis - card.axes.data());
        return !axis.shared && std::ranges::any_of(card.models, [&](const auto& m) {
            return m.axis_means[i].has_value();
        });
    });
    std::vector<std::string> titles{own_differs ? "Shared score" : "Score"};
    if (own_differs) titles.emplace_back("On its own axes");
    const std::size_t first_axis = titles.size();
    for (const ScorecardAxis& axis : card.axes) titles.push_back(axis.axis.name);
    titles.insert(titles.end(), {"Clips delivered", "Usable clips", "Cost per usable clip"});
    const int name_width = painter.px(170);
    const int plot_width = painter.px(190);
    const int width = (column.width - name_width - plot_width) / static_cast<int>(titles.size());

    Rect head = cut_top(column, 2 * painter.line_height(Face::tiny) + painter.px(6));
    const auto title = [&](Rect cell, const std::string& words, Align align) {
        cut_bottom(cell, painter.px(4));
        std::vector<std::string> lines =
            painter.wrap(words, Face::tiny, cell.width - painter.px(14));
        if (lines.size() > 2) lines = {lines[0], lines[1] + "…"};
        for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
            painter.text(cut_bottom(cell, painter.line_height(Face::tiny)), *line, Face::tiny,
                         ink::dim, align);
        }
    };
    title(cut_left(head, name_width), "Model", Align::left);
    title(cut_left(head, plot_width), "1 to 5, with the 95% interval", Align::left);
    for (const std::string& words : titles) title(cut_left(head, width), words, Align::right);

    for (const ModelResult& model : card.models) {
        Rect row = cut_top(column, painter.px(34));
        painter.fill({row.x, row.y, row.width, 1}, ink::line);
        Rect name = cut_left(row, name_width);
        painter.text(cut_left(name, painter.px(22)), model.rank ? std::to_string(*model.rank) : "",
                     Face::body, ink::dim);
        cut_right(name, painter.px(10));
        painter.text(name, model.name, Face::strong, ink::text);
        draw_interval(painter, cut_left(row, plot_width), model,
                      contends(card, model) ? ink::accent : ink::dim);
        std::vector<std::string> cells{two_places(model.shared_score)};
        if (own_differs) cells.push_back(two_places(model.score));
        for (const auto& mean : model.axis_means) cells.push_back(two_places(mean));
        cells.insert(cells.end(), {out_of(model.delivered), out_of(model.usable),
                                   two_places(model.cost_per_usable_clip)});
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const Rect cell = cut_left(row, width);
            const int used = painter.text(cell, cells[i], i == 0 ? Face::strong : Face::body,
                                          i == 0 ? ink::text : ink::soft, Align::right);
            if (model.weakest_axis && i == first_axis + *model.weakest_axis) {
                painter.fill({cell.right() - used, cell.bottom() - painter.px(7), used, 1},
                             ink::accent);
            }
        }
    }
    painter.fill({column.x, column.y, column.width, 1}, ink::line);
    painter.text(cut_top(column, painter.px(24)), "Each model's weakest axis is underlined.",
                 Face::tiny, ink::dim, Align::right);
}

Rect draw_heat_map(Painter& painter, Rect& column, const Scorecard& card, int selected) {
    const int name_width = column.width * 3 / 10;
    const int width = (column.width - name_width) / static_cast<int>(card.models.size());
    Rect head = cut_top(column, painter.px(22));
    cut_left(head, name_width);
    for (const ModelResult& model : card.models) {
        painter.text(inset(cut_left(head, width), 2, 0), model.name, Face::tiny, ink::soft,
                     Align::centre);
    }
    Rect chosen;
    int number = 0;
    const auto cell_at = [&](Rect cell) {
        const Touch pointer = painter.touch(cell);
        if (pointer.pressed) painter.actions.push_back({Command::open, number});
        if (number == selected) chosen = cell;
        if (number++ == selected || pointer.hovered) painter.outline(cell, ink::text, 1);
        return inset(cell, painter.px(2), painter.px(2));
    };
    for (std::size_t prompt = 0; prompt < card.prompts.size(); ++prompt) {
        Rect row = cut_top(column, painter.px(30));
        painter.text(inset(cell_at(cut_left(row, name_width)), painter.px(4), 0),
                     card.prompts[prompt].id, Face::small, ink::soft);
        for (const ModelResult& model : card.models) {
            const double total = model.prompt_totals[prompt];
            const Rect cell = cell_at(cut_left(row, width));
            const double heat = 0.06 + 0.94 * along_scale(total) * along_scale(total);
            painter.fill(cell, faded(ink::accent, heat));
            painter.text(cell, two_places(total), Face::small,
                         heat > 0.55 ? ink::on_accent : ink::text, Align::centre);
        }
    }
    return chosen;
}

void draw_cost_plot(Painter& painter, Rect& column, const Scorecard& card) {
    Rect plot = inset(cut_top(column, painter.px(210)), 0, painter.px(8));
    const Rect across = cut_bottom(plot, painter.px(22));
    const Rect up = cut_left(plot, painter.px(22));
    double dearest = 0.01;
    for (const ModelResult& model : card.models)
        dearest = std::max(dearest, model.cost_per_usable_clip.value_or(0));
    dearest *= 1.15;
    const auto y = [&](double score) {
        return plot.bottom() - nearest(along_scale(score) * plot.height);
    };
    const int line = painter.line_height(Face::tiny);
    for (int score = lowest_score; score <= highest_score; ++score) {
        painter.fill({plot.x, y(score), plot.width, 1}, ink::line);
        painter.text({up.x, y(score) - line / 2, up.width, line}, std::to_string(score), Face::tiny,
                     ink::dim);
    }
    painter.text({plot.x, across.y, plot.width, across.height}, "0", Face::tiny, ink::dim);
    painter.text(across, two_places(dearest), Face::tiny, ink::dim, Align::right);
    for (const ModelResult& model : card.models) {
        if (!model.cost_per_usable_clip || !model.shared_score) continue;
        const int x = plot.x + nearest(*model.cost_per_usable_clip / dearest * plot.width);
        const int at = y(*model.shared_score);
        painter.dot({x + 0.0, at + 0.0}, painter.px(4.5),
                    contends(card, model) ? ink::accent : ink::dim);
        const bool on_left = x > plot.x + plot.width * 2 / 3;
        const int room = plot.width / 3;
        painter.text(
            {on_left ? x - room - painter.px(9) : x + painter.px(9), at - line / 2, room, line},
            model.name, Face::tiny, ink::text, on_left ? Align::right : Align::left);
    }
}

}  // namespace clipjury::ui
