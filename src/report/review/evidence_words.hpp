// The evidence in words, for the page and the window. Nothing here is escaped yet.
#pragma once

#include <string>
#include <vector>

#include "report/review/profiles.hpp"
#include "report/wording/sections.hpp"

namespace clipjury {

struct BalanceLine {
    std::string on;   // An axis or a prompt.
    std::string gap;  // "0.40 behind Veo"
};

// Where a model wins, or where it loses.
struct Balance {
    std::string summary;             // "Ahead on 12 of 30 prompts"
    std::vector<BalanceLine> lines;  // The widest few: axes, and then prompts.
};

Balance word_wins(const Scorecard& card, const ModelProfile& profile);
Balance word_losses(const Scorecard& card, const ModelProfile& profile);

// "5 marks: limb 3, warp 1 and flicker 1"
std::string word_faults(const ModelResult& model);

// "tea-advert, seed 2"
std::string word_clip(const ClipName& clip);

// "tea-advert, seed 2, frame 41"
std::string word_marked_frame(const MarkedFrame& mark);

ReportSection tags_section(const Scorecard& card);

// Some of these may be empty.
std::vector<ReportSection> agreement_sections(const Scorecard& card);
// Every section of the report that has no other place in the page or the review.
std::vector<ReportSection> method_sections(const Scorecard& card);

}  // namespace clipjury
