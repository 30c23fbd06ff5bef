// A comparison as TOML.
#include <limits>

#include "comparison/comparison.hpp"
#include "core/formats/toml_reader.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "core/window_options.hpp"

namespace clipjury {
namespace {

constexpr int comparison_format = 1;

std::string text_line(std::string_view key, std::string_view text) {
    return text.empty() ? ""
                        : fmt::format("{} = {}\n", key, toml_quote(to_utf8(to_code_points(text))));
}

Mark read_mark(const TomlTable& table) {
    table.allow_only({"frame", "note", "box"});
    const std::optional<int> frame = table.integer("frame", 0, std::numeric_limits<int>::max() / 2);
    if (!frame) table.refuse("frame", "a mark needs a `frame`");
    Mark mark{.frame = {*frame}, .note = table.text("note").value_or("")};
    if (const std::optional<TomlTable> box = table.table("box")) {
        box->allow_only({"x", "y", "width", "height"});
        const auto edge = [&](std::string_view key) { return box->number(key, 0, 1).value_or(0); };
        mark.box = Region{edge("x"), edge("y"), edge("width"), edge("height")};
    }
    return mark;
}

}  // namespace

Comparison read_comparison(const Path& file) {
    const TomlTable top = TomlTable::parse(read_text(file), file.string());
    top.require_format(comparison_format);
    top.allow_only({"format", "clip"});
    const std::vector<TomlTable> clips = top.tables("clip");
    if (clips.empty() || clips.size() > max_compared_clips)
        top.refuse("clip", fmt::format("a comparison has 1 to {} clips", max_compared_clips));
    Comparison comparison{.file = whole_path(file)};
    for (const TomlTable& table : clips) {
        table.allow_only({"file", "label", "offset", "mark"});
        const std::optional<Offset> offset = parse_offset(table.text("offset").value_or("0"));
        if (!offset) table.refuse("offset", R"(an offset is such as "12f" or "-0.5s")");
        comparison.clips.push_back(
            {whole_path(comparison.file.parent_path() / table.required_text("file")),
             table.text("label").value_or(""), *offset});
        for (const TomlTable& mark : table.tables("mark"))
            comparison.set_mark(comparison.clips.size() - 1, read_mark(mark));
    }
    return comparison;
}

std::string comparison_text(const Comparison& comparison, const Path& folder) {
    std::string text = fmt::format("format = {}\n", comparison_format);
    for (std::size_t i = 0; i < comparison.clips.size(); ++i) {
        const ComparedClip& clip = comparison.clips[i];
        text += "\n[[clip]]\n";
        text +=
            text_line("file", whole_path(clip.file).lexically_proximate(folder).generic_string());
        text += text_line("label", clip.label);
        if (clip.offset != Offset{}) text += text_line("offset", text_of(clip.offset));
        for (const Mark& mark : comparison.marks_of(i)) {
            text += fmt::format("\n[[clip.mark]]\nframe = {}\n", mark.frame.value);
            text += text_line("note", mark.note);
            if (!mark.box) continue;
            text +=
                fmt::format("box = {{ x = {:.5f}, y = {:.5f}, width = {:.5f}, height = {:.5f} }}\n",
                            mark.box->x, mark.box->y, mark.box->width, mark.box->height);
        }
    }
    return text;
}

}  // namespace clipjury
