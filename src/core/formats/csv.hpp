// Tables as spreadsheets save them. Every error gives the file and the line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"
#include "core/progress.hpp"

namespace clipjury {

struct CsvColumns {
    std::vector<std::string> required;
    std::vector<std::string> optional;
};

// The rows under the first line that names every required column, in any letter case and order.
// That line also settles the separator: comma, semicolon, tab or bar. Titles above it, empty rows,
// copies of it and other columns are passed over. Rows count from 0.
class CsvTable {
public:
    // `label` stands for the file in messages. Column names are given in lower case.
    CsvTable(std::string_view text, std::string label, const CsvColumns& columns,
             const ProgressCallback& progress = ignore_progress);

    [[nodiscard]] std::size_t size() const { return lines_.size(); }

    // Whether the file has the column, which must be one that was asked for.
    [[nodiscard]] bool has(std::string_view column) const;

    // Trimmed, and without the guard that csv_cell adds. Empty in a column that the file lacks.
    [[nodiscard]] std::string text(std::size_t row, std::string_view column) const;
    [[nodiscard]] std::string required_text(std::size_t row, std::string_view column) const;

    // With a decimal point or comma, grouped digits or a currency sign; nothing for an empty cell
    // or "n/a". "1,234" is refused unless the range or the rest of the column says which it is.
    [[nodiscard]] std::optional<double> number(std::size_t row, std::string_view column, double low,
                                               double high) const;

    [[nodiscard]] std::size_t line(std::size_t row) const { return lines_[row]; }
    [[noreturn]] void refuse(std::size_t row, std::string_view reason) const;

private:
    struct Column {
        std::string name;
        bool present = false;
        std::string decimal_marks;  // Those that its cells use beyond doubt.
        std::string cells;  // End to end. A string for each would take several times the memory.
        std::vector<std::uint32_t> starts{0};  // Of each cell, and where the last ends.
    };

    [[nodiscard]] std::size_t position(std::string_view column) const;

    std::string label_;
    char separator_ = ',';
    std::vector<Column> columns_;
    std::vector<std::uint32_t> lines_;
};

// The cells of the first of the widest lines that could be a header, in lower case. Throws Error
// for a faulty line.
std::vector<std::string> likely_csv_headings(std::string_view text);
// For a message: "a, b and c", or the first few and how many more.
std::string some_headings(const std::vector<std::string>& headings);

// Of `names`, the first that is on the earliest line where a header could be.
std::optional<std::string> first_csv_heading(std::string_view text,
                                             std::span<const std::string> names);

// Text as one cell: quoted where it must be, without control codes, and behind an apostrophe where
// a spreadsheet would take it for a formula.
std::string csv_cell(std::string_view text);

// Writes a file for the user. Excel takes a .csv for UTF-8 only if it starts with a byte-order
// mark, so one that holds more than ASCII gets that.
void write_export(const Path& file, std::string_view bytes);

// Finished cells as one line.
std::string csv_line(std::span<const std::string> cells);

}  // namespace clipjury
