#include "media/cache/cache_policy.hpp"

#include <algorithm>
#include <numeric>

namespace clipjury {
namespace {

// To keep the frames that a run-up passes would double its time. These few are for the first steps
// back.
constexpr int kept_before_a_jump = 3;
constexpr int longest_step_back = 12;
constexpr int least_batch_behind = 32;
constexpr int comfortable_lead = 16;
constexpr int quick_to_decode_again = 4;

// From `from` to `to` inclusive, a `step` of 1 or -1 at a time.
std::optional<Frame> find_missing(const DecodeSituation& now, Frame from, Frame to, int step) {
    for (Frame frame = from; (to - frame) * step >= 0; frame = frame + step) {
        if (now.missing(frame)) return frame;
    }
    return std::nullopt;
}

// The first of the frames that one pass ending at `last` would fill, from `earliest` on.
Frame batch_start(const DecodeSituation& now, Frame earliest, Frame last) {
    Frame first = std::max({earliest, now.window.first, now.entry_point(last)});
    if (now.position && *now.position <= last) first = std::max(first, *now.position);
    return find_missing(now, first, last, 1).value_or(last);
}

// Each batch needs a run-up, and its nearest frame comes last. So the first is short, to end the
// wait soon, and the next is decoded while the user walks through that.
DecodeTarget batch_behind(const DecodeSituation& now, Frame gap) {
    const int held = find_missing(now, gap + 1, now.window.last, 1).value_or(now.window.last) - gap;
    return {.frame = batch_start(now, gap - std::max(least_batch_behind, 4 * held), gap),
            .distance = now.playhead - gap,
            .until = gap,
            .hurried = true};
}

bool walking_back(const DecodeSituation& now) {
    for (int step = 1; now.backwards && step <= longest_step_back; ++step) {
        if (!now.missing(now.playhead + step)) return true;
    }
    return false;
}

std::optional<DecodeTarget> fill_behind(const DecodeSituation& now) {
    const auto gap = find_missing(now, now.playhead, now.window.first, -1);
    if (!gap) return std::nullopt;
    const int distance = now.playhead - *gap;
    const bool under_way = now.position && *now.position <= *gap;
    const bool due = 2 * distance <= now.playhead - now.window.first;
    if (!under_way && !due && !now.holds_whole_clip) return std::nullopt;
    return batch_behind(now, *gap);
}

std::optional<DecodeTarget> fill_ahead(const DecodeSituation& now) {
    const auto gap = find_missing(now, now.playhead, now.window.last, 1);
    if (!gap) return std::nullopt;
    const int distance = *gap - now.playhead;
    const bool under_way =
        now.position && *now.position <= *gap && (*now.position >= now.playhead || !now.backwards);
    const bool due = 2 * distance <= now.window.last - now.playhead;
    if (!under_way && !due && !now.holds_whole_clip) return std::nullopt;
    const bool lead_hides_restart =
        *gap - now.entry_point(*gap) <= distance + quick_to_decode_again;
    return DecodeTarget{.frame = *gap,
                        .distance = distance,
                        .until = lead_hides_restart ? now.window.last : *gap,
                        .hurried = distance < comfortable_lead};
}

}  // namespace

std::vector<std::size_t> share_out(std::size_t budget, const std::vector<std::size_t>& needs) {
    std::vector<std::size_t> order(needs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return needs[i]; });
    std::vector<std::size_t> shares(needs.size());
    for (std::size_t left = order.size(); const std::size_t i : order) {
        shares[i] = std::min(needs[i], budget / left--);
        budget -= shares[i];
    }
    return shares;
}

FrameWindow window_around(Frame playhead, bool backwards, int capacity, int frames) {
    capacity = std::clamp(capacity, 1, frames);
    const int trailing = (capacity - 1) / 4;
    const int before = backwards ? capacity - 1 - trailing : trailing;
    const Frame first{std::clamp(playhead.value - before, 0, frames - capacity)};
    return {first, first + (capacity - 1)};
}

std::optional<DecodeTarget> next_decode(const DecodeSituation& now) {
    if (now.missing(now.playhead)) {
        if (walking_back(now)) return batch_behind(now, now.playhead);
        return DecodeTarget{
            .frame = batch_start(now, now.playhead - kept_before_a_jump, now.playhead),
            .until = now.playhead,
            .hurried = true};
    }
    const auto behind = fill_behind(now);
    const auto ahead = fill_ahead(now);
    if (!behind || !ahead) return behind ? behind : ahead;
    // Changing sides halfway through a batch would throw its run-up away.
    const bool mid_batch = now.position && *now.position <= behind->frame;
    return now.backwards || mid_batch ? behind : ahead;
}

}  // namespace clipjury
