#include "screens/results/reviewed_study.hpp"

#include <algorithm>

#include "check/findings.hpp"
#include "core/window_options.hpp"
#include "decide/evidence/build_evidence.hpp"
#include "record/blindness.hpp"
#include "reel/stills.hpp"
#include "report/wording/verdict.hpp"

namespace clipjury {

ReviewedStudyPtr ReviewedStudy::read(const Path& study, const std::string& rater,
                                     const ProgressCallback& progress) {
    Snapshot snapshot = Snapshot::load(study, Certainty::exact, progress);
    if (is_blind(snapshot, rater)) {
        fail("The result stays hidden until you have finished scoring and revealed the names.");
    }
    Review review(build_evidence(snapshot, {.controls = false, .viewer = rater}, progress));
    progress({"Adding up the scores"});
    return std::make_shared<const ReviewedStudy>(std::move(snapshot.study), std::move(review));
}

Scorecard ReviewedStudy::checked_card(const ProgressCallback& progress) const {
    Scorecard card = review.card();
    card.controls = controls_of(Snapshot(study), study.active_models(), progress);
    card.verdict = word_verdict(card);
    return card;
}

ClipName ReviewedStudy::name_of(ClipId clip) const {
    const Manifest& manifest = study.manifest();
    const ManifestClip& entry = manifest.clip(clip);
    return {manifest.model(entry.model).name, manifest.prompt(entry.prompt).id, entry.seed};
}

const std::vector<ClipId>& ReviewedStudy::seeds_of(const ClipName& clip) const {
    return study
        .clips_of(study.find_model(clip.model).value(), study.find_prompt(clip.prompt).value())
        .delivered;
}

std::vector<ClipId> ReviewedStudy::clips_beside(const ClipName& clip) const {
    constexpr std::size_t most = max_compared_clips;
    const std::vector<ClipId>& own = seeds_of(clip);
    const std::optional<ClipId> wanted = delivered_clip(study, clip);
    if (!wanted && clip.seed.empty() && !own.empty()) {
        return {own.begin(), own.begin() + std::min<std::ptrdiff_t>(std::ssize(own), most)};
    }
    // Seeds that have other names are matched by their order.
    const auto position =
        static_cast<std::size_t>(wanted ? std::ranges::find(own, *wanted) - own.begin() : 0);
    std::vector<ClipId> clips;
    for (const ModelResult& model : review.card().models) {
        const ClipName name{model.name, clip.prompt, clip.seed};
        const std::vector<ClipId>& seeds = seeds_of(name);
        if (seeds.empty()) continue;
        const ClipId match =
            delivered_clip(study, name).value_or(seeds[std::min(position, seeds.size() - 1)]);
        if (clips.size() < most) {
            clips.push_back(match);
        } else if (match == wanted) {
            clips.back() = match;
        }
    }
    return clips;
}

}  // namespace clipjury
