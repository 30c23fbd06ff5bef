#include "screens/compare/measuring.hpp"

#include <cmath>
#include <utility>

#include "core/pane_letter.hpp"
#include "platform/system.hpp"

namespace clipjury {
namespace {

constexpr int percent_step = 5;

std::string figure_of(Metric metric, double value) {
    if (std::isinf(value)) return "identical";
    return fmt::format("{:.{}f}{}", value, metric == Metric::ssim ? 4 : 2,
                       metric == Metric::psnr ? " dB" : "");
}

}  // namespace

bool Measuring::update(const std::vector<ComparedClip>& clips,
                       std::optional<std::size_t> reference) {
    bool news = false;
    std::vector<std::pair<Path, Offset>> now;
    for (std::size_t i = 0; reference && i < clips.size(); ++i)
        now.emplace_back(clips[i].file, clips[i].offset);
    if (reference && (now != clips_ || reference != reference_)) {
        clips_ = std::move(now);
        reference_ = *reference;
        results_.assign(clips.size(), std::nullopt);
        results_[reference_].emplace();
        under_way_.reset();
        news = true;
    }
    if (!reference) under_way_.reset();
    if (!under_way_) task_.cancel();
    if (task_.finished()) {
        Result result = task_.take();
        if (under_way_) results_[*std::exchange(under_way_, {})] = std::move(result);
        news = true;
    }
    const auto next = std::ranges::find_if(results_, [](const auto& result) { return !result; });
    if (reference && !task_.started() && next != results_.end()) {
        under_way_ = static_cast<std::size_t>(next - results_.begin());
        task_.start([wanted = clips[reference_],
                     own = clips[*under_way_]](const ProgressCallback& progress) -> Result {
            platform::lower_thread_priority(platform::GivesWay::a_little);
            try {
                return {measure_against(wanted, own, progress)};
            } catch (const std::runtime_error& reason) {
                return {.refusal = reason.what()};
            }
        });
    }
    const int percent =
        under_way_ ? static_cast<int>(task_.progress().share() * 100) / percent_step * percent_step
                   : 0;
    return std::exchange(percent_, percent) != percent || news;
}

const Measurement* Measuring::of(std::size_t clip) const {
    const bool known = clip < results_.size() && results_[clip] && results_[clip]->measurement;
    return known ? &*results_[clip]->measurement : nullptr;
}

std::size_t Measuring::clip_in_view(std::size_t focus) const {
    return focus == reference_ ? (focus + 1) % results_.size() : focus;
}

std::string Measuring::tag(Metric metric, std::size_t clip, Frame frame) const {
    if (clip == reference_) return "reference";
    if (!results_[clip]) return "measuring…";
    const Measurement* known = of(clip);
    if (known == nullptr) return "not measured";
    const int at = frame - known->first;
    if (at < 0 || at >= known->frames()) return {};
    const double value = known->of(metric).frames[static_cast<std::size_t>(at)];
    return std::isinf(value) ? figure_of(metric, value)
                             : fmt::format("{} {}", name_of(metric), figure_of(metric, value));
}

CurveLane Measuring::lane(Metric metric, std::size_t focus) const {
    const std::size_t lit = clip_in_view(focus);
    CurveLane lane{.title = fmt::format("{} of {} against {}", name_of(metric), pane_letter(lit),
                                        pane_letter(reference_))};
    for (std::size_t clip = 0; clip < results_.size(); ++clip) {
        if (const Measurement* known = of(clip))
            lane.curves.push_back({clip, known->first, known->of(metric).frames, clip == lit});
    }
    if (const Measurement* known = of(lit)) {
        const MetricValues& values = known->of(metric);
        lane.detail = std::isinf(values.overall)
                          ? "Every frame is identical."
                          : fmt::format("Overall {}, worst {}.", figure_of(metric, values.overall),
                                        figure_of(metric, std::ranges::min(values.frames)));
        for (const std::string& note : known->notes) lane.detail += "  " + note;
    } else if (results_[lit]) {
        lane.detail = fmt::format("Not measured: {}.", results_[lit]->refusal);
    } else {
        lane.detail = under_way_ == lit ? fmt::format("Measuring… {}%", percent_) : "Waiting…";
    }
    return lane;
}

}  // namespace clipjury
