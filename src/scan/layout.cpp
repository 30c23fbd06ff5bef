#include "scan/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "core/text.hpp"
#include "scan/fields/vocabulary.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

using FieldsOfRole = std::vector<const Field*>;

FieldsOfRole fields_with(const FieldTable& table, const Roles& roles, Role role) {
    FieldsOfRole found;
    for (std::size_t i = 0; i < roles.size(); ++i) {
        if (roles[i] == role) found.push_back(&table.fields[i]);
    }
    return found;
}

// Neighbours in a name stay as they are written, as in "wan_cfg3". Empty if the clip lacks a field
// that it needs.
std::string joined_name(const FieldsOfRole& fields, std::size_t clip, std::string_view between) {
    std::string name;
    const Field* last = nullptr;
    for (const Field* field : fields) {
        if (!field->has(clip) && field->kind != Field::Kind::setting) return {};
        if (field->values[clip].empty()) continue;
        if (last != nullptr && last + 1 == field && field->level >= 0 &&
            last->level == field->level) {
            name += lying_between(last->pieces[clip], field->pieces[clip]);
        } else if (last != nullptr) {
            name += between;
        }
        if (field->kind == Field::Kind::setting) name += field->key + "=";
        name += field->kind == Field::Kind::keyed ? field->pieces[clip] : field->values[clip];
        last = field;
    }
    std::ranges::replace(name, '/', ' ');
    return name.empty() && !fields.empty() ? "default" : name;
}

std::map<std::string, std::string> settings_of(const FieldsOfRole& fields, std::size_t clip) {
    std::map<std::string, std::string> settings;
    for (const Field* field : fields) {
        const std::string& value = field->values[clip];
        if (!field->varies() || value.empty()) continue;
        if (!field->key.empty()) settings.emplace(field->key, plain_quantity(value));
        if (field->kind != Field::Kind::words) continue;
        for (const KeyedNumber& one : keyed_numbers(value)) {
            if (role_of_key(one.key) == Role::model)
                settings.emplace(one.key, plain_quantity(one.value));
        }
    }
    settings.erase("model");
    return settings;
}

// Gives every name the first of its spellings, and says so.
void unify_spellings(Layout& layout, std::string Placement::* member, std::string_view noun) {
    std::map<std::string, std::string> kept_for;  // By key.
    std::map<std::string, std::string> spelt;
    for (Placement& clip : layout.clips) {
        std::string& name = clip.*member;
        const auto [spelling, is_new] = spelt.try_emplace(name);
        if (is_new) spelling->second = kept_for.emplace(value_key(name), name).first->second;
        if (is_new && spelling->second != name) {
            layout.assumptions.push_back(
                fmt::format("{} and {} were taken to be one {}.", spelling->second, name, noun));
        }
        name = spelling->second;
    }
}

// Where two categories have a prompt of one name, each is a prompt of its own.
void qualify_prompts(Layout& layout) {
    std::map<std::string, std::set<std::string>> categories_of;
    for (const Placement& placed : layout.clips)
        categories_of[placed.prompt].insert(placed.category);
    const bool restarts = std::ranges::any_of(categories_of, [](const auto& entry) {
        return prompt_number(entry.first) && entry.second.size() > 1;
    });
    for (Placement& placed : layout.clips) {
        if (restarts || categories_of[placed.prompt].size() > 1)
            placed.prompt = placed.category + "-" + placed.prompt;
    }
}

// A clip takes its first seed, and further ones only while another clip has its place.
void give_seeds(const Listing& listing, FieldsOfRole fields, Layout& layout) {
    std::ranges::stable_sort(fields, {}, [](const Field* field) {
        return std::tuple(field->key == "copy", field->kind, field->key != "seed");
    });
    for (const Field* field : fields) {
        const auto value_of = [&](const Placement& placed) -> const std::string& {
            return field->values[static_cast<std::size_t>(placed.clip - listing.clips.data())];
        };
        std::map<std::tuple<std::string, std::string, std::string>, std::set<std::string>> values;
        for (const Placement& placed : layout.clips)
            values[{placed.model, placed.prompt, placed.seed}].insert(value_of(placed));
        for (Placement& placed : layout.clips) {
            if (placed.seed.empty()) {
                placed.seed = value_of(placed);
            } else if (!value_of(placed).empty() &&
                       values.at({placed.model, placed.prompt, placed.seed}).size() > 1) {
                placed.seed += "-" + value_of(placed);
            }
        }
    }
}

}  // namespace

Layout lay_out(const Listing& listing, const FieldTable& table, const Roles& roles) {
    const FieldsOfRole models = fields_with(table, roles, Role::model);
    const FieldsOfRole prompts = fields_with(table, roles, Role::prompt);
    const FieldsOfRole tags = fields_with(table, roles, Role::tag);
    const auto told = std::ranges::find(prompts, Field::Kind::told_text, &Field::kind);
    Layout layout;
    for (std::size_t clip = 0; clip < listing.clips.size(); ++clip) {
        Placement placed{.clip = &listing.clips[clip],
                         .model = joined_name(models, clip, " "),
                         .prompt = joined_name(prompts, clip, "-"),
                         .category = joined_name(tags, clip, "-")};
        if (placed.model.empty() || placed.prompt.empty()) continue;
        placed.prompt_name = placed.prompt;
        if (!layout.settings.contains(placed.model))
            layout.settings.emplace(placed.model, settings_of(models, clip));
        layout.clips.push_back(std::move(placed));
    }
    unify_spellings(layout, &Placement::model, "model");
    unify_spellings(layout, &Placement::prompt, "prompt");
    if (!tags.empty()) qualify_prompts(layout);
    for (const Placement& placed : layout.clips) {
        if (told == prompts.end()) break;
        const auto prompt = table.told_prompts.find(
            (*told)->values[static_cast<std::size_t>(placed.clip - listing.clips.data())]);
        if (prompt != table.told_prompts.end()) layout.told.emplace(placed.prompt, prompt->second);
    }
    give_seeds(listing, fields_with(table, roles, Role::seed), layout);
    return layout;
}

std::vector<std::string> names_in(const std::vector<Placement>& clips,
                                  std::string Placement::* member) {
    std::set<std::string_view> distinct;
    for (const Placement& clip : clips) distinct.insert(clip.*member);
    std::vector<std::string> names(distinct.begin(), distinct.end());
    std::ranges::sort(names, natural_less);
    return names;
}

}  // namespace clipjury::scan
