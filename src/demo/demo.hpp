// The demo study: drawn clips from three invented models, with faults planted for every axis.
// docs/reference/demo.md has the answer key.
#pragma once

#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/progress.hpp"

namespace clipjury {

// Writes study.toml and the clips, whole or not at all. `dir` must be absent or empty.
// It works on several threads, and returns when they have finished.
void make_demo(const Path& dir, const ProgressCallback& progress = ignore_progress);

// Where this user's demo is kept, so that a newcomer can stop and come back to their scores.
Path demo_folder();

// The same for a study of picks: eight checkpoints of an invented model, in about three minutes.
void make_sweep(const Path& dir, const ProgressCallback& progress = ignore_progress);
Path sweep_folder();

// Writes a study of about five minutes in `dir`: two axes, on one of the demo's clips for each
// model and prompt. `demo` is where those are, and must lie beside `dir`.
void make_tour(const Path& dir, const Path& demo);

struct DemoScore {
    std::string model;
    std::string prompt;
    std::string seed;  // Empty for seed_variance.
    std::string axis;  // An id in the standard rubric.
    int score = 0;
};

// What the planted faults deserve under the standard anchors. No person gave these scores, so
// whatever shows them must say that they are synthetic. The silent model has no audio rows.
std::vector<DemoScore> demo_scores();

}  // namespace clipjury
