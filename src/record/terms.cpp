#include "record/terms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/error.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "core/toml_edit.hpp"
#include "core/toml_reader.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {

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

LockedTerms terms_of(const Study& study) {
    const Manifest& manifest = study.manifest();
    LockedTerms terms{.race = manifest.plan.race, .margin = manifest.plan.margin};
    bool all_have_audio = true;
    for (const ModelId id : study.active_models()) {
        terms.models.push_back(manifest.model(id).name);
        all_have_audio = all_have_audio && manifest.model(id).audio;
    }
    for (const Axis& axis : study.rubric().axes) {
        if (all_have_audio || !axis.needs_audio) terms.axes.push_back(axis.id);
    }
    if (terms.race) {
        terms.prompts = shuffled_prompts(manifest);
        return terms;
    }
    std::set<PromptId> with_clips;
    for (const ManifestClip& clip : manifest.clips) with_clips.insert(clip.prompt);
    for (const PromptId id : with_clips) terms.prompts.push_back(manifest.prompt(id).id);
    return terms;
}

std::string lock_terms(const Study& study) {
    const LockedTerms terms = terms_of(study);
    return toml_lines({{"race", fmt::format("{}", terms.race)},
                       {"margin", fmt::format("{}", terms.margin)},
                       {"models", toml_list(terms.models)},
                       {"axes", toml_list(terms.axes)},
                       {"prompts", toml_list(terms.prompts)}});
}

std::optional<LockedTerms> parse_terms(const std::string& terms) {
    if (terms.empty()) return std::nullopt;
    const TomlTable table = TomlTable::parse(terms, "The terms that the first score locked");
    return LockedTerms{.race = table.flag("race").value_or(false),
                       .margin = table.number("margin", 0, widest_margin).value_or(default_margin),
                       .models = table.texts("models"),
                       .axes = table.texts("axes"),
                       .prompts = table.texts("prompts")};
}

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
