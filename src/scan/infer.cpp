#include "scan/infer.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/text.hpp"
#include "scan/cues.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

// Where a seed with no label stands. Depth 0 is the file's name, 1 its folder, and so on.
struct SeedRule {
    std::size_t depth = 0;
    SeedPlace place = SeedPlace::last;
};

struct Row {
    const Found* clip = nullptr;
    std::vector<std::string_view> parts;
    std::string_view seed;
    bool labelled = false;
};

// The clips, and the parts of their names that are set aside: a date, or a category.
struct NameSet {
    const std::vector<Found>& clips;
    bool without_stamps = false;
    bool without_last_folder = false;
};

void cut_part(Row& row, std::size_t at, std::string_view before, std::string_view after) {
    row.parts[at] = before;
    row.parts.insert(row.parts.begin() + static_cast<long>(at) + 1, after);
    std::erase(row.parts, "");
}

void take_seed(Row& row, std::size_t at, const SeedCut& cut) {
    row.seed = cut.seed;
    // ComfyUI adds its counter to a name that already has a seed.
    const bool counter = is_number(cut.after) && cut.after.size() == 5;
    cut_part(row, at, cut.before, counter ? "" : cut.after);
}

// Gives the last of them.
std::string_view take_stamps(Row& row) {
    std::string_view last;
    for (std::size_t at = row.parts.size(); at-- > 0;) {
        const std::string_view part = row.parts[at];
        const std::string_view stamp = time_stamp_in(part);
        if (stamp.empty()) continue;
        const std::size_t start = offset_in(part, stamp);
        cut_part(row, at, without_separators(part.substr(0, start)),
                 without_separators(part.substr(start + stamp.size())));
        if (last.empty()) last = stamp;
    }
    return last;
}

Row row_of(const Found& clip, std::optional<SeedRule> rule, const NameSet& names) {
    Row row{&clip, split(clip.name, "/")};
    if (names.without_last_folder) row.parts.erase(row.parts.end() - 2);
    for (std::size_t at = row.parts.size(); !row.labelled && at-- > 0;) {
        const std::optional<SeedCut> cut = named_seed(row.parts[at]);
        if (cut) take_seed(row, at, *cut);
        row.labelled = cut.has_value();
    }
    const std::string_view stamp = names.without_stamps ? take_stamps(row) : "";
    if (!row.labelled && rule && rule->depth < row.parts.size()) {
        const std::size_t at = row.parts.size() - 1 - rule->depth;
        if (const auto cut = bare_seed(row.parts[at], rule->place)) take_seed(row, at, *cut);
    }
    if (row.seed.empty() && !stamp.empty()) {
        row.seed = stamp;
        row.labelled = true;
    }
    return row;
}

// In "veo/veo_tea" the file's name repeats its folder's. Gives it without that, if it does.
std::optional<std::string_view> without_echo(const Row& row) {
    const std::string_view last = row.parts.back();
    for (std::size_t i = 0; i + 1 < row.parts.size(); ++i) {
        const std::string_view folder = row.parts[i];
        if (last.size() <= folder.size()) continue;
        const std::size_t rest = last.size() - folder.size();
        if (last.starts_with(folder) && separators.contains(last[folder.size()])) {
            return without_separators(last.substr(folder.size()));
        }
        if (last.ends_with(folder) && separators.contains(last[rest - 1])) {
            return without_separators(last.substr(0, rest));
        }
    }
    return std::nullopt;
}

// The rows that have the commonest number of parts.
std::vector<Row> rows_of(const NameSet& names, std::optional<SeedRule> rule) {
    std::vector<Row> rows;
    std::map<std::size_t, std::size_t> with_length;
    for (const Found& clip : names.clips) {
        rows.push_back(row_of(clip, rule, names));
        ++with_length[rows.back().parts.size()];
    }
    const std::size_t length = std::ranges::max_element(with_length, {}, [](const auto& entry) {
                                   return std::pair(entry.second, entry.first);
                               })->first;
    std::erase_if(rows, [&](const Row& row) { return length == 0 || row.parts.size() != length; });
    if (std::ranges::all_of(rows, [](const Row& row) { return without_echo(row) > ""; })) {
        for (Row& row : rows) row.parts.back() = *without_echo(row);
    }
    return rows;
}

