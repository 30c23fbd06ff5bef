#include "scan/cues.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "core/text.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

template <typename Measure>
double mean_over(const Reading& reading, std::string_view Label::* field, Measure measure) {
    std::set<std::string_view> names;
    for (const Label& label : reading) names.insert(label.*field);
    double sum = 0;
    for (const std::string_view name : names) sum += static_cast<double>(measure(name));
    return sum / static_cast<double>(names.size());
}

// Each cue gives a reading from 0 to 1.

double prompt_folders_are_marked(const Reading& reading, const PromptTexts& texts) {
    const auto marked = [&](const Label& label) {
        const std::string_view name = label.clip->name;
        const auto folder_of = [&](std::string_view field) {
            return name.substr(0, name.find('/', offset_in(name, field)));
        };
        // A folder such as "veo_tea" holds both fields, and tells them apart no better.
        return folder_of(label.prompt) != folder_of(label.model) &&
               texts.marks(folder_of(label.prompt));
    };
    return std::ranges::any_of(reading, marked) ? 1 : 0;
}

double texts_follow_the_prompts(const Reading& reading, const PromptTexts& texts) {
    std::map<std::string_view, std::string_view> text_of;
    bool repeated = false;
    for (const Label& label : reading) {
        const std::string* text = texts.beside(*label.clip);
        if (text == nullptr) continue;
        const auto [earlier, added] = text_of.emplace(label.prompt, *text);
        if (earlier->second != *text) return 0;
        repeated = repeated || !added;
    }
    return repeated ? 1 : 0;
}

double prompts_have_texts(const Reading& reading, const PromptTexts& texts) {
    return mean_over(reading, &Label::prompt, [&](auto name) { return texts.names(name); });
}

double models_are_known(const Reading& reading, const PromptTexts& /*texts*/) {
    return mean_over(reading, &Label::model, names_a_model_family);
}

double models_have_versions(const Reading& reading, const PromptTexts& /*texts*/) {
    return mean_over(reading, &Label::model, [](std::string_view name) {
        const std::size_t dot = name.find('.', 1);
        const bool decimal = dot < name.size() - 1 && digits.contains(name[dot - 1]) &&
                             digits.contains(name[dot + 1]);
        const std::vector<std::string_view> words = split(name, separators);
        return decimal ||
               (words.size() > 1 && !is_number(words.back()) && is_variant_word(words.back()));
    });
}

double prompts_read_as_prompts(const Reading& reading, const PromptTexts& /*texts*/) {
    return mean_over(reading, &Label::prompt, [](std::string_view name) {
        const std::string key = name_key(name);
        const std::string_view start =
            std::string_view(key).substr(0, key.find_first_of(" 0123456789"));
        const bool numbered = is_number(name) || (start == "p" && name.size() > 1);
        return numbered || listed("prompt shot scene", start) || split(key, " ").size() >= 3;
    });
}

double has_models_to_compare(const Reading& reading, const PromptTexts& /*texts*/) {
    return grid_of(reading).models > 1 ? 1 : 0;
}

double has_far_more_prompts(const Reading& reading, const PromptTexts& /*texts*/) {
    const Grid grid = grid_of(reading);
    return grid.prompts > 6 && grid.prompts >= 2 * grid.models ? 1 : 0;
}

struct Cue {
    double (*measure)(const Reading&, const PromptTexts&);
    // The lead that it takes to overturn MODEL/PROMPT_SEED. More than 1 never does.
    double against_usual;
    std::string_view reason;
};

// The surest first.
constexpr std::array<Cue, 8> cues{{
    {prompt_folders_are_marked, 0, "a prompt.txt marks a prompt's folder"},
    {texts_follow_the_prompts, 0, "the text files beside the clips then agree on each prompt"},
    {prompts_have_texts, 0.6, "the prompts then have texts under their names"},
    {models_are_known, 0.5, "the models then have well-known names"},
    {models_have_versions, 0.6, "the models then have version numbers"},
    {prompts_read_as_prompts, 2, "the prompts are then numbered or are phrases"},
    {has_models_to_compare, 2, "the other way round there would be only one model"},
    {has_far_more_prompts, 2, "there are then far more prompts than models"},
}};

bool has_usual_layout(const Reading& reading) {
    const auto usual = std::ranges::count_if(reading, [](const Label& label) {
        const char* file = last_part(label.clip->name).data();
        return !label.seed.empty() && label.model.data() < file && label.prompt.data() >= file &&
               label.seed.data() > label.prompt.data();
    });
    return 2 * usual >= std::ssize(reading);
}

}  // namespace

std::optional<Preference> prefer(const Reading& first, const Reading& second,
                                 const PromptTexts& texts) {
    const bool usual = has_usual_layout(first);
    for (const Cue& cue : cues) {
        if (usual && cue.against_usual > 1) break;
        const double lead = cue.measure(first, texts) - cue.measure(second, texts);
        if (std::abs(lead) < 1e-9 || (usual && lead < 0 && -lead < cue.against_usual)) continue;
        return Preference{lead > 0, cue.reason};
    }
    if (usual) return Preference{true, "that is the usual layout"};
    return std::nullopt;
}

}  // namespace clipjury::scan
