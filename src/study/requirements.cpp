#include "study/requirements.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

constexpr double rate_tolerance = 0.002;  // 23.976 frames a second passes for 24.

std::vector<std::string> requirement_phrases(const Requirements& require) {
    std::vector<std::string> phrases;
    if (require.height) phrases.push_back(fmt::format("a height of {} pixels", *require.height));
    if (require.fps) phrases.push_back(fmt::format("{} frames a second", *require.fps));
    if (require.audio) phrases.emplace_back("sound");
    return phrases;
}

}  // namespace

std::vector<std::string> unmet_requirements(const Study& study, ModelId model) {
    const Requirements& require = study.manifest().plan.require;
    Requirements missed;
    bool readable = false;
    bool heard = false;
    for (const ManifestClip& clip : study.manifest().clips) {
        const ClipIdentity& seen = clip.identity;
        if (clip.model != model || !clip.delivered() || !seen.decoded()) continue;
        readable = true;
        heard = heard || seen.sound;
        if (seen.size.height < require.height.value_or(0)) missed.height = require.height;
        if (seen.fps < require.fps.value_or(0) * (1 - rate_tolerance)) missed.fps = require.fps;
    }
    missed.audio = require.audio && (!study.manifest().model(model).audio || (readable && !heard));
    return requirement_phrases(missed);
}

void require_known_clip(const Study& study, ClipId clip) {
    const ManifestClip& entry = study.manifest().clip(clip);
    if (study.manifest().plan.require == Requirements{} || !entry.identity.hash.empty()) return;
    fail(
        "The requirements cannot be judged, because the clip on line {} of study.toml is missing. "
        "Put the clips back and set the study up once more. It then remembers what they are like.",
        entry.line);
}

std::optional<std::string> no_model_qualifies(const Study& study) {
    const std::vector<ModelId> models = study.active_models();
    if (models.empty() || std::ranges::any_of(models, [&](ModelId model) {
            return unmet_requirements(study, model).empty();
        })) {
        return std::nullopt;
    }
    return fmt::format(
        "No model meets the requirements ({}), so none can be the choice. Relax them, or add a "
        "model that does.",
        join_words(requirement_phrases(study.manifest().plan.require)));
}

}  // namespace clipjury
