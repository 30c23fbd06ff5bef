#include "scan/fields/field.hpp"

#include <unordered_map>

#include "scan/names.hpp"

namespace clipjury::scan {

std::vector<std::string_view> Field::distinct() const {
    std::vector<std::string_view> found;
    for (std::size_t clip = 0; clip < values.size(); ++clip) {
        if (groups.of[clip] == std::ssize(found)) found.emplace_back(values[clip]);
    }
    return found;
}

Field make_field(Field::Kind kind, const Pieces& values) {
    Field field{.kind = kind, .values = {values.begin(), values.end()}};
    std::unordered_map<std::string_view, std::string> keys;
    GroupsBuilder<std::string> builder;
    for (const std::string_view value : values) {
        const auto [known, is_new] = keys.try_emplace(value);
        if (is_new) known->second = value_key(value);
        value.data() == nullptr ? builder.skip() : builder.add(known->second);
    }
    field.groups = std::move(builder.groups);
    return field;
}

Groups groups_with(const FieldTable& table, const Roles& roles, Role role) {
    Groups all{std::vector(table.fields.front().values.size(), no_group)};
    for (std::size_t i = 0; i < roles.size(); ++i) {
        if (roles[i] == role) all = combined(all, table.fields[i].groups);
    }
    return all;
}

}  // namespace clipjury::scan
