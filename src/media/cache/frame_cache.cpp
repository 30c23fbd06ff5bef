#include "media/cache/frame_cache.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "core/error.hpp"
#include "media/cache/cache_jobs.hpp"
#include "platform/system.hpp"

namespace clipjury {

class CacheState {
public:
    CacheState(std::size_t budget, std::function<void()> wake, Path index_folder)
        : budget_(budget), wake_(std::move(wake)), index_folder_(std::move(index_folder)) {
        for (int i = 0; i < cache_workers(); ++i) {
            workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
        }
    }

    std::mutex mutex;
    std::condition_variable_any changed;
    CacheEntries entries;

    [[nodiscard]] bool has_work() const {
        share_budget(entries, budget_);
        return choose_job(entries, budget_) || std::ranges::any_of(entries, [](const auto& entry) {
                   return entry->busy || entry->reading_sound || entry->released;
               });
    }

private:
    using Lock = std::unique_lock<std::mutex>;

    // What a job made. It is built without the mutex, and then published under it.
    struct Outcome {
        ClipStatus status;
        std::optional<Frame> frame;
        CacheSlot slot;
    };

    [[nodiscard]] bool any_released() const {
        return std::ranges::any_of(entries,
                                   [](const auto& one) { return one->released.has_value(); });
    }

    void work(const std::stop_token& stop) {
        bool lowered = false;
        Lock lock(mutex);
        while (!stop.stop_requested()) {
            std::optional<CacheJob> job;
            const auto found = [&] {
                share_budget(entries, budget_);
                return (job = choose_job(entries, budget_)).has_value();
            };
            if (any_released()) {
                changed.wait_for(lock, stop, grace_after_release / 2, found);
            } else {
                changed.wait(lock, stop, [&] { return any_released() || found(); });
            }
            if (!job) continue;
            // The first picture is awaited, so it does not give way. A thread cannot raise its
            // priority again, so from the first frame that is decoded ahead, all work does.
            const bool decodes =
                job->kind == CacheJob::Kind::decode || job->kind == CacheJob::Kind::confirm;
            if (job->rank > 1 && decodes && !std::exchange(lowered, true))
                platform::lower_thread_priority(platform::GivesWay::a_little);
            if (job->kind == CacheJob::Kind::read_sound) {
                load_sound(*job->entry, lock);
            } else {
                run(*job, lock);
            }
        }
    }

    // It needs no reader, so another worker may decode the clip's pictures meanwhile.
    void load_sound(CacheEntry& entry, Lock& lock) {
        entry.reading_sound = true;
        const Time origin = entry.origin;
        lock.unlock();
        auto sound = std::make_shared<Sound>(sound_or_silence(entry.file.path, origin));
        lock.lock();
        entry.status.sound = std::move(sound);
        entry.reading_sound = false;
        std::vector<CacheSlot> spent;
        keep_to_budget(spent);
        const bool news = entry.demand.use != ClipUse::upcoming;
        announce(news, spent, lock);
    }

    void announce(bool news, std::vector<CacheSlot>& spent, Lock& lock) {
        lock.unlock();
        changed.notify_all();
        if (news) wake_();
        spent.clear();
        lock.lock();
    }

    void run(const CacheJob& job, Lock& lock) {
        CacheEntry& entry = *job.entry;
        entry.busy = true;
        if (job.kind == CacheJob::Kind::decode) entry.decoder_open = true;
        if (job.kind == CacheJob::Kind::confirm) entry.confirming = true;
        Outcome outcome{entry.status};
        if (job.kind == CacheJob::Kind::rescale) outcome.slot = entry.slots[job.frame.index()];
        std::vector<CacheSlot> spent;
        if (job.kind == CacheJob::Kind::discard) spent = std::exchange(entry.slots, {});
        lock.unlock();

        spent.clear();
        try {
            perform(job, outcome);
        } catch (const Error& error) {
            outcome.status.error = error.what();
        } catch (const std::bad_alloc&) {
            outcome.status.error = "there is not enough memory; try a smaller --cache";
        } catch (const std::exception&) {  // Its text may hold the path.
            outcome.status.error = "the file cannot be read";
        }
        if (!outcome.status.error.empty()) entry.reader.reset();

        lock.lock();
        const bool news = publish(job, std::move(outcome), spent);
        announce(news, spent, lock);
    }

