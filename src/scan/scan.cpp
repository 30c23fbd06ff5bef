#include "scan/scan.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scan/infer.hpp"
#include "scan/names.hpp"
#include "scan/pattern.hpp"

namespace clipjury {
namespace scan {
namespace {

constexpr std::string_view usual_pattern = "--pattern '{model}/{prompt}_{seed}'";

// "3 models (a, b and c)".
std::string roll_call(const Reading& reading, std::string_view Label::* field,
                      std::string_view noun) {
    constexpr std::size_t most = 6;
    std::set<std::string> all;
    for (const Label& label : reading) all.emplace(label.*field);
    std::vector<std::string> names(all.begin(), all.end());
    if (names.size() > most) {
        names.resize(most - 1);
        names.push_back(fmt::format("{} more", all.size() - names.size()));
    }
    return fmt::format("{} ({})", counted(all.size(), noun), printable_line(join_words(names)));
}

std::string summary(const Reading& reading) {
    return roll_call(reading, &Label::model, "model") + " and " +
           roll_call(reading, &Label::prompt, "prompt");
}

std::string example_name(const Listing& listing) {
    return printable_line(listing.clips.front().name + listing.clips.front().extension);
}

// Gives every name the first of its spellings.
void unify_spellings(Reading& reading, std::string_view Label::* field, std::string_view noun,
                     ScanResult& result) {
    std::map<std::string, std::string_view> first;
    std::set<std::string_view> replaced;
    for (Label& label : reading) {
        const std::string_view kept =
            first.emplace(name_key(label.*field), label.*field).first->second;
        if (kept != label.*field && replaced.insert(label.*field).second) {
            result.assumptions.push_back(
                fmt::format("{} and {} were taken to be one {}.", kept, label.*field, noun));
        }
        label.*field = kept;
    }
}

bool clip_order(const ScannedClip& a, const ScannedClip& b) {
    if (a.model != b.model) return natural_less(a.model, b.model);
    if (a.prompt != b.prompt) return natural_less(a.prompt, b.prompt);
    return a.seed != b.seed ? natural_less(a.seed, b.seed) : a.path < b.path;
}

// Of clips that have one model, prompt and seed, only the first stays.
void drop_clashes(ScanResult& result) {
    const auto place = [](const ScannedClip& clip) {
        return std::tie(clip.model, clip.prompt, clip.seed);
    };
    std::ranges::sort(result.clips, clip_order);
    const auto clash = std::ranges::adjacent_find(result.clips, {}, place);
    if (clash == result.clips.end()) return;
    result.obstacle = printable_line(fmt::format(
        "{} and {} are both the clip of model {} for prompt {}, with {}. Remove or rename one, or "
        "give a --pattern that tells them apart.",
        clash->path.string(), std::next(clash)->path.string(), clash->model, clash->prompt,
        clash->seed.empty() ? "no seed" : "seed " + clash->seed));
    result.clips.erase(std::ranges::unique(result.clips, {}, place).begin(), result.clips.end());
}

class Scanner {
public:
    Scanner(const Path& dir, const ProgressCallback& progress)
        : dir_(dir),
          progress_(progress),
          listing_(list_folder(dir, progress)),
          workflows_(read_workflows(listing_, progress)),
          texts_(listing_, workflows_) {}

    [[nodiscard]] FolderScan run(const std::optional<std::string>& pattern) const {
        FolderScan scan = listing_.clips.empty() ? with_no_clips()
                          : pattern              ? as_told(*pattern)
                                                 : unaided();
        for (ScanResult& result : scan.readings) settle(result);
        return scan;
    }

private:
    [[nodiscard]] FolderScan stopped_by(std::string obstacle) const {
        return {{{.skipped = listing_.skipped, .obstacle = std::move(obstacle)}}};
    }

    [[nodiscard]] FolderScan with_no_clips() const {
        return stopped_by(
            fmt::format("There are no clips in {}. Choose the folder that holds the video files, "
                        "or the folders of numbered images.",
                        dir_.string()));
    }

