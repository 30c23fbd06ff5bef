#include "record/pack_key.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "core/error.hpp"
#include "core/formats/toml_edit.hpp"
#include "core/formats/toml_reader.hpp"
#include "record/score_folder.hpp"
#include "study/folder.hpp"

namespace clipjury {
namespace {

constexpr int pack_key_format = 2;

using AliasMap = std::map<std::string, std::string>;

constexpr std::array<std::pair<std::string_view, AliasMap PackKey::*>, 6> key_sections{
    {{"model", &PackKey::models},
     {"prompt", &PackKey::prompts},
     {"seed", &PackKey::seeds},
     {"hash", &PackKey::hashes},
     {"text", &PackKey::texts},
     {"shown", &PackKey::shown}}};

void unalias(const AliasMap& aliases, std::string& word) {
    if (const auto found = aliases.find(word); found != aliases.end()) word = found->second;
}

std::string pack_key_text(const PackKey& key) {
    std::string text = fmt::format(
        "# The key to a pack. Keep it here and do not send it: it names the models, and the\n"
        "# pack's scores cannot be read without it.\n"
        "format = {}\nrater = {}\nweb = {}\ncancelled = {}\nscores = {}\n",
        pack_key_format, toml_quote(key.rater), key.web, key.cancelled, key.scores);
    if (const auto& lock = key.lock) {
        text += fmt::format(
            "study_models = {}\nstudy_prompts = {}\n\n[lock]\nat = {:.6f}\nundelivered = \"{}\"\n"
            "rubric = {}\n",
            toml_list(key.study_models), toml_list(key.study_prompts), lock->at,
            name_of(lock->undelivered), toml_quote(lock->rubric));
        text += fmt::format("terms = {}\n", toml_quote(lock->terms));
    }
    std::map<std::string, std::vector<std::string>> held;
    for (const auto& [model, prompt] : key.holds) held[model].push_back(prompt);
    for (const auto& [model, prompts] : held) {
        text += fmt::format("\n[[holds]]\nmodel = {}\nprompts = {}\n", toml_quote(model),
                            toml_list(prompts));
    }
    for (const Subject& one : key.companions) {
        text += fmt::format("\n[[companion]]\nmodel = {}\nprompt = {}\nseed = {}\naxis = {}\n",
                            toml_quote(one.model), toml_quote(one.prompt), toml_quote(one.seed),
                            toml_quote(one.axis));
    }
    for (const auto& [section, aliases] : key_sections) {
        for (const auto& [alias, real] : key.*aliases) {
            text += fmt::format("\n[[{}]]\nalias = {}\nreal = {}\n", section, toml_quote(alias),
                                toml_quote(real));
        }
    }
    return text;
}

RubricLock read_key_lock(const TomlTable& table) {
    constexpr double any = std::numeric_limits<double>::max();
    return {.rubric = table.required_text("rubric"),
            .undelivered = undelivered_named(table.text("undelivered").value_or("")),
            .at = table.number("at", 0, any).value_or(0),
            .terms = table.text("terms").value_or("")};
}

}  // namespace

void PackKey::translate(StoredEvent& stored) const {
    if (stored.subject) {
        unalias(models, stored.subject->model);
        unalias(prompts, stored.subject->prompt);
        unalias(seeds, stored.subject->seed);
        const auto text = texts.find(stored.subject->prompt);
        if (text != texts.end() && gives_a_score(stored.event.kind))
            stored.event.text = text->second;
        const auto packed = shown.find(stored.subject->prompt);
        if (packed != shown.end() && gives_a_score(stored.event.kind) && stored.shown.empty())
            stored.shown = {packed->second};
    }
    if (stored.event.kind == EventKind::score && stored.subject &&
        companions.contains(*stored.subject))
        stored.event.repeat = true;
    if (stored.event.kind == EventKind::pick && shown.contains(stored.prompts.front()))
        stored.shown = {shown.at(stored.prompts.front())};
    if (stored.clip_seed) unalias(seeds, *stored.clip_seed);
    for (std::string& seed : stored.seeds) unalias(seeds, seed);
    for (std::string& hash : stored.hashes) unalias(hashes, hash);
    for (std::string& model : stored.models) unalias(models, model);
    for (std::string& prompt : stored.prompts) unalias(prompts, prompt);
    // What a pack leaves out was not added to the study later.
    if (lock && stored.event.kind == EventKind::plan) {
        stored.models = study_models;
        stored.prompts = study_prompts;
    }
}

void PackKey::complete(ScoreFile& returned) const {
    if (returned.lock) returned.lock->terms = lock ? lock->terms : "";
}

Path pack_key_path(const StudyPaths& paths, const std::string& pack) {
    // The id may come from someone else's file, so it must not lead out of the folder.
    return paths.packs() / Path(pack + ".toml").filename();
}

PackKey read_pack_key(const Path& file) {
    const TomlTable root = TomlTable::parse(read_text(file), file.string());
    root.require_format(pack_key_format);
    PackKey key{.id = file.stem().string(),
                .file = file,
                .rater = root.text("rater").value_or(""),
                .web = root.flag("web").value_or(false),
                .cancelled = root.flag("cancelled").value_or(false),
                .scores = root.integer("scores", 0, std::numeric_limits<int>::max()).value_or(0),
                .study_models = root.texts("study_models"),
                .study_prompts = root.texts("study_prompts")};
    if (const auto lock = root.table("lock")) key.lock = read_key_lock(*lock);
    for (const TomlTable& table : root.tables("holds")) {
        const std::string model = table.required_text("model");
        for (const std::string& prompt : table.texts("prompts")) key.holds.emplace(model, prompt);
    }
    for (const TomlTable& table : root.tables("companion")) {
        key.companions.insert({table.required_text("model"), table.required_text("prompt"),
                               table.text("seed").value_or(""), table.required_text("axis")});
    }
    for (const auto& [section, aliases] : key_sections) {
        for (const TomlTable& table : root.tables(section)) {
            (key.*aliases)[table.required_text("alias")] = table.text("real").value_or("");
        }
    }
    return key;
}

std::vector<PackKey> read_pack_keys(const StudyPaths& paths, std::vector<std::string>& problems) {
    std::vector<PackKey> keys;
    std::error_code ignored;
    if (!std::filesystem::is_directory(paths.packs(), ignored)) return keys;
    for (const Path& file : files_in(paths.packs(), ".toml")) {
        try {
            keys.push_back(read_pack_key(file));
        } catch (const Error& error) {
            problems.emplace_back(error.what());
        }
    }
    std::ranges::stable_sort(keys, {},
                             [](const PackKey& key) { return key.lock ? key.lock->at : 0; });
    return keys;
}

void register_pack(const Study& study, const PackKey& key) {
    make_folder(study.paths().packs());
    write_file(pack_key_path(study.paths(), key.id), pack_key_text(key));
}

std::vector<PackKey> cancel_pack(const Study& study, const std::string& id_or_rater) {
    const ScoreFolder folder = read_score_folder(study);
    std::vector<PackKey> cancelled;
    bool came_back = false;
    for (PackKey key : folder.packs) {
        const bool theirs = !key.rater.empty() && rater_key(key.rater) == rater_key(id_or_rater);
        if (key.id != id_or_rater && !theirs) continue;
        if (folder.returned(key.id)) {
            came_back = true;
            continue;
        }
        key.cancelled = true;
        write_file(key.file, pack_key_text(key));
        cancelled.push_back(std::move(key));
    }
    if (!cancelled.empty()) return cancelled;
    if (came_back) fail("That pack has come back with scores, so it cannot be cancelled.");
    fail("No pack has the id {0}, or was made for {0}.", id_or_rater);
}

}  // namespace clipjury
