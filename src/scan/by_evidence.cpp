#include "scan/by_evidence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

#include "core/text.hpp"
#include "media/script_name.hpp"
#include "scan/groups.hpp"
#include "scan/model_choice.hpp"
#include "scan/names.hpp"
#include "scan/prompt_list.hpp"

namespace clipjury::scan {
namespace {

using Source = Provenance::Source;

// A script cuts the prompt short in a name, so two long prompts that start alike pass for takes of
// one. That shows as a prompt with more takes than the others have.
void warn_of_merged_prompts(Layout& layout) {
    constexpr std::size_t long_enough_to_be_cut = 30;
    for (const auto& [model, takes] :
         spread(groups_of(layout, &Placement::model), groups_of(layout, &Placement::prompt))) {
        const auto [fewest, most] =
            std::ranges::minmax_element(takes, {}, [](const auto& entry) { return entry.second; });
        const auto told = layout.told.find(most->first);
        if (most->second == fewest->second || told == layout.told.end() ||
            told->second.text.size() < long_enough_to_be_cut) {
            continue;
        }
        layout.doubts.push_back(fmt::format(
            "More clips are named \"{}\" than have any other name. They were read as takes of one "
            "prompt, but could be of several that start alike. Check them.",
            printable_line(told->second.text)));
        return;
    }
}

class EvidenceJudge {
public:
    EvidenceJudge(const Listing& listing, const Provenances& provenances, const PromptTexts& texts,
                  const std::vector<Layout>& by_names)
        : provenances_(provenances), texts_(texts), by_names_(by_names) {
        for (const auto& [clip, known] : provenances.by_clip) {
            if (!known.model.empty()) told_models_.emplace(clip, known.model);
            if (read_script_name(std::string(last_part(clip->name)))) script_named_.insert(clip);
        }
        group_by_text();
        named_models_ =
            named_models(listing, script_named_.empty() ? by_names : std::span<const Layout>());
        models_ = choose_models(named_models_, told_models_, told_prompts_);
        if (models_.empty() && (by_names.empty() || !script_named_.empty())) {
            for (const auto& [clip, prompt] : told_prompts_)
                models_.emplace(clip, listing.folder_name);
        }
        if (models_.empty() && !by_names.empty())
            models_ = groups_of(by_names.front(), &Placement::model);
        tell_images_apart();
    }

    [[nodiscard]] Verdict judge() const {
        Verdict verdict;
        if (told_prompts_.size() < 2 && told_models_.size() < 2) return verdict;
        const Layout* for_prompts = nullptr;
        for (std::size_t i = 0; i < by_names_.size() && !verdict.confirmed; ++i) {
            const Layout& names = by_names_[i];
            if (!prompts_stand(names)) continue;
            if (for_prompts == nullptr) for_prompts = &names;
            const Groups models = groups_of(names, &Placement::model);
            if (lies_within(models, models_) && lies_within(models_, models) && has_room(names)) {
                verdict.confirmed = i;
                verdict.doubts = doubts_about(models);
            }
        }
        if (!verdict.confirmed) verdict.layouts.push_back(placed(models_, for_prompts));
        const bool other_models =
            !lies_within(models_, told_models_) || !lies_within(told_models_, models_);
        const bool other_prompts =
            for_prompts != nullptr &&
            count_groups(told_prompts_) !=
                spread(groups_of(*for_prompts, &Placement::prompt), told_prompts_).size();
        if (other_models || other_prompts)
            verdict.layouts.push_back(placed(other_models ? told_models_ : models_, nullptr));
        std::erase_if(verdict.layouts, [](const Layout& layout) { return layout.clips.empty(); });
        return verdict;
    }

private:
    // A text that is cut short joins the one that it begins.
    void group_by_text() {
        std::map<std::string, std::set<std::string>> writers_of;
        for (const auto& [clip, known] : provenances_.by_clip) {
            if (!known.tells_prompt()) continue;
            const bool cut = known.source == Source::script_name;
            const std::string* listed = cut ? texts_.named(known.text) : nullptr;
            Provenance prompt{.text = listed != nullptr ? *listed : known.text,
                              .source = known.source};
            std::string key = letters_and_digits(prompt.text);
            if (key.empty()) key = prompt.text + "/" + known.image;
            // Whole texts count as one writer's, so that none is taken for the start of another.
            writers_of[key].insert(cut ? known.model + "/" : "");
            const auto [entry, is_new] = prompts_.emplace(key, prompt);
            if (!cut && entry->second.source == Source::script_name) entry->second = prompt;
            told_prompts_.emplace(clip, std::move(key));
        }
        const std::map<std::string, std::string> whole = completions(writers_of);
        for (auto& [clip, key] : told_prompts_) {
            if (whole.contains(key) && !writers_of.at(key).contains("")) key = whole.at(key);
        }
    }

