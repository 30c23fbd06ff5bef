#include "scan/pattern.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

using Field = std::string_view Label::*;

constexpr std::array<std::pair<std::string_view, Field>, 3> placeholders{
    {{"{model}", &Label::model}, {"{prompt}", &Label::prompt}, {"{seed}", &Label::seed}}};

// Fixed text, and then a field or a *, which takes text within one folder or file name.
struct Piece {
    std::string_view text;
    Field field = nullptr;
};

struct Template {
    std::vector<Piece> pieces;
    std::string_view ending;

    [[nodiscard]] bool has(Field field) const {
        return std::ranges::find(pieces, field, &Piece::field) != pieces.end();
    }
};

Template parse_template(std::string_view text) {
    Template parsed;
    for (std::size_t at = 0; (at = text.find_first_of("{}*")) != std::string_view::npos;) {
        const std::string_view rest = text.substr(at);
        const auto* known = std::ranges::find_if(
            placeholders, [&](const auto& entry) { return rest.starts_with(entry.first); });
        const bool star = rest.starts_with('*');
        if (!star && known == placeholders.end()) {
            fail(
                "The pattern has `{}`. Its fields are {{model}}, {{prompt}} and {{seed}}; write * "
                "for text to ignore.",
                printable_line(rest.substr(0, std::min(rest.find('}'), rest.size()) + 1)));
        }
        parsed.pieces.push_back({text.substr(0, at), star ? nullptr : known->second});
        text = rest.substr(star ? 1 : known->first.size());
    }
    parsed.ending = text;
    return parsed;
}

// Finds the ways in which one name fits a template.
class Fitter {
public:
    Fitter(const Template& shape, std::string_view name, const Label& known)
        : shape_(shape), name_(name) {
        extend(0, 0, known);
    }

    std::vector<Label> labels;

private:
    // Far more than a real name has; it bounds the work for a pattern of many stars.
    static constexpr int max_fits = 2000;

