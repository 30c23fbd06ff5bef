#include "scan/fields/split_names.hpp"

#include <algorithm>
#include <functional>
#include <ranges>
#include <set>

#include "core/text.hpp"
#include "scan/fields/vocabulary.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

using Kind = Field::Kind;

struct Token {
    std::string_view whole;  // Empty if the name has none.
    std::string_view value;
};

// What would come of taking one kind of token out of the names.
struct Pulled {
    Pulled(const Pieces& names, const std::function<Token(std::string_view)>& find)
        : before(names), whole(names), value(names), after(names) {
        for (std::size_t clip = 0; clip < names.size(); ++clip) {
            const std::string_view name = names[clip];
            if (name.data() == nullptr) continue;
            const Token token = find(name);
            const std::size_t at = token.whole.empty() ? name.size() : offset_in(name, token.whole);
            before[clip] = without_separators(name.substr(0, at));
            whole[clip] = name.substr(at, token.whole.size());
            value[clip] = token.whole.empty() ? whole[clip] : token.value;
            after[clip] = without_separators(name.substr(at + token.whole.size()));
            ++(token.whole.empty() ? lacking : having);
        }
        // "tea" goes with the "tea" of "cfg3_tea".
        bool leads = true;
        for (std::size_t clip = 0; clip < names.size(); ++clip)
            leads = leads && (whole[clip].empty() || before[clip].empty());
        for (std::size_t clip = 0; leads && clip < names.size(); ++clip) {
            if (!whole[clip].empty()) continue;
            after[clip] = before[clip];
            whole[clip] = value[clip] = before[clip] = before[clip].substr(0, 0);
        }
    }

    [[nodiscard]] bool everywhere() const { return having > 0 && lacking == 0; }
    [[nodiscard]] bool varies() const { return make_field(Kind::words, value).varies(); }
    // Whether two names differ in the token alone.
    [[nodiscard]] bool recurs() const {
        const auto groups = [](const Pieces& pieces) {
            return make_field(Kind::words, pieces).groups;
        };
        return having > 0 && !determines(combined(groups(before), groups(after)), groups(value));
    }
    // Whether two names differ only in that one has the token.
    [[nodiscard]] bool is_optional() const {
        std::map<std::pair<std::string_view, std::string_view>, bool> had;
        for (std::size_t clip = 0; clip < whole.size(); ++clip) {
            const bool has = !whole[clip].empty();
            if (had.try_emplace({before[clip], after[clip]}, has).first->second != has) return true;
        }
        return false;
    }

    Pieces before;
    Pieces whole;
    Pieces value;
    Pieces after;
    int having = 0;
    int lacking = 0;
};

bool all_empty(const Pieces& pieces) {
    return std::ranges::all_of(pieces, [](std::string_view piece) { return piece.empty(); });
}

Token as_token(std::string_view word) { return {word, word}; }

Token copy_number_in(std::string_view name) {
    const std::string_view mark = copy_mark_in(name);
    return {mark, mark.starts_with('(') ? mark.substr(1, mark.size() - 2) : mark};
}

Token size_in(std::string_view name) {
    for (const std::string_view word : words_of(name)) {
        const std::vector<std::string_view> sides = split(word, "x*");
        if (sides.size() > 1 && sides[0].size() > 2 && std::ranges::all_of(sides, is_number))
            return as_token(word);
    }
    return {};
}

// The longest run of words that begins just one listed prompt.
Token quote_in(std::string_view name, const PromptLists& lists) {
    const std::vector<std::string_view> words = words_of(name);
    Token best;
    for (std::size_t first = 0; first < words.size(); ++first) {
        for (std::size_t last = first; last < words.size(); ++last) {
            const std::string_view run = spanning(words[first], words[last]);
            if (!lists.begins_a_text(run)) break;
            const ListedText* listed = lists.by_words(run, true);
            if (listed != nullptr && run.size() > best.whole.size())
                best = {run, listed->entry->text};
        }
    }
    return best;
}

enum class NumberPlace { last, first, inner };

Token number_in(std::string_view name, NumberPlace place) {
    const std::vector<std::string_view> words = words_of(name);
    Token best;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const NumberPlace here = i + 1 == words.size() ? NumberPlace::last
                                 : i == 0              ? NumberPlace::first
                                                       : NumberPlace::inner;
        // The "2.1" of "kling-2.1" and the "3" of "shot_3" are names.
        const bool is_plain =
            is_number(words[i]) ||
            (is_quantity(words[i]) && (i == 0 || names_a_model_family(words[i - 1]) == 0));
        if (here != place || !is_plain || (i == 1 && role_of_key(fold(words[0])))) continue;
        // Of several, the longest: the others are likely to be versions.
        if (words[i].size() >= best.whole.size()) best = as_token(words[i]);
    }
    return best;
}

