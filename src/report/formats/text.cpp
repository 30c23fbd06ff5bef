#include <algorithm>
#include <string_view>

#include "core/text.hpp"
#include "report/formats/formats.hpp"
#include "report/wording/sections.hpp"

namespace clipjury {
namespace {

// Sentences are left for the terminal to wrap, so that a search finds them whole.
std::string terminal_line(std::string_view text) { return printable_line(text) + "\n"; }

std::string terminal_heading(std::string_view text, char rule) {
    const std::string line = printable_line(text);
    constexpr std::size_t longest_rule = 80;  // A longer one would wrap.
    return line + "\n" + std::string(std::min(display_width(line), longest_rule), rule) + "\n";
}

std::string terminal_table(const ReportSection& section) {
    // One long note must not pad every other row to its length.
    constexpr std::size_t widest_padding = 60;
    std::vector<std::string> lines(section.rows() + 1);
    for (const ReportColumn& column : section.columns) {
        std::vector<std::string> cells{printable_line(column.heading)};
        for (const std::string& cell : column.cells) cells.push_back(printable_line(cell));
        std::size_t width = 0;
        for (const std::string& cell : cells) width = std::max(width, display_width(cell));
        width = std::min(width, widest_padding);
        for (std::size_t row = 0; row < cells.size(); ++row) {
            const std::string padding(width - std::min(width, display_width(cells[row])), ' ');
            lines[row] += (column.numeric ? padding + cells[row] : cells[row] + padding) + "  ";
        }
    }
    std::string text;
    for (const std::string& line : lines)
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    return text;
}

}  // namespace

std::string report_as_text(const Scorecard& card) {
    std::string text = card.title.empty() ? "" : terminal_heading(card.title, '=');
    text += terminal_line(report_subtitle(card));
    for (const std::string& label : card.labels) text += terminal_line(label);
    text += "\n" + terminal_heading(card.verdict.title, '-') + terminal_line(card.verdict.detail);
    for (const std::string& point : card.verdict.points) text += "- " + terminal_line(point);
    if (!card.conclusion.empty()) {
        text += "\n" + terminal_heading("The team's conclusion", '-') + printable(card.conclusion) +
                "\n";
    }
    for (const ReportSection& section : report_sections(card)) {
        text += "\n" + terminal_heading(section.title, '-');
        if (section.rows() > 0) text += terminal_table(section);
        if (!section.caption.empty()) text += terminal_line(section.caption);
        for (const std::string& point : section.points) text += "- " + terminal_line(point);
    }
    if (!card.advice.empty()) text += "\n";
    for (const std::string& sentence : card.advice) text += terminal_line(sentence);
    return text;
}

}  // namespace clipjury
