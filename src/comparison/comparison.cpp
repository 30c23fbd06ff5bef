#include "comparison/comparison.hpp"

#include <algorithm>

#include "core/image_sequence.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "core/window_options.hpp"

namespace clipjury {
namespace {

Path last_parts(const Path& file, int parts) {
    Path tail;
    for (auto left = std::distance(file.begin(), file.end()); const Path& part : file) {
        if (left-- <= parts) tail /= part;
    }
    return tail;
}

}  // namespace

std::vector<Path> whole_paths(const std::vector<ComparedClip>& clips) {
    std::vector<Path> files(clips.size());
    std::ranges::transform(clips, files.begin(),
                           [](const ComparedClip& clip) { return whole_path(clip.file); });
    return files;
}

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
    const std::vector<Path> files = whole_paths(clips);
    const bool one_folder = std::ranges::all_of(
        files, [&](const Path& file) { return file.parent_path() == files.front().parent_path(); });
    std::vector<std::string> labels(clips.size());
    for (std::size_t i = 0; i < clips.size(); ++i) {
        int parts = one_folder ? 1 : 2;
        const auto alike = [&](const Path& other) {
            return other != files[i] && last_parts(other, parts) == last_parts(files[i], parts);
        };
        while (std::ranges::any_of(files, alike)) ++parts;
        labels[i] =
            clips[i].label.empty() ? last_parts(files[i], parts).generic_string() : clips[i].label;
    }
    return labels;
}

std::vector<Path> Comparison::sources() const {
    return file.empty() ? whole_paths(clips) : std::vector{whole_path(file)};
}

std::vector<std::string> differing_parts(std::vector<std::string> labels) {
    if (labels.size() < 2) return labels;
    const std::string first = labels.front();
    const auto shared_by_all = [&](const auto& holds) {
        return std::ranges::all_of(labels, holds);
    };
    // A point before a digit is part of a number.
    const auto between_words = [&](std::size_t at) {
        return std::string_view(" ,_-=/").contains(first[at]) ||
               (first[at] == '.' && !std::string_view("0123456789").contains(first[at + 1]));
    };
    std::size_t head = 0;
    std::size_t tail = 0;
    for (std::size_t at = 0; at < first.size(); ++at) {
        if (between_words(at) && shared_by_all([&](const std::string& label) {
                return label.size() > at + 1 && label.starts_with(first.substr(0, at + 1));
            }))
            head = at + 1;
    }
    for (std::size_t length = 1; length < first.size(); ++length) {
        const std::size_t at = first.size() - length;
        if (between_words(at) && shared_by_all([&](const std::string& label) {
                return label.size() > head + length && label.ends_with(first.substr(at));
            }))
            tail = length;
    }
    for (std::string& label : labels) label = label.substr(head, label.size() - head - tail);
    return labels;
}

bool is_comparison_file(const Path& file) {
    return fold(file.extension().string()) == comparison_extension;
}

std::vector<Path> with_frames_as_sequence(const std::vector<Path>& files) {
    constexpr std::size_t least_frames = 10;
    if (files.size() < least_frames) return files;
    const std::vector<ImageRun> runs = image_runs(files);
    const bool one_run = runs.size() == 1 && runs.front().images.size() == files.size() &&
                         std::ranges::all_of(files, [&](const Path& file) {
                             return file.parent_path() == files.front().parent_path();
                         });
    return one_run ? std::vector{runs.front().pattern()} : files;
}

Comparison comparison_of(const std::vector<Path>& given) {
    const std::vector<Path> files = with_frames_as_sequence(given);
    if (std::ranges::any_of(files, is_comparison_file)) {
        if (files.size() > 1) fail("A saved comparison opens on its own, without other files.");
        return read_comparison(files.front());
    }
    if (files.size() > max_compared_clips)
        fail("At most {} clips can be compared.", max_compared_clips);
    if (std::ranges::any_of(files, &Path::empty)) fail("A clip's name is empty.");
    Comparison comparison;
    for (const Path& file : files) comparison.clips.push_back({file});
    return comparison;
}

Measurement measure_against(const ComparedClip& reference, const ComparedClip& clip,
                            const ProgressCallback& progress) {
    ClipReader wanted = [&] {
        try {
            return ClipReader({.path = reference.file, .on_all_cores = true});
        } catch (const Error& reason) {
            fail("the reference cannot be read: {}", reason.what());
        }
    }();
    ClipReader own({.path = clip.file, .on_all_cores = true});
    const int lag =
        clip.offset.in_frames(*own.times()) - reference.offset.in_frames(*wanted.times());
    return measure(wanted, own, {lag, is_sequence(reference.file) || is_sequence(clip.file)},
                   progress);
}

}  // namespace clipjury
