#include "record/item_finder.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace clipjury {
namespace {

class ItemFinder {
public:
    explicit ItemFinder(const Study& study) : study_(study), manifest_(study.manifest()) {}

    // `score` is the event itself, or the score that it led up to.
    std::optional<ItemId> item_of(const StoredEvent& score, std::optional<ItemId> named) {
        if (named && fits(score, study_.design().item(*named))) return named;
        if (score.hashes.empty()) return std::nullopt;
        if (by_hash_.empty()) index_items();
        std::optional<ItemId> found;
        const auto [first, last] = by_hash_.equal_range(score.hashes.front());
        for (auto entry = first; entry != last; ++entry) {
            const Item& item = study_.design().item(entry->second);
            if (study_.design().axis(item.axis).id != score.subject->axis || !fits(score, item) ||
                is_for_another_prompt(score, item))
                continue;
            // The same bytes may be listed twice.
            if (!found || item.prompt == study_.find_prompt(score.subject->prompt))
                found = entry->second;
        }
        return found;
    }

    // The clip that had this seed when the score was given.
    [[nodiscard]] std::optional<ClipId> clip_of(const StoredEvent& score, const Item& item,
                                                const std::string& seed) const {
        if (item.clips.size() == 1) return item.clips.front();
        const auto position =
            static_cast<std::size_t>(std::ranges::find(score.seeds, seed) - score.seeds.begin());
        if (position < std::min(score.seeds.size(), score.hashes.size())) {
            for (const ClipId clip : item.clips) {
                if (manifest_.clip(clip).stands_for(score.hashes[position])) return clip;
            }
        }
        return study_.find_clip(item.model, item.prompt, seed);
    }

    // Each clip of a pick is found as a score's would be.
    std::vector<Compared> compared_in(const StoredEvent& pick) {
        const auto hash_of = [&](std::size_t i) {
            return i < pick.hashes.size() ? pick.hashes[i] : "";
        };
        const auto best = static_cast<std::size_t>(pick.event.value - 1);
        std::vector<Compared> compared;
        compared.reserve(pick.models.size());
        for (std::size_t i = 0; i < pick.models.size(); ++i) {
            StoredEvent one{.subject = Subject{pick.models[i], pick.prompts.front(), pick.seeds[i],
                                               study_.design().axes.front().id}};
            if (!pick.hashes.empty()) one.hashes = {hash_of(i)};
            std::optional<ItemId> item = item_of(one, study_.find_item(*one.subject));
            if (std::ranges::count(compared, item, &Compared::item) > 0) item.reset();
            compared.push_back(
                {item, i == best || (!pick.hashes.empty() && hash_of(i) == hash_of(best))});
        }
        return compared;
    }

private:
    // A score on a seeds axis is about three clips together, and says nothing of any other three.
    [[nodiscard]] bool fits(const StoredEvent& score, const Item& item) const {
        return std::ranges::all_of(item.clips, [&](ClipId id) {
            const ManifestClip& clip = manifest_.clip(id);
            if (score.hashes.empty() || clip.identity.hash.empty()) {
                return score.seeds.empty() || std::ranges::count(score.seeds, clip.seed) > 0;
            }
            return std::ranges::any_of(score.hashes,
                                       [&](const auto& hash) { return clip.stands_for(hash); });
        });
    }

    // A clip that was filed under the wrong prompt was judged against the wrong words.
    [[nodiscard]] bool is_for_another_prompt(const StoredEvent& score, const Item& item) const {
        const std::string& words = score.event.text;
        const bool same_words = !words.empty() && words == manifest_.prompt(item.prompt).text;
        return !same_words &&
               study_.find_prompt(score.subject->prompt).value_or(item.prompt) != item.prompt;
    }

    void index_items() {
        for (ItemId id; id < study_.design().end_item(); ++id) {
            for (const ClipId clip : study_.design().item(id).clips) {
                by_hash_.emplace(manifest_.clip(clip).identity.hash, id);
                for (const auto& hash : manifest_.clip(clip).same_as) by_hash_.emplace(hash, id);
            }
        }
    }

    const Study& study_;
    const Manifest& manifest_;
    std::multimap<std::string_view, ItemId> by_hash_;
};

// For each event, the one whose hashes say what was on screen. Marks and seen frames may have none
// of their own, and then go with the next score of the same subject, or else the last.
std::vector<const StoredEvent*> witnesses(std::span<const StoredEvent> events) {
    std::vector<const StoredEvent*> found(events.size());
    const auto look_along = [&](bool backwards) {
        std::map<Subject, const StoredEvent*> nearest;
        for (std::size_t step = 0; step < events.size(); ++step) {
            const std::size_t i = backwards ? events.size() - 1 - step : step;
            if (!events[i].subject) continue;
            const StoredEvent*& witness = nearest[*events[i].subject];
            if (gives_a_score(events[i].event.kind) || !events[i].hashes.empty())
                witness = &events[i];
            if (found[i] == nullptr) found[i] = witness;
        }
    };
    look_along(true);
    look_along(false);
    return found;
}

}  // namespace

void find_items(const Study& study, RaterRecord& record) {
    ItemFinder finder(study);
    const std::vector<const StoredEvent*> scores = witnesses(record.events);
    for (std::size_t i = 0; i < scores.size(); ++i) {
        StoredEvent& stored = record.events[i];
        Event& event = stored.event;
        event.item.reset();
        event.clip.reset();
        if (event.kind == EventKind::pick) event.compared = finder.compared_in(stored);
        if (!stored.subject) continue;
        const StoredEvent& score = scores[i] != nullptr ? *scores[i] : stored;
        const std::optional<ItemId> named = study.find_item(*stored.subject);
        event.item = finder.item_of(score, named);
        if (event.item != named && event.kind == EventKind::score) {
            record.displacement = hash_text(
                stored.id, record.displacement + (event.item ? event.item->index() + 1 : 0));
        }
        if (!event.item || !stored.clip_seed) continue;
        event.clip = finder.clip_of(score, study.design().item(*event.item), *stored.clip_seed);
    }
}

std::map<ClipId, std::set<std::string>> replaced_clips(const Study& study,
                                                       std::span<const RaterRecord> records) {
    std::map<ClipId, std::set<std::string>> replaced;
    for (const RaterRecord& record : records) {
        for (const StoredEvent* score : scores_without_items(record)) {
            const std::optional<ItemId> named = study.find_item(*score->subject);
            if (!named || record.ledger.standing(*named)) continue;
            const Item& item = study.design().item(*named);
            for (std::size_t i = 0; i < score->hashes.size(); ++i) {
                // Format 1 does not say which of three seeds each hash is of.
                if (item.clips.size() > 1 && i >= score->seeds.size()) break;
                const auto clip = item.clips.size() == 1
                                      ? item.clips.front()
                                      : study.find_clip(item.model, item.prompt, score->seeds[i]);
                if (!clip) continue;
                const ManifestClip& now = study.manifest().clip(*clip);
                if (!now.identity.hash.empty() && !now.stands_for(score->hashes[i]))
                    replaced[*clip].insert(score->hashes[i]);
            }
        }
    }
    return replaced;
}

}  // namespace clipjury
