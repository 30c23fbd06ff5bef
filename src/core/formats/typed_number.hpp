// Numbers as people in different countries type them: "$1,200", "1.200,50", "€0.40".
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clipjury {

// The number without what is only there for the eye, such as a currency sign.
std::string bare_number(std::string_view cell);
// The value if `mark` is the decimal mark. The other mark and spaces may then group thousands.
std::optional<double> read_with_mark(std::string_view bare, char mark);

// What one number on its own can mean, smallest first: nothing, one value, or two for such as
// "1,200". A dollar, pound or yen sign settles that the decimal mark is a point.
std::vector<double> readings_of(std::string_view typed);
// "$", "€", "£" or "¥" if it has one of them, and else nothing.
std::string currency_sign_in(std::string_view typed);

}  // namespace clipjury
