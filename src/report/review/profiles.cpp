#include "report/review/profiles.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "report/compute/statistics.hpp"
#include "report/compute/totals.hpp"
#include "report/review/leaders.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

constexpr std::size_t shots_at_each_end = 2;

// `score` gives a model's figure on each of `count` prompts or axes, where it has one.
template <typename Score>
WinsAndLosses against_rivals(const Scorecard& card, std::size_t model, std::size_t count,
                             Score score) {
    WinsAndLosses found;
    for (std::size_t on = 0; on < count; ++on) {
        const std::optional<double> own = score(card.models[model], on);
        std::optional<double> best;
        std::size_t rival = 0;
        for (std::size_t other = 0; other < card.models.size(); ++other) {
            const std::optional<double> theirs = score(card.models[other], on);
            if (other == model || theirs <= best) continue;
            best = theirs;
            rival = other;
        }
        if (!own || !best) continue;
        if (*own - *best > tie_tolerance) found.wins.push_back({on, rival, *own - *best});
        if (*best - *own > tie_tolerance) found.losses.push_back({on, rival, *best - *own});
    }
    std::ranges::stable_sort(found.wins, std::greater{}, &ProfileGap::gap);
    std::ranges::stable_sort(found.losses, std::greater{}, &ProfileGap::gap);
    return found;
}

void add_shots(const Scorecard& card, std::size_t model, ModelProfile& profile) {
    std::vector<ProfileShot> shots;
    for (std::size_t prompt = 0; prompt < card.prompts.size(); ++prompt) {
        const auto total = total_on(card.models[model], prompt);
        if (total) shots.push_back({.prompt = prompt, .total = *total});
    }
    std::ranges::stable_sort(shots, std::greater{}, &ProfileShot::total);
    profile.prompts_scored = shots.size();
    const auto picked = [&](ProfileShot shot, SeedPick pick) {
        shot.clip = pick_clip(card, model, shot.prompt, pick);
        return shot;
    };
    for (std::size_t i = 0; i < std::min(shots.size() / 2, shots_at_each_end); ++i) {
        const ProfileShot& low = shots[shots.size() - 1 - i];
        if (show_score(shots[i].total) == show_score(low.total)) break;
        profile.best.push_back(picked(shots[i], SeedPick::best));
        profile.worst.push_back(picked(low, SeedPick::worst));
    }
    if (profile.best.empty() && !shots.empty())
        profile.best.push_back(picked(shots.front(), SeedPick::middle));
}

std::vector<std::size_t> marks_on(const Scorecard& card, const std::string& model) {
    std::vector<std::size_t> marks;
    for (std::size_t i = 0; i < card.marks.size(); ++i) {
        if (card.marks[i].subject.model == model) marks.push_back(i);
    }
    std::ranges::stable_sort(marks, std::greater{}, [&](std::size_t i) {
        return std::pair(card.marks[i].box.has_value(), !card.marks[i].note.empty());
    });
    return marks;
}

}  // namespace

ClipName pick_clip(const Scorecard& card, std::size_t model, std::size_t prompt, SeedPick pick) {
    ClipName clip{card.models[model].name, card.prompts[prompt].id};
    std::map<std::string, WeightedSum> by_seed;
    for (const Rating& rating : card.scores) {
        if (rating.subject.prompt != clip.prompt || rating.subject.model != clip.model) continue;
        for (const ScorecardAxis& weighted : card.axes) {
            const Axis& axis = weighted.axis;
            if (axis.id != rating.subject.axis || axis.scope != Scope::clip) continue;
            by_seed[rating.subject.seed].sum += axis.weight * rating.score;
            by_seed[rating.subject.seed].weight += axis.weight;
        }
    }
    std::vector<std::pair<double, std::string>> seeds;
    seeds.reserve(by_seed.size());
    for (const auto& [seed, total] : by_seed) {
        seeds.emplace_back(total.weight > 0 ? total.sum / total.weight : 0, seed);
    }
    if (seeds.empty()) return clip;
    std::ranges::sort(seeds);
    const std::size_t last = seeds.size() - 1;
    clip.seed = seeds[pick == SeedPick::best     ? last
                      : pick == SeedPick::middle ? last / 2
                                                 : 0]
                    .second;
    return clip;
}

std::vector<ModelProfile> model_profiles(const Scorecard& card) {
    const auto axis_mean = [](const ModelResult& model, std::size_t axis) {
        return model.axis_means[axis];
    };
    std::vector<ModelProfile> profiles(card.models.size());
    for (std::size_t model = 0; model < profiles.size(); ++model) {
        ModelProfile& profile = profiles[model];
        add_shots(card, model, profile);
        profile.prompts = against_rivals(card, model, card.prompts.size(), total_on);
        profile.axes = against_rivals(card, model, card.axes.size(), axis_mean);
        profile.marks = marks_on(card, card.models[model].name);
    }
    return profiles;
}

}  // namespace clipjury
