#include "scan/texts.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

// Generators name a file after the start of its prompt, and each drops different punctuation.
std::string letters_and_digits(std::string_view text) {
    std::string kept = fold(text);
    std::erase_if(kept, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
    return kept;
}

// The number that a name such as "3", "003" or "prompt_3" stands for.
std::optional<std::size_t> prompt_number(std::string_view name) {
    const std::size_t start = name.find_last_not_of(digits) + 1;
    const std::string word = fold(without_separators(name.substr(0, start)));
    const std::string number(name.substr(start));
    if (number.empty() || number.size() > 9) return std::nullopt;
    if (!word.empty() && !listed("p prompt shot scene", word)) return std::nullopt;
    return std::stoul(number);
}

}  // namespace

PromptTexts::PromptTexts(const Listing& listing, const Workflows& workflows) {
    std::set<std::string_view> clip_names;
    for (const Found& clip : listing.clips) {
        clip_names.insert(clip.name);
        if (const auto found = workflows.find(clip.path); found != workflows.end())
            inside_clip_.emplace(&clip, Text{&clip, found->second.text});
    }
    for (const Found& file : listing.texts) {
        files_.push_back(&file);
        Text text{&file};
        try {
            text.words = trim(read_text(file.path));
            std::erase(text.words, '\r');
        } catch (const Error&) {
            unreadable_[&file] = "a text file that cannot be read as UTF-8; save it as that";
        }
        const std::string stem = letters_and_digits(last_part(file.name));
        if (stem == "prompt") {
            in_folder_.emplace(folder_part(file.name), text);
        } else if (listed("prompts promptlist promptslist", stem)) {
            add_list(text);
        } else if (clip_names.contains(file.name)) {
            beside_clip_.emplace(file.name, text);
        } else {
            named_.emplace(name_key(last_part(file.name)), text);
        }
    }
}

void PromptTexts::add_list(const Text& list) {
    // Line numbers mean something only within one list, so they come from the first.
    const bool numbered = lines_.empty();
    for (const std::string_view raw : split(list.words, "\n")) {
        const std::string_view line = trim(raw);
        if (line.empty() || line.starts_with('#')) continue;
        const Text whole{list.file, std::string(line)};
        if (numbered) lines_.push_back(whole);
        by_words_.emplace(letters_and_digits(line), whole);
        const std::size_t mark = line.find_first_of(":=|\t");
        if (mark == std::string_view::npos) continue;
        named_.emplace(name_key(line.substr(0, mark)),
                       Text{list.file, std::string(trim(line.substr(mark + 1)))});
    }
}

bool PromptTexts::marks(std::string_view folder) const { return in_folder_.contains(folder); }

const std::string* PromptTexts::beside(const Found& clip) const {
    const auto found = beside_clip_.find(clip.name);
    if (found != beside_clip_.end()) return &found->second.words;
    return inside_clip_.contains(&clip) ? &inside_clip_.at(&clip).words : nullptr;
}

bool PromptTexts::names(std::string_view prompt) const { return by_name(prompt) != nullptr; }

const PromptTexts::Text* PromptTexts::by_name(std::string_view prompt) const {
    if (const auto found = named_.find(name_key(prompt)); found != named_.end()) {
        return &found->second;
    }
    // A shorter name could begin a line by chance.
    constexpr std::size_t shortest = 6;
    const std::string start = letters_and_digits(prompt);
    const auto begins = [&](auto at) {
        return at != by_words_.end() && at->first.starts_with(start);
    };
    const auto first = by_words_.lower_bound(start);
    if (!begins(first)) return nullptr;
    const bool only = start.size() >= shortest && !begins(std::next(first));
    return only || first->first == start ? &first->second : nullptr;
}

const PromptTexts::Text* PromptTexts::by_number(std::string_view prompt, std::size_t first) const {
    const std::optional<std::size_t> number = prompt_number(prompt);
    return number && *number - first < lines_.size() ? &lines_[*number - first] : nullptr;
}

void PromptTexts::apply(const Reading& reading, ScanResult& result) const {
    // A prompt.txt speaks for a folder only if all the clips below it have one prompt.
    std::map<std::string_view, std::set<std::string_view>> prompts_below;
    std::size_t first_number = 1;
    for (const Label& label : reading) {
        for (std::string_view folder = label.clip->name;; folder = folder_part(folder)) {
            if (marks(folder)) prompts_below[folder].insert(label.prompt);
            if (folder.empty()) break;
        }
        if (prompt_number(label.prompt) == 0U) first_number = 0;
    }
    const auto nearby = [&](const Found& clip) -> const Text* {
        if (beside_clip_.contains(clip.name)) return &beside_clip_.at(clip.name);
        for (std::string_view folder = clip.name;; folder = folder_part(folder)) {
            if (prompts_below[folder].size() == 1) return &in_folder_.find(folder)->second;
            if (folder.empty()) return nullptr;
        }
    };

    std::map<std::string_view, const Text*> chosen;
    std::set<std::string_view> disputed;
    std::set<const Found*> used;
    bool counted_lines = false;
    for (const Label& label : reading) {
        const Text* text = nearby(*label.clip);
        if (text == nullptr) text = by_name(label.prompt);
        if (text == nullptr && inside_clip_.contains(label.clip))
            text = &inside_clip_.at(label.clip);
        if (text == nullptr) {
            text = by_number(label.prompt, first_number);
            counted_lines = counted_lines || text != nullptr;
        }
        if (text == nullptr || text->words.empty()) continue;
        used.insert(text->file);
        const Text* earlier = chosen.emplace(label.prompt, text).first->second;
        result.prompt_texts.emplace(label.prompt, text->words);
        if (earlier->words != text->words && disputed.insert(label.prompt).second) {
            result.assumptions.push_back(fmt::format(
                "{0} and {1} give different texts for the prompt {2}, and the first was "
                "taken. If the models were given different words, the comparison is not fair.",
                earlier->file->name + earlier->file->extension,
                text->file->name + text->file->extension, label.prompt));
        }
    }
    if (counted_lines) {
        result.assumptions.push_back(
            fmt::format("Prompt {} was taken to be the first line of {}.txt.", first_number,
                        lines_.front().file->name));
    }
    for (const Found* file : files_) {
        if (unreadable_.contains(file)) {
            result.skipped.push_back({file->path, unreadable_.at(file)});
        } else if (!used.contains(file)) {
            result.skipped.push_back({file->path, "a text file that gives no prompt its text"});
        }
    }
}

}  // namespace clipjury::scan
