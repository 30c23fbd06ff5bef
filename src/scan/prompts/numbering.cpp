#include "scan/prompts/numbering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>
#include <tuple>

#include "core/text.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

using Entries = std::vector<ListedText>;
using Numbers = std::map<std::size_t, std::string>;  // The prompt that has each.

// How a list answers the numbers of one category.
struct ListFit {
    const PromptList* list = nullptr;
    std::map<std::string, ListedText> texts;
    bool by_line = false;
    bool reaches_last_line = false;
    std::optional<std::size_t> first_id;  // Of a list that has its own numbers.

    [[nodiscard]] auto rank() const {
        return std::tuple(is_named_as_list(list->path.stem().string()), texts.size(),
                          !by_line || reaches_last_line);
    }
    [[nodiscard]] bool gives_same_as(const ListFit& other) const {
        return std::ranges::equal(texts, other.texts, [](const auto& a, const auto& b) {
            return a.second.entry->text == b.second.entry->text;
        });
    }
};

ListFit fit_to(const Entries& entries, const Numbers& numbers, std::size_t first) {
    ListFit fit{.list = entries.front().list};
    std::map<std::size_t, ListedText> by_number;
    for (const ListedText& listed : entries) {
        const ListEntry& entry = *listed.entry;
        const std::string file =
            entry.clips.empty() ? "" : Path(entry.clips.front()).stem().string();
        if (const auto id = prompt_number(prompt_number(file) ? file : entry.id))
            by_number.emplace(*id, listed);
    }
    fit.by_line = by_number.empty();
    if (!fit.by_line) fit.first_id = by_number.begin()->first;
    fit.reaches_last_line = numbers.rbegin()->first - first + 1 >= entries.size();
    for (const auto& [number, prompt] : numbers) {
        if (fit.by_line && number - first < entries.size())
            fit.texts.emplace(prompt, entries[number - first]);
        if (by_number.contains(number)) fit.texts.emplace(prompt, by_number.at(number));
    }
    return fit;
}

class Numberer {
public:
    Numberer(const Layout& layout, const PromptLists& lists)
        : lists_(lists), first_(layout.counts_from_zero ? 0 : 1) {
        std::map<std::size_t, std::set<std::string_view>> categories_of;
        for (const Placement& placed : layout.clips) {
            const std::optional<std::size_t> number = prompt_number(placed.prompt_name);
            if (!number || layout.told.contains(placed.prompt)) continue;
            by_category_[placed.category].emplace(*number, placed.prompt);
            categories_of[*number].insert(placed.category);
            restarts_ = restarts_ || categories_of[*number].size() > 1;
            if (*number == 0) first_ = 0;
        }
    }

    Numbering run() {
        Numbers throughout;
        for (const auto& [category, numbers] : by_category_) {
            if (!take_best(lists_.of_category(category), numbers, true) && !restarts_)
                throughout.insert(numbers.begin(), numbers.end());
        }
        std::vector<Entries> general;
        for (const PromptList& list :
             throughout.empty() ? std::span<const PromptList>() : lists_.all()) {
            general.emplace_back();
            for (const ListEntry& entry : list.entries) general.back().push_back({&list, &entry});
        }
        take_best(general, throughout, false);
        if (counted_.empty()) return std::move(found_);
        const std::string names = some_of({counted_.begin(), counted_.end()});
        found_.assumptions.push_back(
            fmt::format("Prompt {} was taken to be the first line of {}.", first_, names));
        found_.could_count_from_zero = first_ == 1 && !proven_;
        if (found_.could_count_from_zero) {
            found_.doubts.push_back(fmt::format(
                "The clips cover only part of {}, so they could be numbered from 0 as well as "
                "from 1. If they are, every prompt's text is off by one line. Check one against "
                "its clip.",
                names));
        }
        return std::move(found_);
    }

private:
    bool take_best(const std::vector<Entries>& candidates, const Numbers& numbers,
                   bool of_category) {
        std::vector<ListFit> fits;
        for (const Entries& entries : candidates) {
            ListFit fit = fit_to(entries, numbers, first_);
            // A list that lacks some of the numbers can be trusted only because of its file name.
            const bool vouched = std::get<0>(fit.rank()) && !of_category;
            if (fit.texts.size() == numbers.size() || (vouched && !fit.texts.empty()))
                fits.push_back(std::move(fit));
        }
        if (fits.empty()) return false;
        const ListFit& best = *std::ranges::max_element(fits, {}, &ListFit::rank);
        std::vector<std::string> rivals;
        for (const ListFit& fit : fits) {
            if (fit.rank() == best.rank() && !fit.gives_same_as(best))
                rivals.push_back(fit.list->name);
        }
        if (!rivals.empty()) {
            found_.doubts.push_back(fmt::format(
                "The numbered prompts got their texts from {}, but would get others from {}. "
                "Move the wrong list away.",
                best.list->name, some_of(rivals)));
        }
        if (best.texts.size() < numbers.size()) {
            found_.doubts.push_back(fmt::format("{} has no text for {} of the numbered prompts.",
                                                best.list->name,
                                                numbers.size() - best.texts.size()));
        }
        if (numbers.contains(0) && best.first_id == 1) {
            found_.doubts.push_back(
                fmt::format("The clips are numbered from 0 and the prompts in {} from 1, so every "
                            "prompt's text may be off by one. Check one against its clip.",
                            best.list->name));
        }
        if (best.by_line) counted_.insert(best.list->name);
        proven_ = proven_ || (best.by_line && best.reaches_last_line);
        found_.texts.insert(best.texts.begin(), best.texts.end());
        return true;
    }

    const PromptLists& lists_;
    std::size_t first_;
    std::map<std::string, Numbers> by_category_;
    bool restarts_ = false;  // A number is in several categories.
    bool proven_ = false;
    std::set<std::string> counted_;
    Numbering found_;
};

}  // namespace

Numbering number_prompts(const Layout& layout, const PromptLists& lists) {
    return Numberer(layout, lists).run();
}

}  // namespace clipjury::scan