    [[nodiscard]] FolderScan as_told(const std::string& pattern) const {
        Reading reading = read_by_pattern(listing_, pattern);
        if (!reading.empty()) return {{result_of(std::move(reading), {.pattern = pattern})}};
        fail(
            "No clip matches the pattern '{}'. It must describe the whole path below the folder, "
            "such as {}.",
            printable_line(pattern), example_name(listing_));
    }

    [[nodiscard]] FolderScan unaided() const {
        const std::optional<Inference> found = infer_layout(listing_, texts_, progress_);
        FolderScan scan =
            found ? both_ways(*found)
                  : stopped_by(fmt::format(
                        "Names such as {} do not show a model and a prompt. Arrange the clips as "
                        "MODEL/PROMPT_SEED.mp4, say how they are named, as in {}, or place them by "
                        "hand with `clipjury setup`.",
                        example_name(listing_), usual_pattern));
        std::optional<ScanResult> regrouped =
            regroup_by_workflow(listing_, workflows_, scan.readings.front());
        return regrouped ? FolderScan{{std::move(*regrouped)}} : scan;
    }

    [[nodiscard]] FolderScan both_ways(const Inference& found) const {
        FolderScan scan{.tied = found.rival && found.reason.empty()};
        const auto add = [&](const Reading& reading, const std::string& why) {
            const std::string pattern = printable_line(pattern_for(reading));
            scan.readings.push_back(result_of(
                reading,
                {.assumptions = {fmt::format("The names were read as '{}'{}.", pattern, why)},
                 .pattern = pattern}));
        };
        add(found.reading, found.prompt_is_folder ? ", and the folder as one prompt"
                           : scan.tied            ? ""
                                                  : ", because " + found.reason);
        if (found.rival) add(*found.rival, "");
        if (scan.tied) {
            scan.readings[0].obstacle = fmt::format(
                "The names can be read in two ways. Run this again with the pattern that is right:"
                "\n  --pattern '{}' gives {}\n  --pattern '{}' gives {}",
                scan.readings[0].pattern, summary(found.reading), scan.readings[1].pattern,
                summary(*found.rival));
        }
        return scan;
    }

    [[nodiscard]] ScanResult result_of(Reading reading, ScanResult result) const {
        result.skipped = listing_.skipped;
        unify_spellings(reading, &Label::model, "model", result);
        unify_spellings(reading, &Label::prompt, "prompt", result);
        texts_.apply(reading, result);
        for (const Label& label : reading) {
            result.clips.push_back({std::string(label.model), std::string(label.prompt),
                                    std::string(label.seed), label.clip->path});
        }
        return result;
    }

    void settle(ScanResult& result) const {
        drop_clashes(result);
        std::set<Path> placed;
        for (const ScannedClip& clip : result.clips) placed.insert(clip.path);
        for (const Found& clip : listing_.clips) {
            if (!placed.contains(clip.path)) result.unplaced.push_back(clip.path);
        }
        std::ranges::sort(result.skipped, {}, &SkippedFile::path);
    }

    const Path& dir_;
    const ProgressCallback& progress_;
    const Listing listing_;
    const Workflows workflows_;
    const PromptTexts texts_;
};

}  // namespace
}  // namespace scan

FolderScan scan_folder(const Path& dir, const std::optional<std::string>& pattern,
                       const ProgressCallback& progress) {
    return scan::Scanner(dir, progress).run(pattern);
}

std::vector<Path> clips_in(const Path& dir) {
    std::vector<Path> paths;
    for (const scan::Found& clip : scan::list_folder(dir, ignore_progress).clips)
        paths.push_back(clip.path);
    return paths;
}

bool looks_like_clip(const Path& file) {
    return scan::is_clip_extension(fold(file.extension().string()));
}

bool looks_like_image(const Path& file) {
    return scan::is_image_extension(fold(file.extension().string()));
}

}  // namespace clipjury
