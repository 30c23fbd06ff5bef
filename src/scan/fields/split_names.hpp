// Splits one part of every clip's path, a folder or the file's name, into fields.
//
// A token that the names have in common is taken out, and what stands before and after it is split
// in turn. The tokens are, in order: the start of a listed prompt, a browser's " (1)", a date, a
// picture's size, a word with a number, and a plain number. What is left is a field of words.
#pragma once

#include <vector>

#include "scan/fields/field.hpp"
#include "scan/prompts/lists.hpp"

namespace clipjury::scan {

// In the order that they are written. They have no names and no level yet.
std::vector<Field> split_names(const Pieces& names, bool file_names, const PromptLists& lists);

Field field_of_words(const Pieces& words);

}  // namespace clipjury::scan
