// Finds a handle by a name that is spelt in any letter case.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "core/text.hpp"

namespace clipjury {

template <typename Id>
class NameIndex {
public:
    // False if the name is taken.
    bool add(const std::string& name, Id id) {
        if (!ids_.emplace(fold(name), id).second) return false;
        ids_.emplace(name, id);  // Most look-ups use this spelling, and so need no folding.
        return true;
    }

    [[nodiscard]] std::optional<Id> find(const std::string& name) const {
        auto found = ids_.find(name);
        if (found == ids_.end()) found = ids_.find(fold(name));
        return found == ids_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::unordered_map<std::string, Id> ids_;
};

}  // namespace clipjury
