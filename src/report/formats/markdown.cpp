#include <fmt/core.h>

#include <cctype>
#include <string_view>

#include "core/text.hpp"
#include "report/formats/formats.hpp"
#include "report/wording/sections.hpp"

namespace clipjury {
namespace {

// Whether the character would start markup, or a link that a renderer makes by itself.
bool is_markup(std::string_view before, std::string_view rest) {
    const auto word_character = [](unsigned char c) { return std::isalnum(c) != 0; };
    switch (rest.front()) {
        case '_':
            return before.empty() || rest.size() < 2 || !word_character(before.back()) ||
                   !word_character(rest[1]);
        case ':': return rest.starts_with("://");
        case '.': return before.ends_with("www") || before.ends_with("WWW");
        default: return std::string_view("\\`*[]|~#$@").contains(rest.front());
    }
}

// Angle brackets become entities, because not every renderer honours a backslash before them.
std::string markdown_inline(std::string_view raw) {
    const std::string line = printable_line(raw);
    const std::string_view text = trim(line);
    std::string escaped;
    for (std::size_t i = 0; i < text.size(); ++i) {
        switch (text[i]) {
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '&': escaped += "&amp;"; break;
            default:
                if (is_markup(text.substr(0, i), text.substr(i))) escaped += '\\';
                escaped += text[i];
        }
    }
    return escaped;
}

// At the start of a block, a dash or "1." would also begin a list.
std::string markdown_block(std::string_view raw) {
    std::string text = markdown_inline(raw);
    const std::size_t first = text.find_first_not_of("0123456789");
    if (first != std::string::npos &&
        std::string_view(first == 0 ? "-+=" : ".)").contains(text[first])) {
        text.insert(first, "\\");
    }
    return text;
}

std::string markdown_table(const ReportSection& section) {
    std::vector<std::string> lines(section.rows() + 2);
    for (const ReportColumn& column : section.columns) {
        lines[0] += fmt::format("| {} ", markdown_inline(column.heading));
        lines[1] += column.numeric ? "|---:" : "|:---";
        for (std::size_t row = 0; row < section.rows(); ++row) {
            lines[row + 2] += fmt::format("| {} ", markdown_inline(column.cells[row]));
        }
    }
    std::string text;
    for (const std::string& line : lines) text += line + "|\n";
    return text;
}

std::string markdown_list(const std::vector<std::string>& points) {
    std::string text;
    for (const std::string& point : points) text += fmt::format("- {}\n", markdown_block(point));
    return text;
}

}  // namespace

std::string report_as_markdown(const Scorecard& card) {
    std::string text =
        card.title.empty() ? "" : fmt::format("# {}\n\n", markdown_inline(card.title));
    text += markdown_block(report_subtitle(card)) + "\n";
    for (const std::string& label : card.labels)
        text += fmt::format("\n> **{}**\n", markdown_inline(label));
    text += fmt::format("\n## {}\n\n{}\n", markdown_inline(card.verdict.title),
                        markdown_block(card.verdict.detail));
    if (!card.verdict.points.empty()) text += "\n" + markdown_list(card.verdict.points);
    if (!card.conclusion.empty()) {
        text += fmt::format("\n## The team's conclusion\n\n{}\n", markdown_block(card.conclusion));
    }
    for (const ReportSection& section : report_sections(card)) {
        text += fmt::format("\n## {}\n", markdown_inline(section.title));
        if (!section.caption.empty()) text += "\n" + markdown_block(section.caption) + "\n";
        if (section.rows() > 0) text += "\n" + markdown_table(section);
        if (!section.points.empty()) text += "\n" + markdown_list(section.points);
    }
    return text;
}

}  // namespace clipjury