    // Models may be given one image under different names, so it counts only where one model has a
    // text with several.
    void tell_images_apart() {
        std::map<std::pair<std::string, std::string>, std::set<std::string>> images;
        std::set<std::string> with_several;
        for (const auto& [clip, key] : told_prompts_) {
            auto& seen = images[{key, models_.contains(clip) ? models_.at(clip) : ""}];
            seen.insert(provenances_.of(*clip)->image);
            if (seen.size() > 1) with_several.insert(key);
        }
        for (auto& [clip, key] : told_prompts_) {
            Provenance prompt = prompts_.at(key);
            if (!with_several.contains(key) && !prompt.text.empty()) continue;
            prompt.image = provenances_.of(*clip)->image;
            key += "/" + prompt.image;
            prompts_[key] = std::move(prompt);
        }
    }

    [[nodiscard]] bool names_a_prompt(const Placement& placed) const {
        const bool in_file_name = last_part(placed.clip->name).contains(placed.prompt_name);
        return !(in_file_name && script_named_.contains(placed.clip)) && !is_counted(placed) &&
               time_stamp_in(placed.prompt_name) != placed.prompt_name;
    }

    [[nodiscard]] bool prompts_stand(const Layout& names) const {
        const Groups named = groups_of(names, &Placement::prompt);
        if (count_groups(models_) > 1 && count_groups(named) > 1 && lies_within(models_, named))
            return false;
        const Spread texts_of = spread(named, told_prompts_);
        const Spread models_of = spread(told_prompts_, models_);
        const auto is_shared = [&](const auto& text) {
            return models_of.contains(text.first) && models_of.at(text.first).size() > 1;
        };
        const bool finer = lies_within(named, told_prompts_);
        const bool coarser = lies_within(told_prompts_, named);
        if (!std::ranges::all_of(names.clips,
                                 [&](const auto& one) { return names_a_prompt(one); })) {
            // Each model may have been given its own wording of one prompt, which is a fault to
            // report.
            return script_named_.empty() && count_groups(named) == 1 && count_groups(models_) > 1 &&
                   lies_within(models_, told_prompts_) && !finer;
        }
        if (finer && coarser) return true;
        if (finer) {
            const bool numbered = std::ranges::all_of(
                named, [](const auto& entry) { return is_number(entry.second); });
            return (!numbered || count_groups(told_prompts_) == 1) && count_groups(models_) > 1 &&
                   fullness(models_, named) >= fullness(models_, told_prompts_);
        }
        if (count_groups(named) == 1) return coarser && lies_within(models_, told_prompts_);
        return coarser && std::ranges::all_of(texts_of, [&](const auto& prompt) {
                   return std::ranges::count_if(prompt.second, is_shared) < 2;
               });
    }

    // Whether every clip that tells its prompt has a place of its own.
    [[nodiscard]] bool has_room(const Layout& names) const {
        std::set<std::tuple<std::string_view, std::string_view, std::string_view>> places;
        std::size_t told = 0;
        for (const Placement& one : names.clips) {
            if (told_prompts_.contains(one.clip) &&
                places.emplace(one.model, one.prompt, one.seed).second)
                ++told;
        }
        return told == told_prompts_.size();
    }

