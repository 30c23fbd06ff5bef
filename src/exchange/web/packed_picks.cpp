#include "exchange/web/packed_picks.hpp"

#include <algorithm>
#include <numeric>

#include "core/error.hpp"
#include "core/random.hpp"
#include "decide/picks/study_picks.hpp"

namespace clipjury {
namespace {

PackedPick packed_pick(const Study& study, const PickField& field, const PickTrial& trial) {
    const Event event = pick_event(field, trial, std::nullopt);
    StoredEvent named = name_event(study, event);
    PackedPick pick{named.prompts.front(), named.event.text, std::move(named.models),
                    std::move(named.seeds)};
    for (const Compared& one : event.compared) {
        const ClipId clip = study.design().item(one.item.value()).clips.front();
        pick.hashes.push_back(study.manifest().clip(clip).identity.hash);
    }
    if (std::ranges::count(pick.hashes, "") > 0) pick.hashes.clear();
    return pick;
}

class PickReplay {
public:
    PickReplay(const PackedTrials& trials, const std::string& pack, double packed_at)
        : trials_(trials), open_(trials.plan.size()) {
        std::iota(open_.begin(), open_.end(), 0);
        events.push_back(
            {.event = {.kind = EventKind::plan, .at = packed_at}, .id = "plan-" + pack});
    }

    Attempt follow(const PageEntry& entry) {
        if (entry.action == PageAction::retry && open_.empty()) {
            open_.swap(passed_);
            return {};
        }
        if (entry.action == PageAction::undo) return undo(entry);
        if (open_.empty() || open_.front() != entry.trial)
            return std::unexpected("It is out of its turn.");
        open_.pop_front();
        if (entry.action == PageAction::pick) return pick(entry);
        if (entry.action != PageAction::pass) return std::unexpected("It takes a pick.");
        passed_.push_back(entry.trial);
        return {};
    }

    std::vector<StoredEvent> events;

private:
    struct Answered {
        int trial = 0;
        int first_event = 0;
    };

    [[nodiscard]] const std::vector<PackedPick>& picks_of(int trial) const {
        return trials_.picks[static_cast<std::size_t>(trial)];
    }

    StoredEvent& add(const PageEntry& entry, Event event, std::size_t part) {
        event.at = entry.at;
        return events.emplace_back(
            StoredEvent{.event = std::move(event), .id = fmt::format("{}-{}", entry.id, part)});
    }

    Attempt pick(const PageEntry& entry) {
        const auto panes =
            static_cast<int>(trials_.plan[static_cast<std::size_t>(entry.trial)].panes.size());
        if (entry.value > panes) return std::unexpected("It has no such pane.");
        answered_.push_back({entry.trial, static_cast<int>(events.size())});
        const std::vector<PackedPick>& picks = picks_of(entry.trial);
        for (std::size_t part = 0; part < picks.size(); ++part) {
            const bool asked = part + 1 == picks.size();
            StoredEvent& stored = add(entry,
                                      {.kind = EventKind::pick,
                                       .panes = asked ? panes : 1,
                                       .value = asked ? entry.value : 0,
                                       .text = picks[part].text},
                                      part);
            stored.prompts = {picks[part].prompt};
            stored.models = picks[part].models;
            stored.seeds = picks[part].seeds;
            stored.hashes = picks[part].hashes;
        }
        return {};
    }

    Attempt undo(const PageEntry& entry) {
        if (answered_.empty() || answered_.back().trial != entry.trial)
            return std::unexpected("There is nothing to undo.");
        for (std::size_t part = 0; part < picks_of(entry.trial).size(); ++part) {
            add(entry,
                {.kind = EventKind::undo,
                 .value = answered_.back().first_event + static_cast<int>(part)},
                part);
        }
        answered_.pop_back();
        open_.push_front(entry.trial);
        return {};
    }

    const PackedTrials& trials_;
    std::deque<int> open_;
    std::deque<int> passed_;
    std::vector<Answered> answered_;
};

}  // namespace

PickBatch pick_batch_for(const Snapshot& snapshot, const std::string& rater) {
    const PickSetup setup = pick_setup(snapshot, rater);
    const auto count = static_cast<std::size_t>(setup.minutes * 60 / typical_pick_seconds);
    PickBatch batch;
    std::vector<PackedPick> picks;
    for (PickTrial& trial :
         pick_trial_batch(setup.field, history_of(setup, snapshot.record_of(rater).ledger), count,
                          hash_text(random_token()))) {
        picks.push_back(packed_pick(snapshot.study, setup.field, trial));
        if (trial.panes.size() == 1) continue;
        batch.plan.push_back({.prompt = trial.prompt, .panes = std::move(trial.panes)});
        batch.picks.push_back(std::exchange(picks, {}));
    }
    if (batch.plan.empty()) fail("{} has nothing left to pick, so no pack was made.", rater);
    return batch;
}

std::vector<StoredEvent> replay_picks(std::span<const PageEntry* const> history,
                                      const PackedTrials& trials, const std::string& pack,
                                      double packed_at, const std::string& label) {
    PickReplay replay(trials, pack, packed_at);
    for (const PageEntry* entry : history) {
        if (const Attempt taken = replay.follow(*entry); !taken) {
            fail("{} breaks the rules of picking in trial {}, so none of it counts. {}", label,
                 std::int64_t{entry->trial} + 1, taken.error());
        }
    }
    return std::move(replay.events);
}

}  // namespace clipjury
