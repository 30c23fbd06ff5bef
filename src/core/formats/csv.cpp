#include "core/formats/csv.hpp"

#include <csv.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "core/error.hpp"
#include "core/formats/typed_number.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

constexpr std::string_view csv_separators = ",;\t|";
constexpr char no_separator = '\x1F';
constexpr std::size_t max_title_rows = 50;
constexpr std::ptrdiff_t max_csv_lines = 1 << 20;  // As many as a spreadsheet holds.
constexpr std::size_t max_row_bytes = 1 << 20;

// Text pasted from a web page brings no-break spaces with it.
std::string tidy_cell(std::string_view cell) {
    if (!cell.contains("\u00A0") && !cell.contains("\u202F")) return std::string(trim(cell));
    std::u32string codes = to_code_points(cell);
    std::ranges::replace_if(
        codes, [](char32_t code) { return code == U'\u00A0' || code == U'\u202F'; }, U' ');
    return std::string(trim(to_utf8(codes)));
}

struct CsvRecord {
    std::size_t line = 0;
    std::vector<std::string> cells;
};

// libcsv does not count lines, so it is fed one at a time.
class CsvRecords {
public:
    CsvRecords(std::string_view text, char separator, std::string_view label)
        : rest_(text), label_(label) {
        csv_init(&parser_, 0);
        csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    }
    CsvRecords(const CsvRecords&) = delete;
    CsvRecords& operator=(const CsvRecords&) = delete;
    ~CsvRecords() { csv_free(&parser_); }

    // A stray quotation mark is harmless in a title, but in the data it could swallow rows.
    void become_strict() { csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI); }

    std::optional<CsvRecord> next() {
        record_ = {};
        complete_ = false;
        for (std::size_t bytes = 0; !complete_ && !rest_.empty();) {
            const std::string_view line = take_line();
            if (record_.line == 0 && !trim(line).empty()) record_.line = lines_;
            bytes += record_.line == 0 ? 0 : line.size();
            if (bytes > max_row_bytes) refuse_length();
            if (csv_parse(&parser_, line.data(), line.size(), on_cell, on_end, this) <
                line.size()) {
                refuse_quote();
            }
        }
        if (!complete_ && csv_fini(&parser_, on_cell, on_end, this) != 0) refuse_quote();
        if (!complete_) return std::nullopt;
        return std::move(record_);
    }

private:
    std::string_view take_line() {
        const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
        const std::string_view line =
            rest_.substr(0, end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1));
        rest_.remove_prefix(line.size());
        ++lines_;
        return line;
    }

    [[noreturn]] void refuse_quote() const {
        fail(
            "{}, line {}: a quotation mark is not closed or is out of place. Put the whole cell "
            "in quotation marks, and double any inside it.",
            label_, record_.line);
    }

    [[noreturn]] void refuse_length() const {
        fail(
            "{}, line {}: the row is longer than the limit of {} MiB. Is a quotation mark not "
            "closed?",
            label_, record_.line, max_row_bytes >> 20);
    }

    static void on_cell(void* bytes, std::size_t size, void* self) {
        static_cast<CsvRecords*>(self)->record_.cells.push_back(
            tidy_cell({static_cast<const char*>(bytes), size}));
    }
    static void on_end(int /*terminator*/, void* self) {
        static_cast<CsvRecords*>(self)->complete_ = true;
    }

    csv_parser parser_{};
    std::string_view rest_;
    std::string_view label_;
    std::size_t lines_ = 0;
    CsvRecord record_;
    bool complete_ = false;
};

// Apostrophes are skipped so that text which itself starts with a guard gets another.
bool looks_like_formula(std::string_view text) {
    const std::size_t first = text.find_first_not_of("' \n");
    return first != std::string_view::npos && std::string_view("=+-@").contains(text[first]);
}

std::string unguarded(const std::string& cell) {
    return cell.starts_with('\'') && looks_like_formula(cell) ? cell.substr(1) : cell;
}

std::vector<std::string> heading_keys(const CsvRecord& record) {
    std::vector<std::string> keys;
    keys.reserve(record.cells.size());
    for (const std::string& cell : record.cells) keys.push_back(fold(cell));
    while (!keys.empty() && keys.back().empty()) keys.pop_back();
    return keys;
}

struct CsvHeader {
    char separator = ',';
    std::size_t line = 0;
    std::vector<std::string> keys;
};

