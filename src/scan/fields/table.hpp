// Builds a folder's table of fields.
//
//   1. Split each folder and file name into fields, unless a pattern says how.
//   2. Cut a field of words in two where its halves recur as in a grid.
//   3. Merge the fields that determine each other.
//   4. Add what the clips tell of themselves, and hold the names against it.
#pragma once

#include "core/progress.hpp"
#include "scan/fields/field.hpp"
#include "scan/prompts/texts.hpp"

namespace clipjury::scan {

// All that was read from a folder's files. Tables and layouts point into it.
struct FolderFacts {
    FolderFacts(const Path& dir, const ProgressCallback& progress)
        : listing(list_folder(dir, progress)),
          lists(listing, progress),
          provenances(read_provenances(listing, lists.all(), progress)),
          texts(listing, lists, provenances) {}

    const Listing listing;
    const PromptLists lists;
    const Provenances provenances;
    const PromptTexts texts;
};

// The listing must have a clip. Throws Error if the pattern is faulty.
FieldTable build_table(const FolderFacts& facts, const std::string& pattern);

// Step 4, in told_fields.cpp. The fields come first, because they may make a cut needless.
std::vector<Field> told_fields(const FolderFacts& facts, FieldTable& table);
void add_told_fields(const FolderFacts& facts, std::vector<Field> told, FieldTable& table);

}  // namespace clipjury::scan
