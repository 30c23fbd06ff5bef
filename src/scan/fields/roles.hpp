// Suggests each field's role, and says where that is only a guess.
//
//   1. A role that the user gave stands. So does one that a key, a pattern or the clips' tags give.
//   2. The model and the prompt go to the pair of fields that fits them best (axes.cpp).
//   3. Any other field matters only if it tells apart clips of one model and prompt. It is then a
//      take, or one more thing to compare. Where nothing says which, its role is a guess.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "scan/fields/table.hpp"

namespace clipjury::scan {

struct Suggestion {
    Roles roles;                    // None is the model or the prompt if the names show neither.
    std::set<std::size_t> guesses;  // Positions in the table.
};

Suggestion suggest_roles(const FolderFacts& facts, const FieldTable& table,
                         const std::map<std::string, Role>& given);

// The suggested roles, and then the likeliest others that give each clip a place of its own.
std::vector<Roles> possible_roles(const FieldTable& table, const Suggestion& suggested,
                                  const std::map<std::string, Role>& given);

}  // namespace clipjury::scan