CsvHeader find_header(std::string_view text, const std::string& label,
                      const std::vector<std::string>& required) {
    std::vector<std::string> fewest_missing = required;
    std::size_t nearest_line = 0;
    for (const char separator : csv_separators) {
        CsvRecords records(text, separator, label);
        for (std::size_t row = 0; row <= max_title_rows; ++row) {
            const auto record = records.next();
            if (!record) break;
            std::vector<std::string> keys = heading_keys(*record);
            std::vector<std::string> missing = required;
            std::erase_if(missing,
                          [&](const auto& name) { return std::ranges::count(keys, name); });
            // With one column nothing is separated, so a spreadsheet may leave commas unquoted.
            if (missing.empty())
                return {record->cells.size() == 1 ? no_separator : separator, record->line,
                        std::move(keys)};
            if (missing.size() >= fewest_missing.size()) continue;
            fewest_missing = std::move(missing);
            nearest_line = record->line;
        }
    }
    const std::vector<std::string> found = likely_csv_headings(text);
    const auto is_figure = [](const std::string& cell) { return parse_number(cell).has_value(); };
    if (nearest_line == 0 && (found.size() < 2 || std::ranges::any_of(found, is_figure))) {
        fail("{} has no header. It needs a row that names the columns {}.", label,
             join_words(required));
    }
    fail("{}{}: the header lacks {}. It needs the columns {}, and has {}.", label,
         nearest_line == 0 ? "" : fmt::format(", line {}", nearest_line),
         join_words(fewest_missing), join_words(required), some_headings(found));
}

void note_decimal_mark(std::string_view cell, std::string& marks) {
    if (cell.find_first_of(".,") == std::string_view::npos) return;
    const std::string bare = bare_number(cell);
    const bool point = read_with_mark(bare, '.').has_value();
    const bool comma = read_with_mark(bare, ',').has_value();
    const char mark = point ? '.' : ',';
    if (point != comma && !marks.contains(mark)) marks += mark;
}

}  // namespace

CsvTable::CsvTable(std::string_view text, std::string label, const CsvColumns& columns,
                   const ProgressCallback& progress)
    : label_(std::move(label)) {
    const std::ptrdiff_t lines =
        std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
    if (lines > max_csv_lines) {
        fail("{} has more than {} lines, which is the limit.", label_, max_csv_lines);
    }
    const CsvHeader header = find_header(text, label_, columns.required);
    separator_ = header.separator;
    std::vector<std::size_t> sources;
    for (const auto* names : {&columns.required, &columns.optional}) {
        for (const std::string& name : *names) {
            if (std::ranges::count(header.keys, name) > 1) {
                fail("{}, line {}: two columns are named {}.", label_, header.line, name);
            }
            columns_.push_back(
                {.name = name, .present = std::ranges::count(header.keys, name) > 0});
            sources.push_back(static_cast<std::size_t>(std::ranges::find(header.keys, name) -
                                                       header.keys.begin()));
        }
    }

    CsvRecords records(text, separator_, label_);
    while (auto record = records.next()) {
        if (record->line == header.line) records.become_strict();
        if (record->line <= header.line) continue;
        progress({"Reading the table", record->line - 1, static_cast<std::size_t>(lines)});
        std::vector<std::string>& cells = record->cells;
        while (!cells.empty() && cells.back().empty()) cells.pop_back();
        if (cells.empty() || std::ranges::equal(cells, header.keys, {}, fold)) continue;
        if (cells.size() > header.keys.size()) {
            fail(
                "{}, line {}: there are more cells than the header has columns. Put a cell that "
                "holds the separator in quotation marks.",
                label_, record->line);
        }
        lines_.push_back(static_cast<std::uint32_t>(record->line));
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            Column& column = columns_[i];
            if (!column.present) continue;
            const std::string cell = sources[i] < cells.size() ? unguarded(cells[sources[i]]) : "";
            note_decimal_mark(cell, column.decimal_marks);
            column.cells += cell;
            column.starts.push_back(static_cast<std::uint32_t>(column.cells.size()));
        }
    }
}

std::size_t CsvTable::position(std::string_view column) const {
    const auto found = std::ranges::find(columns_, column, &Column::name);
    if (found == columns_.end()) throw std::logic_error("a CSV column that was not asked for");
    return static_cast<std::size_t>(found - columns_.begin());
}

bool CsvTable::has(std::string_view column) const { return columns_[position(column)].present; }

std::string CsvTable::text(std::size_t row, std::string_view column) const {
    const Column& found = columns_[position(column)];
    if (!found.present) return {};
    return found.cells.substr(found.starts[row], found.starts[row + 1] - found.starts[row]);
}

