#include "study/manifest/model_mentions.hpp"

#include <algorithm>
#include <cctype>

#include "core/text.hpp"

namespace clipjury {
namespace {

bool mentions_name(const std::string& folded_text, const std::string& folded_name) {
    const auto is_letter = [&](std::size_t at) {
        return at < folded_text.size() &&
               std::isalpha(static_cast<unsigned char>(folded_text[at])) != 0;
    };
    for (std::size_t at = folded_text.find(folded_name); at != std::string::npos;
         at = folded_text.find(folded_name, at + 1)) {
        if ((at == 0 || !is_letter(at - 1)) && !is_letter(at + folded_name.size())) return true;
    }
    return false;
}

}  // namespace

ModelMentions::ModelMentions(const Manifest& manifest) {
    constexpr std::size_t shortest = 3;  // A model called "a" is in every sentence.
    for (const ManifestModel& model : manifest.models) {
        for (const std::string& name : {model.name, model.display_name}) {
            if (name.size() >= shortest) names_.push_back(fold(name));
        }
    }
}

bool ModelMentions::in(std::string_view text) const {
    const std::string folded = fold(text);
    return std::ranges::any_of(names_,
                               [&](const auto& name) { return mentions_name(folded, name); });
}

}  // namespace clipjury
