#include "screens/compare/opening.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "comparison/keeping.hpp"
#include "core/image_sequence.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/common/preferences.hpp"

namespace clipjury {
namespace {

// "shot_010_comp_v1.mov · …v2.mov", so that there is room for what differs.
std::string joined_briefly(std::vector<std::string> labels) {
    constexpr std::size_t worth_leaving_out = 8;
    const std::string first = labels.front();
    for (std::string& label : labels | std::views::drop(1)) {
        const std::string shared(label.begin(), std::ranges::mismatch(label, first).in1);
        const std::size_t words = shared.find_last_of(" _-/") + 1;
        if (words >= worth_leaving_out) label.replace(0, words, "…");
    }
    return fmt::format("{}", fmt::join(labels, "  ·  "));
}

Option option_for(const std::vector<Path>& files) {
    const std::string folder = files.front().parent_path().filename().string();
    if (is_comparison_file(files.front()))
        return {files.front().filename().string(), "Saved in " + folder};
    return {joined_briefly(arranged_as_before(files).labels()),
            fmt::format("{}, from {}", counted(files.size(), "clip"), folder)};
}

}  // namespace

Outcome choose_beside(const Comparison& comparison, std::string title, OpenFiles open) {
    return {.choose = FileChoice{{std::move(title), platform::Choosing::files,
                                  whole_path(comparison.clips.back().file).parent_path()},
                                 std::move(open)}};
}

Outcome ask_which_comparison(std::vector<Path> on_screen, OpenFiles open) {
    // A share that has gone away can be slow to say so.
    const auto look = [on_screen = std::move(on_screen),
                       open = std::move(open)](const ProgressCallback& progress) -> ScreenEvent {
        std::vector<std::vector<Path>> offered;
        std::vector<Option> options;
        for (std::vector<Path>& files : recent_comparisons()) {
            progress({});
            if (std::ranges::is_permutation(files, on_screen) ||
                std::ranges::none_of(files, clip_exists))
                continue;
            options.push_back(option_for(files));
            offered.push_back(std::move(files));
        }
        return [offered, options, open] {
            if (offered.empty()) return say("There is no earlier comparison.");
            return ask_which({"Recent comparisons", {}, "Open"}, options,
                             [offered, open](std::size_t chosen) { return open(offered[chosen]); });
        };
    };
    return work_on("Looking for their files", look);
}

}  // namespace clipjury
