// One paid try at a clip, in a folder of logs/unfinished/. The folder says what was asked for, so
// that a later run can take in the clip of a run that was killed.
#pragma once

#include <string>
#include <vector>

#include "study/study.hpp"

namespace clipjury {

// It goes by names, because study.toml may be edited while the clip is being made.
struct ClipRequest {
    std::string model;
    std::string prompt;
    std::string seed;
    std::string text;  // The prompt's words.

    // Where the clip will be, from the study's folder and without an extension.
    [[nodiscard]] Path stem() const;
    [[nodiscard]] Path log(const StudyPaths& paths) const;
};

struct ClipAttempt {
    ClipRequest request;
    Path folder;

    static ClipAttempt begin(const StudyPaths& paths, const ClipRequest& request);

    [[nodiscard]] Path output() const { return folder / "clip.mp4"; }
    // The one clip in the folder, all of which decodes. Throws Error, with a phrase.
    [[nodiscard]] Path finished_clip() const;
    // Moves the folder beside the log, in the place of the last one that failed.
    void set_aside(const StudyPaths& paths) const;
};

// The file beside an output that holds the prompt's words.
inline Path prompt_file_beside(const Path& output) { return output.parent_path() / "prompt.txt"; }

Path logs_folder(const StudyPaths& paths);

// Those whose end no run has seen. Ask only while no other run is at work.
std::vector<ClipAttempt> unfinished_attempts(const StudyPaths& paths);

}  // namespace clipjury
