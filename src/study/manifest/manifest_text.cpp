#include "study/manifest/manifest_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/error.hpp"
#include "core/formats/toml_edit.hpp"
#include "core/formats/toml_reader.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

using Literal = std::optional<std::string>;

Literal only_if(bool present, std::string value) {
    return present ? Literal(std::move(value)) : std::nullopt;
}
Literal text_or_none(const std::string& text) { return only_if(!text.empty(), toml_quote(text)); }
Literal list_or_none(const std::vector<std::string>& texts) {
    return only_if(!texts.empty(), toml_list(texts));
}
template <typename Number>
Literal number_or_none(std::optional<Number> number) {
    return only_if(number.has_value(), fmt::to_string(number.value_or(0)));
}

Literal settings_or_none(const std::map<std::string, std::string>& settings) {
    std::vector<std::string> pairs;
    pairs.reserve(settings.size());
    for (const auto& [key, value] : settings) {
        const bool bare_key =
            !key.empty() &&
            key.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
        const std::optional<double> number = parse_number(value);
        pairs.push_back(fmt::format("{} = {}", bare_key ? key : toml_quote(key),
                                    number ? fmt::to_string(*number) : toml_quote(value)));
    }
    return only_if(!pairs.empty(), fmt::format("{{ {} }}", fmt::join(pairs, ", ")));
}

TomlFields folder_rule_fields(const FolderRules& rules) {
    TomlFields fields{{"pattern", text_or_none(rules.pattern)}};
    for (const Role role : all_roles) {
        std::vector<std::string> names;
        for (const auto& [name, given] : rules.roles) {
            if (given == role) names.push_back(name);
        }
        fields.push_back({name_of(role), list_or_none(names)});
    }
    fields.push_back({"count_from_zero", only_if(rules.count_from_zero, "true")});
    return fields;
}

TomlFields top_fields(const Manifest& manifest) {
    std::vector<std::string> ignored;
    ignored.reserve(manifest.ignored.size());
    for (const Path& file : manifest.ignored) ignored.push_back(file.generic_string());
    return {{"id", text_or_none(manifest.id)},
            {"title", toml_quote(manifest.title)},
            {"previous", text_or_none(manifest.previous.generic_string())},
            {"conclusion", text_or_none(manifest.conclusion)},
            {"currency", text_or_none(manifest.currency)},
            {"synthetic", only_if(manifest.synthetic, "true")},
            {"pack", text_or_none(manifest.pack)},
            {"ignore", list_or_none(ignored)}};
}

TomlFields spec_fields(const Manifest& manifest) {
    return {{"duration", number_or_none(manifest.spec.duration)},
            {"width", number_or_none(manifest.spec.width)},
            {"height", number_or_none(manifest.spec.height)},
            {"fps", number_or_none(manifest.spec.fps)}};
}

TomlFields plan_fields(const StudyPlan& plan) {
    std::vector<std::string> names;
    std::vector<int> minutes;
    for (const ManifestRater& rater : plan.raters) {
        names.push_back(rater.name);
        minutes.push_back(rater.minutes);
    }
    if (plan.picks) minutes.push_back(plan.picks->minutes);
    const bool timed = std::ranges::any_of(minutes, [](int each) { return each != 0; });
    return {{"method", only_if(plan.picks.has_value(), toml_quote("picks"))},
            {"question", text_or_none(plan.picks ? plan.picks->question : "")},
            {"race", only_if(plan.race, "true")},
            {"margin", only_if(plan.margin != plan.usual_margin(), fmt::to_string(plan.margin))},
            {"raters", list_or_none(names)},
            {"minutes", only_if(timed, fmt::format("[{}]", fmt::join(minutes, ", ")))},
            {"first_look", list_or_none(plan.first_look)},
            {"baseline", text_or_none(plan.baseline)},
            {"test", only_if(!plan.baseline.empty(), toml_quote(name_of(plan.test)))}};
}

TomlFields require_fields(const Requirements& require) {
    return {{"height", number_or_none(require.height)},
            {"fps", number_or_none(require.fps)},
            {"audio", only_if(require.audio, "true")}};
}

bool states_undelivered(const Manifest& manifest) {
    return !manifest.undelivered_unset || manifest.undelivered != Undelivered::refusals;
}

TomlFields scoring_fields(const Manifest& manifest) {
    TomlFields fields{{"panes", fmt::to_string(manifest.scoring.panes)},
                      {"repeats", fmt::to_string(manifest.scoring.repeats)},
                      {"round", fmt::to_string(manifest.scoring.round)},
                      {"undelivered", only_if(states_undelivered(manifest),
                                              toml_quote(name_of(manifest.undelivered)))},
                      {"trim", number_or_none(manifest.trim)},
                      {"crop", number_or_none(manifest.crop)}};
    std::ranges::move(plan_fields(manifest.plan), std::back_inserter(fields));
    return fields;
}

TomlFields entry_fields(const Manifest& /*manifest*/, const Handover& handover) {
    return {{"from", toml_quote(handover.from)}, {"to", toml_quote(handover.to)}};
}

