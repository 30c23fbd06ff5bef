// A folder as a table: a row for each clip, and a field for each thing that its path or its tags
// say of it. docs/reference/init.md gives the rules.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/folder_rules.hpp"
#include "scan/evidence/provenance.hpp"
#include "scan/fields/groups.hpp"

namespace clipjury::scan {

// A piece of each clip's name. It has no data where the clip lacks the field, and is merely empty
// where that is the clip's value, as with "tea" beside "tea_cfg3".
using Pieces = std::vector<std::string_view>;

struct Field {
    // Seeds are tried in this order, so that a true seed comes before a mere count.
    enum class Kind {
        keyed,       // A word and a number, such as "cfg_3".
        number,      // With no word.
        told_seed,   // By the clip's tags, or by a file that speaks for it.
        counter,     // ComfyUI's.
        date,        // With the time of day, if there is one.
        words,       // Any other piece of a name.
        setting,     // Told.
        told_model,  // The weights and LoRAs.
        told_text,   // The prompt.
        folder,      // The name of the scanned folder, for want of a model or a prompt.
    };

    std::string name;
    Kind kind = Kind::words;
    std::string key;            // In lower case: the "cfg" of "cfg_3", or a setting's name.
    std::optional<Role> known;  // Beyond doubt: by its key, a pattern, or what the clips tell.
    int level = -1;             // Which part of the path it is in, from the outermost.
    bool in_file_name = false;
    std::vector<std::string> values;  // For each clip.
    Pieces pieces;                    // Where each value is written, with its key. Empty if told.
    Groups groups;

    [[nodiscard]] bool varies() const { return groups.varies(); }
    [[nodiscard]] bool has(std::size_t clip) const { return groups.of[clip] != no_group; }
    [[nodiscard]] bool is_named() const { return kind == Kind::words || kind == Kind::keyed; }
    // One spelling of each value, by group.
    [[nodiscard]] std::vector<std::string_view> distinct() const;
};

// Values that differ only in spelling, or in leading zeros, are one group.
Field make_field(Field::Kind kind, const Pieces& values);

struct FieldTable {
    std::vector<Field> fields;  // Those of the path in its order, and then the others.
    std::map<std::string, Provenance> told_prompts;  // By their values in the told text's field.
    std::vector<std::string> doubts;                 // Whatever the roles are.
};

// One for each field.
using Roles = std::vector<Role>;

// The groups that the fields with this role make together.
Groups groups_with(const FieldTable& table, const Roles& roles, Role role);

}  // namespace clipjury::scan
