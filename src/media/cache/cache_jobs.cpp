#include "media/cache/cache_jobs.hpp"

#include <algorithm>
#include <limits>
#include <thread>

namespace clipjury {
namespace {

using JobKind = CacheJob::Kind;

constexpr std::size_t decoder_bytes_outside_budget = std::size_t{150} << 20;
constexpr std::size_t least_bytes_for_threads = std::size_t{48} << 20;
constexpr std::size_t least_frames_of_a_pane = 3;  // The smallest window, and the texture.
// Ranks are distances from the playhead, in frames.
constexpr int sound_rank = 1;
// The next trial's very first frame comes soon after the playhead's neighbours, because without a
// GPU playback may never get far ahead. Its next few frames beat only far-off ones here.
constexpr int upcoming_first_rank = 4;
constexpr int upcoming_start_rank = 24;
constexpr int true_pixels_rank = 10'000;
constexpr int upcoming_rest_rank = 1'000'000;
constexpr int upcoming_head_frames = 8;
constexpr int least_lead_to_yield = 8;
constexpr int idle_rank = 2 * upcoming_rest_rank;

bool sized(const CacheEntry& entry) { return entry.usable() && entry.demand.box.area() > 0; }

int machine_cores() {
    static const int cores = static_cast<int>(std::thread::hardware_concurrency());
    return cores;
}

bool on_screen(const CacheEntry& entry) {
    return sized(entry) && entry.demand.use == ClipUse::shown;
}

bool wants_confirming(const CacheEntry& entry) {
    return on_screen(entry) && entry.worth_confirming;
}

// One clip is confirmed at a time, so it may have every core.
int confirming_threads(const CacheEntry& entry) { return entry.threads_on(machine_cores()); }

std::size_t confirming_bytes(const CacheEntry& entry) {
    return entry.decoder_bytes(confirming_threads(entry));
}

std::size_t open_decoder_bytes(const CacheEntries& entries) {
    std::size_t total = 0;
    for (const auto& entry : entries) {
        if (entry->decoder_open) total += entry->decoder_bytes();
        if (entry->confirming) total += confirming_bytes(*entry);
    }
    return total;
}

// Each clip also costs some memory that nothing counts. In a crowd, that uses up the decoders'
// part.
std::size_t outside_budget(const CacheEntries& entries) {
    constexpr std::ptrdiff_t few = 9;
    constexpr std::size_t uncounted_bytes = std::size_t{4} << 20;
    const auto panes =
        std::ranges::count_if(entries, [](const auto& one) { return on_screen(*one); });
    const std::size_t crowd =
        static_cast<std::size_t>(std::max(panes, few) - few) * uncounted_bytes;
    return decoder_bytes_outside_budget - std::min(crowd, decoder_bytes_outside_budget);
}

// What more decoders may take. The first may be of any size.
std::size_t decoder_room(const CacheEntries& entries, std::size_t budget) {
    const std::size_t open = open_decoder_bytes(entries);
    if (open == 0) return std::numeric_limits<std::size_t>::max();
    // Many zoomed panes need more than their half of the budget, and the decoders make way.
    std::size_t panes = 0;
    for (const auto& entry : entries) {
        if (on_screen(*entry))
            panes += least_frames_of_a_pane * entry->frame_bytes(entry->keep_full);
    }
    const std::size_t taken = open + std::clamp(panes, budget / 2, budget) - budget / 2;
    const std::size_t allowance = outside_budget(entries) + budget / 2;
    return allowance - std::min(taken, allowance);
}

// Gives what was taken.
std::size_t share_among(const std::vector<CacheEntry*>& group, std::size_t budget,
                        bool may_keep_full) {
    std::size_t with_full = 0;
    for (const CacheEntry* entry : group) with_full += entry->need(true);
    std::vector<std::size_t> needs;
    for (CacheEntry* entry : group) {
        entry->keep_full = entry->demand.use != ClipUse::poster &&
                           (entry->demand.zoomed || (may_keep_full && with_full <= budget));
        needs.push_back(entry->need(entry->keep_full));
    }
    const std::vector<std::size_t> shares = share_out(budget, needs);
    std::size_t taken = 0;
    for (std::size_t i = 0; i < group.size(); ++i) taken += group[i]->share = shares[i];
    return taken;
}

std::optional<CacheJob> job_for(const std::shared_ptr<CacheEntry>& entry, bool may_read_sound) {
    if (entry->released) {
        if (std::chrono::steady_clock::now() < *entry->released + grace_after_release)
            return std::nullopt;
        return CacheJob{JobKind::discard, entry, {}, -1};
    }
    if (!entry->status.error.empty()) return std::nullopt;
    std::optional<CacheJob> best;
    const auto offer = [&](JobKind kind, const DecodeTarget& target) {
        int rank = target.distance;
        if (entry->demand.use == ClipUse::upcoming) {
            rank += rank == 0                     ? upcoming_first_rank
                    : rank < upcoming_head_frames ? upcoming_start_rank
                                                  : upcoming_rest_rank;
        }
        if (best && rank >= best->rank) return;
        best = CacheJob{kind,
                        entry,
                        target.frame,
                        rank,
                        {entry->may_guess(), entry->threads, target.until},
                        target.hurried};
    };
    if (!entry->status.times) {
        offer(JobKind::open, {});
        return best;
    }
    if (sized(*entry)) {
        if (const auto frame = entry->next_to_rescale()) {
            offer(JobKind::rescale, {*frame, std::abs(*frame - entry->playhead())});
        }
        if (const auto target = entry->next_to_decode()) {
            offer(JobKind::decode, *target);
        } else if (const auto frame = entry->next_to_complete()) {
            offer(JobKind::decode, {*frame, true_pixels_rank});
        } else if (entry->decoder_open && entry->share >= entry->need(entry->keep_full)) {
            offer(JobKind::close_decoder, {.distance = sound_rank});
        }
    }
    if (may_read_sound && !entry->status.sound && !entry->reading_sound)
        offer(JobKind::read_sound, {.distance = sound_rank});
    return best;
}

// Whether a clip that is decoding ahead can give its decoder to one whose frame is awaited. It will
// have to run up again, so it first gets as far beyond the playhead as that run-up is long. Its
// run-ups then double, and together cost no more than twice the last.
bool can_yield_decoder(const CacheEntry& entry, const CacheJob& job) {
    const Frame playhead = entry.playhead();
    const int run_up = playhead - entry.reader->entry_point(playhead, entry.may_guess());
    return job.frame - playhead > std::max(least_lead_to_yield, run_up);
}

std::optional<CacheJob> stop_confirming(const std::shared_ptr<CacheEntry>& entry) {
    if (entry->busy) return std::nullopt;
    return CacheJob{JobKind::stop_confirming, entry, {}, idle_rank};
}

// For when there is nothing else to do. `spare` closes a decoder that nothing needs.
std::optional<CacheJob> confirming_job(const CacheEntries& entries, std::size_t budget,
                                       const std::optional<CacheJob>& spare) {
    const auto claim = [](const CacheEntry& entry) {
        return std::pair(entry.holds_guesses(), entry.confirming);
    };
    std::shared_ptr<CacheEntry> next;
    for (const auto& entry : entries) {
        if (on_screen(*entry) && !entry->ready(entry->playhead())) return std::nullopt;
        if (wants_confirming(*entry) && (!next || claim(*entry) > claim(*next))) next = entry;
    }
    for (const auto& entry : entries) {
        if (entry->confirming && entry != next) return stop_confirming(entry);
    }
    if (!next || next->busy) return std::nullopt;
    if (!next->confirming && !room_for_decoder(entries, confirming_bytes(*next), budget)) {
        // Closing a decoder slows the next step, so it is done only for a number on screen.
        return next->holds_guesses() ? spare : std::nullopt;
    }
    return CacheJob{JobKind::confirm, next, {}, idle_rank, {.threads = confirming_threads(*next)}};
}

std::optional<CacheJob> most_urgent_job(const CacheEntries& entries, std::size_t budget) {
    std::optional<CacheJob> best;
    std::optional<CacheJob> blocked;  // The most urgent job that has no room for its decoder.
    std::optional<CacheJob> spare;    // Closes the decoder that is least needed.
    std::optional<CacheJob> ahead;    // Closes one that is needed only for frames well ahead.
    const std::size_t room = decoder_room(entries, budget);
    // An hour of sound takes many seconds to read, so one worker is always left for pictures.
    const bool may_read_sound = std::ranges::count_if(entries, [](const auto& entry) {
                                    return entry->reading_sound;
                                }) < cache_workers() - 1;
    for (const auto& entry : entries) {
        if (entry->busy) continue;
        const auto job = job_for(entry, may_read_sound);
        const bool decodes = job && job->kind == JobKind::decode;
        const int need = job ? job->rank : idle_rank;
        if (entry->decoder_open && (!job || entry->demand.use == ClipUse::upcoming) &&
            (!spare || need > spare->rank)) {
            spare = CacheJob{JobKind::close_decoder, entry, {}, need};
        }
        if (entry->decoder_open && decodes && (!ahead || need > ahead->rank) &&
            can_yield_decoder(*entry, *job)) {
            ahead = CacheJob{JobKind::close_decoder, entry, {}, need};
        }
        const bool waits = decodes && !entry->decoder_open && entry->decoder_bytes() > room;
        auto& place = waits ? blocked : best;
        if (job && (!place || job->rank < place->rank)) place = job;
    }
    if (!best && !blocked) return confirming_job(entries, budget, spare);
    if (!blocked || (best && best->rank <= blocked->rank)) return best;
    for (const auto& entry : entries) {
        if (entry->confirming) return entry->busy ? best : stop_confirming(entry);
    }
    if (!spare && blocked->rank == 0) spare = ahead;
    if (!spare) return best;
    const bool yields =
        spare->rank == idle_rank ||
        (blocked->entry->demand.use != ClipUse::upcoming && blocked->rank < spare->rank);
    return yields ? spare : best;
}

}  // namespace

int cache_workers() { return std::clamp(machine_cores(), 2, 9); }

void share_budget(const CacheEntries& entries, std::size_t budget) {
    std::vector<CacheEntry*> now;
    std::vector<CacheEntry*> later;
    std::size_t decoders = 0;
    std::size_t confirming = 0;
    std::size_t other = 0;
    const auto shown = static_cast<int>(
        std::ranges::count_if(entries, [](const auto& entry) { return on_screen(*entry); }));
    for (const auto& entry : entries) {
        if (entry->released) other += entry->bytes;
        if (!sized(*entry)) continue;
        entry->bytes_for_threads = std::max(
            least_bytes_for_threads, budget / 8 / static_cast<std::size_t>(std::max(shown, 1)));
        entry->threads = on_screen(*entry) ? entry->threads_on(machine_cores() / shown) : 1;
        if (wants_confirming(*entry)) confirming = std::max(confirming, confirming_bytes(*entry));
        (entry->demand.use == ClipUse::upcoming ? later : now).push_back(entry.get());
        // Reckoned whether open or not, so that closing one does not move every window.
        if (entry->demand.use != ClipUse::poster) decoders += entry->decoder_bytes();
        if (entry->status.sound) other += entry->status.sound->stereo.size() * sizeof(std::int16_t);
    }
    const std::size_t outside = outside_budget(entries);
    other += std::clamp(decoders + confirming, outside, outside + budget / 2) - outside;
    budget -= std::min(budget, other);
    budget -= share_among(now, later.empty() ? budget : budget / 10 * 9, true);
    share_among(later, budget, true);
}

bool room_for_decoder(const CacheEntries& entries, std::size_t bytes, std::size_t budget) {
    return bytes <= decoder_room(entries, budget);
}

std::optional<CacheJob> choose_job(const CacheEntries& entries, std::size_t budget) {
    bool landing = false;
    bool awaited = false;
    for (const auto& entry : entries) {
        if (!on_screen(*entry)) continue;
        landing |= entry->demand.landing;
        awaited |= !entry->ready(entry->playhead());
    }
    std::optional<CacheJob> job = most_urgent_job(entries, budget);
    return landing && !awaited && job && job->rank > 0 ? std::nullopt : job;
}

}  // namespace clipjury
