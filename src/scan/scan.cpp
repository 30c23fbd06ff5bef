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

Reading read_as_told(const Listing& listing, const std::string& pattern) {
    Reading reading = read_by_pattern(listing, pattern);
    if (reading.empty()) {
        fail(
            "No clip matches the pattern '{}'. It must describe the whole path below the folder, "
            "such as {}.",
            printable_line(pattern), example_name(listing));
    }
    return reading;
}

Reading read_unaided(const Listing& listing, const PromptTexts& texts, ScanResult& result) {
    std::optional<Inference> found = infer_layout(listing, texts);
    if (!found) {
        fail(
            "Names such as {} do not show a model and a prompt. Arrange the clips as "
            "MODEL/PROMPT_SEED.mp4, or say how they are named, as in {}.",
            example_name(listing), usual_pattern);
    }
    const std::string pattern = printable_line(pattern_for(found->reading));
    if (found->rival) {
        fail(
            "The names can be read in two ways. Run this again with the pattern that is right:\n"
            "  --pattern '{}' gives {}\n  --pattern '{}' gives {}",
            pattern, summary(found->reading), printable_line(pattern_for(*found->rival)),
            summary(*found->rival));
    }
    result.assumptions.push_back(
        found->prompt_is_folder
            ? fmt::format("The names were read as '{}', and the folder as one prompt.", pattern)
            : fmt::format("The names were read as '{}', because {}. If that is wrong, give "
                          "--pattern.",
                          pattern, found->reason));
    return std::move(found->reading);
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

void refuse_clashes(const std::vector<ScannedClip>& sorted) {
    const auto clash = std::ranges::adjacent_find(sorted, {}, [](const ScannedClip& clip) {
        return std::tie(clip.model, clip.prompt, clip.seed);
    });
    if (clash == sorted.end()) return;
    throw Error(printable_line(fmt::format(
        "{} and {} are both the clip of model {} for prompt {}, with {}. Remove or rename one, or "
        "give a --pattern that tells them apart.",
        clash->path.string(), std::next(clash)->path.string(), clash->model, clash->prompt,
        clash->seed.empty() ? "no seed" : "seed " + clash->seed)));
}

}  // namespace
}  // namespace scan

ScanResult scan_folder(const Path& dir, const std::optional<std::string>& pattern) {
    using namespace scan;
    const Listing listing = list_folder(dir);
    if (listing.clips.empty()) {
        fail(
            "There are no clips in {}. Choose the folder that holds the video files, or the "
            "folders of numbered images.",
            dir.string());
    }
    const PromptTexts texts(listing);
    ScanResult result{.skipped = listing.skipped};
    Reading reading =
        pattern ? read_as_told(listing, *pattern) : read_unaided(listing, texts, result);
    unify_spellings(reading, &Label::model, "model", result);
    unify_spellings(reading, &Label::prompt, "prompt", result);
    texts.apply(reading, result);

    std::set<const Found*> taken;
    for (const Label& label : reading) {
        taken.insert(label.clip);
        result.clips.push_back({std::string(label.model), std::string(label.prompt),
                                std::string(label.seed), label.clip->path});
    }
    for (const Found& clip : listing.clips) {
        if (taken.contains(&clip)) continue;
        result.skipped.push_back({clip.path, pattern ? "a clip that does not match the pattern"
                                                     : "a clip that is not named like the others"});
    }
    std::ranges::sort(result.clips, clip_order);
    refuse_clashes(result.clips);
    std::ranges::sort(result.skipped, {}, &SkippedFile::path);
    return result;
}

}  // namespace clipjury
