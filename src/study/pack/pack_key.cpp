#include "study/pack/pack_key.hpp"

#include <array>

#include "core/error.hpp"
#include "core/toml_reader.hpp"

namespace clipjury {
namespace {

using AliasMap = std::map<std::string, std::string>;

constexpr std::array<std::pair<std::string_view, AliasMap PackKey::*>, 4> key_sections{
    {{"model", &PackKey::models},
     {"prompt", &PackKey::prompts},
     {"seed", &PackKey::seeds},
     {"hash", &PackKey::hashes}}};

void unalias(const AliasMap& aliases, std::string& word) {
    if (const auto found = aliases.find(word); found != aliases.end()) word = found->second;
}

}  // namespace

void PackKey::translate(StoredEvent& stored) const {
    if (stored.subject) {
        unalias(models, stored.subject->model);
        unalias(prompts, stored.subject->prompt);
        unalias(seeds, stored.subject->seed);
    }
    if (stored.clip_seed) unalias(seeds, *stored.clip_seed);
    for (std::string& hash : stored.hashes) unalias(hashes, hash);
    for (std::string& model : stored.models) unalias(models, model);
    for (std::string& prompt : stored.prompts) unalias(prompts, prompt);
}

Path pack_key_path(const StudyPaths& paths, const std::string& pack) {
    // The id may come from someone else's file, so it must not lead out of the folder.
    return paths.packs() / Path(pack + ".toml").filename();
}

std::string pack_key_text(const PackKey& key) {
    std::string text =
        "# The key to a pack. Keep it here and do not send it: it names the models, and the\n"
        "# pack's scores cannot be read without it.\nformat = 1\n";
    for (const auto& [section, aliases] : key_sections) {
        for (const auto& [alias, real] : key.*aliases) {
            text += fmt::format("\n[[{}]]\nalias = {}\nreal = {}\n", section, toml_quote(alias),
                                toml_quote(real));
        }
    }
    return text;
}

PackKey read_pack_key(const StudyPaths& paths, const ScoreFileHead& returned) {
    const Path file = pack_key_path(paths, returned.pack);
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) {
        fail(
            "{} was scored in a pack, and its key, {}, is not there. Copy the score file to the "
            "study that the pack was made from, or put the key back.",
            returned.path.string(), file.string());
    }
    const TomlTable root = TomlTable::parse(read_text(file), file.string());
    root.require_format(1);
    PackKey key;
    for (const auto& [section, aliases] : key_sections) {
        for (const TomlTable& table : root.tables(section)) {
            (key.*aliases)[table.required_text("alias")] = table.text("real").value_or("");
        }
    }
    return key;
}

}  // namespace clipjury