TomlFields entry_fields(const Manifest& /*manifest*/, const Region& mask) {
    return {{"x", fmt::to_string(mask.x)},
            {"y", fmt::to_string(mask.y)},
            {"width", fmt::to_string(mask.width)},
            {"height", fmt::to_string(mask.height)}};
}

TomlFields entry_fields(const Manifest& /*manifest*/, const ManifestModel& model) {
    return {{"name", toml_quote(model.name)},
            {"display_name", text_or_none(model.display_name)},
            {"audio", fmt::to_string(model.audio)},
            {"price", number_or_none(model.price)},
            {"price_per_second", number_or_none(model.price_per_second)},
            {"matrix", text_or_none(model.matrix ? std::string(name_of(*model.matrix)) : "")},
            {"settings", settings_or_none(model.settings)},
            {"withdrawn", only_if(model.withdrawn, "true")},
            {"command", list_or_none(model.command)},
            {"formerly", list_or_none(model.formerly)}};
}

TomlFields entry_fields(const Manifest& /*manifest*/, const ManifestPrompt& prompt) {
    return {
        {"id", toml_quote(prompt.id)},
        {"text", toml_quote(prompt.text)},
        {"reference", text_or_none(prompt.reference.generic_string())},
        {"tags", list_or_none(prompt.tags)},
        {"skip", only_if(prompt.skip, "true")},
        {"presentation", prompt.presentation.transform(presentation_text).transform(toml_quote)}};
}

TomlFields entry_fields(const Manifest& manifest, const ManifestClip& clip) {
    const ClipIdentity& identity = clip.identity;
    const bool known = clip.delivered() && !identity.hash.empty();
    const bool decoded = known && identity.decoded();
    const bool refused = clip.outcome == ClipOutcome::refused;
    return {{"model", toml_quote(manifest.model(clip.model).name)},
            {"prompt", toml_quote(manifest.prompt(clip.prompt).id)},
            {"seed", text_or_none(clip.seed)},
            {"file", only_if(clip.delivered(), toml_quote(clip.file.generic_string()))},
            {"status", only_if(!clip.delivered(), toml_quote(refused ? "refused" : "failed"))},
            {"attempts", only_if(clip.attempts != 1, fmt::to_string(clip.attempts))},
            {"prompt_text", text_or_none(clip.prompt_text)},
            {"hash", only_if(known, toml_quote(identity.hash))},
            {"bytes", only_if(known, fmt::to_string(identity.bytes))},
            {"width", only_if(decoded, fmt::to_string(identity.size.width))},
            {"height", only_if(decoded, fmt::to_string(identity.size.height))},
            {"fps", only_if(decoded, fmt::to_string(identity.fps))},
            {"duration", only_if(decoded, fmt::to_string(identity.seconds))},
            {"sound", only_if(decoded && identity.sound, "true")},
            {"same_as", list_or_none(clip.same_as)},
            {"star", only_if(clip.star.has_value(), fmt::to_string(clip.star.value_or(false)))}};
}

template <typename Entry>
std::string entries_text(std::string_view name, const Manifest& manifest,
                         const std::vector<Entry>& entries, std::size_t from = 0) {
    std::string text;
    for (std::size_t i = from; i < entries.size(); ++i)
        text += fmt::format("\n[[{}]]\n{}", name, toml_lines(entry_fields(manifest, entries[i])));
    return text;
}

template <typename Number>
std::string setting_or_example(std::string_view key, std::optional<Number> value, Number example) {
    return fmt::format("{}{} = {}\n", value ? "" : "# ", key, value.value_or(example));
}

std::string explained(const std::string& setting, std::string_view comment) {
    return fmt::format("{:<24} # {}\n", setting, comment);
}

std::string settings_text(const Manifest& manifest) {
    std::string text =
        fmt::format("# A clipjury study. Paths are relative to this file.\nformat = {}\n{}",
                    manifest_format, toml_lines(top_fields(manifest)));

    text += "\n# What every model was asked for. `clipjury check` compares the clips with it.\n";
    text += "[spec]\n" + setting_or_example("duration", manifest.spec.duration, 5.0);
    text += setting_or_example("width", manifest.spec.width, 1280);
    text += setting_or_example("height", manifest.spec.height, 720);
    text += setting_or_example("fps", manifest.spec.fps, 25.0);

    text += "\n[scoring]\n";
    text += explained(fmt::format("panes = {}", manifest.scoring.panes), "clips on screen at once");
    text += explained(fmt::format("repeats = {}", manifest.scoring.repeats),
                      "share of trials shown again unannounced, to measure drift");
    text += explained(fmt::format("round = {}", manifest.scoring.round),
                      "prompts in a round; 0 is the whole study");
    if (states_undelivered(manifest)) {
        text += explained(
            fmt::format("undelivered = \"{}\"", name_of(manifest.undelivered)),
            R"(which missing clips score 1: "refusals", "worst" (all), "exclude" (none))");
    }
    text += toml_lines(
        {{"trim", number_or_none(manifest.trim)}, {"crop", number_or_none(manifest.crop)}});
    text += toml_lines(plan_fields(manifest.plan));
    if (manifest.plan.require != Requirements{}) {
        text += "\n# A model that misses these is ranked, but is never the choice.\n[require]\n";
        text += toml_lines(require_fields(manifest.plan.require));
    }
    if (manifest.fields != FolderRules{}) {
        text += "\n# How the files' names are read. `clipjury init --dry-run` shows the fields.\n";
        text += "[fields]\n" + toml_lines(folder_rule_fields(manifest.fields));
    }
    text += entries_text("handover", manifest, manifest.plan.handovers);

    text += "\n# A mask covers a watermark on every clip alike, in fractions of the picture.\n";
    if (manifest.masks.empty()) {
        text += "# [[mask]]\n# x = 0.85\n# y = 0.9\n# width = 0.15\n# height = 0.1\n";
    }
    return text + entries_text("mask", manifest, manifest.masks) +
           entries_text("not_a_logo", manifest, manifest.dismissed);
}

