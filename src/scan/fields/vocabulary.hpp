// The words that hint at a field's role. A word that is not here loses nothing but the hint.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/folder_rules.hpp"

namespace clipjury::scan {

// A word and its number: "cfg3.5", "cfg=3.5", "step_10k" or "20steps". The views point into a name.
struct KeyedNumber {
    std::string key;  // In lower case.
    std::string_view value;
    std::string_view whole;
    bool joined = false;  // No mark stands between the two.
};

// The words of a name. The "-4" of "1e-4" stays with its number.
std::vector<std::string_view> words_of(std::string_view name);
// Such as "42", "3.5", "3p5", "1e-4" or "10k".
bool is_quantity(std::string_view word);
// The same as a plain number: "000500" is 500, and "10k" is 10000.
std::string plain_quantity(std::string_view word);
std::vector<KeyedNumber> keyed_numbers(std::string_view name);

// Of a key in a name, or a generator's setting. Nothing for an unknown one, or one that counts.
std::optional<Role> role_of_key(std::string_view key);
// "take", "run" and the like. They mostly count takes, and sometimes prompts or experiments.
bool is_counting_key(std::string_view key);
// Whether it says nothing about a clip, as "outputs" and "sample" do.
bool is_plain_name(std::string_view name);

// From 0 to 1: whether the name holds that of a well-known family of video models.
double names_a_model_family(std::string_view name);
// Whether the word would follow a model's name, as "5B", "2.1", "t2v" or "pro" do.
bool is_variant_word(std::string_view word);
// Whether it has a version, or a word that tuners call their runs by, such as "baseline" or "fp8".
bool reads_as_variant(std::string_view name);
// Whether it is a phrase, or is numbered as in "prompt_3".
bool reads_as_prompt(std::string_view name);

}  // namespace clipjury::scan
