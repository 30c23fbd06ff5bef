#include "check/differences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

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
        parts.push_back(fmt::format("{} {}", manifest.model(model).shown_name(),
                                    describe_range(measure, range)));
    }
    return fmt::to_string(fmt::join(parts, "; "));
}

// A way to hide a difference from raters: trimming or cropping.
struct Disguise {
    FindingKind difference;
    FindingKind tell;
    std::string_view noun;
    Cut cut;
    RemedyKind make;
    RemedyKind decline;
    std::string_view once_made;

    [[nodiscard]] bool lacking(const ShownClips& shown, ClipId clip) const {
        const auto found = shown.find(clip);
        return found != shown.end() &&
               (cut == Cut::trim ? !found->second.length : !found->second.shape);
    }
};

constexpr std::array<Disguise, 2> disguises{{
    {FindingKind::duration, FindingKind::told_by_length, "length", Cut::trim, RemedyKind::trim,
     RemedyKind::keep_lengths, "Raters see them trimmed to the shortest"},
    {FindingKind::aspect, FindingKind::told_by_shape, "shape", Cut::crop, RemedyKind::crop,
     RemedyKind::keep_shapes, "Raters see them cropped to one shape"},
}};

const Disguise* disguise_for(const ClipMeasure& measure) {
    const auto* found = std::ranges::find(disguises, measure.kind, &Disguise::difference);
    return found == disguises.end() ? nullptr : found;
}

// What the cut would lose names no model, so it can go in the advice that blind raters see.
void offer_cut(const Manifest& manifest, const Disguise& disguise, const CutPrice& price,
               Finding& finding) {
    const std::string_view key = name_of(disguise.make);
    const std::string cost = fmt::format("Making them match {}.", price.words);
    finding.remedy = {.kind = disguise.make};
    finding.advice = cost;
    finding.terminal_advice =
        fmt::format("{} To do so, set `{} = true` under [scoring] in study.toml.", cost, key);
    if (!price.awaits_choice) return;
    finding.advice +=
        " Scoring waits until you choose. If you keep them as they are, the result says so.";
    finding.terminal_advice += fmt::format(
        " To go on as they are, which the result will say, set `{} = false`. Scoring waits until "
        "you choose.",
        key);
    if (price.odd_model) {
        finding.message += fmt::format(" The model that differs is {}.",
                                       manifest.model(*price.odd_model).shown_name());
        finding.terminal_advice += " You can also leave that model out, with `withdrawn = true`.";
        finding.alternatives.push_back({.kind = RemedyKind::withdraw, .model = price.odd_model});
    }
    finding.alternatives.push_back({.kind = disguise.decline});
}

Finding asking_again(FindingKind kind, std::string message, PromptId prompt) {
    return {.kind = kind,
            .message = std::move(message),
            .advice =
                "Generate them again with the same settings if you can, because the "
                "difference will be in the scores.",
            .remedy = Remedy{.kind = RemedyKind::edit_grid, .prompt = prompt}};
}

std::map<PromptId, MeasuredRange> uneven_prompts(const Manifest& manifest,
                                                 const Inspections& inspections,
                                                 const ClipMeasure& measure) {
    std::map<PromptId, MeasuredRange> uneven;
    for (const auto& [clip, seen] : inspections) {
        if (seen.facts) uneven[manifest.clip(clip).prompt].add(measure, *seen.facts);
    }
    std::erase_if(uneven, [&](const auto& entry) {
        return measure.alike(*entry.second.low, *entry.second.high);
    });
    return uneven;
}

void compare_within_prompts(const Manifest& manifest, const Inspections& inspections,
                            const ClipMeasure& measure, const Presenter* presenter,
                            std::vector<Finding>& findings) {
    const auto uneven = uneven_prompts(manifest, inspections, measure);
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
    const bool everywhere = prompts.size() == manifest.prompts.size() && prompts.size() > 1;
    std::string message = fmt::format("{} differs on {}: {}.", measure.name,
                                      everywhere ? "every prompt" : join_some(prompts),
                                      describe_ranges(manifest, measure, ranges));
    findings.push_back(asking_again(measure.kind, std::move(message), uneven.begin()->first));
    const Disguise* disguise = disguise_for(measure);
    if (disguise == nullptr || presenter == nullptr || !presenter->price(disguise->cut).made)
        return;
    findings.back().severity = FindingSeverity::info;
    findings.back().advice =
        fmt::format("{}, which at most {}. The rest is not judged.", disguise->once_made,
                    presenter->price(disguise->cut).words);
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
std::vector<std::string> models_told(const Manifest& manifest, const Inspections& inspections,
                                     const ClipMeasure& measure) {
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
            told.push_back(fmt::format("{} ({})", manifest.model(model).shown_name(),
                                       describe_range(measure, overall.at(model))));
        }
    }
    return told;
}

void find_tells(const Manifest& manifest, const Inspections& inspections, const ShownClips& shown,
                const ClipMeasure& measure, const Presenter* presenter,
                std::vector<Finding>& findings) {
    const Disguise* disguise = disguise_for(measure);
    if (disguise == nullptr) return;
    Inspections uncut = inspections;
    std::erase_if(uncut, [&](const auto& entry) { return !disguise->lacking(shown, entry.first); });
    const auto told = models_told(manifest, uncut, measure);
    // A choice to leave the clips uneven is reported even where no one model stands out.
    const bool chosen =
        presenter != nullptr
            ? presenter->price(disguise->cut).awaits_choice
            : manifest.blind_by_default && !uneven_prompts(manifest, uncut, measure).empty();
    if (told.empty() && !chosen) return;
    findings.push_back(
        {.kind = disguise->tell,
         .message = fmt::format("Raters can recognise {} by the {} of the clips.",
                                told.empty() ? "a model" : join_some(told), disguise->noun)});
    if (presenter != nullptr)
        offer_cut(manifest, *disguise, presenter->price(disguise->cut), findings.back());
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
    findings.push_back(
        asking_again(measure.kind,
                     fmt::format("{} is not the {} that was asked for: {}.", measure.name, wanted,
                                 describe_ranges(manifest, measure, ranges)),
                     *first));
    findings.back().terminal_advice = "Generate them again, or correct [spec] in study.toml.";
}

}  // namespace

std::vector<Finding> find_differences(const Study& study, const Inspections& inspections,
                                      const ShownClips& shown, const Presenter* presenter) {
    std::vector<Finding> findings;
    for (const ClipMeasure& measure : clip_measures) {
        compare_within_prompts(study.manifest(), inspections, measure, presenter, findings);
        compare_with_spec(study.manifest(), inspections, measure, findings);
        find_tells(study.manifest(), inspections, shown, measure, presenter, findings);
    }
    return findings;
}

}  // namespace clipjury
