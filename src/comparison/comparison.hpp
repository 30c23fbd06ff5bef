// Named clips with their offsets and marks, and the file that holds them. docs/reference/compare.md
// has it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "media/measure/measure.hpp"
#include "playback/offset.hpp"
#include "scoring/ledger.hpp"

namespace clipjury {

inline constexpr std::string_view comparison_extension = ".clipjury";

struct ComparedClip {
    Path file;
    std::string label;  // The user's own. Empty if they have given none.
    Offset offset;
};

struct Comparison {
    std::vector<ComparedClip> clips;  // In the order of their panes; never empty.
    // By whole path, so that two panes of one file share theirs. In order of frame. A clip
    // that has been taken out keeps its entry.
    std::map<Path, std::vector<Mark>> marks;
    Path file;  // Where it is saved. Empty if it has not been.

    [[nodiscard]] std::vector<Mark> marks_of(std::size_t clip) const;
    void set_mark(std::size_t clip, const Mark& mark);
    void remove_mark(std::size_t clip, Frame frame);
    // The user's own, or else as much of each path as tells it from the others.
    [[nodiscard]] std::vector<std::string> labels() const;
    // What opens it again: its file, or else its clips. Whole paths.
    [[nodiscard]] std::vector<Path> sources() const;
};

std::vector<Path> whole_paths(const std::vector<ComparedClip>& clips);

// The labels without the words that all of them start and end with, for panes that are too narrow.
std::vector<std::string> differing_parts(std::vector<std::string> labels);

bool is_comparison_file(const Path& file);

// A file dialog cannot name a sequence. So ten or more frames of one run stand for
// it. comparison_of() does this itself; it is for those who count the clips first.
std::vector<Path> with_frames_as_sequence(const std::vector<Path>& files);

// One saved comparison, or else clips, with no offsets or marks. Throws Error.
Comparison comparison_of(const std::vector<Path>& given);

Comparison read_comparison(const Path& file);
// Paths are written as seen from `folder`.
std::string comparison_text(const Comparison& comparison, const Path& folder);

// With their offsets. Throws Error with a phrase.
Measurement measure_against(const ComparedClip& reference, const ComparedClip& clip,
                            const ProgressCallback& progress);

}  // namespace clipjury
