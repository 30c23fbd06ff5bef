#include "decide/shares.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "scoring/workload.hpp"

namespace clipjury {
namespace {

struct Sharer {
    Share share;
    Sharer* heir = nullptr;
    std::vector<Progress> progress;  // By prompt.
    std::set<PromptId> packed;

    [[nodiscard]] bool keeps(PromptId prompt) const {
        const Progress& own = progress[prompt.index()];
        return heir == nullptr ? own.scored > 0 || packed.contains(prompt)
                               : own.scored > 0 && own.done();
    }
};

// By name, so that the order of the list does not matter.
using Sharers = std::map<std::string, Sharer>;

Sharers gather_sharers(const StudyPlan& plan) {
    Sharers sharers;
    const auto named = [&](const std::string& name) -> Sharer& {
        return sharers.try_emplace(rater_key(name), Sharer{.share = {name}}).first->second;
    };
    for (const ManifestRater& rater : plan.raters) named(rater.name);
    for (const Handover& handover : plan.handovers) named(handover.from).heir = &named(handover.to);
    return sharers;
}

std::map<std::string, double> share_weights(const std::vector<ManifestRater>& raters) {
    double minutes = 0;
    double timed = 0;
    for (const ManifestRater& rater : raters) {
        minutes += rater.minutes;
        timed += rater.minutes > 0 ? 1 : 0;
    }
    std::map<std::string, double> weights;
    for (const ManifestRater& rater : raters) {
        weights[rater_key(rater.name)] = rater.minutes > 0 ? rater.minutes
                                         : timed > 0       ? minutes / timed
                                                           : 1;
    }
    return weights;
}

}  // namespace

std::vector<Share> share_prompts(const Snapshot& snapshot, const Design& design,
                                 std::span<const PromptId> order) {
    const Study& study = snapshot.study;
    const StudyPlan& plan = study.manifest().plan;
    if (plan.raters.empty()) return {};
    Sharers sharers = gather_sharers(plan);
    for (auto& [key, sharer] : sharers) {
        sharer.progress = progress_by_prompt(design, snapshot.record_of(key).ledger, order.size());
    }
    for (const PackKey& pack : snapshot.folder.packs) {
        const auto sharer = sharers.find(rater_key(pack.rater));
        if (pack.cancelled || sharer == sharers.end()) continue;
        for (const auto& [model, id] : pack.holds) {
            if (const auto prompt = study.find_prompt(id)) sharer->second.packed.insert(*prompt);
        }
    }
    std::vector<Sharer*> listed;
    std::vector<double> weights;
    for (const auto& [key, weight] : share_weights(plan.raters)) {
        listed.push_back(&sharers.at(key));
        weights.push_back(weight);
    }
    const auto dealt = deal_prompts(order.size(), weights);
    for (std::size_t i = 0; i < order.size(); ++i) {
        std::set<Sharer*> holders;
        for (auto& [key, sharer] : sharers) {
            if (sharer.keeps(order[i])) holders.insert(&sharer);
        }
        for (const std::size_t seat : dealt[i]) {
            Sharer* holder = listed[seat];
            while (holder->heir != nullptr && !holder->keeps(order[i])) holder = holder->heir;
            if (holders.size() < dealt[i].size()) holders.insert(holder);
        }
        for (Sharer* holder : holders) holder->share.prompts.insert(order[i]);
    }
    std::vector<Share> shares;
    shares.reserve(sharers.size());
    for (auto& [key, sharer] : sharers) shares.push_back(std::move(sharer.share));
    return shares;
}

}  // namespace clipjury
