// The evidence in words, for the page and the window. Nothing here is escaped yet.
#pragma once

#include <string>
#include <vector>

#include "report/review/profiles.hpp"
#include "report/wording/sections.hpp"

namespace clipjury {

// At most two sentences each: one on the prompts, and one on the axes.
std::vector<std::string> word_wins(const Scorecard& card, const ModelProfile& profile);
std::vector<std::string> word_losses(const Scorecard& card, const ModelProfile& profile);

// "5 marks: limb 3, warp 1 and flicker 1"
std::string word_faults(const ModelResult& model);

// "tea-advert, seed 2"
std::string word_clip(const ClipName& clip);

// "tea-advert, seed 2, frame 41"
std::string word_marked_frame(const MarkedFrame& mark);

ReportSection tags_section(const Scorecard& card);

}  // namespace clipjury
