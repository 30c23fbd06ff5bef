#include "comparison/keeping.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "core/whole_path.hpp"
#include "core/window_options.hpp"
#include "platform/file_access.hpp"
#include "platform/system.hpp"
#include "setup/import_source.hpp"
#include "study/study.hpp"

namespace clipjury {
namespace {

// The result does not depend on the order of the files.
Path kept_file(std::string_view kind, const std::vector<ComparedClip>& clips) {
    std::vector<std::string> paths(clips.size());
    std::ranges::transform(whole_paths(clips), paths.begin(),
                           [](const Path& path) { return path.generic_string(); });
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

std::vector<Mark> kept_marks(const Path& clip) {
    const Comparison kept = read_kept(kept_file("marks", {{clip}}));
    return kept.clips.empty() ? std::vector<Mark>{} : kept.marks_of(0);
}

Comparison read_saved(const Path& file) {
    std::error_code ignored;
    return std::filesystem::exists(file, ignored) ? read_comparison(file) : Comparison{};
}

void write_saved(const Comparison& comparison) {
    for (const ComparedClip& clip : comparison.clips) {
        if (!is_utf8(clip.file)) fail("A clip's path is not UTF-8, so it cannot be saved.");
    }
    write_file(comparison.file, comparison_text(comparison, comparison.file.parent_path()));
}

// A clip that another window has added to the file stays there if it has marks.
Comparison with_others_clips(Comparison comparison) {
    const Comparison saved = read_saved(comparison.file);
    for (std::size_t i = 0; i < saved.clips.size(); ++i) {
        const std::vector<Mark> marks = saved.marks_of(i);
        if (marks.empty() || !comparison.marks.emplace(saved.clips[i].file, marks).second) continue;
        comparison.clips.push_back(saved.clips[i]);
    }
    if (comparison.clips.size() > max_compared_clips)
        fail(
            "Another window has saved other clips in {}. Open it again, or save this under "
            "another name.",
            comparison.file.filename().string());
    return comparison;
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

Comparison arranged_as_before(const std::vector<Path>& files) {
    Comparison comparison = comparison_of(files);
    if (!comparison.file.empty()) return comparison;
    std::vector<ComparedClip> kept = read_kept(kept_file("clips", comparison.clips)).clips;
    for (ComparedClip& clip : comparison.clips) {
        const auto same = std::ranges::find(kept, whole_path(clip.file), &ComparedClip::file);
        if (same == kept.end()) continue;
        clip = {clip.file, same->label, same->offset};
        kept.erase(same);
    }
    return comparison;
}

Comparison reopen_comparison(const std::vector<Path>& files) {
    Comparison comparison = arranged_as_before(files);
    refresh_marks(comparison);
    return comparison;
}

void add_compared_clip(Comparison& comparison, const Path& file) {
    comparison.clips.push_back({file});
    comparison.marks.try_emplace(whole_path(file), kept_marks(file));
}

void refresh_marks(Comparison& comparison) {
    const bool saved = !comparison.file.empty();
    const Comparison in_file = saved ? read_saved(comparison.file) : Comparison{};
    for (const Path& clip : whole_paths(comparison.clips)) {
        std::vector<Mark>& marks = comparison.marks[clip];
        if (!saved) marks = kept_marks(clip);
        for (std::size_t i = 0; i < in_file.clips.size(); ++i) {
            if (in_file.clips[i].file == clip) marks = in_file.marks_of(i);
        }
    }
}

void save_comparison_as(Comparison& comparison, const Path& file) {
    Comparison saved = comparison;
    saved.file = whole_path(file);
    write_saved(saved);
    comparison = std::move(saved);
}

void keep_comparison(Comparison& comparison, const std::function<void()>& change_marks) {
    refresh_marks(comparison);
    change_marks();
    if (!comparison.file.empty()) return write_saved(with_others_clips(comparison));
    const auto arranged = [](const ComparedClip& clip) {
        return !clip.label.empty() || clip.offset != Offset{};
    };
    write_kept(kept_file("clips", comparison.clips), {comparison.clips},
               std::ranges::any_of(comparison.clips, arranged));
    for (const Path& file : whole_paths(comparison.clips)) {
        const std::vector<Mark>& marks = comparison.marks[file];
        const Comparison one{{{file}}, {{file, marks}}};
        write_kept(kept_file("marks", one.clips), one, !marks.empty());
    }
}

}  // namespace clipjury
