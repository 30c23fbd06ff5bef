#include "app/leads.hpp"

#include <fmt/core.h>

#include "analysis/analyse.hpp"

namespace clipjury {

std::vector<Lead> leads_to(std::span<const Suspect> suspects, const FrameTimes& times) {
    const std::int64_t most =
        std::max<std::int64_t>(5, (times.end() - times.start({})) / std::chrono::seconds(2));
    std::vector<Lead> leads;
    for (const Suspect& suspect : suspects) {
        if (std::ssize(leads) == most) break;
        if (suspect.frame.value >= times.frames()) continue;
        leads.push_back({suspect.frame, times.start(suspect.frame),
                         fmt::format("suspect: {}", name_of(suspect.kind))});
    }
    std::ranges::sort(leads, {}, &Lead::frame);
    return leads;
}

std::vector<Lead> leads_to(std::span<const Onset> onsets, const FrameTimes& times) {
    std::vector<Lead> leads;
    for (const Onset& onset : onsets) {
        const Time time = times.start({}) + onset.time;
        if (time < times.end()) leads.push_back({times.at(time), time, "a sound starts"});
    }
    return leads;
}

const Lead* lead_after(std::span<const Lead> leads, Frame here, bool forwards) {
    if (leads.empty()) return nullptr;
    const auto [before, after] = std::ranges::equal_range(leads, here, {}, &Lead::frame);
    if (forwards) return after == leads.end() ? &leads.front() : &*after;
    return before == leads.begin() ? &leads.back() : &*(before - 1);
}

LeadSearch::LeadSearch(SpareTime& spare_time, std::function<void()> wake)
    : spare_time_(spare_time), wake_(std::move(wake)) {}

template <typename Kind, typename Find>
void LeadSearch::seek(Wanted<Kind>& wanted, const Find& find) {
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

void LeadSearch::seek_suspects(const ClipFile& file) {
    seek(suspects_, [file, cancelled = cancel_.get_token()](const auto& give_way) {
        give_way();
        return analyse_clip(file, [&](const WorkDone&) {
            give_way();
            if (cancelled.stop_requested()) throw Cancelled();
        });
    });
}

void LeadSearch::seek_onsets(const std::shared_ptr<const Sound>& sound) {
    seek(onsets_, [sound](const auto& /*give_way*/) { return find_onsets(*sound); });
}

bool LeadSearch::refresh() {
    const auto arrived = [](auto& wanted) {
        const bool ready =
            wanted.coming.valid() && wanted.coming.wait_for(Time{}) == std::future_status::ready;
        if (ready) wanted.found = wanted.coming.get();
        return ready;
    };
    return arrived(suspects_) || arrived(onsets_);
}

}  // namespace clipjury
