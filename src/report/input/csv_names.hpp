// Names as a spreadsheet or a data frame writes them, for the readers of scores and of votes.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/text.hpp"

namespace clipjury {

// Every pair of models is compared, so this bounds the one part that is not linear.
inline constexpr std::size_t max_csv_models = 200;

// A spreadsheet capitalises what is typed into it, so "Veo" and "veo" are one name.
class FirstSpellings {
public:
    explicit FirstSpellings(std::string (*key_of)(std::string_view) = fold) : key_of_(key_of) {}

    const std::string& of(const std::string& name) {
        const auto [entry, is_new] = by_key_.try_emplace(key_of_(name), name);
        if (is_new) in_order_.push_back(name);
        if (name != entry->second && fold(name) != fold(entry->second))
            respelt.emplace(name, entry->second);
        return entry->second;
    }
    [[nodiscard]] const std::vector<std::string>& all() const { return in_order_; }

    std::map<std::string, std::string> respelt;  // Those that differ in more than letter case.

private:
    std::string (*key_of_)(std::string_view);
    std::unordered_map<std::string, std::string> by_key_;
    std::vector<std::string> in_order_;
};

// A data frame writes 42 as 42.0 once the column has an empty cell, as a seeds axis gives it.
inline std::string plain_whole_number(const std::string& cell) {
    const std::size_t digits = cell.find_first_not_of("0123456789");
    if (digits == 0 || digits == std::string::npos) return cell;
    const std::string_view rest = std::string_view(cell).substr(digits);
    return rest == ".0" || rest == ",0" ? cell.substr(0, digits) : cell;
}

}  // namespace clipjury
