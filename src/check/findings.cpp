#include "check/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"
#include "scoring/pace.hpp"

namespace clipjury {
namespace {

struct KindWording {
    std::string_view id;
    std::string_view control;  // Empty where it is no part of the method.
    std::string_view blind;    // Empty where the message gives nothing away.
    std::string_view tell{};   // As Control::tell.
};

// In the order of FindingKind.
constexpr std::array<KindWording, 21> kind_wordings{{
    {"duration", "Duration",
     "Clips differ in duration, from each other or from what was asked for."},
    {"aspect", "Aspect ratio",
     "Clips differ in aspect ratio, from each other or from what was asked for."},
    {"resolution", "Resolution",
     "Clips differ in resolution, from each other or from what was asked for."},
    {"frame_rate", "Frame rate",
     "Clips differ in frame rate, from each other or from what was asked for."},
    {"told_by_length", "Blind to length",
     "Raters can recognise a model by the length of its clips.", "length"},
    {"told_by_shape", "Blind to shape", "Raters can recognise a model by the shape of its clips.",
     "shape"},
    {"overlay", "No logo in view", "One model's clips show a fixed logo or caption.", "a logo"},
    {"masked_logo", "", "A logo or caption was found in one model's clips."},
    {"seeds", "Three seeds",
     "Some prompts have too few seeds, so consistency across seeds is not scored on them."},
    {"coverage", "Every model on every prompt", "Not every model has a clip for every prompt."},
    {"missing", "Files present", "A file of the study is missing."},
    {"unreadable", "Files readable", "A file cannot be read."},
    {"cut_short", "Files whole", "A clip is damaged or cut short."},
    {"duplicate", "Files distinct", "Some clips are the same file, or copies of one."},
    {"replaced", "Files unchanged", "A clip has changed since it was scored."},
    {"audio", "Sound", "A model's sound setting does not match some of its clips."},
    {"colour", "Colour tags", "Some clips have no colour tags, so their colour matrix is a guess."},
    {"dynamic_range", "One dynamic range",
     "Some clips are HDR and some are not, so their whites differ."},
    {"prompt_text", "Prompt texts", ""},
    {"requirements", "", ""},
    {"length", "", ""},
}};
static_assert(kind_wordings.size() == std::to_underlying(FindingKind::length) + 1);

const KindWording& wording_of(FindingKind kind) {
    return kind_wordings.at(std::to_underlying(kind));
}

// Advice names no model, so it stays. Terminal advice may give a line of study.toml, which does,
// unless the remedy is for the whole study.
Finding reworded_blind(Finding finding, std::string_view words) {
    finding.message = words;
    if (!is_automatic(finding.remedy.kind) || finding.remedy.kind == RemedyKind::set_audio) {
        finding.terminal_advice.clear();
    }
    finding.remedy.model.reset();
    return finding;
}

}  // namespace

std::string_view name_of(FindingKind kind) { return wording_of(kind).id; }

std::string_view name_of(FindingSeverity severity) {
    constexpr std::array<std::string_view, 3> names{"info", "warning", "error"};
    return names.at(std::to_underlying(severity));
}

std::string terminal_message(const Finding& finding) {
    const std::string& advice =
        finding.terminal_advice.empty() ? finding.advice : finding.terminal_advice;
    return advice.empty() ? finding.message : finding.message + " " + advice;
}

std::vector<Finding> blinded(std::span<const Finding> findings, Secrecy secrecy) {
    std::vector<Finding> blind;
    for (const Finding& finding : findings) {
        const std::string_view words = wording_of(finding.kind).blind;
        const bool of_looks =
            finding.kind <= FindingKind::masked_logo || finding.kind == FindingKind::dynamic_range;
        if (words.empty() || (secrecy == Secrecy::looks && !of_looks)) {
            blind.push_back(finding);
        } else if (blind.empty() || blind.back().kind != finding.kind ||
                   blind.back().remedy.mask != finding.remedy.mask) {
            blind.push_back(reworded_blind(finding, words));
        } else {
            Finding& merged = blind.back();
            if (finding.severity < merged.severity) continue;
            if (finding.severity > merged.severity) merged = reworded_blind(finding, words);
            merged.remedy.audio.insert(finding.remedy.audio.begin(), finding.remedy.audio.end());
            merged.remedy.same_shots.insert(finding.remedy.same_shots.begin(),
                                            finding.remedy.same_shots.end());
        }
    }
    return blind;
}

std::vector<Control> controls_from(std::span<const Finding> findings) {
    constexpr std::size_t most_quoted = 3;
    std::vector<Control> controls;
    for (const KindWording& wording : kind_wordings) {
        if (wording.control.empty()) continue;
        Control control{.name = std::string(wording.control), .tell = std::string(wording.tell)};
        std::size_t count = 0;
        for (const Finding& finding : findings) {
            if (name_of(finding.kind) != wording.id || ++count > most_quoted) continue;
            control.detail += (count > 1 ? " " : "") + finding.message;
        }
        if (count > most_quoted) {
            control.detail += fmt::format(" The checks list {} more.", count - most_quoted);
        }
        control.held = count == 0;
        // The four like-for-like checks are always listed. The others would be noise when they
        // hold.
        if (!control.held || &wording <= &wording_of(FindingKind::frame_rate)) {
            controls.push_back(std::move(control));
        }
    }
    return controls;
}

double seconds_to_score(const Study& study) {
    if (const auto& picks = study.manifest().plan.picks) return picks->minutes * 60.0;
    return Pace().seconds_for(study.design(), make_plan(study.design(), Ledger(), 0));
}

int suggested_round(std::size_t prompts, double seconds) {
    const double share = std::min(long_study_seconds / seconds, 0.5);
    return std::max(1, static_cast<int>(share * static_cast<double>(prompts)));
}

std::optional<Finding> find_long_study(const Study& study) {
    const Design& design = study.design();
    const std::size_t prompts = study.manifest().prompts.size();
    if (design.options.round > 0 || prompts < 2 || study.manifest().plan.picks) return std::nullopt;
    const double seconds = seconds_to_score(study);
    if (seconds <= long_study_seconds) return std::nullopt;
    const double each = seconds / static_cast<double>(prompts);
    const int round = suggested_round(prompts, seconds);
    const std::string effect =
        fmt::format("a round then takes {}, and a rater who stops early leaves complete prompts.",
                    rough_duration(each * round));
    return Finding{
        .kind = FindingKind::length,
        .severity = FindingSeverity::info,
        .message = fmt::format("Scoring will take each rater {}.", rough_duration(seconds)),
        .advice = fmt::format("Score {} at a time: {}",
                              counted(static_cast<std::size_t>(round), "prompt"), effect),
        .remedy = Remedy{.kind = RemedyKind::rounds, .round = round},
        .terminal_advice =
            fmt::format("Set `round = {}` under [scoring] in study.toml: {}", round, effect)};
}

std::optional<std::string> advice_on_rounds(const Study& study) {
    return find_long_study(study).transform(terminal_message);
}

}  // namespace clipjury
