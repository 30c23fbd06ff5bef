#include "core/formats/typed_number.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace clipjury {

std::string bare_number(std::string_view cell) {
    std::u32string codes = to_code_points(cell.starts_with('+') ? cell.substr(1) : cell);
    std::ranges::replace(codes, U'\u2212', U'-');
    std::erase_if(codes, [](char32_t code) { return std::u32string_view(U"$€£¥").contains(code); });
    std::ranges::replace_if(
        codes, [](char32_t code) { return std::u32string_view(U"'’").contains(code); }, U' ');
    return std::string(trim(to_utf8(codes)));
}

std::optional<double> read_with_mark(std::string_view bare, char mark) {
    const auto groups = [&](char c) { return c == ' ' || c == (mark == '.' ? ',' : '.'); };
    const std::string_view whole = bare.substr(0, bare.find(mark));
    std::string plain;
    std::size_t run = 0;
    bool grouped = false;
    for (const char c : whole) {
        if (groups(c)) {
            const bool leads = run >= 1 && run <= 3 && plain[plain.size() - run] != '0';
            if (grouped ? run != 3 : !leads) return std::nullopt;
            grouped = true;
            run = 0;
        } else {
            plain += c;
            run += c == '-' ? 0 : 1;
        }
    }
    if (grouped && run != 3) return std::nullopt;
    if (whole.size() < bare.size()) plain += fmt::format(".{}", bare.substr(whole.size() + 1));
    return parse_number(plain);
}

std::vector<double> readings_of(std::string_view typed) {
    const std::string bare = bare_number(trim(typed));
    const std::optional<double> point = read_with_mark(bare, '.');
    const std::optional<double> comma = read_with_mark(bare, ',');
    if (!point && !comma) return {};
    const std::string sign = currency_sign_in(typed);
    const bool point_currency = !sign.empty() && sign != "€";
    if (point && (!comma || point == comma || point_currency)) return {*point};
    if (!point) return {*comma};
    return {std::min(*point, *comma), std::max(*point, *comma)};
}

std::string currency_sign_in(std::string_view typed) {
    for (const char* sign : {"$", "€", "£", "¥"}) {
        if (typed.contains(sign)) return sign;
    }
    return {};
}

}  // namespace clipjury
