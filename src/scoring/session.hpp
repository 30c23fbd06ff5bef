// One rater's way through a study: which trial is next, and the record of what they did.
// Nothing changes here until `write` has returned, so what a window shows is always on disk.
#pragma once

#include <deque>
#include <expected>
#include <functional>
#include <string>

#include "scoring/pace.hpp"

namespace clipjury {

// The error says why a key was refused, and what to do instead.
using Attempt = std::expected<void, std::string>;

struct SessionSetup {
    Design design;
    std::string fingerprint;  // Changes whenever the design does.
    std::uint64_t rater_seed = 0;
    std::vector<Event> record;
    std::function<void(const Event&)> write;  // Throws if the event could not be stored.
    std::function<double()> now;
    std::optional<std::vector<Trial>> plan;  // Trials that were laid out elsewhere, as for a pack.
    Pace pace;  // What the time left goes by, until the rater has a pace of their own.
};

class Session {
public:
    explicit Session(SessionSetup setup);

    [[nodiscard]] const Design& design() const { return design_; }
    [[nodiscard]] const Ledger& ledger() const { return ledger_; }
    [[nodiscard]] const std::vector<Trial>& plan() const { return plan_; }
    // Positions in plan(), the current trial first.
    [[nodiscard]] const std::deque<int>& open_trials() const { return open_; }
    [[nodiscard]] const Trial& trial(int position) const {
        return plan_[static_cast<std::size_t>(position)];
    }
    [[nodiscard]] Showing showing(std::optional<int> trial) const {
        return {ledger_.plans(), trial};
    }

    // Trials done and in all, in the block of the current trial.
    [[nodiscard]] Progress block_progress() const;
    [[nodiscard]] double seconds_left(bool this_block_only) const;

    // Goes on with other items active, as when a race drops a model. No TrialState may outlive it.
    void replan(Design design, std::string fingerprint);

    void record(Event event);
    Attempt put_off();
    // In a trial, a key too many must not undo work on another question.
    enum class Reach { this_axis, any_axis };
    // Takes back the last score, and makes its trial the current one. Gives its item.
    std::expected<ItemId, std::string> undo(Reach reach = Reach::this_axis);
    void reveal();

private:
    void resume();
    // Lays the plan out from the first `planned` events, and follows the rest.
    void replay(std::size_t planned);
    [[nodiscard]] bool plan_holds(std::size_t planned) const;
    [[nodiscard]] bool names_a_trial(const Event& event) const;  // Of the current plan.
    void follow(const Event& event);

    Design design_;
    std::string fingerprint_;
    std::uint64_t rater_seed_;
    std::optional<std::vector<Trial>> given_plan_;
    std::vector<Event> record_;
    std::function<void(const Event&)> write_;
    std::function<double()> now_;
    Pace first_pace_;
    Ledger ledger_;
    Pace pace_;
    std::vector<Trial> plan_;
    std::deque<int> open_;
    std::vector<int> passed_;
};

}  // namespace clipjury
