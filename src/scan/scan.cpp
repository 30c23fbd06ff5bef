#include "scan/scan.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/error.hpp"
#include "core/text.hpp"
#include "media/decode/tags.hpp"
#include "scan/by_evidence.hpp"
#include "scan/by_names.hpp"
#include "scan/doubts.hpp"
#include "scan/infer.hpp"
#include "scan/names.hpp"
#include "scan/pattern.hpp"
#include "scan/prompts/references.hpp"

namespace clipjury {
namespace scan {
namespace {

constexpr std::string_view usual_pattern = "--pattern '{model}/{prompt}_{seed}'";

// "3 models (a, b and c) and 2 prompts (x and y)".
std::string summary(const Layout& layout) {
    const std::vector<std::string> models = names_in(layout.clips, &Placement::model);
    const std::vector<std::string> prompts = names_in(layout.clips, &Placement::prompt);
    return fmt::format("{} ({}) and {} ({})", counted(models.size(), "model"), some_of(models),
                       counted(prompts.size(), "prompt"), some_of(prompts));
}

std::string label_of(const Layout& layout) {
    const std::vector<std::string> models = names_in(layout.clips, &Placement::model);
    return fmt::format("{} ({}) and {}, {}", counted(models.size(), "model"), some_of(models),
                       counted(names_in(layout.clips, &Placement::prompt).size(), "prompt"),
                       layout.basis);
}

std::string example_name(const Listing& listing) {
    return printable_line(listing.clips.front().name + listing.clips.front().extension);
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
    const std::string both = printable_line(
        fmt::format("{} and {} are both the clip of model {} for prompt {}, with {}.",
                    clash->path.string(), std::next(clash)->path.string(), clash->model,
                    clash->prompt, clash->seed.empty() ? "no seed" : "seed " + clash->seed));
    result.obstacle = both + " Remove or rename one, or give a --pattern that tells them apart.";
    result.doubts.push_back(both + " Only the first was placed.");
    result.clips.erase(std::ranges::unique(result.clips, {}, place).begin(), result.clips.end());
}

template <typename T>
void append_to(std::vector<T>& all, const std::vector<T>& more) {
    all.insert(all.end(), more.begin(), more.end());
}

class Scanner {
public:
    Scanner(const Path& dir, const ProgressCallback& progress)
        : dir_(dir),
          progress_(progress),
          listing_(list_folder(dir, progress)),
          lists_(listing_, progress),
          provenances_(read_provenances(listing_, lists_.all(), progress)),
          texts_(listing_, lists_, provenances_) {}

    [[nodiscard]] FolderScan run(const std::optional<std::string>& pattern) const {
        FolderScan scan = listing_.clips.empty() ? with_no_clips()
                          : pattern              ? as_told(*pattern)
                                                 : unaided();
        for (const PromptList& list : lists_.all()) scan.lists.push_back(list.path);
        return scan;
    }

private:
    [[nodiscard]] FolderScan stopped_by(std::string obstacle, std::string doubt) const {
        ScanResult result{.skipped = listing_.skipped,
                          .obstacle = std::move(obstacle),
                          .label = "No clip is placed",
                          .doubts = {std::move(doubt)}};
        settle(result, {});
        return {{std::move(result)}};
    }

    [[nodiscard]] FolderScan with_no_clips() const {
        const std::string advice = fmt::format(
            "There are no clips in {}. Choose the folder that holds the video files, "
            "or the folders of numbered images.",
            dir_.string());
        return stopped_by(advice, advice);
    }

    [[nodiscard]] FolderScan as_told(const std::string& pattern) const {
        Layout layout = plain_layout(read_by_pattern(listing_, pattern));
        if (layout.clips.empty()) {
            fail(
                "No clip matches the pattern '{}'. It must describe the whole path below the "
                "folder, such as {}.",
                printable_line(pattern), example_name(listing_));
        }
        layout.pattern = pattern;
        unify_spellings(layout);
        const Verdict verdict = weigh_evidence(listing_, provenances_, texts_, {layout});
        layout.doubts = verdict.doubts;
        if (!verdict.confirmed && !verdict.layouts.empty()) doubt_names(layout, verdict);
        FolderScan scan;
        add_readings(std::move(layout), scan);
        return scan;
    }

    static void doubt_names(Layout& names, const Verdict& verdict) {
        names.doubts.push_back(
            fmt::format("This disagrees with the files themselves, which give {}.",
                        label_of(verdict.layouts.front())));
    }

    [[nodiscard]] std::vector<Layout> by_names(const std::optional<Inference>& found) const {
        if (!found) return {};
        std::vector<Layout> layouts = layouts_by_names(found->reading, lists_);
        if (provenances_.by_clip.empty() &&
            names_in(layouts.front().clips, &Placement::model).size() == 1) {
            if (auto in_order = with_counters_in_order(found->reading))
                layouts.insert(layouts.begin(), std::move(*in_order));
        }
        const std::string why = found->prompt_is_folder ? ", and the folder as one prompt"
                                : found->reason.empty() ? ""
                                                        : ", because " + found->reason;
        const std::size_t favoured = layouts.size();
        if (found->rival) {
            Layout rival = std::move(layouts_by_names(*found->rival, lists_).front());
            rival.basis = "by the names the other way round";
            layouts.push_back(std::move(rival));
        }
        for (std::size_t i = 0; i < layouts.size(); ++i) {
            unify_spellings(layouts[i]);
            if (layouts[i].pattern.empty()) continue;
            layouts[i].pattern_note = fmt::format("The names were read as '{}'{}.",
                                                  layouts[i].pattern, i < favoured ? why : "");
        }
        return layouts;
    }