// Whether the numbers are those of "sora-2", "gen-3" and "gen-4", or of "veo_3_1".
bool are_versions(const Pulled& pulled, bool file_names) {
    std::map<std::string_view, std::set<std::string_view>> numbers;  // By the word before them.
    bool counting = false;
    for (std::size_t clip = 0; clip < pulled.value.size(); ++clip) {
        const std::string_view number = pulled.value[clip];
        if (number.empty()) continue;
        std::vector<std::string_view> words = words_of(pulled.before[clip]);
        if (words.size() > 1 && words.back().size() == 1 && is_number(words.back()))
            words.pop_back();
        if (number.size() > 1 || words.empty() || names_a_model_family(words.back()) == 0)
            return false;
        numbers[words.back()].insert(number);
        counting = counting || number <= "1";
    }
    const auto lists = std::views::values(numbers);
    const bool single = std::ranges::all_of(lists, [](const auto& one) { return one.size() == 1; });
    const bool alike = std::ranges::adjacent_find(lists, std::not_equal_to()) == lists.end();
    return !file_names || (alike && numbers.size() > 1 ? single && !counting : single || !counting);
}

bool follows_a_key(const Pulled& pulled) {
    for (std::size_t clip = 0; clip < pulled.whole.size(); ++clip) {
        const std::string_view before = pulled.before[clip];
        if (!pulled.whole[clip].empty() &&
            role_of_key(fold(before.substr(before.find_last_of(word_marks) + 1))))
            return true;
    }
    return false;
}

// Five digits after one of ComfyUI's prefixes, or before its final underscore.
bool is_comfy_count(std::string_view name) {
    const std::vector<std::string_view> words = words_of(name);
    return words.size() > 1 && words.back().size() == 5 && is_number(words.back()) &&
           (name.ends_with('_') ||
            listed("comfyui animatediff wanvideowrapper", fold(words[words.size() - 2])));
}

class NameSplitter {
public:
    NameSplitter(const Pieces& names, bool file_names, const PromptLists& lists)
        : file_names_(file_names), counted_(std::ranges::all_of(names, [](auto name) {
              return name.empty() || is_comfy_count(name);
          })) {
        Pieces trimmed = names;
        for (std::string_view& name : trimmed) name = without_separators(name);
        const auto is_category = [&](std::string_view name) {
            return name.empty() || lists.has_category(name);
        };
        // A folder that a list is named after is one name, though it is "set_1".
        if (!file_names && !all_empty(names) && std::ranges::all_of(names, is_category) &&
            std::ranges::none_of(names, [](auto name) {
                return reads_as_variant(name) || names_a_model_family(name) > 0;
            })) {
            fields.push_back(field_of_words(trimmed));
        } else if (lists.all().empty() || !pull_quote(trimmed, lists)) {
            split_all(trimmed);
        }
    }

    std::vector<Field> fields;

private:
    void split_all(const Pieces& names) {
        if (all_empty(names)) return;
        const auto date_in = [](std::string_view name) { return as_token(time_stamp_in(name)); };
        if (const Pulled copy(names, copy_number_in); copy.having > 0)
            return take(copy, Kind::keyed, "copy", Role::seed);
        if (const Pulled date(names, date_in); date.having > 0) return take(date, Kind::date);
        if (const Pulled size(names, size_in); size.everywhere())
            return take(size, Kind::keyed, "size");
        if (!pull_keyed(names) && !pull_number(names)) fields.push_back(field_of_words(names));
    }

    void take(const Pulled& pulled, Kind kind, std::string key = {},
              std::optional<Role> known = {}) {
        Field field = make_field(kind, pulled.value);
        field.key = std::move(key);
        field.known = known;
        field.pieces = pulled.whole;
        const int step = kind == Kind::keyed && field.key != "copy" ? 1 : 0;
        depth_ += step;
        split_all(pulled.before);
        fields.push_back(std::move(field));
        split_all(pulled.after);
        depth_ -= step;
    }

    // Each site cuts a prompt at its own length, so all the quotes of one get the longest's name.
    bool pull_quote(const Pieces& names, const PromptLists& lists) {
        Pulled pulled(names, [&](std::string_view name) { return quote_in(name, lists); });
        const bool inside = pulled.having > pulled.lacking && !all_empty(pulled.before);
        if (!(pulled.everywhere() || inside) || !pulled.varies()) return false;
        std::map<std::string_view, std::string_view> longest;
        for (std::size_t clip = 0; clip < names.size(); ++clip) {
            std::string_view& known = longest[pulled.value[clip]];
            if (pulled.whole[clip].size() > known.size()) known = pulled.whole[clip];
        }
        for (std::string_view& value : pulled.value) value = longest.at(value);
        take(pulled, Kind::words, "listed prompt", Role::prompt);
        return true;
    }