std::string CsvTable::required_text(std::size_t row, std::string_view column) const {
    std::string cell = text(row, column);
    if (cell.empty()) refuse(row, fmt::format("the {} is empty", column));
    return cell;
}

std::optional<double> CsvTable::number(std::size_t row, std::string_view column, double low,
                                       double high) const {
    const std::string& cell = text(row, column);
    const std::string key = fold(cell);
    if (key.empty() || key == "na" || key == "n/a" || key == "nan" || key == "-")
        return std::nullopt;

    const std::string bare = bare_number(cell);
    const auto reading = [&](char mark) {
        const auto value = read_with_mark(bare, mark);
        return value && *value >= low && *value <= high ? value : std::nullopt;
    };
    const auto point = reading('.');
    const auto comma = reading(',');
    if (!point && !comma) {
        const bool numeric = read_with_mark(bare, '.') || read_with_mark(bare, ',');
        refuse(row, fmt::format("the {} \"{}\" is {}", column, cell,
                                numeric ? fmt::format("outside the range {} to {}", low, high)
                                        : "not a number"));
    }
    if (!point || !comma || *point == *comma) return point ? point : comma;

    const std::string& marks = columns_[position(column)].decimal_marks;
    if (marks == ",") return comma;
    // Where the decimal mark is a comma, spreadsheets separate cells with something else.
    if (marks == "." || (marks.empty() && separator_ == ',' && bare.contains('.'))) return point;
    refuse(row,
           fmt::format("the {} \"{}\" could be {} or {}. Write it with no thousands separator, "
                       "or with more or fewer than three decimals",
                       column, cell, *point, *comma));
}

void CsvTable::refuse(std::size_t row, std::string_view reason) const {
    fail("{}, line {}: {}.", label_, line(row), printable_line(reason));
}

std::string some_headings(const std::vector<std::string>& headings) {
    return printable_line(join_some(headings));
}

std::vector<std::string> likely_csv_headings(std::string_view text) {
    std::vector<std::string> widest;
    std::size_t widest_line = 0;
    for (const char separator : csv_separators) {
        // A row of data may hold more commas than a header with semicolons has cells.
        CsvRecords records(text, separator, "The table");
        for (std::size_t row = 0; row <= max_title_rows; ++row) {
            const auto record = records.next();
            if (!record || (widest.size() > 2 && record->line > widest_line)) break;
            std::vector<std::string> keys = heading_keys(*record);
            std::erase(keys, "");
            const bool earlier = keys.size() > 2 && record->line < widest_line;
            if (keys.size() <= widest.size() && !earlier) continue;
            widest = std::move(keys);
            widest_line = record->line;
        }
    }
    return widest;
}

std::optional<std::string> first_csv_heading(std::string_view text,
                                             std::span<const std::string> names) {
    // A line with one cell may be a title that happens to be such a name.
    std::optional<std::tuple<bool, std::size_t, std::string>> best;
    for (const char separator : csv_separators) {
        CsvRecords records(text, separator, "The table");
        for (std::size_t row = 0; row <= max_title_rows; ++row) {
            const auto record = records.next();
            if (!record) break;
            const std::vector<std::string> keys = heading_keys(*record);
            const auto name = std::ranges::find_first_of(names, keys);
            if (name == names.end()) continue;
            const std::tuple found(keys.size() == 1, record->line, *name);
            if (!best || found < *best) best = found;
        }
    }
    return best ? std::optional(std::get<std::string>(*best)) : std::nullopt;
}

std::string csv_cell(std::string_view text) {
    std::string cell = printable(text);
    if (looks_like_formula(cell)) cell.insert(0, "'");
    // Any separator is quoted, because the reader's spreadsheet may split at any of them.
    if (cell.find_first_of(csv_separators) == std::string::npos &&
        cell.find_first_of("\"\n") == std::string::npos) {
        return cell;
    }
    std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
    csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
    return quoted;
}

void write_export(const Path& file, std::string_view bytes) {
    const bool marked = fold(file.extension().string()) == ".csv" &&
                        std::ranges::any_of(bytes, [](char c) { return (c & 0x80) != 0; });
    write_file(file, marked ? "\xEF\xBB\xBF" + std::string(bytes) : bytes);
}

std::string csv_line(std::span<const std::string> cells) {
    return fmt::format("{}\n", fmt::join(cells, ","));
}

}  // namespace clipjury
