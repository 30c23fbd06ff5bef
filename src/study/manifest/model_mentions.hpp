// Finds a model's name in text that a blind rater would see.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "study/manifest/manifest.hpp"

namespace clipjury {

class ModelMentions {
public:
    explicit ModelMentions(const Manifest& manifest);

    // Whether a name or a display name stands in the text as a word of its own.
    [[nodiscard]] bool in(std::string_view text) const;

private:
    std::vector<std::string> names_;
};

}  // namespace clipjury
