#include "scan/prompts/texts.hpp"

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scan/names.hpp"
#include "scan/prompts/numbering.hpp"

namespace clipjury::scan {

// Finds the text of each clip of one layout.
class PromptTexts::Chooser {
public:
    Chooser(const PromptTexts& texts, const Layout& layout)
        : numbering(number_prompts(layout, texts.lists_)), texts_(texts), layout_(layout) {
        for (const Placement& placed : layout.clips) {
            for (std::string_view folder = placed.clip->name;; folder = folder_part(folder)) {
                if (texts.marks(folder)) prompts_below_[folder].insert(placed.prompt);
                if (folder.empty()) break;
            }
        }
    }

    // Every text that the clip has, the surest first.
    [[nodiscard]] std::vector<Text> texts_of(const Placement& placed) const {
        std::vector<Text> found;
        const Found& clip = *placed.clip;
        if (const Text* text = nearby(clip)) found.push_back(*text);
        const auto told = layout_.told.find(placed.prompt);
        const bool by_evidence = told != layout_.told.end();
        // Each category counts its prompts afresh.
        const bool named =
            !by_evidence && (placed.category.empty() || !is_number(placed.prompt_name));
        if (auto text = named ? texts_.by_name(placed.prompt_name) : std::nullopt)
            found.push_back(std::move(*text));
        const Provenance* own = by_evidence ? &told->second : texts_.provenances_.of(clip);
        if (own != nullptr && !own->text.empty()) {
            const bool cut = own->source == Provenance::Source::script_name;
            const ListedText* listed = texts_.lists_.by_words(own->text, cut);
            if (!cut || found.empty()) {
                found.push_back(listed != nullptr
                                    ? text_of(*listed)
                                    : Text{clip.path, clip.name + clip.extension, own->text});
            }
        }
        if (const auto listed = numbering.texts.find(placed.prompt);
            listed != numbering.texts.end())
            found.push_back(text_of(listed->second));
        std::erase_if(found, [](const Text& text) { return text.words.empty(); });
        return found;
    }

    const Numbering numbering;

private:
    // A prompt.txt applies to a folder only if all the clips below it have one prompt.
    [[nodiscard]] const Text* nearby(const Found& clip) const {
        if (texts_.beside_clip_.contains(clip.name)) return &texts_.beside_clip_.at(clip.name);
        for (std::string_view folder = clip.name;; folder = folder_part(folder)) {
            const auto below = prompts_below_.find(folder);
            if (below != prompts_below_.end() && below->second.size() == 1)
                return &texts_.in_folder_.find(folder)->second;
            if (folder.empty()) return nullptr;
        }
    }

    const PromptTexts& texts_;
    const Layout& layout_;
    std::map<std::string_view, std::set<std::string_view>> prompts_below_;
};

PromptTexts::PromptTexts(const Listing& listing, const PromptLists& lists,
                         const Provenances& provenances)
    : listing_(listing), lists_(lists), provenances_(provenances) {
    std::set<std::string_view> clip_names;
    for (const Found& clip : listing.clips) clip_names.insert(clip.name);
    for (const Found& file : listing.texts) {
        Text text{file.path, file.name + file.extension};
        try {
            text.words = trim(read_text(file.path));
            std::erase(text.words, '\r');
        } catch (const Error&) {
            unreadable_.insert(&file);
        }
        if (letters_and_digits(last_part(file.name)) == "prompt") {
            in_folder_.emplace(folder_part(file.name), std::move(text));
        } else if (clip_names.contains(file.name)) {
            beside_clip_.emplace(file.name, std::move(text));
        } else if (!is_named_as_list(file.name)) {
            named_.emplace(name_key(last_part(file.name)), std::move(text));
        }
    }
}

bool PromptTexts::marks(std::string_view folder) const { return in_folder_.contains(folder); }

const std::string* PromptTexts::named(std::string_view prompt) const {
    if (const auto found = named_.find(name_key(prompt)); found != named_.end())
        return &found->second.words;
    const ListedText* listed = lists_.by_name(prompt);
    return listed == nullptr ? nullptr : &listed->entry->text;
}

PromptTexts::Text PromptTexts::text_of(const ListedText& listed) {
    return {listed.list->path, listed.list->name, listed.entry->text, listed.entry};
}

std::optional<PromptTexts::Text> PromptTexts::by_name(std::string_view prompt) const {
    if (const auto found = named_.find(name_key(prompt)); found != named_.end())
        return found->second;
    const ListedText* listed = lists_.by_name(prompt);
    return listed == nullptr ? std::nullopt : std::optional(text_of(*listed));
}

PromptTexts::Applied PromptTexts::apply(const Layout& layout, ScanResult& result) const {
    const Chooser chooser(*this, layout);
    Applied applied;
    result.could_count_from_zero = chooser.numbering.could_count_from_zero;
    std::map<std::string_view, Text> chosen;
    std::map<std::string_view, std::pair<std::string, std::string>> disputed;
    for (const Placement& placed : layout.clips) {
        const std::string& prompt = placed.prompt;
        if (!placed.category.empty()) add_tags({placed.category}, result.prompt_tags[prompt]);
        const Provenance* own = provenances_.of(*placed.clip);
        if (own != nullptr && !own->image.empty()) applied.images.emplace(prompt, own->image);
        const std::vector<Text> texts = chooser.texts_of(placed);
        for (const Text& text : texts) {
            const Text& first = chosen.emplace(prompt, text).first->second;
            const bool same = letters_and_digits(first.words) == letters_and_digits(text.words);
            // A text that is merely less sure is no dispute, unless it is the clip's own.
            const bool own_text = own != nullptr && own->text == text.words;
            if (!same && (&text == &texts.front() || own_text))
                disputed.try_emplace(prompt, first.name, text.name);
            if (same || &text == &texts.front()) applied.used.insert(text.file);
            if (!same || text.entry == nullptr) continue;
            result.text_files.emplace(prompt, text.file);
            const std::vector<std::string>& tags = lists_.tags_of(*text.entry);
            if (!tags.empty()) add_tags(tags, result.prompt_tags[prompt]);
            if (!text.entry->image.empty()) applied.images.emplace(prompt, text.entry->image);
        }
    }
    for (auto& [prompt, text] : chosen) result.prompt_texts.emplace(prompt, std::move(text.words));
    for (const Placement& placed : layout.clips) {
        // VBench names each file with the prompt's very words.
        if (std::ranges::count(placed.prompt_name, ' ') >= 3)
            result.prompt_texts.emplace(placed.prompt, placed.prompt_name);
    }

    if (!disputed.empty()) {
        const auto& [prompt, files] = *disputed.begin();
        result.doubts.push_back(fmt::format(
            "{} and {} give different texts for the prompt {}, and the first was taken{}. If the "
            "models were given different words, the comparison is not fair.",
            files.first, files.second, prompt,
            disputed.size() == 1
                ? ""
                : fmt::format(" (this affects {} in all)", counted(disputed.size(), "prompt"))));
    }
    std::ranges::copy(chooser.numbering.assumptions, std::back_inserter(result.assumptions));
    std::ranges::copy(chooser.numbering.doubts, std::back_inserter(result.doubts));
    for (const Found& file : listing_.texts) {
        if (unreadable_.contains(&file)) {
            result.skipped.push_back(
                {file.path, "a text file that cannot be read as UTF-8; save it as that"});
        } else if (!applied.used.contains(file.path)) {
            result.skipped.push_back({file.path, "a text file that matches no prompt"});
        }
    }
    return applied;
}

}  // namespace clipjury::scan