// The two ways round to read the same fields.
struct Axes {
    Reading model_first;
    Reading prompt_first;
};

Axes axes_from_parts(const std::vector<Row>& rows, std::size_t outer, std::size_t inner) {
    Axes axes;
    for (const Row& row : rows) {
        axes.model_first.push_back({row.clip, row.parts[outer], row.parts[inner], row.seed});
        axes.prompt_first.push_back({row.clip, row.parts[inner], row.parts[outer], row.seed});
    }
    return axes;
}

Axes axes_from_cut(const std::vector<Row>& rows, std::size_t index) {
    std::vector<std::vector<Label>> model_first(rows.size());
    std::vector<std::vector<Label>> prompt_first(rows.size());
    for (std::size_t r = 0; r < rows.size(); ++r) {
        const Row& row = rows[r];
        const std::string_view part = without_separators(row.parts[index]);
        const std::vector<std::string_view> words = split(part, separators);
        for (std::size_t i = 1; i < words.size(); ++i) {
            const std::size_t cut = offset_in(part, words[i]);
            const std::string_view left = without_separators(part.substr(0, cut));
            const std::string_view right = part.substr(cut);
            model_first[r].push_back({row.clip, left, right, row.seed});
            prompt_first[r].push_back({row.clip, right, left, row.seed});
        }
    }
    return {choose_cuts(model_first), choose_cuts(prompt_first)};
}

// The parts that could be a field: not a folder such as "outputs" that every clip is in.
std::vector<std::size_t> telling_parts(const std::vector<Row>& rows) {
    std::vector<std::size_t> indexes;
    for (std::size_t i = 0; i < rows.front().parts.size(); ++i) {
        const std::string_view name = rows.front().parts[i];
        const auto same = [&](const Row& row) { return row.parts[i] == name; };
        if (!listed(plain_folder_names, fold(name)) || !std::ranges::all_of(rows, same))
            indexes.push_back(i);
    }
    return indexes;
}

// In MODEL/PROMPT/ANYTHING, the files' own names are all that tells the attempts apart.
void take_file_names_as_seeds(Axes& axes) {
    for (Reading* reading : {&axes.model_first, &axes.prompt_first}) {
        const bool free = std::ranges::all_of(*reading, [](const Label& label) {
            const char* file = last_part(label.clip->name).data();
            return label.seed.empty() && label.model.data() < file && label.prompt.data() < file;
        });
        if (!free || grid_of(*reading).cells == std::ssize(*reading)) return;
        for (Label& label : *reading) label.seed = last_part(label.clip->name);
    }
}

std::optional<Axes> best_axes(const std::vector<Row>& rows) {
    std::optional<Axes> best;
    std::tuple<bool, bool, int, int, bool, int> best_rank;
    const auto consider = [&](Axes axes, bool cut) {
        take_file_names_as_seeds(axes);
        const Grid grid = grid_of(axes.model_first);
        // A cut must earn its place: any two names can be cut somewhere.
        const bool seed_is_file =
            !axes.model_first.empty() &&
            axes.model_first.front().seed == last_part(axes.model_first.front().clip->name);
        if (cut && (2 * axes.model_first.size() <= rows.size() ||
                    grid.overlap() < (seed_is_file ? 1 : 0))) {
            return;
        }
        // Names that recur, then the fewest clashes, then the smallest grid that compares anything.
        const std::tuple rank(grid.overlap() > 0, grid.overlap() >= 0, grid.distinct,
                              grid.overlap(), grid.cells > 1, -grid.cells);
        if (best && rank <= best_rank) return;
        best = std::move(axes);
        best_rank = rank;
    };
    const std::vector<std::size_t> parts = telling_parts(rows);
    for (std::size_t inner = parts.size(); inner-- > 0;) {
        for (std::size_t outer = inner; outer-- > 0;) {
            consider(axes_from_parts(rows, parts[outer], parts[inner]), false);
        }
    }
    // Two folders that both vary are the fields, however thinly they fill the grid.
    const Grid whole = best ? grid_of(best->model_first) : Grid{};
    if (whole.overlap() > 0 && whole.distinct == std::ssize(rows)) return best;
    if (whole.models > 1 && whole.prompts > 1 && parts.size() == 2 && whole.overlap() >= 0)
        return best;
    for (const std::size_t index : parts) consider(axes_from_cut(rows, index), true);
    return best;
}

