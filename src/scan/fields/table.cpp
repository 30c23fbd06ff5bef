#include "scan/fields/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/text.hpp"
#include "media/script_name.hpp"
#include "scan/fields/cuts.hpp"
#include "scan/fields/split_names.hpp"
#include "scan/fields/vocabulary.hpp"
#include "scan/names.hpp"
#include "scan/pattern.hpp"

namespace clipjury::scan {
namespace {

using Fields = std::vector<Field>;

std::size_t depth_of(const Found& clip) {
    return static_cast<std::size_t>(std::ranges::count(clip.name, '/'));
}

std::string_view top_folder(const Found& clip) {
    return std::string_view(clip.name).substr(0, clip.name.contains('/') ? clip.name.find('/') : 0);
}

// The parts of the paths, from the outermost folder. Clips at an unusual depth have none. Where
// whole top folders differ in depth, as "wan/cfg3/tea" and "veo/tea" do, all below them is one
// part.
std::vector<Pieces> levels_of(const std::vector<Found>& clips) {
    std::map<std::size_t, int> at_depth;
    for (const Found& clip : clips) ++at_depth[depth_of(clip)];
    const std::size_t usual = std::ranges::max_element(at_depth, {}, [](const auto& entry) {
                                  return std::pair(entry.second, entry.first);
                              })->first;
    std::set<std::string_view> usual_tops;
    for (const Found& clip : clips) {
        if (depth_of(clip) == usual) usual_tops.insert(top_folder(clip));
    }
    const auto is_odd_folder = [&](const Found& clip) {
        return usual > 0 && depth_of(clip) > 0 && !usual_tops.contains(top_folder(clip));
    };
    const bool uneven = 8 * std::ranges::count_if(clips, is_odd_folder) > std::ssize(clips);
    std::vector<Pieces> levels(uneven ? 2 : usual + 1, Pieces(clips.size()));
    for (std::size_t clip = 0; clip < clips.size(); ++clip) {
        if (depth_of(clips[clip]) != usual && !(uneven && is_odd_folder(clips[clip]))) continue;
        std::string_view rest = clips[clip].name;
        for (std::size_t level = 0; level + 1 < levels.size(); ++level) {
            levels[level][clip] = rest.substr(0, rest.find('/'));
            rest.remove_prefix(rest.find('/') + 1);
        }
        // A script's name has been read already, as evidence.
        if (!read_script_name(std::string(last_part(rest)))) levels.back()[clip] = rest;
    }
    return levels;
}

bool is_open_words(const Field& field) { return field.kind == Field::Kind::words && !field.known; }

// How many of the model and the prompt there are fields for, at most.
int count_axes(const Fields& fields, const Fields& told) {
    const auto is_axis = [](const Field& field) {
        return field.varies() &&
               (field.kind == Field::Kind::words || field.known == Role::model ||
                field.known == Role::prompt || field.kind == Field::Kind::told_model ||
                field.kind == Field::Kind::told_text);
    };
    const bool numbered_files =
        std::ranges::none_of(fields,
                             [](const Field& field) {
                                 return field.in_file_name && field.is_named() && field.varies();
                             }) &&
        std::ranges::any_of(fields, [](const Field& field) {
            return field.in_file_name && field.kind == Field::Kind::number && field.varies();
        });
    return static_cast<int>(
        std::max(std::ranges::count_if(fields, is_axis) + (numbered_files ? 1 : 0),
                 std::ranges::count_if(told, is_axis)));
}

bool is_worth_cutting(const Field& whole, const Field& left, const Field& right,
                      const Fields& fields, int axes) {
    const Grid grid(left.groups, right.groups);
    const bool every_name = left.groups.clips() == whole.groups.clips();
    const auto repeats_a_folder = [&](const Field& other) {
        return other.level < whole.level && other.varies() &&
               (is_same_grouping(other.groups, left.groups) ||
                is_same_grouping(other.groups, right.groups));
    };
    // "a red car" and "a green bus" are prompts, however well their words make a grid.
    bool phrases = false;
    for (std::size_t clip = 0; clip < whole.pieces.size() && every_name; ++clip) {
        const std::string_view name = whole.pieces[clip];
        const std::vector<std::string_view> next = words_of(right.pieces[clip]);
        phrases =
            phrases ||
            (name.substr(left.pieces[clip].size()).starts_with(' ') && !name.contains(" - ")) ||
            (!next.empty() && listed("at in on of over under", next.front()));
    }
    if (every_name && grid.overlap() > 0 &&
        ((grid.fullness() >= 0.8 && !phrases) || std::ranges::any_of(fields, repeats_a_folder)))
        return true;
    if (axes >= 2 || 2 * left.groups.clips() <= whole.groups.clips()) return false;
    // Any two names can be cut somewhere, so a cut that nothing bears out is the last resort.
    const bool alone = std::ranges::none_of(fields, [&](const Field& other) {
        return &other != &whole && other.kind == Field::Kind::words &&
               !is_plain_name(other.distinct().front());
    });
    return grid.overlap() > 0 || (grid.overlap() == 0 && alone && grid.fullness() == 1 &&
                                  !std::ranges::all_of(right.distinct(), is_variant_word));
}

void cut_words(Fields& fields, const Fields& told) {
    for (std::size_t i = fields.size(); i-- > 0;) {
        if (!is_open_words(fields[i]) || !fields[i].varies()) continue;
        for (const bool or_whole : {false, true}) {
            const std::array<Pieces, 2> sides = cut_in_two(fields[i].pieces, or_whole);
            std::array halves{field_of_words(sides[0]), field_of_words(sides[1])};
            if (!is_worth_cutting(fields[i], halves[0], halves[1], fields,
                                  or_whole ? 2 : count_axes(fields, told)))
                continue;
            for (Field& half : halves) {
                half.level = fields[i].level;
                half.in_file_name = fields[i].in_file_name;
            }
            fields[i] = std::move(halves[1]);
            fields.insert(fields.begin() + static_cast<std::ptrdiff_t>(i), std::move(halves[0]));
            i += 2;  // Either half may hold two things again.
            break;
        }
    }
}

// Generators cut a prompt at different lengths to name a file.
void join_cut_names(const Listing& listing, Field& field) {
    std::map<std::string, std::set<std::string>> folders_of;
    std::map<std::string, std::string_view> spellings;
    for (std::size_t clip = 0; clip < field.values.size(); ++clip) {
        const std::string key = letters_and_digits(field.values[clip]);
        folders_of[key].emplace(folder_part(listing.clips[clip].name));
        spellings.emplace(key, field.pieces[clip]);
    }
    std::map<std::string, std::string> whole = completions(folders_of);
    // A name that ends in a number may be followed by another digit, as "10" is by "100".
    std::erase_if(whole, [](const auto& entry) { return digits.contains(entry.first.back()); });
    if (whole.empty()) return;
    Pieces joined = field.pieces;
    for (std::string_view& name : joined) {
        const auto longer = whole.find(letters_and_digits(name));
        if (longer != whole.end()) name = spellings.at(longer->second);
    }
    Field renamed = make_field(field.kind, joined);
    field.values = std::move(renamed.values);
    field.groups = std::move(renamed.groups);
}

// Seeds, counts and dates stay fields of their own, though each prompt may have its own.
bool can_merge(const Field& field, bool ends_the_name) {
    return field.varies() && field.known != Role::seed && !is_counting_key(field.key) &&
           (field.is_named() || (field.kind == Field::Kind::number && !ends_the_name));
}

// In "sky/kite" and "food/tea", each category just happens to have one prompt.
bool is_category_of(const Field& folder, const Field& name) {
    return is_open_words(folder) && name.kind == Field::Kind::words && folder.level < name.level &&
           folder.values != name.values &&
           std::ranges::none_of(
               folder.distinct(),
               [](std::string_view value) {
                   return names_a_model_family(value) > 0 || reads_as_variant(value);
               });
}

void merge_alike(Fields& fields) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
        for (std::size_t j = i + 1; j < fields.size(); ++j) {
            Field& first = fields[i];
            Field& second = fields[j];
            const bool neighbours = j == i + 1 && first.level == second.level;
            // Fields that differ for every clip agree by chance.
            if (!can_merge(first, false) || !can_merge(second, j + 1 == fields.size()) ||
                (first.known && second.known && first.known != second.known) ||
                first.groups.count == first.groups.clips() ||
                first.groups.clips() != second.groups.clips() ||
                !is_same_grouping(first.groups, second.groups))
                continue;
            if (is_category_of(first, second)) continue;
            const bool second_names = second.kind == Field::Kind::words
                                          ? first.kind != Field::Kind::words
                                          : second.is_named() && !first.is_named();
            Field merged = second_names ? second : first;
            if (!merged.known && (!neighbours || merged.kind != Field::Kind::words))
                merged.known = second_names ? first.known : second.known;
            for (std::size_t clip = 0; neighbours && clip < merged.values.size(); ++clip) {
                if (!merged.has(clip) || !is_open_words(merged)) continue;
                merged.pieces[clip] =
                    without_separators(spanning(first.pieces[clip], second.pieces[clip]));
                merged.values[clip] = merged.pieces[clip];
            }
            first = std::move(merged);
            fields.erase(fields.begin() + static_cast<std::ptrdiff_t>(j--));
        }
    }
}

