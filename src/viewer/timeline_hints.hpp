// The places in a clip that the timeline points at: suspect frames, and where sounds start.
// A hint is not a mark and not a score, and finding one does not count as seeing a frame.
#pragma once

#include <future>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/onsets.hpp"
#include "analysis/suspects.hpp"
#include "media/decode/source.hpp"
#include "viewer/spare_time.hpp"

namespace clipjury {

struct Hint {
    Frame frame;
    Time time{};  // On the shared clock.
    std::string label;
};

// Each gives them in order of time, and only within `times`, which may be shifted or trimmed.
// Of the suspects, which come strongest first, it takes five, or one for every two seconds.
std::vector<Hint> hints_to(std::span<const Suspect> suspects, const FrameTimes& times);
std::vector<Hint> hints_to(std::span<const Onset> onsets, const FrameTimes& times);

// It goes round at either end. Null if there are none.
const Hint* hint_after(std::span<const Hint> hints, Frame here, bool forwards);

// The search of one clip, in spare time. Destroying it cancels the work without waiting.
class HintSearch {
public:
    HintSearch(SpareTime& spare_time, std::function<void()> wake);
    HintSearch(const HintSearch&) = delete;
    HintSearch& operator=(const HintSearch&) = delete;
    ~HintSearch() { cancel_.request_stop(); }

    // Only the first call of each does anything.
    void seek_suspects(const ClipFile& file);
    void seek_onsets(const std::shared_ptr<const Sound>& sound);
    // Takes in what has been found. True if there is news.
    bool refresh();

    // Nothing until the search has ended.
    [[nodiscard]] const std::optional<std::vector<Suspect>>& suspects() const {
        return suspects_.found;
    }
    [[nodiscard]] const std::optional<std::vector<Onset>>& onsets() const { return onsets_.found; }

private:
    template <typename Kind>
    struct Wanted {
        std::future<std::vector<Kind>> coming;
        std::optional<std::vector<Kind>> found;
    };

    template <typename Kind, typename Find>
    void seek(Wanted<Kind>& wanted, const Find& find);

    SpareTime& spare_time_;
    std::function<void()> wake_;
    std::stop_source cancel_;
    Wanted<Suspect> suspects_;
    Wanted<Onset> onsets_;
};

}  // namespace clipjury