std::optional<Inference> read_rows(const std::vector<Row>& rows, const PromptTexts& texts) {
    std::optional<Axes> axes = rows.empty() ? std::nullopt : best_axes(rows);
    if (!axes) return std::nullopt;
    const std::optional<Preference> choice = prefer(axes->model_first, axes->prompt_first, texts);
    if (!choice) return Inference{std::move(axes->model_first), std::move(axes->prompt_first)};
    if (!choice->first) std::swap(axes->model_first, axes->prompt_first);
    return Inference{std::move(axes->model_first), std::move(axes->prompt_first),
                     std::string(choice->reason)};
}

// Whether the numbers are those of "sora-2", "gen-3" and "gen-4", or of "model_1".
bool seeds_are_versions(const Reading& reading) {
    std::map<std::string_view, std::set<std::string_view>> numbers;
    bool counting = false;
    for (const Label& label : reading) {
        const bool follows_model = label.seed.data() == label.model.data() + label.model.size() + 1;
        if (!label.seed.empty() && (!follows_model || label.seed.size() > 1)) return false;
        if (fold(label.model) == "model") return true;
        numbers[label.model].insert(label.seed);
        counting = counting || label.seed == "0" || label.seed == "1";
    }
    const auto like_first = [&](const auto& entry) {
        return entry.second == numbers.begin()->second;
    };
    const auto single = [](const auto& entry) { return entry.second.size() == 1; };
    if (std::ranges::all_of(numbers, like_first)) return numbers.size() == 1 && !counting;
    return !counting || std::ranges::all_of(numbers, single);
}

// `plain` reads the same names with their numbers left in.
bool numbers_are_seeds(const Reading& seeded, const std::optional<Inference>& plain,
                       SeedRule rule) {
    if (!plain) return true;
    const Grid grid = grid_of(seeded);
    if (2 * seeded.size() < plain->reading.size()) return false;
    const bool fuller = grid.fullness() > grid_of(plain->reading).fullness();
    if (!fuller && seeds_are_versions(seeded)) return false;
    const bool everywhere =
        std::ranges::none_of(seeded, [](const Label& label) { return label.seed.empty(); });
    const bool explains = fuller || grid.distinct > grid.cells;
    if (rule.depth == 0 && rule.place == SeedPlace::last) return everywhere || explains;
    const bool constant = std::ranges::all_of(seeded, [&](const Label& label) {
        return label.seed == seeded.front().seed && label.seed.size() > 1;
    });
    return everywhere && (explains || constant) && !seeds_are_versions(seeded);
}

