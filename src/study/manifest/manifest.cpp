#include "study/manifest/manifest.hpp"

#include <fmt/core.h>

#include <limits>
#include <map>
#include <tuple>

#include "core/formats/toml_reader.hpp"
#include "core/text.hpp"
#include "media/limits.hpp"
#include "study/manifest/name_index.hpp"
#include "study/manifest/plan_settings.hpp"

namespace clipjury {
namespace {

std::string trimmed_text(const TomlTable& table, std::string_view key) {
    return std::string(trim(table.text(key).value_or("")));
}

std::vector<TomlTable> tables_up_to(const TomlTable& root, std::string_view key,
                                    std::size_t limit) {
    std::vector<TomlTable> tables = root.tables(key);
    if (tables.size() > limit) {
        tables[limit].refuse(key, fmt::format("is past the limit of {} in one study", limit));
    }
    return tables;
}

ClipSpec read_spec(const TomlTable& table) {
    table.allow_only({"duration", "width", "height", "fps"});
    return {.duration = table.number("duration", 0.01, to_seconds(max_clip_length)),
            .width = table.integer("width", 1, max_picture_side),
            .height = table.integer("height", 1, max_picture_side),
            .fps = table.number("fps", 0.1, 1000)};
}

void read_scoring(const TomlTable& table, Manifest& manifest) {
    table.allow_only({"panes", "repeats", "round", "undelivered", "trim", "crop", "race", "margin",
                      "raters", "minutes", "first_look", "baseline", "test", "method", "question"});
    ScoringOptions& options = manifest.scoring;
    options.panes = table.integer("panes", 1, max_panes).value_or(options.panes);
    options.repeats = table.number("repeats", 0, 1).value_or(options.repeats);
    options.round = table.integer("round", 0, max_study_prompts).value_or(options.round);
    if (const auto rule = table.choice("undelivered", {"exclude", "worst", "refusals"})) {
        manifest.undelivered = static_cast<Undelivered>(*rule);
        manifest.undelivered_unset = false;
    }
    manifest.trim = table.flag("trim");
    manifest.crop = table.flag("crop");
}

FolderRules read_fields(const TomlTable& table) {
    table.allow_only({"model", "prompt", "seed", "tag", "ignore", "pattern", "count_from_zero"});
    FolderRules rules{.pattern = trimmed_text(table, "pattern"),
                      .count_from_zero = table.flag("count_from_zero").value_or(false)};
    for (const Role role : all_roles) {
        for (const std::string& field : table.texts(name_of(role))) {
            if (!rules.roles.emplace(field, role).second)
                table.refuse(name_of(role), "has a field that is listed twice. Remove one");
        }
    }
    return rules;
}

Region read_mask(const TomlTable& table) {
    table.allow_only({"x", "y", "width", "height"});
    const auto fraction = [&](std::string_view key) {
        const auto value = table.number(key, 0, 1);
        if (!value) table.refuse(key, "is missing. Give it as a fraction of the picture");
        return *value;
    };
    const Region mask{fraction("x"), fraction("y"), fraction("width"), fraction("height")};
    if (mask.width == 0 || mask.x == 1) table.refuse("width", "covers none of the picture");
    if (mask.height == 0 || mask.y == 1) table.refuse("height", "covers none of the picture");
    return mask;
}

ManifestModel read_model(const TomlTable& table) {
    table.allow_only({"name", "display_name", "audio", "price", "price_per_second", "matrix",
                      "withdrawn", "command", "settings", "formerly"});
    ManifestModel model{.name = std::string(trim(table.required_text("name"))),
                        .audio = table.flag("audio").value_or(true),
                        .price = table.number("price", 0, 1'000'000),
                        .withdrawn = table.flag("withdrawn").value_or(false),
                        .command = table.texts("command"),
                        .line = table.line(),
                        .display_name = trimmed_text(table, "display_name"),
                        .price_per_second = table.number("price_per_second", 0, 1'000'000),
                        .settings = table.texts_by_key("settings"),
                        .formerly = table.texts("formerly")};
    if (const auto matrix = table.choice("matrix", {"bt601", "bt709"})) {
        model.matrix = *matrix == 0 ? Matrix::bt601 : Matrix::bt709;
    }
    return model;
}

ManifestPrompt read_prompt(const TomlTable& table) {
    table.allow_only({"id", "text", "reference", "tags", "skip", "presentation"});
    const std::optional<std::string> shown = table.text("presentation");
    if (shown && !parse_presentation(*shown)) table.refuse("presentation", "is damaged");
    return {.id = std::string(trim(table.required_text("id"))),
            .text = trimmed_text(table, "text"),
            .reference = table.text("reference").value_or(""),
            .line = table.line(),
            .tags = table.texts("tags"),
            .skip = table.flag("skip").value_or(false),
            .presentation = shown.and_then(parse_presentation)};
}

ClipIdentity read_identity(const TomlTable& table) {
    constexpr double large = 1e15;
    constexpr int any_side = std::numeric_limits<int>::max();
    return {.hash = trimmed_text(table, "hash"),
            .bytes = static_cast<std::uintmax_t>(table.number("bytes", 0, large).value_or(0)),
            .size = {table.integer("width", 0, any_side).value_or(0),
                     table.integer("height", 0, any_side).value_or(0)},
            .fps = table.number("fps", 0, large).value_or(0),
            .seconds = table.number("duration", 0, large).value_or(0),
            .sound = table.flag("sound").value_or(false)};
}

ManifestClip read_clip(const TomlTable& table, const NameIndex<ModelId>& models,
                       const NameIndex<PromptId>& prompts) {
    table.allow_only({"model", "prompt", "seed", "file", "status", "attempts", "prompt_text",
                      "hash", "bytes", "width", "height", "fps", "duration", "sound", "same_as",
                      "star"});
    const auto model = models.find(std::string(trim(table.required_text("model"))));
    if (!model) table.refuse("model", "is not the name of any [[model]]. Correct it, or add one");
    const auto prompt = prompts.find(std::string(trim(table.required_text("prompt"))));
    if (!prompt) table.refuse("prompt", "is not the id of any [[prompt]]. Correct it, or add one");
    ManifestClip clip{.model = *model,
                      .prompt = *prompt,
                      .seed = trimmed_text(table, "seed"),
                      .file = table.text("file").value_or(""),
                      .outcome = static_cast<ClipOutcome>(
                          table.choice("status", {"delivered", "refused", "failed"}).value_or(0)),
                      .attempts = table.integer("attempts", 1, 1'000'000).value_or(1),
                      .line = table.line(),
                      .prompt_text = trimmed_text(table, "prompt_text"),
                      .identity = read_identity(table),
                      .same_as = table.texts("same_as"),
                      .star = table.flag("star")};
    if (clip.delivered() && clip.file.empty()) {
        table.refuse("file", R"(is missing. Give the path, or status = "refused" or "failed")");
    }
    if (!clip.delivered() && !clip.file.empty()) {
        table.refuse("status", "says that no clip came, yet there is a `file`. Remove one of them");
    }
    return clip;
}

void read_entries(const TomlTable& root, Manifest& manifest) {
    NameIndex<ModelId> models;
    for (const TomlTable& table : tables_up_to(root, "model", max_study_models)) {
        manifest.models.push_back(read_model(table));
        if (!models.add(manifest.models.back().name, manifest.end_model() - 1)) {
            table.refuse("name", "is the same as an earlier model's. Rename or remove one");
        }
    }
    NameIndex<PromptId> prompts;
    for (const TomlTable& table : tables_up_to(root, "prompt", max_study_prompts)) {
        manifest.prompts.push_back(read_prompt(table));
        if (!prompts.add(manifest.prompts.back().id, manifest.end_prompt() - 1)) {
            table.refuse("id", "is the same as an earlier prompt's. Rename or remove one");
        }
    }
    std::map<std::tuple<ModelId, PromptId, std::string>, std::size_t> lines;
    for (const TomlTable& table : tables_up_to(root, "clip", max_study_clips)) {
        const ManifestClip& clip = manifest.clips.emplace_back(read_clip(table, models, prompts));
        const auto [earlier, is_new] =
            lines.insert({{clip.model, clip.prompt, clip.seed}, clip.line});
        if (!is_new) {
            table.refuse("seed", fmt::format("is the same as on line {}, for the same model and "
                                             "prompt. Give each clip its own",
                                             earlier->second));
        }
    }
}

}  // namespace

Manifest parse_manifest(std::string_view text, const std::string& label) {
    const TomlTable root = TomlTable::parse(text, label);
    root.require_format(manifest_format);
    root.allow_only({"format", "id", "previous", "title", "conclusion", "synthetic", "pack",
                     "ignore", "spec", "currency", "scoring", "require", "handover", "mask",
                     "not_a_logo", "model", "prompt", "clip", "fields"});
    Manifest manifest{.title = trimmed_text(root, "title"),
                      .synthetic = root.flag("synthetic").value_or(false),
                      .pack = trimmed_text(root, "pack"),
                      .conclusion = trimmed_text(root, "conclusion"),
                      .plan = read_study_plan(root),
                      .currency = trimmed_text(root, "currency"),
                      .id = trimmed_text(root, "id"),
                      .undelivered_unset = true,
                      .previous = trimmed_text(root, "previous")};
    for (const std::string& file : root.texts("ignore")) manifest.ignored.emplace_back(file);
    if (const auto spec = root.table("spec")) manifest.spec = read_spec(*spec);
    if (const auto fields = root.table("fields")) manifest.fields = read_fields(*fields);
    if (const auto scoring = root.table("scoring")) read_scoring(*scoring, manifest);
    for (const TomlTable& table : tables_up_to(root, "mask", max_study_masks)) {
        manifest.masks.push_back(read_mask(table));
    }
    for (const TomlTable& table : tables_up_to(root, "not_a_logo", max_study_masks)) {
        manifest.dismissed.push_back(read_mask(table));
    }
    read_entries(root, manifest);
    if (std::string& baseline = manifest.plan.baseline; !baseline.empty()) {
        const auto model = std::ranges::find_if(manifest.models, [&](const ManifestModel& each) {
            return fold(each.name) == fold(baseline) ||
                   std::ranges::count(each.formerly, baseline) > 0;
        });
        if (model == manifest.models.end()) {
            root.table("scoring")->refuse("baseline",
                                          "is not the name of any [[model]]. Correct it");
        }
        baseline = model->name;
    }
    return manifest;
}

}  // namespace clipjury
