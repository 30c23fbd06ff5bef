// What a rater's record adds up to: the scores that stand, the marks, and the frames seen.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "rubric/fault.hpp"
#include "scoring/event.hpp"

namespace clipjury {

// One time that an item was put in front of the rater.
struct Showing {
    int plan = 0;
    std::optional<int> trial;  // None for a look from the contact sheet.

    auto operator<=>(const Showing&) const = default;
};

struct Standing {
    int first = 0;  // From the first showing, with its corrections.
    std::optional<int> second_look;
    std::vector<int> repeats;  // From later showings. They only measure drift.
    int corrections = 0;
    bool after_reveal = false;
    int pane = 0;  // Where it was first shown, among how many.
    int panes = 0;
    std::optional<int> overruled;  // An earlier, different score from another copy of the record.

    [[nodiscard]] int score() const { return second_look.value_or(first); }
};

struct Mark {
    ClipId clip;
    Frame frame;
    std::string note;
    std::optional<Region> box;
    std::optional<Fault> fault;  // A mark from format 1 has none.
};

struct Pick {
    int position = 0;  // In the record.
    double at = 0;
    std::vector<Compared> compared;
    bool asked = true;  // Else all of its clips had the same bytes, and tied without being shown.
    bool after_reveal = false;
};

class Ledger {
public:
    Ledger() = default;
    explicit Ledger(std::span<const Event> record);
    void apply(const Event& event);
    // Sets `repeat` and `replaces` of the event that comes next.
    void stamp(Event& event) const;

    [[nodiscard]] int plans() const { return plans_; }
    // Whether any score or pick was ever given, even one that was taken back.
    [[nodiscard]] bool started() const { return started_; }
    [[nodiscard]] bool revealed() const { return reveal_.has_value(); }
    [[nodiscard]] std::optional<Standing> standing(ItemId item) const;
    // Those that have not been taken back.
    [[nodiscard]] const std::vector<Pick>& picks() const { return picks_; }

    struct Entry {
        int position = 0;  // In the record.
        EventKind kind = EventKind::score;
        ItemId item;
        Showing showing;
        int value = 0;
        int pane = 0;
        int panes = 0;
        bool repeat = false;
        std::optional<int> overruled;
    };
    // The score that the item has in that showing, as corrected since.
    [[nodiscard]] const Entry* score_in(ItemId item, Showing showing) const;
    // The latest score that has not been taken back.
    [[nodiscard]] const Entry* last_score() const {
        return undoable_.empty() ? nullptr : &undoable_.back();
    }
    [[nodiscard]] bool frozen(const Entry& entry) const {
        return reveal_ && entry.position < *reveal_;
    }

    // A trial knows nothing of other showings, or a repeat would announce itself. A look from the
    // contact sheet, which has no trial, takes in them all.
    [[nodiscard]] std::vector<Mark> marks(ItemId item, Showing showing) const;
    [[nodiscard]] std::set<Frame> seen(ItemId item, ClipId clip, Showing showing) const;

private:
    struct Looks {
        std::vector<Entry> entries;
        std::vector<std::pair<Showing, Mark>> marks;
        std::map<std::pair<Showing, ClipId>, std::vector<Frame>> seen;
    };
    [[nodiscard]] const Looks& looks(ItemId item) const;
    // Where the showing that counts begins. The item must have a score.
    [[nodiscard]] const Entry& first_showing(ItemId item) const;
    void add_score(const Event& event, int position, Showing showing);
    void take_back(int position);

    std::map<ItemId, Looks> items_;
    std::vector<Entry> undoable_;
    std::vector<Pick> picks_;
    int size_ = 0;
    int plans_ = 0;
    bool started_ = false;
    std::optional<int> reveal_;
};

// How many of the design's active items have a score.
struct Progress {
    int scored = 0;
    int total = 0;

    [[nodiscard]] bool done() const { return scored == total; }
};
Progress progress_of(const Design& design, const Ledger& ledger, std::optional<AxisId> axis = {});

// Items on which `mine` is two or more points from another rater, and has not looked again.
std::vector<ItemId> far_apart(const Design& design, const Ledger& mine,
                              std::span<const Ledger> others);

}  // namespace clipjury
