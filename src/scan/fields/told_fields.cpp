// The fields that come from the clips' metadata. They take priority over the file names.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "scan/fields/table.hpp"
#include "scan/fields/vocabulary.hpp"
#include "scan/names.hpp"
#include "scan/prompt_list.hpp"

namespace clipjury::scan {
namespace {

// An empty value means that the clip's metadata does not have it.
Field told_field(Field::Kind kind, const std::string& name, const std::vector<std::string>& told) {
    Pieces values(told.size());
    for (std::size_t clip = 0; clip < told.size(); ++clip) {
        if (!told[clip].empty()) values[clip] = told[clip];
    }
    Field field = make_field(kind, values);
    field.name = name;
    return field;
}

// Sorts the clips by the prompts that they tell, under a key that all spellings of a text share.
class ToldPrompts {
public:
    explicit ToldPrompts(const FolderFacts& facts)
        : keys(facts.listing.clips.size()), facts_(facts) {
        group_by_text();
        for (std::size_t clip = 0; clip < keys.size() && !prompts.empty(); ++clip) {
            if (keys[clip].empty()) keys[clip] = text_named_by(facts.listing.clips[clip].name);
        }
        tell_images_apart();
    }

    std::vector<std::string> keys;  // For each clip.
    std::map<std::string, Provenance> prompts;

private:
    [[nodiscard]] const Provenance* told_by(std::size_t clip) const {
        return facts_.provenances.of(facts_.listing.clips[clip]);
    }

    // A text that is cut short joins the one that it begins.
    void group_by_text() {
        std::map<std::string, std::set<std::string>> writers_of;
        for (std::size_t clip = 0; clip < keys.size(); ++clip) {
            const Provenance* known = told_by(clip);
            if (known == nullptr || !known->tells_prompt()) continue;
            const bool cut = known->source == Provenance::Source::script_name;
            const std::string* listed = cut ? facts_.texts.named(known->text) : nullptr;
            Provenance prompt{.text = listed != nullptr ? *listed : known->text,
                              .source = known->source};
            std::string& key = keys[clip] = letters_and_digits(prompt.text);
            if (key.empty()) key = prompt.text + "/" + known->image;
            // Whole texts count as one writer's, so that none is taken for the start of another.
            writers_of[key].insert(cut ? known->model + "/" : "");
            Provenance& kept = prompts.emplace(key, prompt).first->second;
            if (!cut && kept.source == Provenance::Source::script_name) kept = prompt;
        }
        const std::map<std::string, std::string> whole = completions(writers_of);
        for (std::string& key : keys) {
            if (whole.contains(key) && !writers_of.at(key).contains("")) key = whole.at(key);
        }
    }

    // The key of the one text that begins with a clip's name, less any number after it; or empty.
    [[nodiscard]] std::string text_named_by(std::string_view name) const {
        name = last_part(name);
        name = name.substr(0, name.find_last_not_of("0123456789_- ()") + 1);
        const std::string* text = facts_.texts.named(name);
        const std::string start = letters_and_digits(text != nullptr ? *text : name);
        const auto begins = [&](auto at) {
            return at != prompts.end() && at->first.starts_with(start);
        };
        const auto first = prompts.lower_bound(start);
        constexpr std::size_t shortest = 6;
        const bool only = start.size() >= shortest && begins(first) && !begins(std::next(first));
        return only ? first->first : "";
    }

    // Models may be given one image under different names, so it counts only where one model has a
    // text with several.
    void tell_images_apart() {
        std::map<std::pair<std::string, std::string>, std::set<std::string>> images;
        std::set<std::string> with_several;
        for (std::size_t clip = 0; clip < keys.size(); ++clip) {
            const Provenance* known = told_by(clip);
            if (known == nullptr || keys[clip].empty()) continue;
            const std::string folder(folder_part(facts_.listing.clips[clip].name));
            auto& seen = images[{keys[clip], known->model.empty() ? folder : known->model}];
            seen.insert(known->image);
            if (seen.size() > 1) with_several.insert(keys[clip]);
        }
        for (std::size_t clip = 0; clip < keys.size(); ++clip) {
            if (told_by(clip) == nullptr || keys[clip].empty()) continue;
            Provenance prompt = prompts.at(keys[clip]);
            if (!with_several.contains(keys[clip]) && !prompt.text.empty()) continue;
            prompt.image = told_by(clip)->image;
            keys[clip] += "/" + prompt.image;
            prompts[keys[clip]] = std::move(prompt);
        }
    }