    [[nodiscard]] FolderScan unaided() const {
        const std::optional<Inference> found = infer_layout(listing_, texts_, progress_);
        std::vector<Layout> layouts = by_names(found);
        progress_({"Reading the names"});
        const Verdict verdict = weigh_evidence(listing_, provenances_, texts_, layouts);
        if (layouts.empty() && verdict.layouts.empty()) {
            const std::string cause = fmt::format(
                "Names such as {} do not show a model and a prompt.", example_name(listing_));
            return stopped_by(
                fmt::format(
                    "{} Arrange the clips as MODEL/PROMPT_SEED.mp4, say how they are named, "
                    "as in {}, or place them by hand with `clipjury setup`.",
                    cause, usual_pattern),
                cause);
        }
        FolderScan scan{.tied = found && found->rival && found->reason.empty() &&
                                !verdict.confirmed && verdict.layouts.empty()};
        const std::string tie = scan.tied ? tie_obstacle(layouts.front(), layouts.back()) : "";
        if (verdict.confirmed) {
            const auto confirmed =
                layouts.begin() + static_cast<std::ptrdiff_t>(*verdict.confirmed);
            append_to(confirmed->doubts, verdict.doubts);
            std::rotate(layouts.begin(), confirmed, std::next(confirmed));
        } else if (!verdict.layouts.empty()) {
            for (Layout& names : layouts) doubt_names(names, verdict);
        }
        layouts.insert(layouts.begin() + (verdict.confirmed ? 1 : 0), verdict.layouts.begin(),
                       verdict.layouts.end());
        for (Layout& layout : layouts) {
            if (scan.tied) {
                layout.doubts.emplace_back(
                    "Nothing in the names says which are the models and which are the prompts.");
            }
            add_readings(std::move(layout), scan);
        }
        if (scan.tied && scan.readings[0].obstacle.empty()) scan.readings[0].obstacle = tie;
        return scan;
    }

    static std::string tie_obstacle(const Layout& first, const Layout& second) {
        if (first.pattern.empty() || second.pattern.empty())
            return "The names can be read in two ways. Run this again with the one that is right.";
        return fmt::format(
            "The names can be read in two ways. Run this again with the pattern that is right:"
            "\n  --pattern '{}' gives {}\n  --pattern '{}' gives {}",
            first.pattern, summary(first), second.pattern, summary(second));
    }

    void add_readings(Layout layout, FolderScan& scan) const {
        progress_({"Reading the names"});
        ScanResult result{.assumptions = layout.assumptions,
                          .skipped = listing_.skipped,
                          .pattern = layout.pattern,
                          .label = label_of(layout),
                          .doubts = layout.doubts,
                          .pattern_note = layout.pattern_note};
        PromptTexts::Applied applied = texts_.apply(layout, result);
        applied.used.merge(find_references(listing_, layout, applied.images, result));
        append_to(result.doubts, doubts_about_grid(layout));
        for (const Placement& placed : layout.clips)
            result.clips.push_back({placed.model, placed.prompt, placed.seed, placed.clip->path});
        drop_clashes(result);
        settle(result, applied.used);
        scan.readings.push_back(std::move(result));
        if (!applied.could_count_from_zero) return;
        layout.counts_from_zero = true;
        layout.basis += ", numbered from 0";
        add_readings(std::move(layout), scan);
    }

    // Says what became of every file that is not one of the result's clips.
    void settle(ScanResult& result, const std::set<Path>& used) const {
        append_to(result.doubts, listing_.doubts);
        append_to(result.doubts, provenances_.doubts);
        std::set<Path> placed;
        for (const ScannedClip& clip : result.clips) placed.insert(clip.path);
        for (const Found& clip : listing_.clips) {
            if (!placed.contains(clip.path)) result.unplaced.push_back(clip.path);
        }
        std::erase_if(result.skipped, [&](const SkippedFile& file) {
            return used.contains(file.path) || provenances_.used.contains(file.path);
        });
        for (SkippedFile& file : result.skipped) {
            const auto fault = lists_.faults().find(file.path);
            if (fault == lists_.faults().end() || file.reason.contains("UTF-8")) continue;
            file.reason = fault->second.substr(0, fault->second.find_last_not_of('.') + 1);
        }
        std::ranges::sort(result.skipped, {}, &SkippedFile::path);
    }

    const Path& dir_;
    const ProgressCallback& progress_;
    const Listing listing_;
    const PromptLists lists_;
    const Provenances provenances_;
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
    return scan::is_clip_extension(fold(file.extension().string())) || is_animated_png(file);
}

bool looks_like_image(const Path& file) {
    return scan::is_image_extension(fold(file.extension().string())) && !is_animated_png(file);
}

}  // namespace clipjury
