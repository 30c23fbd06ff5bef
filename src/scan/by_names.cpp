#include "scan/by_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "scan/names.hpp"
#include "scan/pattern.hpp"
#include "scan/prompts/numbering.hpp"

namespace clipjury::scan {
namespace {

bool overlaps(std::string_view a, std::string_view b) {
    const std::less<> before;
    return before(a.data(), b.data() + b.size()) && before(b.data(), a.data() + a.size());
}

// The innermost folder that holds no model, prompt, seed or date. Empty if there is none.
std::string_view spare_folder(const Label& label) {
    std::vector<std::string_view> folders = split(folder_part(label.clip->name), "/");
    std::erase_if(folders, [&](std::string_view folder) {
        return overlaps(folder, label.model) || overlaps(folder, label.prompt) ||
               overlaps(folder, label.seed) || !time_stamp_in(folder).empty() ||
               listed(plain_folder_names, fold(folder));
    });
    return folders.empty() ? std::string_view() : folders.back();
}

// Where two categories have a prompt of one name, each is a prompt of its own.
void qualify_prompts(Layout& layout) {
    std::map<std::string, std::set<std::string>> categories_of;
    for (const Placement& placed : layout.clips)
        categories_of[name_key(placed.prompt_name)].insert(name_key(placed.category));
    const bool restarts = std::ranges::any_of(layout.clips, [&](const Placement& placed) {
        return prompt_number(placed.prompt_name) &&
               categories_of[name_key(placed.prompt_name)].size() > 1;
    });
    for (Placement& placed : layout.clips) {
        if (restarts || categories_of[name_key(placed.prompt_name)].size() > 1) {
            placed.prompt = placed.category + "-" + placed.prompt_name;
            layout.pattern.clear();
        }
    }
    layout.assumptions.push_back(
        fmt::format("These folders were taken as categories, and are now the prompts' tags: {}.",
                    some_of(names_in(layout.clips, &Placement::category))));
}

// A spare folder is a category if it goes with the prompt. One that goes with the model, or that
// repeats every prompt, is a batch.
void take_category_folders(const Reading& reading, const PromptLists& lists, Layout& layout) {
    std::map<std::string_view, std::set<std::string_view>> folders_of;
    std::map<std::string_view, std::set<std::string_view>> models_in;
    std::set<std::string_view> models;
    for (const Label& label : reading) {
        folders_of[label.prompt].insert(spare_folder(label));
        models_in[spare_folder(label)].insert(label.model);
        models.insert(label.model);
    }
    const auto is_model = [](const auto& entry) { return names_a_model_family(entry.first) == 1; };
    if (models_in.contains("") || std::ranges::all_of(models_in, is_model)) return;
    const bool have_lists = std::ranges::all_of(
        models_in, [&](const auto& entry) { return lists.has_category(entry.first); });
    const auto shared = std::ranges::count_if(models_in, [&](const auto& entry) {
        return entry.second.size() > 1 || models.size() == 1;
    });
    const auto in_one = std::ranges::count_if(
        folders_of, [](const auto& entry) { return entry.second.size() == 1; });
    const bool numbered = std::ranges::all_of(
        folders_of, [](const auto& entry) { return prompt_number(entry.first).has_value(); });
    const bool go_with_prompts = models_in.size() > 1 && 2 * shared > std::ssize(models_in) &&
                                 (numbered || 2 * in_one >= std::ssize(folders_of));
    if (!have_lists && !go_with_prompts) return;
    for (std::size_t i = 0; i < reading.size(); ++i)
        layout.clips[i].category = spare_folder(reading[i]);
    qualify_prompts(layout);
}

// MODEL/CATEGORY/0001 has the shape of MODEL/PROMPT/SEED, and MODEL/video_0001 that of
// MODEL/PROMPT_SEED. Nothing if the seeds could not be prompts' numbers.
std::optional<Layout> with_seeds_as_prompts(const Reading& reading) {
    const auto in_folder = [](const Label& label) {
        return overlaps(label.prompt, folder_part(label.clip->name));
    };
    const bool folders = std::ranges::all_of(reading, in_folder);
    const bool one_word = std::ranges::all_of(reading, [&](const Label& label) {
        return label.prompt == reading.front().prompt && !in_folder(label);
    });
    if (!folders && !one_word) return std::nullopt;
    Layout layout{.basis = folders ? "with the folders as categories and the numbers as prompts"
                                   : "with the numbers as prompts"};
    for (const Label& label : reading) {
        const std::string number(label.seed);
        if (!is_number(number)) return std::nullopt;
        layout.clips.push_back({label.clip, std::string(label.model), number, "",
                                folders ? std::string(label.prompt) : "", number});
    }
    if (folders) qualify_prompts(layout);
    return layout;
}

void join_cut_names(Layout& layout) {
    std::map<std::string, std::set<std::string>> models_of;
    std::map<std::string, const Placement*> example;
    for (const Placement& placed : layout.clips) {
        models_of[letters_and_digits(placed.prompt)].insert(placed.model);
        example.emplace(letters_and_digits(placed.prompt), &placed);
    }
    std::map<std::string, std::string> whole = completions(models_of);
    // A name that ends in a number may be followed by another digit, as "10" is by "100".
    std::erase_if(whole, [](const auto& entry) { return digits.contains(entry.first.back()); });
    for (Placement& placed : layout.clips) {
        const auto longer = whole.find(letters_and_digits(placed.prompt));
        if (longer == whole.end()) continue;
        placed.prompt = example.at(longer->second)->prompt;
        placed.prompt_name = example.at(longer->second)->prompt_name;
    }
    if (whole.empty()) return;
    layout.pattern.clear();
    layout.assumptions.push_back(fmt::format(
        "Names that are cut short were joined to the longer ones that they begin, such as {}.",
        printable_line(example.at(whole.begin()->second)->prompt)));
}

// Beside "veo_1" and "veo_2", "sora_1_t2v" and "sora_2_t2v" are likely to be takes of one model.
std::optional<Layout> with_inner_takes(Layout layout) {
    std::set<std::string> seeds;
    std::map<std::string, std::map<std::string, std::string>> families;  // Each model's number.
    for (const Placement& placed : layout.clips) {
        seeds.insert(placed.seed);
        const std::optional<SeedCut> cut = bare_seed(placed.model, SeedPlace::middle);
        if (!placed.seed.empty() || !cut) continue;
        families[fmt::format("{}_{}", cut->before, cut->after)].emplace(placed.model, cut->seed);
    }
    std::map<std::string, std::pair<std::string, std::string>> renamed;
    for (const auto& [family, numbers] : families) {
        const auto is_take = [&](const auto& entry) { return seeds.contains(entry.second); };
        if (numbers.size() < 2 || !std::ranges::all_of(numbers, is_take)) continue;
        std::vector<std::string> names;
        for (const auto& [model, number] : numbers) {
            renamed.try_emplace(model, family, number);
            names.push_back(model);
        }
        layout.doubts.push_back(
            fmt::format("{} were read as takes of one model, because other models have takes with "
                        "those numbers. They could be versions.",
                        some_of(names)));
    }
    if (renamed.empty()) return std::nullopt;
    for (Placement& placed : layout.clips) {
        if (placed.seed.empty() && renamed.contains(placed.model))
            std::tie(placed.model, placed.seed) = renamed.at(placed.model);
    }
    layout.pattern.clear();
    layout.basis = "by the names, with the numbers inside them as takes";
    return layout;
}

}  // namespace

std::optional<Layout> with_counters_in_order(const Reading& reading) {
    std::map<std::string_view, std::map<std::string_view, const Found*>> by_folder;
    for (const Label& label : reading) {
        const std::string_view counter = counter_in(label.clip->name);
        const std::string_view folder = folder_part(label.clip->name);
        if (counter.empty() || folder.empty() ||
            !by_folder[folder].emplace(counter, label.clip).second) {
            return std::nullopt;
        }
    }
    if (by_folder.size() < 2) return std::nullopt;
    Layout layout{
        .basis = "with the folders as models, and the clips paired in their order",
        .doubts = {"The clips were paired by their order in each folder, because their "
                   "names only count them. Check that each prompt's clips belong together."}};
    for (const auto& [folder, clips] : by_folder) {
        if (clips.size() != by_folder.begin()->second.size()) return std::nullopt;
        for (int place = 0; const auto& [counter, clip] : clips) {
            const std::string number = std::to_string(++place);
            layout.clips.push_back({clip, std::string(last_part(folder)), number, "", "", number});
        }
    }
    return layout;
}

Layout plain_layout(const Reading& reading) {
    Layout layout{.basis = "by the names"};
    layout.clips.reserve(reading.size());
    for (const Label& label : reading) {
        layout.clips.push_back({label.clip, std::string(label.model), std::string(label.prompt),
                                std::string(label.seed), "", std::string(label.prompt)});
    }
    return layout;
}

std::vector<Layout> layouts_by_names(const Reading& reading, const PromptLists& lists) {
    Layout plain = plain_layout(reading);
    plain.pattern = printable_line(pattern_for(reading));
    take_category_folders(reading, lists, plain);
    join_cut_names(plain);
    std::vector<Layout> layouts;
    if (std::optional<Layout> takes = with_inner_takes(plain)) layouts.push_back(std::move(*takes));
    layouts.push_back(std::move(plain));

    std::optional<Layout> numbered = with_seeds_as_prompts(reading);
    if (!numbered) return layouts;
    const std::size_t prompts = names_in(numbered->clips, &Placement::prompt).size();
    const bool own_lists = std::ranges::all_of(numbered->clips, [&](const Placement& placed) {
        return lists.has_category(placed.category);
    });
    const bool has_own_text = !own_lists && lists.by_name(reading.front().prompt) != nullptr;
    std::string word = letters_and_digits(last_part(reading.front().clip->name));
    std::erase_if(word, [](char c) { return digits.contains(c); });
    // A name such as "tea_0001" says what its prompt is, and "sample_0001" does not.
    const bool generic = word.empty() || listed("video output sample clip result gen", word);
    const bool listed_all = prompts > 1 && generic && !has_own_text &&
                            number_prompts(*numbered, lists).texts.size() == prompts;
    const auto counts_up = [](const Label& label) {
        return label.seed.starts_with("00") && prompt_number(label.seed) == 1U;
    };
    constexpr std::ptrdiff_t many_takes = 8;
    const bool crowded = std::ssize(reading) > many_takes * grid_of(reading).cells;
    const bool a_text_for_each = std::ranges::any_of(
        lists.all(), [&](const PromptList& list) { return list.entries.size() == prompts; });
    if (listed_all) {
        layouts.insert(layouts.begin(), std::move(*numbered));
    } else if (generic && prompts > 1 &&
               (crowded || a_text_for_each || std::ranges::any_of(reading, counts_up))) {
        layouts.front().doubts.push_back(fmt::format(
            "The number in a name such as {} was read as a take. It could be a prompt's number, "
            "but no list of prompts was found that fits.",
            printable_line(reading.front().clip->name)));
        layouts.push_back(std::move(*numbered));
    }
    return layouts;
}

}  // namespace clipjury::scan
