#include "study/check/findings.hpp"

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
};

// In the order of FindingKind.
constexpr std::array<KindWording, 15> kind_wordings{{
    {"duration", "Duration", "Clips differ in duration, from each other or from the brief."},
    {"aspect", "Aspect ratio", "Clips differ in aspect ratio, from each other or from the brief."},
    {"resolution", "Resolution", "Clips differ in resolution, from each other or from the brief."},
    {"frame_rate", "Frame rate", "Clips differ in frame rate, from each other or from the brief."},
    {"seeds", "Three seeds", "Some prompts have too few seeds, so the seeds are not judged there."},
    {"coverage", "Every model on every prompt", "Not every model has a clip for every prompt."},
    {"missing", "Files present", "A file that study.toml lists is missing."},
    {"unreadable", "Files readable", "A file cannot be read."},
    {"cut_short", "Files whole", "A clip is damaged or cut short."},
    {"duplicate", "Files distinct", "Two clips are the same file, or copies of one."},
    {"replaced", "Files unchanged", "A clip has changed since it was scored."},
    {"audio", "Sound", "An `audio` setting does not agree with all of the clips."},
    {"colour", "Colour tags", "Some clips have no colour tags, so their matrix is a guess."},
    {"prompt_text", "Prompt texts", ""},
    {"length", "", ""},
}};
static_assert(kind_wordings.size() == std::to_underlying(FindingKind::length) + 1);

const KindWording& wording_of(FindingKind kind) {
    return kind_wordings.at(std::to_underlying(kind));
}

}  // namespace

std::string_view name_of(FindingKind kind) { return wording_of(kind).id; }

std::string_view name_of(FindingSeverity severity) {
    constexpr std::array<std::string_view, 3> names{"info", "warning", "error"};
    return names.at(std::to_underlying(severity));
}

std::vector<Finding> blinded(std::span<const Finding> findings) {
    std::vector<Finding> blind;
    for (const Finding& finding : findings) {
        const std::string_view words = wording_of(finding.kind).blind;
        if (words.empty()) {
            blind.push_back(finding);
        } else if (blind.empty() || blind.back().kind != finding.kind) {
            blind.push_back({finding.kind, finding.severity, std::string(words)});
        } else {
            blind.back().severity = std::max(blind.back().severity, finding.severity);
        }
    }
    return blind;
}

std::vector<Control> controls_from(std::span<const Finding> findings) {
    constexpr std::size_t most_quoted = 3;
    std::vector<Control> controls;
    for (const KindWording& wording : kind_wordings) {
        if (wording.control.empty()) continue;
        Control control{.name = std::string(wording.control)};
        std::size_t count = 0;
        for (const Finding& finding : findings) {
            if (name_of(finding.kind) != wording.id || ++count > most_quoted) continue;
            control.detail += (count > 1 ? " " : "") + finding.message;
        }
        if (count > most_quoted) {
            control.detail += fmt::format(" `clipjury check` lists {} more.", count - most_quoted);
        }
        control.held = count == 0;
        // The four that rule 2 names are listed either way. The rest would be noise when they hold.
        if (!control.held || &wording <= &wording_of(FindingKind::frame_rate)) {
            controls.push_back(std::move(control));
        }
    }
    return controls;
}

double seconds_to_score(const Study& study) {
    return Pace().seconds_for(study.design(), make_plan(study.design(), Ledger(), 0));
}

int suggested_round(std::size_t prompts, double seconds) {
    const double share = std::min(long_study_seconds / seconds, 0.5);
    return std::max(1, static_cast<int>(share * static_cast<double>(prompts)));
}

std::optional<std::string> advice_on_rounds(const Study& study) {
    const Design& design = study.design();
    const std::size_t prompts = study.manifest().prompts.size();
    if (design.options.round > 0 || prompts < 2) return std::nullopt;
    const double seconds = seconds_to_score(study);
    if (seconds <= long_study_seconds) return std::nullopt;
    const double each = seconds / static_cast<double>(prompts);
    const int round = suggested_round(prompts, seconds);
    return fmt::format(
        "Scoring will take each rater {}. Set `round = {}` under [scoring] in study.toml: a round "
        "then takes {}, and a rater who stops early leaves complete prompts.",
        rough_duration(seconds), round, rough_duration(each * round));
}

}  // namespace clipjury