// Masks and hand-overs have no names, so each takes the place of the one at its position.
bool same_entry(const Handover& /*before*/, const Handover& /*after*/) { return true; }
bool same_entry(const Region& /*before*/, const Region& /*after*/) { return true; }
template <typename Entry>
bool same_entry(const Entry& before, const Entry& after) {
    return before.line == after.line;
}

std::string edited_text(const std::string& text, const Manifest& before, const Manifest& after) {
    TomlEdit edit(text);
    edit.change({}, top_fields(before), top_fields(after));
    edit.change({"spec"}, spec_fields(before), spec_fields(after));
    edit.change({"scoring"}, scoring_fields(before), scoring_fields(after));
    edit.change({"require"}, require_fields(before.plan.require),
                require_fields(after.plan.require));
    edit.change({"fields"}, folder_rule_fields(before.fields), folder_rule_fields(after.fields));
    const auto revise = [&](std::string_view name, const auto& was, const auto& now) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < was.size(); ++i) {
            if (kept < now.size() && same_entry(was[i], now[kept])) {
                edit.change({name, i}, entry_fields(before, was[i]),
                            entry_fields(after, now[kept++]));
            } else {
                edit.remove({name, i});
            }
        }
        edit.append(entries_text(name, after, now, kept));
    };
    revise("handover", before.plan.handovers, after.plan.handovers);
    revise("mask", before.masks, after.masks);
    revise("not_a_logo", before.dismissed, after.dismissed);
    revise("model", before.models, after.models);
    revise("prompt", before.prompts, after.prompts);
    revise("clip", before.clips, after.clips);
    return edit.text();
}

std::optional<std::string> read_back(const std::string& text) {
    try {
        return manifest_text(parse_manifest(text, ""));
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<std::string> text_if_there(const Path& file) {
    std::error_code ignored;
    return std::filesystem::exists(file, ignored) ? std::optional(read_text(file)) : std::nullopt;
}

}  // namespace

std::string manifest_text(const Manifest& manifest) {
    std::string text = settings_text(manifest);
    if (manifest.pack.empty()) {
        text +=
            "\n# A model can have `price = 0.75` for one attempt, `withdrawn = true`, and for\n"
            "# `clipjury generate`, `command = [\"PROGRAM\", \"{prompt}\", \"{seed}\", "
            "\"{output}\"]`.\n"
            "# A clip that never came has `status = \"refused\"` or \"failed\", and no file.\n";
    }
    return text + entries_text("model", manifest, manifest.models) +
           entries_text("prompt", manifest, manifest.prompts) +
           entries_text("clip", manifest, manifest.clips);
}

ManifestFile::ManifestFile(Path file)
    : file_(std::move(file)),
      opened_text_(text_if_there(file_)),
      saved_text_(opened_text_),
      opened_(opened_text_ ? parse_manifest(*opened_text_, file_.string()) : Manifest{}) {}

void ManifestFile::save(const Manifest& edited) {
    if (text_if_there(file_) != saved_text_) {
        fail("{} has changed since it was opened, so it was left as it is. Open it again.",
             file_.string());
    }
    const std::string asked = manifest_text(edited);
    std::string text = opened_text_ ? edited_text(*opened_text_, opened_, edited) : "";
    if (const std::optional<std::string> read = read_back(text); read != asked) {
        // Whatever would stop the study from opening is refused here, before it is on disk.
        const std::string whole = manifest_text(parse_manifest(asked, "The edited study"));
        if (read != whole) {
            if (opened_text_) write_file(file_.string() + ".bak", *opened_text_);
            text = whole;
        }
    }
    if (text != saved_text_) write_file(file_, text);
    saved_text_ = std::move(text);
}

void edit_manifest(const Path& file, const std::function<void(Manifest&)>& change) {
    ManifestFile opened(file);
    Manifest edited = opened.opened();
    change(edited);
    opened.save(edited);
}

}  // namespace clipjury
