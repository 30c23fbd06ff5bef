#include "study/manifest_text.hpp"

#include <algorithm>
#include <ranges>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/toml_reader.hpp"

namespace clipjury {
namespace {

template <typename Number>
std::string setting_or_example(std::string_view key, std::optional<Number> value, Number example) {
    return fmt::format("{}{} = {}\n", value ? "" : "# ", key, value.value_or(example));
}

std::string explained(const std::string& setting, std::string_view comment) {
    return fmt::format("{:<24} # {}\n", setting, comment);
}

std::string settings_text(const Manifest& manifest) {
    std::string text = fmt::format(
        "# A clipjury study. Paths are relative to this file.\nformat = {}\ntitle = {}\n",
        manifest_format, toml_quote(manifest.title));
    if (manifest.synthetic) text += "synthetic = true\n";
    if (!manifest.pack.empty()) text += fmt::format("pack = {}\n", toml_quote(manifest.pack));

    text += "\n# What every model was asked for. `clipjury check` holds the clips against it.\n";
    text += "[spec]\n" + setting_or_example("duration", manifest.spec.duration, 5.0);
    text += setting_or_example("width", manifest.spec.width, 1280);
    text += setting_or_example("height", manifest.spec.height, 720);
    text += setting_or_example("fps", manifest.spec.fps, 24.0);

    text += "\n[scoring]\n";
    text += explained(fmt::format("panes = {}", manifest.scoring.panes), "clips on screen at once");
    text += explained(fmt::format("repeats = {}", manifest.scoring.repeats),
                      "share of trials shown again unannounced, to measure drift");
    text += explained(fmt::format("round = {}", manifest.scoring.round),
                      "prompts in a round; 0 is the whole study");
    text += explained(fmt::format("undelivered = \"{}\"", name_of(manifest.undelivered)),
                      "\"worst\" gives a refused or failed clip 1 on every axis");
    text += explained(fmt::format("trim = {}", manifest.trim),
                      "true cuts each prompt's clips to the shortest");

    text += "\n# A mask covers a watermark on every clip alike, in fractions of the picture.\n";
    if (manifest.masks.empty()) {
        text += "# [[mask]]\n# x = 0.85\n# y = 0.9\n# width = 0.15\n# height = 0.1\n";
    }
    for (const Region& mask : manifest.masks) {
        text += fmt::format("[[mask]]\nx = {}\ny = {}\nwidth = {}\nheight = {}\n", mask.x, mask.y,
                            mask.width, mask.height);
    }
    return text;
}

std::string model_text(const ManifestModel& model) {
    std::string text =
        fmt::format("\n[[model]]\nname = {}\naudio = {}\n", toml_quote(model.name), model.audio);
    if (model.price) text += fmt::format("price = {}\n", *model.price);
    if (model.matrix) {
        text += fmt::format("matrix = \"{}\"\n", name_of(*model.matrix));
    }
    if (model.withdrawn) text += "withdrawn = true\n";
    return text;
}

std::string prompt_text(const ManifestPrompt& prompt) {
    std::string text = fmt::format("\n[[prompt]]\nid = {}\ntext = {}\n", toml_quote(prompt.id),
                                   toml_quote(prompt.text));
    if (!prompt.reference.empty()) {
        text += fmt::format("reference = {}\n", toml_quote(prompt.reference.generic_string()));
    }
    return text;
}

std::string clip_text(const Manifest& manifest, const ManifestClip& clip) {
    std::string text = fmt::format("\n[[clip]]\nmodel = {}\nprompt = {}\n",
                                   toml_quote(manifest.model(clip.model).name),
                                   toml_quote(manifest.prompt(clip.prompt).id));
    if (!clip.seed.empty()) text += fmt::format("seed = {}\n", toml_quote(clip.seed));
    if (clip.delivered()) {
        text += fmt::format("file = {}\n", toml_quote(clip.file.generic_string()));
    } else {
        text += clip.outcome == ClipOutcome::refused ? "status = \"refused\"\n"
                                                     : "status = \"failed\"\n";
    }
    if (clip.attempts != 1) text += fmt::format("attempts = {}\n", clip.attempts);
    return text;
}

std::string entries_text(const Manifest& manifest, const Manifest& already_written) {
    std::string text;
    for (ModelId id = already_written.end_model(); id < manifest.end_model(); ++id) {
        text += model_text(manifest.model(id));
    }
    for (PromptId id = already_written.end_prompt(); id < manifest.end_prompt(); ++id) {
        text += prompt_text(manifest.prompt(id));
    }
    for (ClipId id = already_written.end_clip(); id < manifest.end_clip(); ++id) {
        text += clip_text(manifest, manifest.clip(id));
    }
    return text;
}

// A file that was saved on Windows keeps its kind of line end.
std::string with_line_ends_of(std::string_view file_text, std::string_view addition) {
    const bool windows = file_text.contains("\r\n");
    std::string text;
    for (const char c : addition) {
        if (c == '\n' && windows) text += '\r';
        text += c;
    }
    return text;
}

std::size_t start_of_line(std::string_view text, std::size_t line) {
    std::size_t at = 0;
    for (; line > 1 && at < text.size(); --line)
        at = std::min(text.find('\n', at), text.size()) + 1;
    return std::min(at, text.size());
}

std::string read_whole_lines(const Path& file) {
    std::string text = read_text(file);
    if (!text.ends_with('\n')) text += with_line_ends_of(text, "\n");
    return text;
}

// TOML has layouts that a line cannot be added to, such as inline tables.
void save_if_sound(const Path& file, const std::string& text, std::string_view by_hand) {
    try {
        parse_manifest(text, file.filename().string());
    } catch (const Error& error) {
        fail("{} was left as it is, because the edit would have broken it ({}) {}", file.string(),
             error.what(), by_hand);
    }
    write_file(file, text);
}

}  // namespace

std::string manifest_text(const Manifest& manifest) {
    std::string text = settings_text(manifest);
    if (manifest.pack.empty()) {
        text +=
            "\n# A model can have `price = 0.75` for one attempt, and `withdrawn = true`.\n"
            "# A clip that never came has `status = \"refused\"` or \"failed\", and no file.\n";
    }
    return text + entries_text(manifest, {});
}

void append_to_manifest(const Path& file, const Manifest& before, const Manifest& grown) {
    const std::string text = read_whole_lines(file);
    save_if_sound(file, text + with_line_ends_of(text, entries_text(grown, before)),
                  "Add the new entries in an editor.");
}

void withdraw_in_manifest(const Path& file, std::span<const std::string> models) {
    std::string text = read_whole_lines(file);
    const std::vector<TomlTable> tables = TomlTable::parse(text, file.string()).tables("model");
    // From the end, so that an edit does not move the lines still to come.
    for (const TomlTable& table : tables | std::views::reverse) {
        if (std::ranges::count(models, trim(table.required_text("name"))) == 0) continue;
        const std::optional<bool> withdrawn = table.flag("withdrawn");
        const bool own_section =
            trim(std::string_view(text).substr(start_of_line(text, table.line())))
                .starts_with("[[");
        if (!own_section) {
            fail(
                "{}, line {}: clipjury cannot edit an inline table. Add `withdrawn = true` in an "
                "editor.",
                file.string(), table.line());
        }
        if (!withdrawn) {
            text.insert(start_of_line(text, table.line("name") + 1),
                        with_line_ends_of(text, "withdrawn = true\n"));
        } else if (!*withdrawn) {
            text.replace(text.find("false", start_of_line(text, table.line("withdrawn"))), 5,
                         "true");
        }
    }
    save_if_sound(file, text, "Add `withdrawn = true` in an editor.");
}

}  // namespace clipjury
