// The prompt texts that a folder holds: in prompt.txt, in a file beside a clip, in a list, or
// inside a clip.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "scan/reading.hpp"
#include "scan/workflow.hpp"

namespace clipjury::scan {

class PromptTexts {
public:
    // The listing must outlive this.
    PromptTexts(const Listing& listing, const Workflows& workflows);

    // Whether a prompt.txt is in this folder, which is named as clips are.
    [[nodiscard]] bool marks(std::string_view folder) const;
    // The text of the file with the clip's own name, or else the one inside the clip, or null.
    [[nodiscard]] const std::string* beside(const Found& clip) const;
    // Whether a list, or a text file that is beside no clip, goes by this name.
    [[nodiscard]] bool names(std::string_view prompt) const;

    // Adds the texts to `result`, with what was assumed and the files that were of no use. Each
    // prompt must have one spelling in `reading`.
    void apply(const Reading& reading, ScanResult& result) const;

private:
    struct Text {
        const Found* file = nullptr;
        std::string words;
    };

    void add_list(const Text& list);
    [[nodiscard]] const Text* by_name(std::string_view prompt) const;
    [[nodiscard]] const Text* by_number(std::string_view prompt, std::size_t first) const;

    std::map<std::string, Text, std::less<>> in_folder_;
    std::map<std::string, Text, std::less<>> beside_clip_;
    std::map<const Found*, Text> inside_clip_;
    std::map<std::string, Text> named_;     // By name_key().
    std::map<std::string, Text> by_words_;  // Each line of a list, by its letters and digits.
    std::vector<Text> lines_;
    std::vector<const Found*> files_;
    std::map<const Found*, std::string> unreadable_;
};

}  // namespace clipjury::scan
