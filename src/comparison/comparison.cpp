#include "comparison/comparison.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "core/window_options.hpp"

namespace clipjury {

std::vector<Mark> Comparison::marks_of(std::size_t clip) const {
    if (marks.empty()) return {};
    const auto found = marks.find(whole_path(clips[clip].file));
    return found != marks.end() ? found->second : std::vector<Mark>{};
}

void Comparison::set_mark(std::size_t clip, const Mark& mark) {
    remove_mark(clip, mark.frame);
    std::vector<Mark>& own = marks[whole_path(clips[clip].file)];
    own.insert(std::ranges::lower_bound(own, mark.frame, {}, &Mark::frame), mark);
}

void Comparison::remove_mark(std::size_t clip, Frame frame) {
    std::erase_if(marks[whole_path(clips[clip].file)],
                  [&](const Mark& mark) { return mark.frame == frame; });
}

std::vector<std::string> Comparison::labels() const {
    Path common = whole_path(clips.front().file).parent_path();
    for (const ComparedClip& clip : clips) {
        const Path folder = whole_path(clip.file).parent_path();
        while ((folder.lexically_relative(common) / "").generic_string().starts_with("../"))
            common = common.parent_path();
    }
    std::vector<std::string> labels;
    labels.reserve(clips.size());
    for (const ComparedClip& clip : clips) {
        // Nothing is relative to a folder on another drive.
        const Path part = whole_path(clip.file).lexically_relative(common);
        labels.push_back(!clip.label.empty() ? clip.label
                                             : (part.empty() ? clip.file : part).generic_string());
    }
    return labels;
}

bool is_comparison_file(const Path& file) {
    return fold(file.extension().string()) == comparison_extension;
}

Comparison comparison_of(const std::vector<Path>& files) {
    if (std::ranges::any_of(files, is_comparison_file)) {
        if (files.size() > 1) fail("A saved comparison opens on its own, without other files.");
        return read_comparison(files.front());
    }
    if (files.size() > max_compared_clips)
        fail("At most {} clips can be compared.", max_compared_clips);
    Comparison comparison;
    for (const Path& file : files) comparison.clips.push_back({file});
    return comparison;
}

Measurement measure_against(const ComparedClip& reference, const ComparedClip& clip,
                            const ProgressCallback& progress) {
    ClipReader wanted = [&] {
        try {
            return ClipReader({reference.file});
        } catch (const Error& reason) {
            fail("the reference cannot be read: {}", reason.what());
        }
    }();
    ClipReader own({clip.file});
    const int lag =
        clip.offset.in_frames(*own.times()) - reference.offset.in_frames(*wanted.times());
    return measure(wanted, own, lag, progress);
}

}  // namespace clipjury
