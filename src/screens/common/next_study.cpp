#include "screens/common/next_study.hpp"

#include <fmt/chrono.h>

#include <ctime>
#include <utility>

#include "core/names/portable_name.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "decide/evidence/build_evidence.hpp"
#include "record/blindness.hpp"
#include "report/scorecard.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/common/unused_file.hpp"
#include "setup/repeat.hpp"

namespace clipjury {
namespace {

std::string this_month() {
    const std::time_t now = std::time(nullptr);
    return fmt::format("{:%Y-%m}", *std::localtime(&now));
}

// Beside the old one, under a name that is free.
Outcome start_next_study(const Path& study, RepeatRequest request, const std::string& suffix) {
    const Path old = real_path(StudyPaths::locate(study).folder());
    const std::string name = portable_name(old.filename().string() + "-" + suffix);
    // A title that named the new model would be hidden from whoever scores.
    request.adjust = [title = old.filename().string() + "-" + this_month()](Manifest& next) {
        next.title = title;
    };
    request.out = unused_folder(old.parent_path() / name);
    return work_on(
        "Starting the new study",
        [study, request = std::move(request)](const ProgressCallback& progress) -> ScreenEvent {
            repeat_study(Snapshot::load(study, Certainty::exact, progress), request, progress);
            return [out = request.out] {
                Outcome opened = go_to(go::Setup{out});
                opened.notice = fmt::format(
                    "The new study is in {}. Drop each clip that it needs on its empty cell.",
                    out.filename().string());
                return opened;
            };
        });
}

Outcome try_new_model(const Path& study, const ChosenModel& choice) {
    return ask_for_text(
        {"What is the new model called?",
         {fmt::format(
             "The new study will ask whether to switch from {0}. It has the "
             "same prompts and a copy of {0}'s clips, which are scored again so that both are "
             "judged on the same day.",
             choice.display_name)},
         "Start the study"},
        "", [=](const std::string& typed) {
            const std::string name(trim(typed));
            if (name.empty()) fail("Give the new model a name.");
            return start_next_study(study, {.keep = {choice.name}, .add = {name}}, name);
        });
}

Outcome run_study_again(const Path& study) { return start_next_study(study, {}, this_month()); }

}  // namespace

Outcome offer_next_study(const Path& study, const std::optional<ChosenModel>& choice) {
    std::vector<Option> options{
        {"Run this study again",
         "The same models and prompts, with new clips. Its results show the trend."}};
    if (choice) {
        options.insert(options.begin(),
                       {"Try a new model against this choice",
                        fmt::format("Switch, or stay with {}?", choice->display_name)});
    }
    return ask_which({"Start the next study",
                      {"It gets a folder beside this one, which stays as it is."},
                      "Go on"},
                     std::move(options), [=](std::size_t option) {
                         return choice && option == 0 ? try_new_model(study, *choice)
                                                      : run_study_again(study);
                     });
}

Outcome offer_next_study_to(const std::string& rater, const Path& study) {
    return work_on("Opening the study", [=](const ProgressCallback& progress) -> ScreenEvent {
        const Snapshot snapshot = Snapshot::load(study, Certainty::exact, progress);
        std::optional<ChosenModel> choice;
        if (!is_blind(snapshot, rater) && blind_viewers(snapshot, "").empty()) {
            const Scorecard card = make_scorecard(
                build_evidence(snapshot, {.controls = false, .trend = false}, progress));
            if (card.choice) choice = {card.choice->model, card.shown(card.choice->model)};
        }
        return [=] { return offer_next_study(study, choice); };
    });
}

}  // namespace clipjury
