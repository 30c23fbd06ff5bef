#include "decide/work_allocation.hpp"

#include <algorithm>

#include "record/pack_share.hpp"

namespace clipjury {
namespace {

RaceWork race_work(const Study& study, const Race& race) {
    RaceWork work{.decided = race.decided};
    for (const ModelScores& model : race.models) {
        if (model.out) work.out.insert(study.find_model(model.entrant.name).value());
    }
    for (const std::string& id : race.used()) work.used.insert(study.find_prompt(id).value());
    const std::vector<ModelId> still_in = models_named(study, race.still_in());
    work.stages.emplace_back();
    int position = 0;
    for (const std::string& id : race.order) {
        const PromptId prompt = study.find_prompt(id).value();
        if (has_its_clips(study, prompt, still_in)) work.stages.back().push_back(prompt);
        if (std::ranges::binary_search(race.schedule, ++position, {}, &Checkpoint::prompts))
            work.stages.emplace_back();
    }
    return work;
}

// Every prompt has a place, even one that cannot be scored, so that a refusal moves no share.
std::vector<PromptId> dealing_order(const Study& study, const Race* race) {
    std::vector<PromptId> order;
    std::set<PromptId> placed;
    const auto place = [&](std::optional<PromptId> prompt) {
        if (prompt && placed.insert(*prompt).second) order.push_back(*prompt);
    };
    if (race != nullptr) {
        for (const std::string& id : race->planned) place(study.find_prompt(id));
    }
    for (PromptId id; id < study.manifest().end_prompt(); ++id) place(id);
    return order;
}

}  // namespace

WorkAllocation::WorkAllocation(const Snapshot& snapshot)
    : WorkAllocation(snapshot, current_race(snapshot)) {}

WorkAllocation::WorkAllocation(const Snapshot& snapshot, std::shared_ptr<const Race> race)
    : snapshot_(snapshot), race_(std::move(race)), running_(whole_design(snapshot.study)) {
    const Study& study = snapshot.study;
    if (race_) {
        race_work_ = race_work(study, *race_);
        for (Item& item : running_.items)
            item.active = item.active && !race_work_->out.contains(item.model);
        const std::vector<ModelId> still_in = models_named(study, race_->still_in());
        for (const std::string& id : race_->waiting_for) {
            const PromptId prompt = study.find_prompt(id).value();
            if (has_its_clips(study, prompt, still_in)) holding_up_.push_back(prompt);
        }
    }
    shares_ = share_prompts(snapshot, running_, dealing_order(study, race_.get()));
}

const Share* WorkAllocation::share_of(const std::string& rater) const {
    const auto found = std::ranges::find(shares_, rater_key(rater),
                                         [](const Share& share) { return rater_key(share.rater); });
    return found == shares_.end() ? nullptr : &*found;
}

Workload WorkAllocation::workload_of(const std::string& rater, Reach reach) const {
    Workload workload{.prompts = snapshot_.study.manifest().prompts.size(),
                      .race = race_work_,
                      .whole_share = reach == Reach::whole_share};
    if (const Share* share = share_of(rater)) workload.share = share->prompts;
    return workload;
}

Design WorkAllocation::design_of(const std::string& rater, Reach reach) const {
    if (is_whole_for(rater)) return running_;
    return design_for(running_, workload_of(rater, reach), snapshot_.record_of(rater).ledger);
}

Design WorkAllocation::offer_to(const std::string& rater, Reach reach) const {
    Design own = design_of(rater, reach);
    const Ledger& ledger = snapshot_.record_of(rater).ledger;
    if (holding_up_.empty() || share_of(rater) == nullptr || !progress_of(own, ledger).done())
        return own;
    Workload workload = workload_of(rater, reach);
    workload.share->insert(holding_up_.begin(), holding_up_.end());
    return design_for(running_, workload, ledger);
}

}  // namespace clipjury
