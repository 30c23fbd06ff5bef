#include "study/check/differences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

// Many models give one frame more than was asked for: 81 frames at 16 a second.
constexpr double duration_slack_frames = 1.05;
constexpr double duration_slack_limit = 0.135;
// 854x480 is meant as 16:9, and 1280x704 is not.
constexpr double aspect_slack = 0.01;
// WebP stores 24 a second as 41 ms a frame, which is 1.6% off. 24 and 25 are 4% apart.
constexpr double rate_slack = 0.02;

bool within_share(double a, double b, double share) {
    return std::abs(a - b) <= share * std::max(a, b);
}

struct ClipMeasure {
    FindingKind kind;
    std::string_view name;
    double (*order)(const ClipFacts&);
    bool (*alike)(const ClipFacts&, const ClipFacts&);
    std::string (*show)(const ClipFacts&);
};

constexpr std::array<ClipMeasure, 4> clip_measures{{
    {FindingKind::duration, "Duration", [](const ClipFacts& c) { return to_seconds(c.duration); },
     [](const ClipFacts& a, const ClipFacts& b) {
         return std::abs(to_seconds(a.duration - b.duration)) <=
                std::min(duration_slack_frames / std::min(a.fps, b.fps), duration_slack_limit);
     },
     [](const ClipFacts& c) { return fmt::format("{:.2f} s", to_seconds(c.duration)); }},
    {FindingKind::aspect, "Aspect ratio", [](const ClipFacts& c) { return c.size.aspect(); },
     [](const ClipFacts& a, const ClipFacts& b) {
         return within_share(a.size.aspect(), b.size.aspect(), aspect_slack);
     },
     [](const ClipFacts& c) { return fmt::format("{:.2f}:1", c.size.aspect()); }},
    // The width tells a picture from the same one turned on its side.
    {FindingKind::resolution, "Resolution",
     [](const ClipFacts& c) { return static_cast<double>(c.size.area()) + c.size.width * 1e-6; },
     [](const ClipFacts& a, const ClipFacts& b) { return a.size == b.size; },
     [](const ClipFacts& c) { return fmt::format("{}x{}", c.size.width, c.size.height); }},
    {FindingKind::frame_rate, "Frame rate", [](const ClipFacts& c) { return c.fps; },
     [](const ClipFacts& a, const ClipFacts& b) { return within_share(a.fps, b.fps, rate_slack); },
     [](const ClipFacts& c) { return fmt::format("{:.4g} fps", c.fps); }},
}};

// The least and the greatest of some clips, by one measure.
struct MeasuredRange {
    const ClipFacts* low = nullptr;
    const ClipFacts* high = nullptr;

    void add(const ClipMeasure& measure, const ClipFacts& facts) {
        if (low == nullptr || measure.order(facts) < measure.order(*low)) low = &facts;
        if (high == nullptr || measure.order(facts) > measure.order(*high)) high = &facts;
    }
};
using RangesByModel = std::map<ModelId, MeasuredRange>;

std::string describe_ranges(const Manifest& manifest, const ClipMeasure& measure,
                            const RangesByModel& ranges) {
    std::vector<std::string> parts;
    for (const auto& [model, range] : ranges) {
        parts.push_back(manifest.model(model).name + " " + measure.show(*range.low));
        if (!measure.alike(*range.low, *range.high))
            parts.back() += " to " + measure.show(*range.high);
    }
    return fmt::to_string(fmt::join(parts, "; "));
}

void compare_within_prompts(const Manifest& manifest, const Inspections& inspections,
                            const ClipMeasure& measure, std::vector<Finding>& findings) {
    std::map<PromptId, MeasuredRange> uneven;
    for (const auto& [clip, seen] : inspections) {
        if (seen.facts) uneven[manifest.clip(clip).prompt].add(measure, *seen.facts);
    }
    const std::size_t measured = uneven.size();
    std::erase_if(uneven, [&](const auto& entry) {
        return measure.alike(*entry.second.low, *entry.second.high);
    });
    if (uneven.empty()) return;

    RangesByModel ranges;
    for (const auto& [clip, seen] : inspections) {
        const ManifestClip& entry = manifest.clip(clip);
        if (seen.facts && uneven.contains(entry.prompt))
            ranges[entry.model].add(measure, *seen.facts);
    }
    std::vector<std::string> prompts;
    prompts.reserve(uneven.size());
    for (const auto& [prompt, range] : uneven) prompts.push_back(manifest.prompt(prompt).id);
    const bool everywhere = prompts.size() == measured && measured > 1;
    findings.push_back({measure.kind, FindingSeverity::warning,
                        fmt::format("{} differs on {}: {}.", measure.name,
                                    everywhere ? "every prompt" : join_some(prompts),
                                    describe_ranges(manifest, measure, ranges))});
}

// The clip as it would be if it met the spec. A lone width or height keeps the clip's shape.
ClipFacts as_specified(ClipFacts facts, const ClipSpec& spec) {
    if (spec.duration) facts.duration = from_seconds(*spec.duration);
    facts.fps = spec.fps.value_or(facts.fps);
    const double aspect = facts.size.aspect();
    if (spec.width) facts.size = {*spec.width, std::max(1, nearest(*spec.width / aspect))};
    if (spec.height)
        facts.size = {spec.width.value_or(nearest(*spec.height * aspect)), *spec.height};
    return facts;
}

void compare_with_spec(const Manifest& manifest, const Inspections& inspections,
                       const ClipMeasure& measure, std::vector<Finding>& findings) {
    RangesByModel ranges;
    std::string wanted;
    for (const auto& [clip, seen] : inspections) {
        if (!seen.facts) continue;
        const ClipFacts specified = as_specified(*seen.facts, manifest.spec);
        if (measure.alike(*seen.facts, specified)) continue;
        ranges[manifest.clip(clip).model].add(measure, *seen.facts);
        wanted = measure.show(specified);
    }
    if (ranges.empty()) return;
    findings.push_back({measure.kind, FindingSeverity::warning,
                        fmt::format("{} is not the {} of [spec]: {}.", measure.name, wanted,
                                    describe_ranges(manifest, measure, ranges))});
}

}  // namespace

std::vector<Finding> find_differences(const Study& study, const Inspections& inspections) {
    std::vector<Finding> findings;
    for (const ClipMeasure& measure : clip_measures) {
        compare_within_prompts(study.manifest(), inspections, measure, findings);
        compare_with_spec(study.manifest(), inspections, measure, findings);
    }
    return findings;
}

}  // namespace clipjury