    [[nodiscard]] std::vector<std::string> doubts_about(const Groups& models) const {
        const auto keys = [](const std::map<std::string, int>& counts) {
            std::vector<std::string> names;
            names.reserve(counts.size());
            for (const auto& [name, count] : counts) names.push_back(name);
            return some_of(names);
        };
        std::vector<std::string> doubts;
        for (const auto& [told, named] : spread(told_models_, models)) {
            if (named.size() == 1) continue;
            doubts.push_back(
                fmt::format("{} were read as different models, but the files themselves say that "
                            "{} made them all.",
                            keys(named), told));
        }
        for (const auto& [named, told] : spread(models, told_models_)) {
            if (told.size() == 1) continue;
            doubts.push_back(
                fmt::format("{} was read as one model, but the files themselves name several: {}.",
                            named, keys(told)));
        }
        return doubts;
    }

    // The clips whose names put them with the wrong group, where most names are right.
    static void note_misfiled(const Groups& named, const Groups& told, std::string_view noun,
                              Layout& layout) {
        const std::map<std::string, std::string> usual = counterparts(named, told);
        std::vector<std::string> misfiled;
        for (const auto& [clip, name] : named) {
            if (told.contains(clip) && (!usual.contains(name) || usual.at(name) != told.at(clip)))
                misfiled.push_back(clip->name + clip->extension);
        }
        if (misfiled.empty()) return;
        layout.doubts.push_back(fmt::format(
            "The names disagree with what the files themselves say about the {} of {}. The files "
            "were believed.",
            noun, some_of(misfiled)));
    }

    // The key of the text that a clip with no evidence of its own is named after, or empty.
    [[nodiscard]] std::string text_named_by(std::string_view name) const {
        const std::string* text = texts_.named(name);
        const std::string start = letters_and_digits(text != nullptr ? *text : name);
        const auto begins = [&](auto at) {
            return at != prompts_.end() && at->first.starts_with(start);
        };
        const auto first = prompts_.lower_bound(start);
        constexpr std::size_t shortest = 6;
        return start.size() >= shortest && begins(first) && !begins(std::next(first)) ? first->first
                                                                                      : "";
    }

    void place_prompts(const Layout* standing, Layout& layout) const {
        const Layout* names =
            standing != nullptr || by_names_.empty() ? standing : &by_names_.front();
        std::map<const Found*, const Placement*> by_name;
        Groups named;
        for (const Placement& one :
             names != nullptr ? std::span(names->clips) : std::span<const Placement>()) {
            if (standing == nullptr && !names_a_prompt(one)) continue;
            by_name.emplace(one.clip, &one);
            named.emplace(one.clip, one.prompt);
        }
        // Names that go with neither most texts nor any model's own are no guide.
        const std::map<std::string, std::string> ids_by_text = counterparts(told_prompts_, named);
        const bool guide = count_groups(named) > 1 &&
                           2 * ids_by_text.size() >= spread(told_prompts_, named).size();
        const bool look_right =
            count_groups(named) > 1 && count_groups(models_) > 1 && fullness(models_, named) > 0.75;
        if (standing == nullptr && (guide || look_right))
            note_misfiled(named, told_prompts_, "prompt", layout);
        PromptIds ids;
        for (const auto& [clip, name] : guide ? named : Groups{}) ids.reserve(name);
        for (Placement& one : layout.clips) {
            const Placement* as_named = by_name.contains(one.clip) ? by_name.at(one.clip) : nullptr;
            const std::string key = told_prompts_.contains(one.clip)
                                        ? told_prompts_.at(one.clip)
                                        : text_named_by(without_seed(one.clip->name));
            if (as_named != nullptr && (standing != nullptr || (key.empty() && guide))) {
                one = {one.clip,       one.model,          as_named->prompt,
                       as_named->seed, as_named->category, as_named->prompt_name};
            } else if (!key.empty()) {
                const Provenance& prompt = prompts_.at(key);
                one.prompt = one.prompt_name = guide && ids_by_text.contains(key)
                                                   ? ids_by_text.at(key)
                                                   : ids.id_for(prompt.text, prompt.image);
                layout.told.emplace(one.prompt, prompt);
            }
        }
        std::erase_if(layout.clips, [](const Placement& one) { return one.prompt.empty(); });
    }

