// A record as a set of events: their identities, and the order that every machine gives them.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "record/score_file.hpp"

namespace clipjury {

// In the order of EventKind.
inline constexpr std::array<std::string_view, 14> event_kind_names{
    "plan", "score", "undo",   "change", "second_look", "next", "put_off",
    "pass", "mark",  "unmark", "seen",   "reveal",      "mask", "pick"};
static_assert(event_kind_names.size() == std::to_underlying(EventKind::pick) + 1);

// An event's lists, by their `kind` in the table of names.
inline constexpr std::array<std::pair<const char*, std::vector<std::string> StoredEvent::*>, 4>
    name_lists{{{"model", &StoredEvent::models},
                {"prompt", &StoredEvent::prompts},
                {"seed", &StoredEvent::seeds},
                {"shown", &StoredEvent::shown}}};

// Far enough below the largest integer that counting on from it is safe.
inline constexpr std::int64_t latest_clock = std::int64_t{1} << 62;

// Follows one Session's events, and turns what they say by position into identities.
class EventLinker {
public:
    // `record` is what the session starts from.
    explicit EventLinker(std::span<const StoredEvent> record = {});

    // Sets `clock`, `plan` and `undoes` of the event that comes next.
    void link(StoredEvent& stored) const;
    // Call once the event is stored.
    void follow(const StoredEvent& stored);

private:
    std::vector<std::string> ids_;
    std::string plan_;
    std::int64_t clock_ = 0;
};

// Links all that one Session wrote from an empty record. Each event must have its `id`.
void link_history(std::vector<StoredEvent>& events);

// Adds those of `more` that `events` lacks, and puts them all in order. Gives how many were new.
std::size_t add_events(std::vector<StoredEvent>& events, std::span<const StoredEvent> more);

// Sets each event's `plan`, and each undo's `value`, to a position in this list, as Ledger needs.
void resolve_links(std::vector<StoredEvent>& events);

// Picks count too.
std::size_t count_scores(std::span<const StoredEvent> events);

// Format 1 stored no identity. This one is the same in every copy of the row.
std::string format_1_id(const std::string& pack, std::int64_t position, const StoredEvent& stored);
// Works out what else format 1 did not store, from the events before each one.
void complete_format_1(std::vector<StoredEvent>& events);

}  // namespace clipjury