    // Whether the rest of the name has the right shape, even if a repeated field then disagrees.
    bool extend(std::size_t index, std::size_t at, const Label& label, bool agreed = true) {
        if (index == shape_.pieces.size()) {
            if (name_.substr(at) != shape_.ending) return false;
            ++fits_;
            if (agreed) labels.push_back(label);
            return true;
        }
        const auto& [text, field] = shape_.pieces[index];
        if (!name_.substr(at).starts_with(text) || dead_ends_.contains({index, at})) return false;
        const std::size_t start = at + text.size();
        const std::size_t limit = std::min(name_.find('/', start), name_.size());
        bool any = false;
        for (std::size_t end = start; end <= limit && fits_ < max_fits; ++end) {
            Label next = label;
            bool agrees = agreed;
            if (field != nullptr) {
                next.*field = without_separators(name_.substr(start, end - start));
                if ((next.*field).empty()) continue;
                agrees = agreed && ((label.*field).empty() || label.*field == next.*field);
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

// The fits whose seed is a number, alone or as in "seed42".
std::vector<Label> with_numbered_seeds(const std::vector<Label>& labels) {
    std::vector<Label> numbered;
    for (Label label : labels) {
        const std::optional<SeedCut> named = named_seed(label.seed);
        if (named && named->before.empty() && named->after.empty()) label.seed = named->seed;
        if (is_number(label.seed)) numbered.push_back(label);
    }
    return numbered;
}

// Generators spell a final seed in different ways, so any of them will do where a pattern ends in
// one.
std::vector<Label> with_seed_respelt(Template shape, const Found& clip) {
    if (shape.pieces.back().field != &Label::seed || shape.pieces.back().text.contains('/') ||
        !without_separators(shape.ending).empty()) {
        return {};
    }
    const std::optional<SeedCut> cut = final_seed(last_part(clip.name));
    if (!cut || cut->before.empty()) return {};
    const std::string_view lead = without_separators(shape.pieces.back().text);
    if (!lead.empty() && !listed("seed sample take run s", lead)) return {};
    shape.pieces.pop_back();
    shape.ending = {};
    const std::string_view head(clip.name.data(), cut->before.data() + cut->before.size());
    return Fitter(shape, head, {.clip = &clip, .seed = cut->seed}).labels;
}

std::vector<Label> fits_of(const Template& shape, const Found& clip) {
    std::vector<Label> literal = Fitter(shape, clip.name, {.clip = &clip}).labels;
    if (!shape.has(&Label::seed)) return literal;
    std::vector<Label> numbered = with_numbered_seeds(literal);
    if (numbered.empty()) numbered = with_seed_respelt(shape, clip);
    return numbered.empty() ? literal : numbered;
}

// The fixed text of a label's name, around its fields, and then the placeholders between.
std::pair<std::vector<std::string_view>, std::vector<std::string_view>> outline_of(
    const Label& label) {
    const std::string_view name = label.clip->name;
    std::map<const char*, std::pair<std::string_view, Field>> in_order;
    for (const auto& entry : placeholders) {
        const std::string_view value = label.*entry.second;
        const std::less<> before;
        // A prompt that is named after the scanned folder is not in the name.
        const bool inside =
            !before(value.data(), name.data()) && before(value.data(), name.data() + name.size());
        if (!value.empty() && inside) in_order.emplace(value.data(), entry);
    }
    std::vector<std::string_view> fixed;
    std::vector<std::string_view> fields;
    const char* at = name.data();
    for (const auto& [start, entry] : in_order) {
        fixed.emplace_back(at, start);
        fields.push_back(entry.first);
        at = start + (label.*entry.second).size();
    }
    fixed.emplace_back(at, name.data() + name.size());
    return {fixed, fields};
}

// The text's slashes and outer separators, with a * for all else.
std::string starred(std::string_view text) {
    std::string pattern;
    while (true) {
        const std::string_view part = text.substr(0, text.find('/'));
        const std::string_view core = without_separators(part);
        pattern += core.empty() ? std::string(part)
                                : std::string(part).replace(part.find(core), core.size(), "*");
        if (part.size() == text.size()) return pattern;
        pattern += '/';
        text.remove_prefix(part.size() + 1);
    }
}

// The "_seed" or "sample_" that ends the text before a seed, if there is one.
std::string_view seed_label(std::string_view text) {
    const std::string part = std::string(last_part(text)) + "0";
    const std::optional<SeedCut> cut = named_seed(part);
    if (!cut || !cut->after.empty()) return {};
    return last_part(text).substr(
        cut->before.empty() ? 0 : part.find(cut->before) + cut->before.size());
}

}  // namespace

Reading read_by_pattern(const Listing& listing, const std::string& pattern) {
    std::string text = compose(pattern);
    if (text.starts_with("./")) text.erase(0, 2);
    const std::size_t dot = std::min(text.rfind('.'), text.size());
    const std::string extension = fold(text.substr(dot));
    const bool one_extension = is_clip_extension(extension);
    if (one_extension || extension == ".*") text.erase(dot);
    if (text.ends_with(audio_suffix)) text.erase(text.size() - audio_suffix.size());

    const Template shape = parse_template(text);
    if (!shape.has(&Label::model) || !shape.has(&Label::prompt)) {
        fail(
            "The pattern needs both {{model}} and {{prompt}}, as in "
            "'{{model}}/{{prompt}}_{{seed}}'.");
    }
    std::vector<std::vector<Label>> options;
    for (const Found& clip : listing.clips) {
        if (!one_extension || clip.extension == extension) options.push_back(fits_of(shape, clip));
    }
    return choose_cuts(options);
}

std::string pattern_for(const Reading& reading) {
    const auto seeded =
        std::ranges::find_if(reading, [](const Label& l) { return !l.seed.empty(); });
    const auto [fixed, fields] = outline_of(seeded != reading.end() ? *seeded : reading.front());
    std::vector<bool> varies(fixed.size());
    for (const Label& label : reading) {
        const auto [other_fixed, other_fields] = outline_of(label);
        for (std::size_t i = 0; other_fields == fields && i < fixed.size(); ++i) {
            if (other_fixed[i] != fixed[i]) varies[i] = true;
        }
    }
    std::string pattern;
    for (std::size_t i = 0; i < fixed.size(); ++i) {
        const bool before_seed = i < fields.size() && fields[i] == "{seed}";
        const std::string_view label = before_seed ? seed_label(fixed[i]) : "";
        const std::string_view rest = fixed[i].substr(0, fixed[i].size() - label.size());
        const bool special = rest.find_first_of("{}*'") != std::string_view::npos;
        pattern.append(varies[i] || special ? starred(rest) : rest).append(label);
        if (i < fields.size()) pattern += fields[i];
    }
    return pattern;
}

}  // namespace clipjury::scan
