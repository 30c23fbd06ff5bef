#include "report/input/dates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <optional>

#include "core/text.hpp"

namespace clipjury {
namespace {

constexpr std::array<std::string_view, 12> month_names{
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};

struct DateParts {
    std::vector<int> numbers;
    std::optional<int> named_month;
};

// What a cell means if the day comes before the month, and if it comes after. Empty is no date.
struct DateReadings {
    std::string day_first;
    std::string month_first;
};

// A time of day, and words such as a weekday or the "st" of "1st", say nothing about the date.
DateParts date_parts(std::string_view cell) {
    constexpr std::string_view digits = "0123456789";
    const std::string folded = fold(cell);
    std::string_view text = folded;
    if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
        text = text.substr(0, text.substr(0, colon).find_last_not_of(digits) + 1);
    }
    DateParts parts;
    while (!text.empty()) {
        const bool numeric = digits.contains(text.front());
        const std::string_view token =
            text.substr(0, text.find_first_not_of(numeric ? digits : "abcdefghijklmnopqrstuvwxyz"));
        text.remove_prefix(std::max<std::size_t>(token.size(), 1));
        if (numeric) std::from_chars(token.begin(), token.end(), parts.numbers.emplace_back(-1));
        for (std::size_t i = 0; token.size() >= 3 && i < month_names.size(); ++i) {
            if (month_names[i].starts_with(token)) parts.named_month = static_cast<int>(i) + 1;
        }
    }
    return parts;
}

std::string iso_date(int year, int month, std::optional<int> day) {
    if (year >= 0 && year < 100) year += 2000;
    const bool in_range = year >= 1900 && year <= 2999 && month >= 1 && month <= 12 &&
                          day.value_or(1) >= 1 && day.value_or(1) <= 31;
    if (!in_range || !(std::chrono::year(year) / month / day.value_or(1)).ok()) return {};
    return day ? fmt::format("{}-{:02}-{:02}", year, month, *day)
               : fmt::format("{}-{:02}", year, month);
}

// 20260301, or the count of days that a spreadsheet shows for a date which has lost its format.
std::string date_from_number(int number) {
    using namespace std::chrono;
    constexpr int first_day_count = 36526;  // 2000-01-01
    constexpr int last_day_count = 73050;   // 2099-12-31
    if (number >= 19000101) return iso_date(number / 10000, number / 100 % 100, number % 100);
    if (number < first_day_count || number > last_day_count) return {};
    const year_month_day date{sys_days(2000y / January / 1) + days(number - first_day_count)};
    return iso_date(static_cast<int>(date.year()),
                    static_cast<int>(static_cast<unsigned>(date.month())),
                    static_cast<int>(static_cast<unsigned>(date.day())));
}

DateReadings date_readings(std::string_view cell) {
    const auto [n, month] = date_parts(cell);
    const auto certain = [](const std::string& date) { return DateReadings{date, date}; };
    const auto is_year = [](int number) { return number >= 1000; };
    if (month && n.size() == 1 && is_year(n[0])) return certain(iso_date(n[0], *month, {}));
    if (month && n.size() == 2) {
        return certain(is_year(n[0]) ? iso_date(n[0], *month, n[1]) : iso_date(n[1], *month, n[0]));
    }
    if (month) return {};
    if (n.size() == 1) return certain(date_from_number(n[0]));
    if (n.size() == 2 && is_year(n[0])) return certain(iso_date(n[0], n[1], {}));
    if (n.size() == 2 && is_year(n[1])) return certain(iso_date(n[1], n[0], {}));
    if (n.size() != 3) return {};
    if (is_year(n[0])) return certain(iso_date(n[0], n[1], n[2]));
    // Countries that write dots put the day first.
    if (cell.contains('.')) return certain(iso_date(n[2], n[1], n[0]));
    return {iso_date(n[2], n[1], n[0]), iso_date(n[2], n[0], n[1])};
}

}  // namespace

std::vector<std::string> read_dates(const CsvTable& table, std::string_view column) {
    std::vector<DateReadings> readings;
    bool day_first = false;
    bool month_first = false;
    for (std::size_t row = 0; row < table.size(); ++row) {
        const std::string& cell = table.required_text(row, column);
        const DateReadings& read = readings.emplace_back(date_readings(cell));
        if (read.day_first.empty() && read.month_first.empty()) {
            table.refuse(row,
                         fmt::format("\"{}\" is not a date. Write it as year-month-day", cell));
        }
        day_first = day_first || read.month_first.empty();
        month_first = month_first || read.day_first.empty();
    }
    std::vector<std::string> dates;
    for (std::size_t row = 0; row < table.size(); ++row) {
        const auto& [by_day, by_month] = readings[row];
        const bool two_ways = !by_day.empty() && !by_month.empty() && by_day != by_month;
        if (two_ways && day_first == month_first) {
            table.refuse(
                row, fmt::format("the date \"{}\" could be {} or {}. Write it as year-month-day",
                                 table.text(row, column), by_day, by_month));
        }
        dates.push_back(by_month.empty() || (two_ways && day_first) ? by_day : by_month);
    }
    return dates;
}

}  // namespace clipjury