    // The first kind of seed that tells a model's clips for one prompt apart.
    void give_seeds(Layout& layout) const {
        const auto seeds_of = [&](const Placement& one) {
            const Provenance* known = provenances_.of(*one.clip);
            const std::string_view name = last_part(one.clip->name);
            const std::optional<SeedCut> cut = final_seed(name);
            return std::array{one.seed,
                              std::string(counter_in(one.clip->name)),
                              known != nullptr ? known->seed : "",
                              std::string(cut ? cut->seed : ""),
                              std::string(time_stamp_in(name)),
                              std::string(name),
                              one.clip->name + one.clip->extension};
        };
        std::map<std::pair<std::string, std::string>, std::vector<Placement*>> cells;
        for (Placement& one : layout.clips) cells[{one.model, one.prompt}].push_back(&one);
        for (const auto& [cell, clips] : cells) {
            std::vector<decltype(seeds_of(*clips.front()))> seeds;
            seeds.reserve(clips.size());
            for (const Placement* one : clips) seeds.push_back(seeds_of(*one));
            for (std::size_t kind = 0; kind < seeds.front().size(); ++kind) {
                std::set<std::string_view> distinct;
                for (const auto& options : seeds) distinct.insert(options[kind]);
                if (distinct.size() < clips.size() || distinct.contains("")) continue;
                for (std::size_t i = 0; i < clips.size(); ++i) clips[i]->seed = seeds[i][kind];
                break;
            }
        }
    }

    [[nodiscard]] Layout placed(const Groups& models, const Layout* standing_prompts) const {
        Layout layout{.doubts = doubts_about(models)};
        for (const auto& [clip, model] : models) layout.clips.push_back({clip, model});
        place_prompts(standing_prompts, layout);
        give_seeds(layout);
        const Source source = provenances_.by_clip.begin()->second.source;
        const char* basis = source == Source::tags   ? "the files' own tags"
                            : source == Source::list ? "the list that gives each file's prompt"
                            : source == Source::text_file
                                ? "the text files beside the clips"
                                : "the names that their generators gave them";
        layout.basis = fmt::format("by {}", basis);
        layout.assumptions.push_back(fmt::format("The clips were sorted by {}.", basis));
        if (source == Source::script_name) {
            layout.assumptions.emplace_back(
                "Such a name holds only the start of a long prompt. A list of the prompts in the "
                "folder completes them.");
            warn_of_merged_prompts(layout);
        }

        for (const Groups& named : named_models_) {
            const bool are_models = 2 * counterparts(named, models).size() >= count_groups(named) ||
                                    names_a_model_family(named.begin()->second) > 0;
            if (!are_models || lies_within(told_prompts_, named)) continue;
            note_misfiled(named, models, "model", layout);
            break;
        }
        return layout;
    }

    const Provenances& provenances_;
    const PromptTexts& texts_;
    const std::vector<Layout>& by_names_;
    std::set<const Found*> script_named_;
    std::vector<Groups> named_models_;
    Groups told_models_;
    Groups told_prompts_;                        // By a key that all spellings of a text share.
    std::map<std::string, Provenance> prompts_;  // By that key.
    Groups models_;                              // As chosen.
};

}  // namespace

Verdict weigh_evidence(const Listing& listing, const Provenances& provenances,
                       const PromptTexts& texts, const std::vector<Layout>& by_names) {
    if (provenances.by_clip.empty()) return {};
    return EvidenceJudge(listing, provenances, texts, by_names).judge();
}

}  // namespace clipjury::scan
