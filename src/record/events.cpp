#include "record/events.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "core/random.hpp"
#include "scoring/ledger.hpp"

namespace clipjury {
namespace {

// Format 1 kept only the hashes of a seeds axis's clips. The same rater's scores on the other axes
// say which seeds had those hashes.
void infer_seeds(std::vector<StoredEvent>& events) {
    std::map<std::tuple<std::string, std::string, std::string>, std::set<std::string>> by_hash;
    for (StoredEvent& stored : events) {
        if (!stored.subject) continue;
        std::set<std::string> seeds;
        for (const std::string& hash : stored.hashes) {
            auto& known = by_hash[{stored.subject->model, stored.subject->prompt, hash}];
            if (stored.hashes.size() == 1) known.insert(stored.subject->seed);
            seeds.insert(known.begin(), known.end());
        }
        if (stored.hashes.size() == seeds_shown && seeds.size() == seeds_shown) {
            stored.seeds.assign(seeds.begin(), seeds.end());
        }
    }
}

}  // namespace

EventLinker::EventLinker(std::span<const StoredEvent> record) {
    for (const StoredEvent& stored : record) follow(stored);
}

void EventLinker::link(StoredEvent& stored) const {
    constexpr double latest_time = 1e12;  // Seconds. Any later, and microseconds could overflow.
    const double at = stored.event.at > 0 ? std::min(stored.event.at, latest_time) : 0;
    stored.clock = std::max(static_cast<std::int64_t>(at * 1e6), clock_ + 1);
    stored.plan = stored.event.kind == EventKind::plan ? stored.id : plan_;
    const int undone = stored.event.value;
    if (stored.event.kind == EventKind::undo && undone >= 0 && undone < std::ssize(ids_)) {
        stored.undoes = ids_[static_cast<std::size_t>(undone)];
    }
}

void EventLinker::follow(const StoredEvent& stored) {
    ids_.push_back(stored.id);
    if (stored.event.kind == EventKind::plan) plan_ = stored.id;
    clock_ = std::max(clock_, stored.clock);
}

void link_history(std::vector<StoredEvent>& events) {
    EventLinker linker;
    for (StoredEvent& stored : events) {
        linker.link(stored);
        linker.follow(stored);
    }
}

std::size_t add_events(std::vector<StoredEvent>& events, std::span<const StoredEvent> more) {
    const std::size_t before = events.size();
    events.reserve(more.size());
    std::unordered_set<std::string> known;
    for (const StoredEvent& stored : events) known.insert(stored.id);
    for (const StoredEvent& stored : more) {
        if (known.insert(stored.id).second) events.push_back(stored);
    }
    const auto order = [](const StoredEvent& stored) { return std::tie(stored.clock, stored.id); };
    if (!std::ranges::is_sorted(events, {}, order)) std::ranges::sort(events, {}, order);
    return events.size() - before;
}

void resolve_links(std::vector<StoredEvent>& events) {
    std::unordered_map<std::string, int> plans;
    std::unordered_map<std::string, int> scores;
    int planned = 0;
    int position = 0;
    for (StoredEvent& stored : events) {
        Event& event = stored.event;
        if (event.kind == EventKind::plan) plans[stored.id] = ++planned;
        if (event.kind == EventKind::score || event.kind == EventKind::pick)
            scores[stored.id] = position;
        ++position;
        // A plan that no file holds still needs a number that no other has.
        event.plan = plans.try_emplace(stored.plan, -position).first->second;
        if (event.kind != EventKind::undo) continue;
        const auto undone = scores.find(stored.undoes);
        event.value = undone == scores.end() ? -1 : undone->second;
    }
}

std::size_t count_scores(std::span<const StoredEvent> events) {
    return static_cast<std::size_t>(std::ranges::count_if(
        events, [](const StoredEvent& stored) { return is_an_answer(stored.event.kind); }));
}

std::string format_1_id(const std::string& pack, std::int64_t position, const StoredEvent& stored) {
    const Event& event = stored.event;
    const Subject subject = stored.subject.value_or(Subject{});
    const std::string row =
        fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", pack, std::bit_cast<std::uint64_t>(event.at),
                    event_kind_names.at(std::to_underlying(event.kind)), event.value, subject.model,
                    subject.prompt, subject.seed, subject.axis);
    return fmt::format("{}.{:016x}", position, hash_text(row));
}

void complete_format_1(std::vector<StoredEvent>& events) {
    link_history(events);
    infer_seeds(events);
    std::map<Subject, ItemId> items;
    Ledger ledger;
    for (StoredEvent& stored : events) {
        if (stored.subject) {
            const ItemId next{static_cast<int>(items.size())};
            stored.event.item = items.try_emplace(*stored.subject, next).first->second;
        }
        ledger.stamp(stored.event);
        ledger.apply(stored.event);
        stored.event.item.reset();
    }
}

}  // namespace clipjury