    [[nodiscard]] bool is_field(const std::string& key, const Pulled& pulled, bool joined) const {
        const bool leads = all_empty(pulled.before);
        if (key == "seed") return true;
        // "s01" at the front is a scene, "sample_7" alone may be a prompt, and among other prompts
        // "morning_run_1" is one with a seed.
        if (key == "s") return !leads && pulled.everywhere();
        if (is_counting_key(key)) return joined || (key == "sample" ? !leads : pulled.everywhere());
        // "tea_cfg_3" has a key if "tea" is there too, and "fashion_model_3" has a seed.
        if (role_of_key(key))
            return pulled.everywhere() || (joined ? pulled.recurs() : pulled.is_optional());
        if (!pulled.everywhere() || names_a_model_family(key) > 0 || is_plain_name(key))
            return false;
        // As a file's whole name, "tea_1" is a prompt and a seed.
        const bool whole_name = file_names_ && depth_ == 0 && leads && all_empty(pulled.after);
        return pulled.varies() && (joined || !whole_name) && !counted_;
    }

    bool pull_keyed(const Pieces& names) {
        std::map<std::string_view, std::vector<KeyedNumber>> in_name;
        std::map<std::string, std::pair<std::size_t, bool>> keys;  // In how many, and if joined.
        for (const std::string_view name : names) {
            const auto [entry, is_new] = in_name.try_emplace(name);
            if (!is_new || name.empty()) continue;
            entry->second = keyed_numbers(name);
            for (const KeyedNumber& one : entry->second)
                keys[one.key] = {keys[one.key].first + 1, one.joined};
        }
        for (const bool known : {true, false}) {
            for (const auto& [key, use] : keys) {
                if (known != (role_of_key(key) || is_counting_key(key))) continue;
                if (!known && use.first + 1 < in_name.size()) continue;
                const Pulled pulled(names, [&key = key](std::string_view name) {
                    Token last;
                    for (const KeyedNumber& one : keyed_numbers(name)) {
                        if (one.key == key) last = {one.whole, one.value};
                    }
                    return last;
                });
                if (!is_field(key, pulled, use.second) || is_one_of_several_names(key, pulled))
                    continue;
                take(pulled, Kind::keyed, key, role_of_key(key));
                return true;
            }
        }
        return false;
    }

    // Beside "base" and "final", "checkpoint-500" is just another name.
    static bool is_one_of_several_names(const std::string& key, const Pulled& pulled) {
        for (std::size_t clip = 0; clip < pulled.whole.size(); ++clip) {
            if (!pulled.whole[clip].empty() &&
                !(pulled.before[clip].empty() && pulled.after[clip].empty()))
                return false;
        }
        return key != "seed" && !(all_empty(pulled.before) && all_empty(pulled.after));
    }

    bool pull_number(const Pieces& names) {
        for (const auto place : {NumberPlace::last, NumberPlace::first, NumberPlace::inner}) {
            const Pulled pulled(names, [&](auto name) { return number_in(name, place); });
            const auto is_long = [](std::string_view value) { return value.size() != 1; };
            const bool fits =
                place == NumberPlace::last
                    ? pulled.everywhere() || (pulled.recurs() && !follows_a_key(pulled))
                : place == NumberPlace::first
                    ? pulled.everywhere()
                    : pulled.everywhere() &&
                          (pulled.recurs() || std::ranges::all_of(pulled.value, is_long));
            if (!fits || are_versions(pulled, file_names_)) continue;
            const auto is_count = [](auto value) { return value.empty() || value.size() == 5; };
            const bool counter = counted_ && place == NumberPlace::last &&
                                 std::ranges::all_of(pulled.value, is_count);
            take(pulled, counter ? Kind::counter : Kind::number);
            return true;
        }
        return false;
    }

    bool file_names_;
    bool counted_;
    int depth_ = 0;  // The keys that were taken out of the pieces in hand.
};

}  // namespace

std::vector<Field> split_names(const Pieces& names, bool file_names, const PromptLists& lists) {
    return NameSplitter(names, file_names, lists).fields;
}

Field field_of_words(const Pieces& words) {
    Field field = make_field(Kind::words, words);
    field.pieces = words;
    return field;
}

}  // namespace clipjury::scan
