#include "check/differences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "check/shown_name.hpp"
#include "core/text.hpp"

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

std::string describe_range(const ClipMeasure& measure, const MeasuredRange& range) {
    return measure.alike(*range.low, *range.high)
               ? measure.show(*range.low)
               : measure.show(*range.low) + " to " + measure.show(*range.high);
}

std::string describe_ranges(const Manifest& manifest, const ClipMeasure& measure,
                            const RangesByModel& ranges) {
    std::vector<std::string> parts;
    parts.reserve(ranges.size());
    for (const auto& [model, range] : ranges) {
        parts.push_back(fmt::format("{} {}", shown_name(manifest.model(model)),
                                    describe_range(measure, range)));
    }
    return fmt::to_string(fmt::join(parts, "; "));
}

// A way to keep a difference from raters.
struct Disguise {
    FindingKind difference;
    FindingKind tell;
    std::string_view noun;
    bool Manifest::* is_on;
    RemedyKind remedy;
    std::string_view advice;
    std::string_view terminal_advice;
    std::string_view once_on;
};

constexpr std::array<Disguise, 2> disguises{{
    {FindingKind::duration, FindingKind::told_by_length, "length", &Manifest::trim,
     RemedyKind::trim, "Trim each prompt's clips to the shortest, so that all end together.",
     "Set `trim = true` under [scoring] in study.toml, so that all end together.",
     "Raters see them trimmed to the shortest, so the rest of a longer clip is not judged."},
    {FindingKind::aspect, FindingKind::told_by_shape, "shape", &Manifest::crop, RemedyKind::crop,
     "Crop each prompt's clips to one shape, so that all panes look alike.",
     "Set `crop = true` under [scoring] in study.toml, so that all panes look alike.",
     "Raters see them cropped to one shape, so the edges that are cut off are not judged."},
}};

const Disguise* disguise_for(const ClipMeasure& measure) {
    const auto* found = std::ranges::find(disguises, measure.kind, &Disguise::difference);
    return found == disguises.end() ? nullptr : found;
}

Finding offering(const Disguise& disguise, FindingKind kind, std::string message) {
    return {.kind = kind,
            .message = std::move(message),
            .advice = std::string(disguise.advice),
            .remedy = Remedy{.kind = disguise.remedy},
            .terminal_advice = std::string(disguise.terminal_advice)};
}

Finding asking_again(FindingKind kind, std::string message, PromptId prompt) {
    return {.kind = kind,
            .message = std::move(message),
            .advice =
                "Generate them again with the same settings if you can, because the "
                "difference will be in the scores.",
            .remedy = Remedy{.kind = RemedyKind::edit_grid, .prompt = prompt}};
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
    std::string message = fmt::format("{} differs on {}: {}.", measure.name,
                                      everywhere ? "every prompt" : join_some(prompts),
                                      describe_ranges(manifest, measure, ranges));
    const Disguise* disguise = disguise_for(measure);
    if (disguise != nullptr && !(manifest.*disguise->is_on)) {
        findings.push_back(offering(*disguise, measure.kind, std::move(message)));
        return;
    }
    findings.push_back(asking_again(measure.kind, std::move(message), uneven.begin()->first));
    if (disguise != nullptr) findings.back().advice = disguise->once_on;
}

// Where a model's clips lie among those of its rivals on one prompt.
enum class Standing { among, lowest, between, highest };

// A model is set apart if it differs from most rivals. So one odd model leaves the rest unmarked.
Standing standing_of(const MeasuredRange& own, const RangesByModel& all,
                     const ClipMeasure& measure) {
    const auto clear_of = [&](const MeasuredRange& lower, const MeasuredRange& upper) {
        return measure.order(*lower.high) < measure.order(*upper.low) &&
               !measure.alike(*lower.high, *upper.low);
    };
    std::size_t below = 0;
    std::size_t above = 0;
    for (const auto& [model, rival] : all) {
        if (clear_of(rival, own)) ++below;
        if (clear_of(own, rival)) ++above;
    }
    if (2 * (below + above) <= all.size() - 1) return Standing::among;
    if (below == 0) return Standing::lowest;
    return above == 0 ? Standing::highest : Standing::between;
}

// A rater can learn a model that is set apart in the same way on most of its prompts.
void find_tells(const Manifest& manifest, const Inspections& inspections,
                const ClipMeasure& measure, std::vector<Finding>& findings) {
    const Disguise* disguise = disguise_for(measure);
    if (disguise == nullptr || manifest.*disguise->is_on) return;
    std::map<PromptId, RangesByModel> by_prompt;
    RangesByModel overall;
    for (const auto& [clip, seen] : inspections) {
        if (!seen.facts) continue;
        const ManifestClip& entry = manifest.clip(clip);
        by_prompt[entry.prompt][entry.model].add(measure, *seen.facts);
        overall[entry.model].add(measure, *seen.facts);
    }
    std::map<ModelId, std::vector<Standing>> standings;
    for (const auto& [prompt, ranges] : by_prompt) {
        if (ranges.size() < 2) continue;
        for (const auto& [model, range] : ranges)
            standings[model].push_back(standing_of(range, ranges, measure));
    }
    std::vector<std::string> told;
    for (const auto& [model, list] : standings) {
        for (const Standing apart : {Standing::lowest, Standing::between, Standing::highest}) {
            if (2 * std::ranges::count(list, apart) <= std::ssize(list)) continue;
            told.push_back(fmt::format("{} ({})", shown_name(manifest.model(model)),
                                       describe_range(measure, overall.at(model))));
        }
    }
    if (told.empty()) return;
    findings.push_back(offering(*disguise, disguise->tell,
                                fmt::format("Raters can tell {} by the {} of the clips.",
                                            join_some(told), disguise->noun)));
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
    std::optional<PromptId> first;
    for (const auto& [clip, seen] : inspections) {
        if (!seen.facts) continue;
        const ClipFacts specified = as_specified(*seen.facts, manifest.spec);
        if (measure.alike(*seen.facts, specified)) continue;
        ranges[manifest.clip(clip).model].add(measure, *seen.facts);
        wanted = measure.show(specified);
        if (!first) first = manifest.clip(clip).prompt;
    }
    if (!first) return;
    findings.push_back(asking_again(measure.kind,
                                    fmt::format("{} is not the {} of the brief: {}.", measure.name,
                                                wanted, describe_ranges(manifest, measure, ranges)),
                                    *first));
    findings.back().terminal_advice = "Generate them again, or correct [spec] in study.toml.";
}

}  // namespace

std::vector<Finding> find_differences(const Study& study, const Inspections& inspections) {
    std::vector<Finding> findings;
    for (const ClipMeasure& measure : clip_measures) {
        compare_within_prompts(study.manifest(), inspections, measure, findings);
        compare_with_spec(study.manifest(), inspections, measure, findings);
        find_tells(study.manifest(), inspections, measure, findings);
    }
    return findings;
}

}  // namespace clipjury