// ComfyUI's counter runs on from one model's folder into the next, so only the order pairs clips.
void add_order_in_folder(const Listing& listing, Fields& fields) {
    const auto counter = std::ranges::find(fields, Field::Kind::counter, &Field::kind);
    if (counter == fields.end() || counter->groups.count < counter->groups.clips()) return;
    std::map<std::string_view, int> counts;
    std::vector<std::string> places(listing.clips.size());
    Pieces values(places.size());
    for (std::size_t clip = 0; clip < places.size(); ++clip) {
        if (!counter->has(clip)) continue;
        places[clip] = std::to_string(++counts[folder_part(listing.clips[clip].name)]);
        values[clip] = places[clip];
    }
    if (counts.size() < 2) return;
    fields.push_back(make_field(Field::Kind::counter, values));
    fields.back().key = "order in its folder";
}

std::string place_name(const Field& field, std::size_t levels) {
    if (!field.key.empty()) return field.key;
    if (field.kind == Field::Kind::number) return "number";
    if (field.kind == Field::Kind::counter) return "counter";
    if (field.kind == Field::Kind::date) return "date";
    if (field.in_file_name) return "name";
    return levels == 2 ? "folder" : fmt::format("folder {}", field.level + 1);
}

// Fields of one name are "first number", "second number" and so on.
void number_namesakes(Fields& fields) {
    constexpr std::array ordinals{"first", "second", "third", "fourth", "fifth", "sixth"};
    std::map<std::string, std::vector<Field*>> namesakes;
    for (Field& field : fields) namesakes[field.name].push_back(&field);
    for (const auto& [name, all] : namesakes) {
        const bool is_place = name == "name" || name.starts_with("folder");
        for (std::size_t i = 0; all.size() > 1 && i < all.size(); ++i) {
            all[i]->name = is_place || i >= ordinals.size()
                               ? fmt::format("{} part {}", name, i + 1)
                               : fmt::format("{} {}", ordinals.at(i), name);
        }
    }
}

