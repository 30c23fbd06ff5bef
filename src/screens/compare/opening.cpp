#include "screens/compare/opening.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "comparison/keeping.hpp"
#include "core/image_sequence.hpp"
#include "core/whole_path.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/home/preferences.hpp"

namespace clipjury {
namespace {

Option option_for(const std::vector<Path>& files) {
    const Path& first = files.front();
    return {is_comparison_file(first)
                ? first.filename().string()
                : fmt::format("{}", fmt::join(reopen_comparison(files).labels(), "  ·  ")),
            first.parent_path().string()};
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