    void perform(const CacheJob& job, Outcome& outcome) {
        CacheEntry& entry = *job.entry;
        switch (job.kind) {
            case CacheJob::Kind::discard: entry.reader.reset(); return;
            case CacheJob::Kind::close_decoder: entry.reader->close(); return;
            case CacheJob::Kind::stop_confirming: entry.reader->stop_confirming(); return;
            case CacheJob::Kind::read_sound: return;
            case CacheJob::Kind::rescale:
                fit_to_box(job, {job.frame, *outcome.slot.full}, outcome);
                return;
            case CacheJob::Kind::open: open(entry, outcome); break;
            case CacheJob::Kind::confirm: confirm_some(entry, job.approach.threads); break;
            case CacheJob::Kind::decode:
                if (const auto decoded = entry.reader->advance(job.frame, job.approach)) {
                    notice_growth(entry, decoded->picture);
                    if (decoded->frame >= job.frame) fit_to_box(job, *decoded, outcome);
                }
                break;
        }
        const ClipReader& reader = *entry.reader;
        ClipStatus& status = outcome.status;
        status.times = reader.times();
        status.complete = reader.complete();
        status.damaged = reader.damaged();
        status.edition = reader.edition();
        status.unsure_from.reset();
        if (reader.frontier().value < status.times->frames())
            status.unsure_from = reader.frontier();
    }

    // A step must wait for this, and choosing a job takes longer than a small picture does.
    static void confirm_some(CacheEntry& entry, int threads) {
        constexpr std::int64_t pixels_in_a_job = 500'000;
        std::int64_t pixels = 0;
        do {
            entry.reader->confirm(threads);
            pixels += entry.shape.size().area();
        } while (pixels < pixels_in_a_job && entry.reader->worth_confirming());
    }

    // Whatever is wrong with the sound, the picture goes on.
    static Sound sound_or_silence(const Path& file, Time origin) {
        try {
            return read_sound(file, origin);
        } catch (const std::exception&) {
            return {.unreadable = true};
        }
    }

    // The first picture is kept whole: the window may not have a size yet.
    void open(CacheEntry& entry, Outcome& outcome) {
        entry.reader.emplace(entry.file, index_folder_);
        outcome.frame = Frame{0};
        outcome.slot.full = std::make_shared<Picture>(detached(entry.reader->read({}).value()));
        outcome.status.display = outcome.slot.full->display;
        if (!entry.extras.sound) outcome.status.sound = std::make_shared<Sound>();
        try {
            if (entry.extras.content_hash)
                outcome.status.content_hash = content_hash(entry.file.path);
        } catch (const Error&) {  // It names the file.
            fail("the file cannot be read to its end");
        }
        Lock lock(mutex);
        entry.reckon_from(*outcome.slot.full);
        entry.origin = entry.reader->origin();
        entry.decoder_open = room_for_decoder(entries, entry.decoder_bytes(), budget_);
        lock.unlock();
        if (!entry.decoder_open) entry.reader->close();
    }

    // Only the worker that holds an entry changes its shape, so it may read that without the mutex.
    void notice_growth(CacheEntry& entry, const Picture& picture) {
        if (picture.size().area() <= entry.shape.size().area()) return;
        const Picture as_stored = detached(picture);
        const Lock lock(mutex);
        entry.reckon_from(as_stored);
        share_budget(entries, budget_);
    }

    // By the latest demand, which may have changed while the picture was being decoded.
    void fit_to_box(const CacheJob& job, const NumberedPicture& decoded, Outcome& outcome) {
        CacheEntry& entry = *job.entry;
        CacheSlot& slot = outcome.slot;
        Lock lock(mutex);
        const ClipDemand demand = entry.demand;
        const bool keep_full = entry.keep_full && (demand.zoomed || !job.hurried);
        // The user may zoom at once on the frame that they stopped at.
        const bool borrow = entry.keep_full && !demand.playing && decoded.frame == entry.playhead();
        if (!slot.full) {
            if (!entry.window().contains(decoded.frame)) return;
            slot.fitted = entry.ready(decoded.frame);
            if (slot.fitted && (!keep_full || entry.slots[decoded.frame.index()].full)) return;
        } else {
            slot.fitted.reset();
        }
        lock.unlock();

        const Size size = decoded.picture.size_for(demand.box);
        const bool smaller = size != decoded.picture.size();
        if (!slot.full && (keep_full || !smaller)) {
            slot.full = std::make_shared<Picture>(detached(decoded.picture));
        } else if (!slot.full && borrow) {
            slot.full = std::make_shared<Picture>(decoded.picture);
        }
        if (!smaller) slot.fitted = slot.full;
        if (!slot.fitted)
            slot.fitted = std::make_shared<Picture>(entry.converter.resized(decoded.picture, size));
        slot.box = demand.box;
        outcome.frame = decoded.frame;
    }