Fields fields_of_paths(const FolderFacts& facts, const Fields& told) {
    const std::vector<Pieces> levels = levels_of(facts.listing.clips);
    Fields fields;
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const bool last = level + 1 == levels.size();
        for (Field& field : split_names(levels[level], last, facts.lists)) {
            field.level = static_cast<int>(level);
            field.in_file_name = last;
            if (last && is_open_words(field)) join_cut_names(facts.listing, field);
            fields.push_back(std::move(field));
        }
    }
    // Beside a prompt.txt, the names hold no prompt.
    if (levels.size() > 1 || !facts.texts.marks("")) cut_words(fields, told);
    merge_alike(fields);
    if (facts.provenances.by_clip.empty()) add_order_in_folder(facts.listing, fields);
    for (Field& field : fields) field.name = place_name(field, levels.size());
    return fields;
}

}  // namespace

FieldTable build_table(const FolderFacts& facts, const std::string& pattern) {
    FieldTable table;
    if (!pattern.empty()) {
        table.fields = fields_by_pattern(facts.listing, pattern);
        return table;
    }
    Fields told = told_fields(facts, table);
    table.fields = fields_of_paths(facts, told);
    add_told_fields(facts, std::move(told), table);
    table.fields.push_back(make_field(
        Field::Kind::folder, Pieces(facts.listing.clips.size(), facts.listing.folder_name)));
    table.fields.back().name = "whole folder";
    number_namesakes(table.fields);
    return table;
}

}  // namespace clipjury::scan