    const FolderFacts& facts_;
};

struct Namesake {
    Field* field = nullptr;
    std::map<int, int> groups;  // Its group for each of the told field's.
    std::vector<std::size_t> misfiled;
};

// The field of the names that sorts the most clips as `told` does, if it does so for most.
Namesake find_namesake(const Field& told, Role role, std::vector<Field>& fields) {
    Namesake best;
    for (Field& field : fields) {
        const Grid grid(told.groups, field.groups);
        const bool by_chance = grid.cells == told.groups.clips() && !field.is_named();
        const bool models = std::ranges::any_of(field.distinct(), [](std::string_view name) {
            return names_a_model_family(name) == 1 || reads_as_variant(name);
        });
        if ((!field.is_named() && (field.kind != Field::Kind::number || role != Role::prompt)) ||
            field.known.value_or(role) != role || is_counting_key(field.key) || by_chance ||
            grid.rows < 2 || (role == Role::prompt && models && grid.cells == told.groups.clips()))
            continue;
        Namesake found{&field, counterparts(told.groups, field.groups)};
        for (std::size_t clip = 0; clip < told.values.size(); ++clip) {
            const auto usual = found.groups.find(told.groups.of[clip]);
            if (told.has(clip) && field.has(clip) &&
                (usual == found.groups.end() || usual->second != field.groups.of[clip]))
                found.misfiled.push_back(clip);
        }
        if (5 * std::ssize(found.misfiled) > told.groups.clips()) continue;
        const auto rank = [](const Namesake& one) {
            return std::pair(one.misfiled.size(), !one.field->is_named());
        };
        if (best.field == nullptr || rank(found) < rank(best)) best = std::move(found);
    }
    return best;
}

// Gives `told` the namesake's names, and its values for the clips that tell nothing.
void take_names(Field& told, const Namesake& namesake, FieldTable& table) {
    const std::vector<std::string_view> names = namesake.field->distinct();
    std::vector<std::string> values = told.values;
    for (std::size_t clip = 0; clip < values.size(); ++clip) {
        const auto usual = namesake.groups.find(told.groups.of[clip]);
        if (!told.has(clip)) values[clip] = namesake.field->values[clip];
        if (usual == namesake.groups.end()) continue;
        values[clip] = names[static_cast<std::size_t>(usual->second)];
        if (told.kind == Field::Kind::told_text)
            table.told_prompts.emplace(values[clip], table.told_prompts.at(told.values[clip]));
    }
    told = told_field(told.kind, told.name, values);
}

}  // namespace

std::vector<Field> told_fields(const FolderFacts& facts, FieldTable& table) {
    if (facts.provenances.by_clip.empty()) return {};
    const std::vector<Found>& clips = facts.listing.clips;
    const ToldPrompts sorted(facts);
    PromptIds ids;
    std::vector<std::string> prompts(clips.size());
    std::vector<std::string> models(clips.size());
    std::vector<std::string> seeds(clips.size());
    std::map<std::string, std::vector<std::string>> settings;
    for (std::size_t clip = 0; clip < clips.size(); ++clip) {
        if (!sorted.keys[clip].empty()) {
            const Provenance& prompt = sorted.prompts.at(sorted.keys[clip]);
            prompts[clip] = ids.id_for(prompt.text, prompt.image);
            table.told_prompts.emplace(prompts[clip], prompt);
        }
        const Provenance* known = facts.provenances.of(clips[clip]);
        if (known == nullptr) continue;
        models[clip] = known->model;
        seeds[clip] = known->seed;
        for (const auto& [key, value] : known->settings) {
            if (settings.size() < max_told_settings || settings.contains(key))
                settings.try_emplace(key, clips.size()).first->second[clip] = value;
        }
    }
    std::vector<Field> fields{told_field(Field::Kind::told_text, "text", prompts),
                              told_field(Field::Kind::told_model, "weights", models),
                              told_field(Field::Kind::told_seed, "stored seed", seeds)};
    for (const auto& [key, values] : settings) {
        Field setting = told_field(Field::Kind::setting, key, values);
        setting.key = key;
        if (setting.varies()) fields.push_back(std::move(setting));
    }
    std::erase_if(fields, [](const Field& field) { return field.groups.count == 0; });
    return fields;
}

void add_told_fields(const FolderFacts& facts, std::vector<Field> told, FieldTable& table) {
    std::vector<Field> added;
    for (Field& field : told) {
        const Role role = field.kind == Field::Kind::told_text ? Role::prompt : Role::model;
        const bool is_axis = role == Role::prompt || field.kind == Field::Kind::told_model;
        const Namesake namesake = is_axis ? find_namesake(field, role, table.fields) : Namesake{};
        if (namesake.field != nullptr && namesake.misfiled.empty() &&
            combined(namesake.field->groups, field.groups).clips() ==
                namesake.field->groups.clips()) {
            namesake.field->known = role;
            continue;
        }
        if (namesake.field != nullptr) {
            take_names(field, namesake, table);
            field.known = role;
            namesake.field->known = Role::ignore;
        }
        std::vector<std::string> misfiled;
        misfiled.reserve(namesake.misfiled.size());
        for (const std::size_t clip : namesake.misfiled)
            misfiled.push_back(facts.listing.clips[clip].name +
                               facts.listing.clips[clip].extension);
        if (!misfiled.empty()) {
            table.doubts.push_back(
                fmt::format("The names disagree with what the files themselves say about the {} of "
                            "{}. What the files say was used.",
                            name_of(role), some_of(misfiled)));
        }
        if (std::ranges::count(table.fields, field.name, &Field::name) > 0)
            field.name = "stored " + field.name;
        added.push_back(std::move(field));
    }
    std::ranges::move(added, std::back_inserter(table.fields));
}

}  // namespace clipjury::scan
