#include "comparison/keeping.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "core/whole_path.hpp"
#include "platform/file_access.hpp"
#include "platform/system.hpp"
#include "setup/import_source.hpp"
#include "study/study.hpp"

namespace clipjury {
namespace {

// The same for the same files in any order.
Path kept_file(std::string_view kind, const std::vector<ComparedClip>& clips) {
    std::vector<std::string> paths;
    paths.reserve(clips.size());
    for (const ComparedClip& clip : clips) paths.push_back(whole_path(clip.file).generic_string());
    std::ranges::sort(paths);
    std::string all;
    for (const std::string& path : paths) all += path + '\n';
    return platform::user_folder(platform::UserFolder::data) / "comparisons" /
           fmt::format("{}-{:016x}{}", kind, hash_text(all), comparison_extension);
}

// One that cannot be read is set aside, so that the next change does not overwrite it.
Comparison read_kept(const Path& file) {
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) return {};
    try {
        return read_comparison(file);
    } catch (const Error&) {
        ignored = platform::replace_file(file, Path(file) += ".bak");
        return {};
    }
}

void recall_marks(Comparison& comparison, std::size_t clip) {
    if (comparison.marks.contains(whole_path(comparison.clips[clip].file))) return;
    const Comparison kept = read_kept(kept_file("marks", {comparison.clips[clip]}));
    if (kept.clips.empty()) return;
    for (const Mark& mark : kept.marks_of(0)) comparison.set_mark(clip, mark);
}

void write_kept(const Path& file, const Comparison& comparison, bool worth_keeping) {
    std::error_code ignored;
    if (!worth_keeping) {
        std::filesystem::remove(file, ignored);
        return;
    }
    const std::string text = comparison_text(comparison, {});
    if (std::filesystem::exists(file, ignored) && read_text(file) == text) return;
    make_folder(file.parent_path());
    write_file(file, text);
}

}  // namespace

Comparison reopen_comparison(const std::vector<Path>& files) {
    Comparison comparison = comparison_of(files);
    if (!comparison.file.empty()) return comparison;
    std::vector<ComparedClip> kept = read_kept(kept_file("clips", comparison.clips)).clips;
    for (std::size_t i = 0; i < comparison.clips.size(); ++i) {
        recall_marks(comparison, i);
        ComparedClip& clip = comparison.clips[i];
        const auto same = std::ranges::find(kept, whole_path(clip.file), &ComparedClip::file);
        if (same == kept.end()) continue;
        clip = {clip.file, same->label, same->offset};
        kept.erase(same);
    }
    return comparison;
}

void add_compared_clip(Comparison& comparison, const Path& file) {
    comparison.clips.push_back({file});
    recall_marks(comparison, comparison.clips.size() - 1);
}

void keep_comparison(const Comparison& comparison) {
    if (!comparison.file.empty()) {
        for (const ComparedClip& clip : comparison.clips) {
            if (!is_utf8(clip.file)) fail("A clip's path is not UTF-8, so it cannot be saved.");
        }
        write_file(comparison.file, comparison_text(comparison, comparison.file.parent_path()));
        return;
    }
    const auto arranged = [](const ComparedClip& clip) {
        return !clip.label.empty() || clip.offset != Offset{};
    };
    write_kept(kept_file("clips", comparison.clips), {comparison.clips},
               std::ranges::any_of(comparison.clips, arranged));
    // Only clips that have had a mark are listed, so another window's marks on the rest are safe.
    for (const auto& [file, marks] : comparison.marks) {
        const Comparison one{{{file}}, {{file, marks}}};
        write_kept(kept_file("marks", one.clips), one, !marks.empty());
    }
}

}  // namespace clipjury
