// Each detector gives a salience: 1 is the least that is worth listing, and 10 is unmistakable.
#include "analysis/suspects.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>

#include "analysis/measures.hpp"
#include "analysis/quantile.hpp"

namespace clipjury {
namespace {

using Measure = float FrameMeasures::*;

constexpr int neighbourhood = 12;  // Frames on each side.
constexpr int longest_blip = 3;    // Frames.

struct Finding {
    int frame = 0;
    int length = 1;
    SuspectKind kind = SuspectKind::soft;
    float salience = 0;
    int certainty = 0;  // Of its kind. One fault can set off several detectors.
};

// A change that the next few frames take back.
struct BlipRule {
    SuspectKind kind;
    Measure step;
    float least;      // What is worth listing among steady frames.
    float most;       // What is worth listing however unsteady they are.
    bool falls_only;  // A frame that is sharper than its neighbours is no fault.
    int certainty;
};

constexpr std::array blip_rules{
    BlipRule{SuspectKind::soft, &FrameMeasures::sharpening, 0.015F, 0.15F, true, 3},
    BlipRule{SuspectKind::flicker, &FrameMeasures::brightening, 0.005F, 0.03F, false, 4},
    BlipRule{SuspectKind::jolt, &FrameMeasures::shift_x, 0.0015F, 0.008F, false, 5},
    BlipRule{SuspectKind::jolt, &FrameMeasures::shift_y, 0.0025F, 0.012F, false, 5},
};

// One frame that lies beyond both of its neighbours.
struct SpikeRule {
    SuspectKind kind;
    Measure size;
    float least;
    float times_usual;
    int certainty;
};

constexpr std::array spike_rules{
    SpikeRule{SuspectKind::flicker, &FrameMeasures::flash, 0.006F, 1, 4},
    SpikeRule{SuspectKind::jolt, &FrameMeasures::wide_detour, 0.8F, 1, 2},
    SpikeRule{SuspectKind::pop, &FrameMeasures::detour, 0.4F, 1.6F, 1},
};

class Detectors {
public:
    explicit Detectors(std::span<const FrameMeasures> frames)
        : frames_(frames), count_(static_cast<int>(frames.size())) {
        for (const BlipRule& rule : blip_rules) find_blips(rule);
        for (const SpikeRule& rule : spike_rules) find_spikes(rule);
        find_cuts();
        find_stills();
        find_black();
    }

    std::vector<Finding> findings;

private:
    void report(const Finding& finding) {
        if (finding.salience >= 1) findings.push_back(finding);
    }

    // From `first` to `last`, as far as those frames have one before them.
    [[nodiscard]] std::vector<float> values(Measure measure, int first, int last) const {
        std::vector<float> found;
        for (int i = std::max(first, 1); i <= std::min(last, count_ - 1); ++i) {
            found.push_back(frames_[i].*measure);
        }
        return found;
    }

    // Within `reach` of the frames from `first` to `last`, without those.
    [[nodiscard]] std::vector<float> around(Measure measure, int first, int last, int reach) const {
        std::vector<float> found = values(measure, first - reach, first - 1);
        std::ranges::copy(values(measure, last + 1, last + reach), std::back_inserter(found));
        return found;
    }

    // The step into `frame` and the one out of it, beyond a fade or a pan that is under way.
    [[nodiscard]] float blip_size(const BlipRule& rule, int frame, int length) const {
        const int end = frame + length;
        std::vector<float> near = around(rule.step, frame, end, 2);
        const float trend = (quantile(near, 0.4) + quantile(near, 0.6)) / 2;
        // At either end of the clip there is one step to go by, which is half the evidence.
        const float out = end < count_ ? trend - frames_[end].*rule.step : 0;
        const float in = frame > 0 ? frames_[frame].*rule.step - trend : out / 2;
        const float back = end < count_ ? out : in / 2;
        if (in * back <= 0 || (rule.falls_only && in > 0)) return 0;
        return std::min(std::abs(in), std::abs(back));
    }

    void find_blips(const BlipRule& rule) {
        for (int frame = 0; frame < count_; ++frame) {
            const bool at_an_end = frame == 0 || frame == count_ - 1;
            const int longest = at_an_end ? 1 : std::min(longest_blip, count_ - 1 - frame);
            for (int length = 1; length <= longest; ++length) {
                // Two steps that are further apart are more likely to match by chance.
                const float size = blip_size(rule, frame, length) * (length == 1 ? 1 : 0.6F);
                if (size < rule.least) continue;
                std::vector<float> steps = around(rule.step, frame, frame + length, neighbourhood);
                const float middle = quantile(steps, 0.5);
                for (float& step : steps) step = std::abs(step - middle);
                const float usual = std::min(rule.least + 1.5F * quantile(steps, 0.8), rule.most);
                report({frame, length, rule.kind, size / usual, rule.certainty});
            }
        }
    }

