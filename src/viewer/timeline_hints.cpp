#include "viewer/timeline_hints.hpp"

#include <fmt/core.h>

#include "analysis/analyse.hpp"

namespace clipjury {

std::vector<Hint> hints_to(std::span<const Suspect> suspects, const FrameTimes& times) {
    const std::int64_t most =
        std::max<std::int64_t>(5, (times.end() - times.start({})) / std::chrono::seconds(2));
    std::vector<Hint> hints;
    for (const Suspect& suspect : suspects) {
        if (std::ssize(hints) == most) break;
        if (suspect.frame.value >= times.frames()) continue;
        hints.push_back({suspect.frame, times.start(suspect.frame),
                         fmt::format("suspect: {}", name_of(suspect.kind))});
    }
    std::ranges::sort(hints, {}, &Hint::frame);
    return hints;
}

std::vector<Hint> hints_to(std::span<const Onset> onsets, const FrameTimes& times) {
    std::vector<Hint> hints;
    for (const Onset& onset : onsets) {
        const Time time = times.start({}) + onset.time;
        if (time < times.end()) hints.push_back({times.at(time), time, "a sound starts"});
    }
    return hints;
}

const Hint* hint_after(std::span<const Hint> hints, Frame here, bool forwards) {
    if (hints.empty()) return nullptr;
    const auto [before, after] = std::ranges::equal_range(hints, here, {}, &Hint::frame);
    if (forwards) return after == hints.end() ? &hints.front() : &*after;
    return before == hints.begin() ? &hints.back() : &*(before - 1);
}

HintSearch::HintSearch(SpareTime& spare_time, std::function<void()> wake)
    : spare_time_(spare_time), wake_(std::move(wake)) {}

template <typename Kind, typename Find>
void HintSearch::seek(Wanted<Kind>& wanted, const Find& find) {
    if (wanted.found || wanted.coming.valid()) return;
    const auto promise = std::make_shared<std::promise<std::vector<Kind>>>();
    wanted.coming = promise->get_future();
    spare_time_.add(cancel_.get_token(), [promise, find, wake = wake_](const auto& give_way) {
        try {
            promise->set_value(find(give_way));
        } catch (const std::exception&) {  // The pane itself says what is wrong with the clip.
            promise->set_value({});
        }
        wake();
    });
}

void HintSearch::seek_suspects(const ClipFile& file) {
    seek(suspects_, [file, cancelled = cancel_.get_token()](const auto& give_way) {
        give_way();
        return analyse_clip(file, [&](const WorkDone&) {
            give_way();
            if (cancelled.stop_requested()) throw Cancelled();
        });
    });
}

void HintSearch::seek_onsets(const std::shared_ptr<const Sound>& sound) {
    seek(onsets_, [sound](const auto& /*give_way*/) { return find_onsets(*sound); });
}

bool HintSearch::refresh() {
    const auto arrived = [](auto& wanted) {
        const bool ready =
            wanted.coming.valid() && wanted.coming.wait_for(Time{}) == std::future_status::ready;
        if (ready) wanted.found = wanted.coming.get();
        return ready;
    };
    return arrived(suspects_) || arrived(onsets_);
}

}  // namespace clipjury
