// One rater's way through a study of picks. It writes through their Session, and keeps nothing of
// its own that a restart would need. Nothing here has a field for a name.
#pragma once

#include <set>

#include "decide/picks/pick_plan.hpp"
#include "scoring/session.hpp"

namespace clipjury {

// A pick of a record, in the terms of a field.
struct PlacedPick {
    std::size_t case_number = 0;
    std::vector<TalliedModel> models;
    const Pick* pick = nullptr;
};

// Leaves out the models that the field lacks, and any pick that says nothing without them.
std::vector<PlacedPick> place_picks(const PickField& field, std::span<const Pick> picks);

// The event that answers the trial. No pane means no difference.
Event pick_event(const PickField& field, const PickTrial& trial, std::optional<std::size_t> pane);

// A long gap between two picks counts as a break.
double seconds_spent_picking(std::span<const Pick> picks);

struct PickSetup {
    PickField field;
    std::vector<Pick> others;  // The other raters' picks.
    int minutes = 0;
    std::uint64_t rater_seed = 0;
};

PickHistory history_of(const PickSetup& setup, const Ledger& own);

class PickSession {
public:
    // The session must outlive it.
    PickSession(Session& session, PickSetup setup);

    // Nothing once the picks are settled, or this rater has no case left.
    [[nodiscard]] const std::optional<PickTrial>& trial() const { return trial_; }
    [[nodiscard]] bool settled() const;
    // Those that the rater was asked for.
    [[nodiscard]] int picks_made() const;
    [[nodiscard]] int minutes() const { return setup_.minutes; }
    [[nodiscard]] double seconds_left() const;
    // Gives the rater their minutes again.
    void extend();

    // The trial that each answer would lead to, so that its clips can be loaded ahead.
    [[nodiscard]] std::vector<PickTrial> likely_next() const;

    // Call once a picture of the pane has reached the screen. A pick is about all of the panes, so
    // it is refused until each has.
    void shown(std::size_t pane) { shown_.insert(pane); }
    // No pane means no difference.
    Attempt pick(std::optional<std::size_t> pane);
    Attempt undo();
    // For a clip that cannot be shown: it is in no trial for the rest of this sitting.
    void leave_out(std::size_t pane);
    // It may change the trial, so call it between trials.
    void take_others(std::span<const Ledger> others);

private:
    [[nodiscard]] std::optional<PickTrial> trial_after(const PickHistory& history,
                                                       std::size_t picks) const;
    void plan_next();

    Session& session_;
    PickSetup setup_;
    PickField usable_;  // Without the clips that were left out.
    double seconds_allowed_;
    std::optional<PickTrial> trial_;
    std::set<std::size_t> shown_;
};

}  // namespace clipjury