    void find_spikes(const SpikeRule& rule) {
        for (int frame = 1; frame < count_; ++frame) {
            std::vector<float> others = around(rule.size, frame - 1, frame + 1, neighbourhood - 1);
            const float usual = rule.least + rule.times_usual * quantile(others, 0.7);
            report({frame, 1, rule.kind, frames_[frame].*rule.size / usual, rule.certainty});
        }
    }

    // A large change with none like it near by. Many cuts are meant, so none outranks a clear
    // fault.
    void find_cuts() {
        constexpr float least_difference = 8;
        for (int frame = 1; frame < count_; ++frame) {
            const float difference = frames_[frame].difference;
            if (difference < least_difference) continue;
            std::vector<float> others = around(&FrameMeasures::difference, frame, frame, 2);
            const float multiple = difference / (1 + quantile(others, 1));
            if (multiple > 2) report({frame, 1, SuspectKind::cut, 2.5F - 3 / multiple});
        }
    }

    // How many frames from `frame` on hold the picture before it, though it was moving until then.
    [[nodiscard]] int still_length(int frame, float motion) const {
        const float still = std::min(0.15F * motion, 0.5F);
        const auto rest = frames_.subspan(frame);
        const auto moves = [&](const FrameMeasures& next) { return next.difference > still; };
        return static_cast<int>(std::ranges::find_if(rest, moves) - rest.begin());
    }

    void find_stills() {
        constexpr float least_motion = 0.3F;
        std::vector<Finding> stills;
        for (int frame = 1; frame < count_; ++frame) {
            std::vector<float> before =
                frame > 1 ? values(&FrameMeasures::difference, frame - 3, frame - 1)
                          : values(&FrameMeasures::difference, 2, 4);
            // The least, or the end of a one-frame fault would pass for movement.
            const float motion = quantile(before, 0);
            const int length = motion < least_motion ? 0 : still_length(frame, motion);
            if (length == 0) continue;
            const float multiple = motion / (frames_[frame].difference + least_motion);
            stills.push_back({frame, length,
                              length == 1 ? SuspectKind::repeated : SuspectKind::frozen,
                              std::min(multiple, length == 1 ? 2.5F : 6.0F)});
            frame += length;
        }
        // Repeats that keep a beat come from a change of frame rate, and must not fill the list.
        const auto repeats = std::ranges::count(stills, SuspectKind::repeated, &Finding::kind);
        const bool habitual = repeats > std::max(3, count_ / 40);
        for (Finding still : stills) {
            if (habitual && still.length <= 2) still.salience = std::min(still.salience, 1.2F);
            report(still);
        }
    }

    // Black that comes or goes at once is a dropout; black at the end of a fade is only listed.
    void find_black() {
        constexpr float black_level = 10;
        for (int frame = 0; frame < count_; ++frame) {
            int end = frame;
            while (end < count_ && frames_[end].brightest < black_level) ++end;
            if (end == frame) continue;
            const float before = frame > 0 ? frames_[frame - 1].brightest : 0;
            const float after = end < count_ ? frames_[end].brightest : 0;
            // Its edges look like every other kind, so it takes their place.
            std::erase_if(findings, [&](const Finding& other) {
                return other.frame <= end && other.frame + other.length >= frame;
            });
            report({frame, end - frame, SuspectKind::black,
                    std::max(1.0F, std::max(before, after) / black_level)});
            frame = end;
        }
    }

    std::span<const FrameMeasures> frames_;
    int count_;
};

// `findings` are those of the same frame.
SuspectKind kind_of(const Finding& strongest, const std::vector<Finding>& findings) {
    Finding best = strongest;
    for (const Finding& other : findings) {
        const bool clear = other.salience >= std::min(2.0F, strongest.salience / 2);
        if (strongest.certainty > 0 && clear && other.length == strongest.length &&
            other.certainty > best.certainty)
            best = other;
    }
    return best.kind;
}

}  // namespace

std::string_view name_of(SuspectKind kind) {
    constexpr std::array names{"soft",     "flicker", "pop",   "jolt",
                               "repeated", "frozen",  "black", "cut"};
    return names.at(static_cast<std::size_t>(kind));
}

std::vector<Suspect> find_suspects(std::span<const FrameMeasures> frames) {
    std::vector<Finding> findings = Detectors(frames).findings;
    std::ranges::stable_sort(findings, std::greater{}, &Finding::salience);
    std::map<int, std::vector<Finding>> by_frame;
    for (const Finding& finding : findings) by_frame[finding.frame].push_back(finding);
    std::vector<Suspect> suspects;
    // A fault also disturbs the frame on each side of it. This is by frame, plus one.
    std::vector<bool> explained(frames.size() + 2);
    for (const Finding& finding : findings) {
        const auto before = explained.begin() + finding.frame;
        if (before[1] || (finding.length <= longest_blip && before[finding.length])) continue;
        before[0] = before[finding.length + 1] = true;
        std::fill_n(before + 1, std::min(finding.length, longest_blip), true);
        suspects.push_back({{finding.frame},
                            kind_of(finding, by_frame[finding.frame]),
                            finding.salience / (finding.salience + 3.0)});
    }
    return suspects;
}

}  // namespace clipjury
