#include "screens/routes.hpp"

#include <algorithm>

#include "comparison/keeping.hpp"
#include "core/study_file.hpp"
#include "core/text.hpp"
#include "decide/overview.hpp"
#include "demo/demo.hpp"
#include "record/pack_share.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/compare/compare_screen.hpp"
#include "screens/compare/wall_screen.hpp"
#include "screens/home/home_screen.hpp"
#include "screens/raters/collecting.hpp"
#include "screens/raters/raters_screen.hpp"
#include "screens/results/results_screen.hpp"
#include "screens/scoring/scoring_screens.hpp"
#include "screens/setup/setup_screen.hpp"

namespace clipjury {
namespace {

// The tour that is under way, or else a new one: a finished tour keeps its scores.
Path tour_to_take(const std::string& rater, const ProgressCallback& progress) {
    if (!study_file_at(demo_folder())) make_demo(demo_folder(), progress);
    for (int number = 1;; ++number) {
        Path folder = demo_folder().parent_path() / fmt::format("tour-{}", number);
        if (!study_file_at(folder)) make_tour(folder, demo_folder());
        if (std::ranges::none_of(overview_of(folder, rater).raters, &RaterProgress::revealed))
            return folder;
    }
}

struct Router {
    Playback& playback;
    Preferences& preferences;

    Outcome operator()(const go::Home& /*home*/) const {
        return open_over(home_screen(preferences.rater));
    }
    Outcome operator()(const go::Compare& compare) const {
        return open_over(compare_screen(playback, reopen_comparison(compare.files), true));
    }
    Outcome operator()(const go::Setup& setup) const { return open_setup(playback, setup.source); }
    Outcome operator()(const go::Raters& raters) const {
        return open_over(raters_screen(raters.study, preferences));
    }

    Outcome operator()(const go::Tour& /*tour*/) const {
        return work_on(
            "Preparing the tour",
            [*this, rater = preferences.rater](const ProgressCallback& progress) -> ScreenEvent {
                auto opened = std::make_shared<OpenedStudy>(
                    BlindStudy(tour_to_take(rater, progress), progress), rater);
                return [*this, opened] {
                    return open_over(
                        opening_screen(std::make_shared<ScoringRun>(playback, opened, true)));
                };
            });
    }

    Outcome operator()(const go::DemoSweep& /*sweep*/) const {
        return work_on(
            "Preparing the sweep",
            [rater = preferences.rater](const ProgressCallback& progress) -> ScreenEvent {
                if (!study_file_at(sweep_folder())) make_sweep(sweep_folder(), progress);
                return [rater] { return go_to(go::Score{sweep_folder(), rater}); };
            });
    }

    Outcome operator()(const go::Score& score) const {
        return work_on(
            "Opening the study", [*this, score](const ProgressCallback& progress) -> ScreenEvent {
                std::optional<std::string> rater = score.rater;
                if (!rater) {
                    const Study study = Study::load(score.study);
                    rater = pack_rater(study);
                    if (!rater) {
                        return [*this, score, listed = study.manifest().plan.raters] {
                            return listed.empty() ? ask_who(score.study)
                                                  : ask_which_rater(score.study, listed);
                        };
                    }
                }
                auto opened =
                    std::make_shared<OpenedStudy>(BlindStudy(score.study, progress), *rater);
                remember_study(score.study);
                return [*this, opened, score] {
                    if (!score.to_the_reveal) preferences.rater = opened->rater;
                    preferences.save();
                    const auto run = std::make_shared<ScoringRun>(playback, opened);
                    return open_over(score.to_the_reveal ? finish_screen(run)
                                                         : opening_screen(run));
                };
            });
    }

    Outcome operator()(const go::Results& results) const {
        if (results.revealed_by)
            return open_over(results_screen(playback, results.study, *results.revealed_by));
        return unless_blind(results.study, "results", [*this, study = results.study] {
            return open_over(results_screen(playback, study, preferences.rater));
        });
    }

    Outcome operator()(const go::Wall& wall) const {
        const auto open = [*this, wall] {
            return open_over(wall_screen(
                playback, {.draft = wall.draft, .prompt = {wall.prompt}, .from_setup = true}));
        };
        return wall.draft->saved() ? unless_blind(wall.draft->paths().manifest, "names", open)
                                   : open();
    }

    // If someone is scoring the study blind on this computer, it offers their reveal instead.
    [[nodiscard]] Outcome unless_blind(const Path& study, const std::string& hidden,
                                       const ScreenEvent& open) const {
        return work_on(
            "Opening the study",
            [study, hidden, open,
             rater = preferences.rater](const ProgressCallback& /*progress*/) -> ScreenEvent {
                const StudyOverview overview = overview_of(study, rater);
                std::vector<std::string> blind = overview.blind;
                // The wall records an early look itself.
                if (overview.yet_to_begin && hidden == "results") blind.push_back(rater);
                if (blind.empty()) return open;
                return [study, hidden, blind] {
                    return ask(
                        {fmt::format("The {} are hidden", hidden),
                         {fmt::format("{} is a rater of this study, and has not revealed "
                                      "the names. Seeing {} first would bias the scores to come.",
                                      blind.front(), hidden)},
                         "Go to the reveal"},
                        [=] { return go_to(go::Score{study, blind.front(), true}); });
                };
            });
    }

    // Only the name that was last used here is suggested, so that Enter cannot take a colleague's.
    [[nodiscard]] Outcome ask_which_rater(const Path& study,
                                          const std::vector<ManifestRater>& listed) const {
        std::vector<Option> options;
        options.reserve(listed.size() + 1);
        for (const ManifestRater& rater : listed)
            options.push_back({rater.name, "Has a share of the prompts."});
        options.push_back({"Someone else", "Gets every prompt."});
        const auto own =
            std::ranges::find(listed, rater_key(preferences.rater),
                              [](const ManifestRater& rater) { return rater_key(rater.name); });
        return ask_which(
            {"Who is scoring?", {}, "Start"}, std::move(options),
            [*this, study, listed](std::size_t chosen) {
                return chosen < listed.size() ? go_to(go::Score{study, listed[chosen].name})
                                              : ask_who(study);
            },
            static_cast<std::size_t>(own - listed.begin()));
    }

    [[nodiscard]] Outcome ask_who(const Path& study) const {
        return ask_for_text({"Who is scoring?",
                             {"Each rater's scores are kept apart. Use the same name next time, "
                              "and you carry on where you stopped."},
                             "Start"},
                            preferences.rater, [study](const std::string& name) {
                                if (trim(name).empty()) fail("Type your name first.");
                                return go_to(go::Score{study, std::string(trim(name))});
                            });
    }
};

}  // namespace

Routes make_routes(Playback& playback, Preferences& preferences) {
    return {.open = [router = Router{playback, preferences}](
                        const Destination& destination) { return std::visit(router, destination); },
            .drop = collect_dropped};
}

}  // namespace clipjury
