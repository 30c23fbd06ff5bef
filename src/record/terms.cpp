#include "record/terms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/formats/toml_edit.hpp"
#include "core/formats/toml_reader.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {
namespace {

void require_locked_margin(const Study& study, double locked) {
    if (locked == study.manifest().plan.margin) return;
    const Path file = study.paths().manifest;
    throw Error(
        fmt::format(
            "The margin locked with the rubric at the first score: it was {} and is now {}.",
            locked, study.manifest().plan.margin),
        {.in_terminal = fmt::format("To go back, write margin = {} under [scoring] in {}.", locked,
                                    file.string()),
         .button = "Put the margin back",
         .action = [=] {
             edit_manifest(file, [=](Manifest& edited) { edited.plan.margin = locked; });
         }});
}

}  // namespace

std::vector<std::string> shuffled_prompts(const Manifest& manifest) {
    std::multimap<std::uint64_t, std::string> by_hash;
    for (const ManifestPrompt& prompt : manifest.prompts) {
        by_hash.emplace(hash_text(fold(prompt.id)), prompt.id);
    }
    std::vector<std::string> ids;
    ids.reserve(by_hash.size());
    for (auto& [hash, id] : by_hash) ids.push_back(std::move(id));
    return ids;
}

std::string lock_terms(const Study& study) {
    const Manifest& manifest = study.manifest();
    TomlFields terms{{"race", fmt::format("{}", manifest.plan.race)},
                     {"margin", fmt::format("{}", manifest.plan.margin)},
                     {"blind_by_default", fmt::format("{}", manifest.blind_by_default)}};
    if (manifest.plan.race) terms.push_back({"prompts", toml_list(shuffled_prompts(manifest))});
    return toml_lines(terms);
}

std::optional<LockedTerms> parse_terms(const std::string& terms) {
    if (terms.empty()) return std::nullopt;
    const TomlTable table = TomlTable::parse(terms, "The settings that locked at the first score");
    return LockedTerms{.race = table.flag("race").value_or(false),
                       .margin = table.number("margin", 0, widest_margin).value_or(default_margin),
                       .prompts = table.texts("prompts"),
                       .blind_by_default = table.flag("blind_by_default").value_or(false)};
}

void require_locked_terms(const Study& study, const std::string& terms) {
    const auto locked = parse_terms(terms);
    if (!locked || study.is_pack()) return;
    require_locked_margin(study, locked->margin);
    if (!locked->race || study.manifest().plan.race) return;
    const Path file = study.paths().manifest;
    throw Error(
        "This study locked as a race at its first score, and the scores of a race cannot be read "
        "as a fixed study.",
        {.in_terminal =
             fmt::format("To go back, write race = true under [scoring] in {}.", file.string()),
         .button = "Make it a race again",
         .action = [=] {
             edit_manifest(file, [](Manifest& edited) { edited.plan.race = true; });
         }});
}

}  // namespace clipjury
