#include "screens/results/shortlist.hpp"

#include "core/whole_path.hpp"
#include "report/picks/pick_scorecard.hpp"
#include "report/wording/wording.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/common/unused_file.hpp"
#include "setup/editable_study.hpp"
#include "setup/repeat.hpp"

namespace clipjury {
namespace {

// Its models are all equals, and the dozens that were passed over would only crowd set-up.
void keep_to_the_shortlist(Manifest& next) {
    next.plan.ask(std::nullopt);
    next.plan.baseline.clear();
    EditableStudy editable{std::move(next)};
    for (ModelId model = editable.manifest.end_model() - 1; model.value >= 0; --model.value) {
        if (editable.manifest.model(model).withdrawn) editable.remove(model);
    }
    next = std::move(editable.manifest);
}

}  // namespace

Outcome score_the_shortlist(const ReviewedStudy& reviewed) {
    const Scorecard& card = reviewed.review.card();
    if (!card.picks || !card.choice) return say("A shortlist comes from a result of picks.");
    const Path folder = real_path(reviewed.study.paths().folder());
    RepeatRequest request{.out = unused_folder(Path(folder) += "-shortlist"),
                          .keep = shortlist_of(card),
                          .adjust = keep_to_the_shortlist};
    const auto start = [folder, request](const ProgressCallback& progress) -> ScreenEvent {
        repeat_study(Snapshot::load(folder, Certainty::exact, progress), request, progress);
        return [out = request.out] { return go_to(go::Setup{out}); };
    };
    return ask({"Score the shortlist?",
                {fmt::format("A new study will score {} against a rubric. It gets a copy of their "
                             "clips, in the folder {} beside this one.",
                             join_shown(card, request.keep), request.out.filename().string())},
                "Start the study"},
               [start] { return work_on("Starting the new study", start); });
}

}  // namespace clipjury
