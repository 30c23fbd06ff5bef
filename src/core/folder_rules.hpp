// How a folder's files are read as models, prompts and seeds. A study keeps these rules, so that
// files which come later are read in the same way.
#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace clipjury {

// What a field of the files' names or tags stands for.
enum class Role { model, prompt, seed, tag, ignore };

inline constexpr std::array all_roles{Role::model, Role::prompt, Role::seed, Role::tag,
                                      Role::ignore};

inline std::string_view name_of(Role role) {
    constexpr std::array names{"model", "prompt", "seed", "tag", "ignore"};
    return names.at(static_cast<std::size_t>(std::to_underlying(role)));
}

struct FolderRules {
    std::map<std::string, Role> roles;  // By the field's name. Any other field's is worked out.
    std::string pattern;                // If there is one, it cuts the names into fields.
    bool count_from_zero = false;       // Prompt 1 is a list's second line, though there is no 0.

    bool operator==(const FolderRules&) const = default;
};

}  // namespace clipjury
