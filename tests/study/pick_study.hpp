// A small sweep on disk that is judged by picks, and a rater who picks as the window would.
#pragma once

#include "decide/evidence/build_evidence.hpp"
#include "study/bakeoff.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury::testing {

struct PickStudy : Bakeoff {
    explicit PickStudy(const std::vector<std::string>& models = {"ash", "birch", "cedar"},
                       int seeds = 3)
        : Bakeoff(models, {"tea", "jam"}, seeds) {
        edit_manifest(manifest, [](Manifest& edited) { edited.plan.ask("Which is best?"); });
    }

    [[nodiscard]] Scorecard card() const {
        return make_scorecard(build_evidence(Snapshot::load(folder), {.controls = false}));
    }
};

struct PickWindow : OpenWindow {
    using OpenWindow::OpenWindow;

    // Takes that model's pane, and where it is not shown, sees no difference.
    PickWindow& prefer(const std::string& model, int trials = std::numeric_limits<int>::max()) {
        for (; trials > 0 && picks.trial(); --trials) {
            std::optional<std::size_t> best;
            for (std::size_t pane = 0; pane < picks.trial()->panes.size(); ++pane) {
                picks.shown(pane);
                if (names.subject_of(picks.trial()->panes[pane].item).model == model) best = pane;
            }
            picks.pick(best).value();
        }
        return *this;
    }

    PickSession picks = blind.open_picks(session).value();
};

}  // namespace clipjury::testing
