// A comparison as one MP4, to send to someone. docs/reference/page.md describes what it holds.
//
// Both functions share nothing with their caller, so any thread may run them. They throw Error
// with a sentence for the user. The files appear whole, or not at all if they fail or are stopped.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/progress.hpp"
#include "media/decode/source.hpp"
#include "playback/offset.hpp"

namespace clipjury {

// A strip of more clips wraps into a grid, and a study's reel shows its models in groups.
inline constexpr std::size_t max_strip_panes = 9;

enum class ReelLayout { strip, grid, sequence, column };

// Whose sound plays. It is never two panes' at once.
struct ReelSound {
    enum class From { each_in_turn, one_pane, none };
    From from = From::each_in_turn;
    std::size_t pane = 0;  // For `one_pane`; 0 is A.
};

// Limits on a reel that goes inside a page. It is small, and stops at `longest`.
struct ReelExcerpt {
    Time longest{};
    std::size_t most_bytes = 0;
    Path as_column;  // A second file, from the same decoding, with one clip above another.
};

struct ReelOptions {
    Path output;  // Its name must end in .mp4.
    ReelLayout layout = ReelLayout::strip;
    bool preview = false;  // 480 lines high, and quick.
    // By default each pane in turn, or none in a blind reel where only some models have sound.
    // With more panes than a strip holds, turns would be too short to follow, and it is pane A.
    std::optional<ReelSound> sound;
    std::optional<ReelExcerpt> excerpt;
};

struct ReelOutcome {
    Time length{};
    Size size;
    Path key;                        // Which model each letter stands for. Empty unless blind.
    std::vector<std::string> notes;  // Sentences for the user.
    bool muted = false;              // Sound was left out unasked, to keep it blind.
};

struct ReelClip {
    std::string label;  // Shown beside its letter.
    ClipFile file;
    Offset offset;
};

struct ClipReel {
    std::vector<ReelClip> clips;  // From 1 to max_compared_clips, in their panes' order.
    std::string title;
};

struct StudyReel {
    Path study;
    std::string rater;           // Who is looking, who may still be blind.
    bool named = false;          // Refused for a rater who has started and not revealed, unless...
    bool reveal = false;         // ...this is set. It is recorded just before the file appears.
    bool short_version = false;  // Of a named reel: only the prompts that separate the leaders.
};

ReelOutcome write_clip_reel(const ClipReel& reel, const ReelOptions& options,
                            const ProgressCallback& progress = ignore_progress);
ReelOutcome write_study_reel(const StudyReel& reel, const ReelOptions& options,
                             const ProgressCallback& progress = ignore_progress);

}  // namespace clipjury