    void keep_to_budget(std::vector<CacheSlot>& spent) {
        share_budget(entries, budget_);
        for (const auto& entry : entries) {
            if (entry->usable() && entry->demand.box.area() > 0) entry->evict(spent);
        }
    }

    // True if the owner's thread has something new to look at.
    bool publish(const CacheJob& job, Outcome outcome, std::vector<CacheSlot>& spent) {
        CacheEntry& entry = *job.entry;
        if (entry.status.sound) outcome.status.sound = entry.status.sound;
        const ClipStatus before = std::exchange(entry.status, std::move(outcome.status));
        const ClipStatus& after = entry.status;
        entry.decoder_open = entry.reader && entry.reader->is_open();
        entry.confirming = entry.reader && entry.reader->is_confirming();
        entry.worth_confirming = entry.reader && entry.reader->worth_confirming();
        entry.busy = false;
        if (job.kind == CacheJob::Kind::discard) std::erase(entries, job.entry);
        if (before.edition != after.edition) entry.drop_all(spent);
        if (outcome.frame) entry.store(*outcome.frame, std::move(outcome.slot), spent);
        keep_to_budget(spent);
        // Its owner works out the size of its pane from its shape.
        if (entry.demand.use == ClipUse::upcoming) return job.kind == CacheJob::Kind::open;
        return ((outcome.frame && std::abs(*outcome.frame - entry.playhead()) <= 1) ||
                before.times != after.times || before.sound != after.sound ||
                before.complete != after.complete || before.damaged != after.damaged ||
                before.error != after.error || before.edition != after.edition ||
                before.sure(entry.demand.playhead) != after.sure(entry.demand.playhead));
    }

    std::size_t budget_;
    std::function<void()> wake_;
    Path index_folder_;
    std::vector<std::jthread> workers_;  // Last, so that they stop before the rest is destroyed.
};

CachedClip::CachedClip(CacheState& cache, std::shared_ptr<CacheEntry> entry)
    : cache_(cache), entry_(std::move(entry)) {}

CachedClip::~CachedClip() {
    const std::scoped_lock lock(cache_.mutex);
    entry_->released = std::chrono::steady_clock::now();
    cache_.changed.notify_all();
}

void CachedClip::demand(const ClipDemand& demand) {
    const std::scoped_lock lock(cache_.mutex);
    if (std::exchange(entry_->demand, demand) != demand) cache_.changed.notify_all();
}

ClipStatus CachedClip::status() const {
    const std::scoped_lock lock(cache_.mutex);
    return entry_->status;
}

PicturePtr CachedClip::picture(Frame frame) const {
    const std::scoped_lock lock(cache_.mutex);
    return entry_->ready(frame);
}

std::vector<std::pair<Frame, Frame>> CachedClip::held() const {
    const std::scoped_lock lock(cache_.mutex);
    std::vector<std::pair<Frame, Frame>> runs;
    for (const Frame frame : entry_->occupied) {
        if (runs.empty() || runs.back().second + 1 != frame) runs.emplace_back(frame, frame);
        runs.back().second = frame;
    }
    return runs;
}

FrameCache::FrameCache(std::size_t budget_bytes, std::function<void()> wake, Path index_folder)
    : state_(std::make_unique<CacheState>(budget_bytes, std::move(wake), std::move(index_folder))) {
}

FrameCache::~FrameCache() = default;

std::unique_ptr<CachedClip> FrameCache::open(ClipFile file, ClipExtras extras, ClipUse use) {
    // No sooner, because it slows the opening of thousands of files by half.
    static std::once_flag once;
    std::call_once(once, platform::return_large_blocks_when_freed);
    auto entry = std::make_shared<CacheEntry>();
    entry->file = std::move(file);
    entry->extras = extras;
    entry->demand.use = use;
    const std::scoped_lock lock(state_->mutex);
    state_->entries.push_back(entry);
    state_->changed.notify_all();
    return std::make_unique<CachedClip>(*state_, std::move(entry));
}

bool FrameCache::busy() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->has_work();
}

std::size_t FrameCache::picture_bytes() const {
    const std::scoped_lock lock(state_->mutex);
    std::size_t total = 0;
    for (const auto& entry : state_->entries) total += entry->bytes;
    return total;
}

}  // namespace clipjury
