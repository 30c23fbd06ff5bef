#include "screens/results/exports.hpp"

#include <functional>
#include <utility>

#include "core/formats/csv.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "exchange/selects.hpp"
#include "reel/page_media.hpp"
#include "report/formats/html/page.hpp"
#include "report/formats/writers.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/common/unused_file.hpp"

namespace clipjury {
namespace {

struct ExportKind {
    std::string noun;  // "page"
    std::string extension;
    std::function<std::string(const ProgressCallback&)> make;
};

// The dialog has asked about replacing only the name that was typed. With the extension forced, a
// slip of the hand cannot write over a clip or the study's own files either.
Path with_extension(const Path& chosen, const std::string& extension) {
    if (fold(chosen.extension().string()) == "." + extension) return chosen;
    Path file = chosen;
    file += "." + extension;
    if (!std::filesystem::exists(file)) return file;
    return unused_file(chosen.parent_path(), chosen.filename().string(), extension);
}

Outcome save_export(const Study& study, ExportKind kind) {
    const platform::FileQuestion question{
        "Save the " + kind.noun, platform::Choosing::file_to_save,
        unused_file(study.paths().folder(), kind.noun, kind.extension)};
    const auto save = [kind = std::move(kind)](const std::vector<Path>& chosen) {
        const Path file = with_extension(chosen.front(), kind.extension);
        return work_on("Saving the " + kind.noun,
                       [kind, file](const ProgressCallback& progress) -> ScreenEvent {
                           write_export(file, kind.make(progress));
                           return [title = "Saved the " + kind.noun, file] {
                               return tell_saved(title, file);
                           };
                       });
    };
    return {.choose = FileChoice{question, save}};
}

}  // namespace

Outcome export_page(const ReviewedStudyPtr& reviewed, const std::string& conclusion) {
    const auto make = [reviewed, conclusion](const ProgressCallback& progress) {
        Scorecard card = reviewed->checked_card(progress);
        card.conclusion = conclusion;
        return write_page(card, make_page_media(reviewed->study, card, progress));
    };
    return save_export(reviewed->study, {"page", "html", make});
}

Outcome export_scores(const ReviewedStudyPtr& reviewed) {
    const auto make = [reviewed](const ProgressCallback& /*progress*/) {
        return write_report(reviewed->review.card(), ReportFormat::csv);
    };
    return save_export(reviewed->study,
                       {reviewed->review.card().picks ? "picks" : "scores", "csv", make});
}

Outcome export_selects(const ReviewedStudyPtr& reviewed) {
    const auto save = [reviewed](const std::vector<Path>& chosen) {
        const Path out = unused_folder(chosen.front() / "selects");
        return work_on(
            "Copying the selects",
            [reviewed, out](const ProgressCallback& progress) -> ScreenEvent {
                // Stars have been given since the review opened.
                const Study study = Study::load(reviewed->study.paths().manifest);
                const Scorecard& card = reviewed->review.card();
                const std::size_t count = export_selects(study, card, out, progress);
                std::vector<std::string> notes{
                    "Each prompt gave its starred takes, or else its best usable one. To star a "
                    "take, open it from the grid.",
                    prompts_without_selects(study.manifest(), selects_of(study.manifest(), card))};
                std::erase(notes, "");
                return [count, out, notes] {
                    return tell_saved(fmt::format("Copied {}", counted(count, "take")),
                                      out / "selects.otio", notes);
                };
            });
    };
    return {.choose = FileChoice{{"Choose where to put the selects", platform::Choosing::folder,
                                  real_path(reviewed->study.paths().folder()).parent_path()},
                                 save}};
}

}  // namespace clipjury
