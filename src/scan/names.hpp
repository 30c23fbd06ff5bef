// The parts of a file's name: folders, words and seeds. Every view points into the name given.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clipjury::scan {

inline constexpr std::string_view digits = "0123456789";
// A full stop is not one, so that "Wan2.2" and "kling-2.1" end in no number.
inline constexpr std::string_view separators = "_- ";
// Such a folder says nothing about the clips in it.
inline constexpr std::string_view plain_folder_names =
    "clip clips video videos out output outputs render renders result results downloads "
    "samples models prompts comfyui";

// Whether `word` is among the space-separated words of `list`.
bool listed(std::string_view list, std::string_view word);
bool is_number(std::string_view text);

// Where `inner`, which is a view into `outer`, starts in it.
inline std::size_t offset_in(std::string_view outer, std::string_view inner) {
    return static_cast<std::size_t>(inner.data() - outer.data());
}

// The pieces between any of `marks`, less the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view marks);
std::string_view without_separators(std::string_view text);
std::string_view last_part(std::string_view name);
std::string_view folder_part(std::string_view name);

// Equal for spellings that differ only in case, in how accents are encoded, or in separators.
std::string name_key(std::string_view name);

// Generators name a file after the start of its prompt, and each drops different punctuation.
std::string letters_and_digits(std::string_view text);

// The number that a name such as "3", "003" or "prompt_3" stands for.
std::optional<std::size_t> prompt_number(std::string_view name);

// A date, with its time of day if it has one, that stands as words of its own. Else empty.
std::string_view time_stamp_in(std::string_view part);

// For a sentence: "a, b and c", or "a, b, c and 9 more".
std::string some_of(std::vector<std::string> names);

// Those that `tags` lacks, in any spelling.
void add_tags(const std::vector<std::string>& more, std::vector<std::string>& tags);

// One folder or file name, cut at its seed.
struct SeedCut {
    std::string_view before;
    std::string_view seed;  // The digits.
    std::string_view after;
};

// A seed that says so: "seed42", "seed=42", "sample_1", "take2".
std::optional<SeedCut> named_seed(std::string_view part);

enum class SeedPlace { last, first, middle };

// A plain number that stands as a word there: "_42", "-0", "_00001_", " (2)". Not the number of
// "prompt_3" or "model-2", which is the name itself.
std::optional<SeedCut> bare_seed(std::string_view part, SeedPlace place);

// A seed that says so, or else a number at the end.
std::optional<SeedCut> final_seed(std::string_view part);
// The file's name up to that seed.
std::string_view without_seed(std::string_view name);

// ComfyUI's counter, which is five digits after a prefix. Empty if the name ends in none.
std::string_view counter_in(std::string_view name);

// From 0 to 1: whether the name holds that of a well-known family of video models.
double names_a_model_family(std::string_view name);
// Whether the word would follow a model's name, as "5B", "2.1", "t2v" or "pro" do.
bool is_variant_word(std::string_view word);

}  // namespace clipjury::scan
