// Tells the models from the prompts. A full grid is as full when it is turned on its side, so this
// takes other evidence.
#pragma once

#include <optional>
#include <string_view>

#include "scan/prompts/texts.hpp"

namespace clipjury::scan {

struct Preference {
    bool first = true;
    std::string_view reason;  // A clause that follows "because".
};

// `first` has the model before the prompt in each name, and `second` has it after. Nothing if they
// are equally good.
std::optional<Preference> prefer(const Reading& first, const Reading& second,
                                 const PromptTexts& texts);

}  // namespace clipjury::scan
