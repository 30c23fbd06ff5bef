// Places clips by what is known of how they were made. That outranks their names, which stand only
// where they agree with it, or tell apart what it does not.
#pragma once

#include <optional>
#include <vector>

#include "scan/layout.hpp"
#include "scan/prompts/texts.hpp"

namespace clipjury::scan {

struct Verdict {
    std::optional<std::size_t> confirmed;  // The first of the layouts by names that stands.
    std::vector<std::string> doubts;       // About that one.
    std::vector<Layout> layouts;           // By the evidence, the best first.
};

// Empty if too little is known to judge the names.
Verdict weigh_evidence(const Listing& listing, const Provenances& provenances,
                       const PromptTexts& texts, const std::vector<Layout>& by_names);

}  // namespace clipjury::scan
