// The page for a manager: one HTML file that loads nothing. docs/reference/page.md says what it
// holds.
#pragma once

#include <optional>
#include <string>

#include "report/review/pictures.hpp"
#include "report/scorecard.hpp"

namespace clipjury {

// Without media the evidence is in words and figures alone.
std::string write_page(const Scorecard& card, const std::optional<PageMedia>& media);

}  // namespace clipjury
