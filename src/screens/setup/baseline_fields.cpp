#include "screens/setup/baseline_fields.hpp"

#include <utility>

#include "screens/common/dialogs.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

Outcome set_baseline(const DraftPtr& draft, std::string baseline, BaselineTest test) {
    return change_with_care(draft, [baseline = std::move(baseline), test](Draft& edited) {
        edited.edit([&](EditableStudy& study) {
            study.manifest.plan.baseline = baseline;
            study.manifest.plan.test = test;
        });
    });
}

Outcome ask_for_baseline(const DraftPtr& draft, BaselineTest test) {
    std::vector<std::string> names;
    std::vector<Option> options;
    for (const ManifestModel& model : draft->manifest().models) {
        if (model.withdrawn) continue;
        names.push_back(model.name);
        options.push_back({model.shown_name()});
    }
    if (names.empty()) return say("Add a model first.");
    return ask_which({"Which model is the baseline?",
                      {"It is the one that you use now. It is shown in every trial."},
                      "Choose"},
                     std::move(options),
                     [=](std::size_t chosen) { return set_baseline(draft, names[chosen], test); });
}

}  // namespace

void draw_baseline_fields(Canvas& canvas, const DraftPtr& draft) {
    const StudyPlan& plan = draft->manifest().plan;
    if (ImGui::RadioButton("Which model is best?", plan.baseline.empty()))
        canvas.post([draft] { return set_baseline(draft, "", BaselineTest::no_worse); });
    for (const auto& [question, test] :
         {std::pair("Switch or stay?", BaselineTest::better),
          std::pair("Did the change hurt?", BaselineTest::no_worse)}) {
        ImGui::SameLine(0, canvas.pxf(18));
        if (!ImGui::RadioButton(question, !plan.baseline.empty() && plan.test == test)) continue;
        canvas.post([draft, baseline = plan.baseline, asked = test] {
            return baseline.empty() ? ask_for_baseline(draft, asked)
                                    : set_baseline(draft, baseline, asked);
        });
    }
    if (plan.baseline.empty()) return;
    if (ui::button(canvas, "Change the baseline…"))
        canvas.post([draft, test = plan.test] { return ask_for_baseline(draft, test); });
    ImGui::SameLine();
    ui::label(canvas, fmt::format("Every other model is compared with {}.", plan.baseline),
              ui::Face::small, ui::ink::dim);
}

}  // namespace clipjury
