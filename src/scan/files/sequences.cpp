#include "scan/files/sequences.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "core/image_sequence.hpp"
#include "core/text.hpp"
#include "media/decode/tags.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

std::vector<ImageRun> runs_among(const std::vector<Found>& images) {
    std::vector<Path> files;
    files.reserve(images.size());
    for (const Found& image : images) files.push_back(image.path);
    return image_runs(files);
}

// "shot" for "shot.0001.png". Empty for "0001.png".
std::string run_name(const ImageRun& run) {
    std::string name = run.before + run.after.substr(0, run.after.rfind('.'));
    name.erase(name.find_last_not_of("._- ") + 1);
    return compose(name);
}

bool is_side_picture(std::string_view name) {
    const std::string folded = fold(name);
    const std::vector<std::string_view> words = split(folded, "._- ");
    const auto marks = [](std::string_view word) {
        return listed(input_words, word) || listed(preview_words, word) ||
               listed("mask depth normal alpha", word);
    };
    return !words.empty() && marks(words.back());
}

// Beside videos, numbered stills are far likelier than frames, unless they have the full stop that
// sequences have before their number.
std::vector<ImageRun> runs_that_are_clips(const FolderOfImages& around,
                                          const std::vector<Found>& images) {
    std::vector<ImageRun> runs = runs_among(images);
    std::map<std::string, std::pair<std::size_t, bool>> best_format;
    const auto rank = [](const ImageRun& run) {
        return std::pair(run.images.size(), !run.after.ends_with(".exr"));
    };
    for (const ImageRun& run : runs) {
        auto& best = best_format[run_name(run)];
        best = std::max(best, rank(run));
    }
    const std::string prefix = around.folder.name.empty() ? "" : around.folder.name + "/";
    const bool likely_stills = around.has_other_clips || (prefix.empty() && runs.size() < 2);
    std::set<std::string> taken;
    std::erase_if(runs, [&](const ImageRun& run) {
        const std::string name = run_name(run);
        // VideoHelperSuite saves a still of each run under the run's name.
        const bool stills_of_runs = best_format.contains(compose(run.images[0].stem().string()));
        return run.images.size() < 2 || stills_of_runs || is_side_picture(name) ||
               around.videos.contains(prefix + name) ||
               (likely_stills && !run.before.ends_with('.')) || rank(run) != best_format[name] ||
               !taken.insert(name).second;
    });
    return runs;
}

bool holds_input_images(const std::string& folder) {
    const std::string name = fold(last_part(folder));
    return listed(input_words, name) || listed(preview_words, name) ||
           listed("input_images input_frames reference_images ref_images first_frames", name);
}

}  // namespace

void add_still(const Found& image, Listing& listing) {
    listing.skipped.push_back({image.path, "a still or preview image"});
    listing.images.push_back(image);
}

std::vector<Found> take_animations(std::vector<Found>& images) {
    // Opening every frame of every sequence would make a scan slow, so a long run is sampled.
    constexpr std::size_t samples = 16;
    std::set<Path> stills;
    for (const ImageRun& run : runs_among(images)) {
        if (run.images.size() <= samples) continue;
        bool any = false;
        for (std::size_t i = 0; i < samples && !any; ++i)
            any = is_animated_png(run.images[i * (run.images.size() - 1) / (samples - 1)]);
        if (!any) stills.insert(run.images.begin(), run.images.end());
    }
    const auto animated = std::ranges::stable_partition(images, [&](const Found& image) {
        return image.extension != ".png" || stills.contains(image.path) ||
               !is_animated_png(image.path);
    });
    std::vector<Found> animations(animated.begin(), animated.end());
    images.erase(animated.begin(), animated.end());
    return animations;
}

void SequenceFinder::take(const FolderOfImages& around, std::vector<Found>& images) {
    const Found& folder = around.folder;
    if (holds_input_images(folder.name)) return;
    const std::vector<ImageRun> runs = runs_that_are_clips(around, images);
    const bool folder_is_clip = runs.size() == 1 && !folder.name.empty() &&
                                !around.has_other_clips &&
                                numbered_images(folder.path) == runs.front().images;
    std::map<std::string_view, Path> stills;
    for (const Found& image : images) stills.emplace(last_part(image.name), image.path);
    std::set<Path> frames;
    for (const ImageRun& run : runs) {
        const std::string name = run_name(run);
        const std::string own_name =
            folder.name + (folder.name.empty() || name.empty() ? "" : "/") + name;
        if (folder_is_clip && !folder.name.contains('/') && images.size() == run.images.size())
            at_top_.emplace(folder.path, images);
        if (folder_is_clip) {
            lone_runs_.emplace_back(listing_.clips.size(), own_name);
        } else {
            depths_with_runs_.insert(std::ranges::count(own_name, '/'));
        }
        Found clip = folder_is_clip ? folder : Found{run.pattern(), own_name};
        if (stills.contains(name)) clip.companions.push_back(stills.at(name));
        clip.companions.push_back(run.images.front());
        if (const int missing = missing_frames(run.images); missing > 0)
            with_gaps_.emplace(clip.path, fmt::format("{} ({})", clip.name, missing));
        listing_.clips.push_back(std::move(clip));
        frames.insert(run.images.begin(), run.images.end());
    }
    std::erase_if(images, [&](const Found& image) { return frames.contains(image.path); });
}

// Numbered images in a folder beside those of the videos are the videos' inputs, if they are no
// more.
void SequenceFinder::take_back_input_folders() {
    std::size_t videos = 0;
    for (const Found& clip : listing_.clips) {
        if (!clip.extension.empty() && !clip.name.contains('/')) return;
        if (!clip.extension.empty()) ++videos;
    }
    std::erase_if(at_top_, [&](const auto& folder) { return folder.second.size() > videos; });
    std::erase_if(listing_.clips, [&](const Found& clip) { return at_top_.contains(clip.path); });
    for (const auto& [folder, images] : at_top_) {
        with_gaps_.erase(folder);
        for (const Found& image : images) {
            add_still(image, listing_);
        }
    }
}

void SequenceFinder::finish() {
    // A folder with one run among folders with several is named as they are, or it would not fit.
    for (const auto& [clip, name] : lone_runs_) {
        if (depths_with_runs_.contains(std::ranges::count(name, '/')))
            listing_.clips[clip].name = name;
    }
    take_back_input_folders();
    if (with_gaps_.empty()) return;
    const auto names = std::views::values(with_gaps_);
    listing_.doubts.push_back(
        fmt::format("Frames are missing from {}. The frame before each gap is held.",
                    some_of({names.begin(), names.end()})));
}

}  // namespace clipjury::scan
