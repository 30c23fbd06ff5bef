#include "report/review/evidence_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>
#include <set>

#include "core/text.hpp"
#include "report/picks/pick_words.hpp"
#include "report/review/leaders.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

constexpr std::size_t widest_gaps_named = 2;

// "0.40 behind Veo"
std::string word_gap(const Scorecard& card, const ProfileGap& gap, std::string_view relation) {
    return fmt::format("{} {} {}", show_score(gap.gap), relation,
                       card.models[gap.rival].display_name);
}

Balance word_balance(const Scorecard& card, const ModelProfile& profile,
                     std::vector<ProfileGap> WinsAndLosses::* side, std::string_view outcome,
                     std::string_view relation) {
    const std::vector<ProfileGap>& prompts = profile.prompts.*side;
    Balance balance{fmt::format("{} on {} of {}", outcome, prompts.size(),
                                counted(profile.prompts_scored, "prompt"))};
    for (const ProfileGap& gap : profile.axes.*side | std::views::take(widest_gaps_named)) {
        balance.lines.push_back(
            {"Axis: " + card.axes[gap.on].axis.name, word_gap(card, gap, relation)});
    }
    for (const ProfileGap& gap : prompts | std::views::take(widest_gaps_named)) {
        balance.lines.push_back(
            {"Prompt: " + card.prompts[gap.on].id, word_gap(card, gap, relation)});
    }
    return balance;
}

}  // namespace

Balance word_wins(const Scorecard& card, const ModelProfile& profile) {
    return word_balance(card, profile, &WinsAndLosses::wins, "Ahead", "ahead of");
}

Balance word_losses(const Scorecard& card, const ModelProfile& profile) {
    return word_balance(card, profile, &WinsAndLosses::losses, "Behind", "behind");
}

std::string word_faults(const ModelResult& model) {
    std::multimap<int, std::string_view, std::greater<>> by_count;
    for (const FaultKind& kind : fault_kinds) {
        const int count = model.faults[static_cast<std::size_t>(kind.fault)];
        if (count > 0) by_count.emplace(count, kind.label);
    }
    std::vector<std::string> kinds;
    kinds.reserve(by_count.size());
    for (const auto& [count, label] : by_count) {
        kinds.push_back(fmt::format("{} {}", fold(label), count));
    }
    return counted(static_cast<std::size_t>(model.marks), "mark") +
           (kinds.empty() ? "" : ": " + join_words(kinds));
}

std::string word_clip(const ClipName& clip) {
    return clip.prompt + (clip.seed.empty() ? "" : ", seed " + clip.seed);
}

std::string word_marked_frame(const MarkedFrame& mark) {
    return fmt::format("{}, frame {}", word_clip(clip_of(mark.subject)), mark.frame);
}

ReportSection tags_section(const Scorecard& card) {
    if (card.models.size() < 2) return {};
    ReportSection section{
        .title = "By kind of shot",
        .caption =
            "This describes these prompts, and is not a verdict: with so few, a lead could be "
            "luck.",
        .columns = {{"Kind"}, {"Prompts", true}, {"Scored highest"}, {"Score", true}, {"Lead"}}};
    for (const TagLeader& leader : tag_leaders(card)) {
        std::vector<std::string> names;
        names.reserve(leader.models.size());
        for (const std::size_t model : leader.models)
            names.push_back(card.models[model].display_name);
        const std::vector<std::string> cells{
            leader.tag, std::to_string(leader.prompts), join_some(names), show_score(leader.score),
            leader.next ? word_gap(card, {.rival = *leader.next, .gap = leader.lead}, "over")
                        : no_value};
        for (std::size_t i = 0; i < cells.size(); ++i) section.columns[i].cells.push_back(cells[i]);
    }
    return section;
}

std::vector<ReportSection> agreement_sections(const Scorecard& card) {
    if (card.picks) return {raters_section(card)};
    return {agreement_section(card), raters_section(card), disagreements_section(card)};
}

std::vector<ReportSection> method_sections(const Scorecard& card) {
    if (card.picks) return {pick_method_section(card), controls_section(card)};
    std::set<std::string> placed;
    for (const auto make : {totals_section, folded_section, axes_section, notes_section,
                            prompts_section, against_section, faults_section, marks_section}) {
        placed.insert(make(card).title);
    }
    for (const ReportSection& section : agreement_sections(card)) placed.insert(section.title);
    for (const BoardResult& board : card.boards) placed.insert(board_section(board).title);
    std::vector<ReportSection> sections = report_sections(card);
    std::erase_if(sections, [&](const auto& section) { return placed.contains(section.title); });
    return sections;
}

}  // namespace clipjury
