#include "scan/pattern.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scan/fields/cuts.hpp"
#include "scan/fields/vocabulary.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

// In the order of a Cut's sides.
constexpr std::array<std::string_view, 3> placeholders{"{model}", "{prompt}", "{seed}"};
constexpr std::size_t seed_side = 2;

// Fixed text, and then a placeholder or a *, which takes text within one folder or file name.
struct Piece {
    std::string_view text;
    std::optional<std::size_t> side;
};

struct Template {
    std::vector<Piece> pieces;
    std::string_view ending;

    [[nodiscard]] bool has(std::size_t side) const {
        return std::ranges::any_of(pieces, [&](const Piece& piece) { return piece.side == side; });
    }
};

Template parse_template(std::string_view text) {
    Template parsed;
    for (std::size_t at = 0; (at = text.find_first_of("{}*")) != std::string_view::npos;) {
        const std::string_view rest = text.substr(at);
        const auto known = std::ranges::find_if(
            placeholders, [&](const auto& entry) { return rest.starts_with(entry); });
        const bool star = rest.starts_with('*');
        if (!star && known == placeholders.end()) {
            fail(
                "The pattern has `{}`. Its fields are {{model}}, {{prompt}} and {{seed}}; write * "
                "for text to ignore.",
                printable_line(rest.substr(0, std::min(rest.find('}'), rest.size()) + 1)));
        }
        parsed.pieces.push_back({text.substr(0, at), star ? std::nullopt
                                                          : std::optional(static_cast<std::size_t>(
                                                                known - placeholders.begin()))});
        text = rest.substr(star ? 1 : known->size());
    }
    parsed.ending = text;
    return parsed;
}

// Finds the ways in which one name fits a template.
class Fitter {
public:
    Fitter(const Template& shape, std::string_view name, const Cut& known)
        : shape_(shape), name_(name) {
        extend(0, 0, known);
    }

    std::vector<Cut> cuts;

private:
    // Far more than a real name has; it bounds the work for a pattern of many stars.
    static constexpr int max_fits = 2000;

    // Whether the rest of the name has the right shape, even if a repeated field then disagrees.
    bool extend(std::size_t index, std::size_t at, const Cut& cut, bool agreed = true) {
        if (index == shape_.pieces.size()) {
            if (name_.substr(at) != shape_.ending) return false;
            ++fits_;
            if (agreed) cuts.push_back(cut);
            return true;
        }
        const auto& [text, side] = shape_.pieces[index];
        if (!name_.substr(at).starts_with(text) || dead_ends_.contains({index, at})) return false;
        const std::size_t start = at + text.size();
        const std::size_t limit = std::min(name_.find('/', start), name_.size());
        bool any = false;
        for (std::size_t end = start; end <= limit && fits_ < max_fits; ++end) {
            Cut next = cut;
            bool agrees = agreed;
            if (side) {
                next.at(*side) = without_separators(name_.substr(start, end - start));
                if (next.at(*side).empty()) continue;
                agrees = agreed && (cut.at(*side).empty() || cut.at(*side) == next.at(*side));
            }
            any = extend(index + 1, end, next, agrees) || any;
        }
        if (!any) dead_ends_.emplace(index, at);
        return any;
    }

    const Template& shape_;
    std::string_view name_;
    std::set<std::pair<std::size_t, std::size_t>> dead_ends_;
    int fits_ = 0;
};

// The number that ends the text, with the word that labels it a seed, if it has one.
std::optional<KeyedNumber> final_seed(std::string_view text) {
    const std::vector<std::string_view> words = words_of(text);
    const std::vector<KeyedNumber> keyed = keyed_numbers(text);
    if (!keyed.empty() && spanning(keyed.back().whole, words.back()) == keyed.back().whole &&
        (keyed.back().key == "seed" || is_counting_key(keyed.back().key)))
        return keyed.back();
    if (words.empty() || !is_number(words.back())) return std::nullopt;
    return KeyedNumber{.value = words.back(), .whole = words.back()};
}

// Generators spell a final seed in different ways, so any of them will do where a pattern ends in
// one.
std::vector<Cut> with_seed_respelt(Template shape, std::string_view name) {
    const Piece last = shape.pieces.back();
    const std::string_view lead = without_separators(last.text);
    const std::optional<KeyedNumber> seed = final_seed(last_part(name));
    if (last.side != seed_side || last.text.contains('/') || !seed ||
        !without_separators(shape.ending).empty() ||
        !(lead.empty() || lead == "seed" || is_counting_key(lead)))
        return {};
    shape.pieces.pop_back();
    shape.ending = {};
    name = name.substr(0, offset_in(name, seed->whole));
    return Fitter(shape, name.substr(0, name.find_last_not_of("_- (") + 1), {{{}, {}, seed->value}})
        .cuts;
}

// Those whose seed is a number, alone or as in "seed42", if there are any.
std::vector<Cut> fits_of(const Template& shape, std::string_view name) {
    std::vector<Cut> literal = Fitter(shape, name, {}).cuts;
    if (!shape.has(seed_side)) return literal;
    std::vector<Cut> numbered;
    for (const Cut& cut : literal) {
        const std::optional<KeyedNumber> seed = final_seed(cut[seed_side]);
        if (seed && seed->whole == cut[seed_side])
            numbered.push_back({cut[0], cut[1], seed->value});
    }
    if (numbered.empty()) numbered = with_seed_respelt(shape, name);
    return numbered.empty() ? literal : numbered;
}

}  // namespace

std::vector<Field> fields_by_pattern(const Listing& listing, const std::string& pattern) {
    std::string text = compose(pattern);
    if (text.starts_with("./")) text.erase(0, 2);
    const std::size_t dot = std::min(text.rfind('.'), text.size());
    const std::string extension = fold(text.substr(dot));
    const bool one_extension = is_clip_extension(extension);
    if (one_extension || extension == ".*") text.erase(dot);
    if (text.ends_with(audio_suffix)) text.erase(text.size() - audio_suffix.size());

    const Template shape = parse_template(text);
    if (!shape.has(0) || !shape.has(1)) {
        fail(
            "The pattern needs both {{model}} and {{prompt}}, as in "
            "'{{model}}/{{prompt}}_{{seed}}'.");
    }
    std::vector<std::vector<Cut>> options(listing.clips.size());
    for (std::size_t i = 0; i < options.size(); ++i) {
        const Found& clip = listing.clips[i];
        if (!one_extension || clip.extension == extension) options[i] = fits_of(shape, clip.name);
    }
    const std::vector<Cut> cuts = choose_cuts(options);
    std::vector<Field> fields;
    for (std::size_t side = 0; side < placeholders.size() && shape.has(side); ++side) {
        Field& field = fields.emplace_back(make_field(Field::Kind::words, side_of(cuts, side)));
        field.name = placeholders.at(side);
        field.known = all_roles.at(side);
    }
    return fields;
}

}  // namespace clipjury::scan
