// The prompt texts that a folder holds: in prompt.txt, in a file beside a clip, in a list, or
// inside a clip.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "scan/layout.hpp"
#include "scan/prompts/lists.hpp"

namespace clipjury::scan {

class PromptTexts {
public:
    // All three must outlive this.
    PromptTexts(const Listing& listing, const PromptLists& lists, const Provenances& provenances);

    // Whether a prompt.txt is in this folder, which is named as clips are.
    [[nodiscard]] bool marks(std::string_view folder) const;
    // The text that goes by this name, or null.
    [[nodiscard]] const std::string* named(std::string_view prompt) const;

    struct Applied {
        std::set<Path> used;
        std::map<std::string, std::string> images;  // By prompt: the input image, as written.
    };
    // Adds the texts and tags to `result`, with what was assumed and doubted, and the text files
    // that were of no use. Each prompt must have one spelling in `layout`.
    Applied apply(const Layout& layout, ScanResult& result) const;

private:
    struct Text {
        Path file;
        std::string name;  // The file's, for messages.
        std::string words;
        const ListEntry* entry = nullptr;  // If it came from a list.
    };
    class Chooser;

    static Text text_of(const ListedText& listed);
    [[nodiscard]] std::optional<Text> by_name(std::string_view prompt) const;

    const Listing& listing_;
    const PromptLists& lists_;
    const Provenances& provenances_;
    std::map<std::string, Text, std::less<>> in_folder_;
    std::map<std::string, Text, std::less<>> beside_clip_;
    std::map<std::string, Text> named_;  // By name_key().
    std::set<const Found*> unreadable_;
};

}  // namespace clipjury::scan
