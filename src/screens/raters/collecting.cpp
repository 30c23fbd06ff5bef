#include "screens/raters/collecting.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "exchange/collect.hpp"
#include "exchange/web/returned_file.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/common/notice.hpp"
#include "screens/common/preferences.hpp"

namespace clipjury {
namespace {

// One that was scored in no pack is offered to the latest study, which checks that it is its own.
Path study_that_packed(const Path& file) {
    const std::string pack =
        looks_like_score_file(file) ? read_score_file(file).pack : read_returned_file(file).pack;
    for (const Path& study : recent_studies()) {
        const Path key = pack_key_path(StudyPaths::locate(study), pack);
        if (pack.empty() || std::filesystem::exists(key)) return study;
    }
    fail(
        "{} is from a study that is not among the recent ones. Open that study, and drop the file "
        "again.",
        file.filename().string());
}

// A refusal gets a dialog too, because a notice would go at the next click.
Outcome collect_by_study(std::vector<Path> files, std::function<Path(const Path&)> study_for) {
    return work_on("Collecting scores",
                   [files = std::move(files), study_for = std::move(study_for)](
                       const ProgressCallback& progress) -> ScreenEvent {
                       std::string title = "Nothing was collected";
                       std::vector<std::string> sentences;
                       try {
                           std::map<Path, std::vector<Path>> by_study;
                           for (const Path& file : files) by_study[study_for(file)].push_back(file);
                           for (const auto& [study, own] : by_study) {
                               for (const Collected& each : collect(
                                        Snapshot::load(study, Certainty::exact, progress), own)) {
                                   if (!each.stored.empty()) title = "The scores are in";
                                   sentences.push_back(describe(each));
                                   sentences.insert(sentences.end(), each.warnings.begin(),
                                                    each.warnings.end());
                               }
                           }
                       } catch (const Error& error) {
                           sentences.push_back(in_window_words(error));
                       }
                       return [title, sentences] { return tell(title, sentences); };
                   });
}

}  // namespace

Outcome collect_into(const Path& study, const std::vector<Path>& files) {
    return collect_by_study(files, [study](const Path& /*file*/) { return study; });
}

std::optional<Outcome> collect_dropped(const std::vector<Path>& files) {
    const auto holds_scores = [](const Path& file) {
        std::error_code ignored;
        return std::filesystem::is_regular_file(file, ignored) &&
               (looks_like_score_file(file) || looks_like_web_scores(file));
    };
    if (files.empty() || !std::ranges::all_of(files, holds_scores)) return std::nullopt;
    return collect_by_study(files, study_that_packed);
}

}  // namespace clipjury