// A folder of MODEL or MODEL_SEED files is one prompt.
std::optional<Inference> read_as_one_prompt(const Listing& listing, const PromptTexts& texts) {
    const auto read = [&](std::optional<SeedRule> rule) {
        Reading reading;
        for (const Row& row : rows_of({listing.clips, true}, rule)) {
            if (row.parts.size() != 1) return Reading{};
            reading.push_back({row.clip, row.parts[0], listing.folder_name, row.seed});
        }
        return reading;
    };
    Reading reading = read(SeedRule{});
    if (seeds_are_versions(reading)) reading = read(std::nullopt);
    const auto known = [](const Label& label) { return names_a_model_family(label.model) > 0; };
    if (reading.empty() || !(texts.marks("") || std::ranges::any_of(reading, known))) {
        return std::nullopt;
    }
    return Inference{.reading = std::move(reading), .prompt_is_folder = true};
}

std::optional<Inference> read_as_grid(const NameSet& names, const PromptTexts& texts,
                                      const ProgressCallback& progress) {
    std::optional<Inference> plain = read_rows(rows_of(names, std::nullopt), texts);
    constexpr std::size_t deepest_seed = 3;
    for (std::size_t depth = 0; depth <= deepest_seed; ++depth) {
        for (const SeedPlace place : {SeedPlace::last, SeedPlace::first, SeedPlace::middle}) {
            progress({"Reading the names"});
            const SeedRule rule{depth, place};
            const std::vector<Row> rows = rows_of(names, rule);
            const auto bare = [](const Row& row) { return !row.labelled && !row.seed.empty(); };
            if (std::ranges::none_of(rows, bare)) continue;
            std::optional<Inference> seeded = read_rows(rows, texts);
            if (seeded && numbers_are_seeds(seeded->reading, plain, rule)) return seeded;
        }
    }
    return plain;
}

// In MODEL/CATEGORY/0001_0, each category has the same names, so it would pass for a field.
bool numbered_within_categories(const Listing& listing, const PromptTexts& texts) {
    return std::ranges::all_of(listing.clips, [&](const Found& clip) {
        const std::string_view folder = folder_part(clip.name);
        const std::vector<std::string_view> words = split(last_part(clip.name), separators);
        return folder.contains('/') && words.size() > 1 && is_number(words.front()) &&
               (is_number(words[1]) || named_seed(last_part(clip.name))) &&
               (texts.lists(last_part(folder)) || names_a_model_family(folder_part(folder)) >
                                                      names_a_model_family(last_part(folder)));
    });
}

// Dates are the models only where nothing else is, as with a folder for each day's checkpoint.
std::optional<Inference> read_with_dates(const Listing& listing, const PromptTexts& texts,
                                         const ProgressCallback& progress) {
    const auto dated = [](const Found& clip) {
        return std::ranges::any_of(split(clip.name, "/"),
                                   [](auto part) { return !time_stamp_in(part).empty(); });
    };
    std::optional<Inference> undated;
    if (std::ranges::any_of(listing.clips, dated))
        undated = read_as_grid({listing.clips, true}, texts, progress);
    if (undated && grid_of(undated->reading).overlap() > 0) return undated;
    std::optional<Inference> whole = read_as_grid({listing.clips}, texts, progress);
    if (!undated || !whole) return undated ? undated : whole;
    const Grid grid = grid_of(whole->reading);
    return grid.overlap() > 0 && grid.fullness() >= grid_of(undated->reading).fullness() ? whole
                                                                                         : undated;
}

}  // namespace

std::optional<Inference> infer_layout(const Listing& listing, const PromptTexts& texts,
                                      const ProgressCallback& progress) {
    std::optional<Inference> grid;
    if (numbered_within_categories(listing, texts))
        grid = read_as_grid({listing.clips, true, true}, texts, progress);
    if (!grid) grid = read_with_dates(listing, texts, progress);
    // "veo_1" and "veo_2" beside a prompt.txt are seeds, not numbered prompts.
    const auto numbered = [](const Label& label) { return is_number(label.prompt); };
    if (grid && !(texts.marks("") && std::ranges::all_of(grid->reading, numbered))) return grid;
    std::optional<Inference> single = read_as_one_prompt(listing, texts);
    return single ? single : grid;
}

}  // namespace clipjury::scan
