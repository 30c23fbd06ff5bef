#include "scan/fields/axes.hpp"

#include <algorithm>

#include "scan/fields/vocabulary.hpp"
#include "scan/names.hpp"
#include "scan/prompts/numbering.hpp"

namespace clipjury::scan {
namespace {

// A choice that leads by less than this is a guess. The other weights are on the same scale.
constexpr double clear_lead = 0.5;

template <typename Measure>
double mean_over(const std::vector<std::string_view>& names, Measure measure) {
    double sum = 0;
    for (const std::string_view name : names) sum += static_cast<double>(measure(name));
    return names.empty() ? 0 : sum / static_cast<double>(names.size());
}

bool has_marked_folder(const FolderFacts& facts, const Field& field) {
    if (field.kind == Field::Kind::folder) return facts.texts.marks("");
    for (std::size_t clip = 0; clip < field.pieces.size(); ++clip) {
        const std::string_view name = facts.listing.clips[clip].name;
        if (field.has(clip) &&
            facts.texts.marks(name.substr(0, name.find('/', offset_in(name, field.pieces[clip])))))
            return true;
    }
    return false;
}

// The length of the list that has an entry for each number, or 0. With `by_folder`, each folder
// counts in its own list.
std::size_t length_of_list(const FolderFacts& facts, const Field& field, bool by_folder) {
    Layout trial;
    std::set<std::string> prompts;
    for (std::size_t clip = 0; clip < field.values.size(); ++clip) {
        const Found& file = facts.listing.clips[clip];
        const std::string category(by_folder ? last_part(folder_part(file.name)) : "");
        const std::string prompt = category + "/" + value_key(field.values[clip]);
        if (!field.has(clip) || !prompts.insert(prompt).second) continue;
        if (by_folder && !facts.lists.has_category(category)) return 0;
        trial.clips.push_back({&file, "", prompt, "", category, field.values[clip]});
    }
    const Numbering numbering = number_prompts(trial, facts.lists);
    return numbering.texts.size() < prompts.size()
               ? 0
               : numbering.texts.begin()->second.list->entries.size();
}

struct Axes {
    std::size_t model = 0;
    std::size_t prompt = 0;
    double fit = 0;
};

class AxisChooser {
public:
    explicit AxisChooser(OpenRoles& open)
        : open_(open),
          fields_(open.table.fields),
          models_(open.having(Role::model)),
          prompts_(open.having(Role::prompt)),
          model_groups_(open.groups(Role::model)),
          prompt_groups_(open.groups(Role::prompt)) {}

    bool choose() {
        std::vector<Axes> pairs;
        const auto for_models = candidates(Role::model, models_);
        const auto for_prompts = candidates(Role::prompt, prompts_);
        for (const auto& [model, model_fit] : for_models) {
            for (const auto& [prompt, prompt_fit] : for_prompts) {
                if (model != prompt)
                    pairs.push_back({model, prompt, model_fit + prompt_fit + fit(model, prompt)});
            }
        }
        std::ranges::stable_sort(pairs, std::greater(), &Axes::fit);
        if (pairs.empty() || shows_nothing(pairs.front())) return false;
        const auto [model, prompt, best] = pairs.front();
        for (const Axes& rival : pairs) {
            if (best - rival.fit >= clear_lead) break;
            if (rival.model != model) open_.guesses.insert({model, rival.model});
            if (rival.prompt != prompt) open_.guesses.insert({prompt, rival.prompt});
        }
        // A name that was cut in the wrong place leaves gaps.
        const bool one_name = fields_[model].level == fields_[prompt].level;
        const bool sparse = grid_of(model, prompt).fullness() <= (one_name ? 0.7 : 0.5);
        if (models_.empty() && (is_odd_model(model) || (sparse && fields_[model].level >= 0)))
            open_.guesses.insert(model);
        if (prompts_.empty() &&
            (is_odd_prompt(model, prompt) || (sparse && fields_[prompt].level >= 0)))
            open_.guesses.insert(prompt);
        open_.roles[model] = Role::model;
        open_.roles[prompt] = Role::prompt;
        return true;
    }

private:
    // The fields that could have the role, each with how well it suits it.
    [[nodiscard]] std::map<std::size_t, double> candidates(
        Role role, const std::vector<std::size_t>& settled) const {
        if (!settled.empty()) return {{settled.front(), 0}};
        std::map<std::size_t, double> found;
        for (const std::size_t i : open_.having(std::nullopt)) {
            const double base = role == Role::model ? as_model(i) : as_prompt(i);
            if (base <= 0 || 2 * fields_[i].groups.clips() < most_clips()) continue;
            found.emplace(i, base + (role == Role::model ? -0.5 : 0.5) * open_.cues[i].lean -
                                 (is_coarser_than_another(i) ? 2 : 0));
        }
        return found;
    }

    [[nodiscard]] int most_clips() const {
        int most = 0;
        for (const Field& field : fields_) {
            if (field.kind != Field::Kind::folder) most = std::max(most, field.groups.clips());
        }
        return most;
    }

    [[nodiscard]] double as_model(std::size_t i) const {
        const Field& field = fields_[i];
        switch (field.kind) {
            case Field::Kind::words: return field.varies() ? 4.6 : open_.cues[i].plain ? 0 : 2;
            case Field::Kind::told_model: return field.varies() ? 4.2 : 2.5;
            case Field::Kind::keyed:
                if (!field.varies()) return field.known == Role::model ? 1.4 : 0;
                return is_counting_key(field.key) ? 0.3 : 3;
            case Field::Kind::number:
                if (open_.cues[i].round) return 3;
                [[fallthrough]];
            case Field::Kind::date: return field.varies() ? 0.3 : 0;
            case Field::Kind::folder: return 0.9;
            default: return 0;
        }
    }

    [[nodiscard]] double as_prompt(std::size_t i) const {
        const Field& field = fields_[i];
        const Cues& cues = open_.cues[i];
        switch (field.kind) {
            case Field::Kind::words:
                return field.varies() ? (cues.like_models() || is_lettered_take(i) ? 2.5 : 4)
                       : cues.plain   ? 0
                                      : 2;
            case Field::Kind::told_text:
                if (field.varies()) return 4.2;
                return field.groups.clips() == most_clips() ? 3.4 : 0;
            case Field::Kind::keyed:
                if (!field.varies()) return field.known == Role::prompt ? 3.4 : 0;
                [[fallthrough]];
            case Field::Kind::number:
                if (!field.varies()) return 0;
                return (cues.counts_up ? 2.3 : 2) + (cues.padded && field.key.empty() ? 1.4 : 0) +
                       (cues.whole_list && !follows_named_prompts(i) ? 5 : 0);
            case Field::Kind::counter: return field.varies() ? 1.6 : 0;
            case Field::Kind::folder: return 0.1;
            default: return 0;
        }
    }

    // The "a" and "b" of "tea_a" and "tea_b".
    [[nodiscard]] bool is_lettered_take(std::size_t i) const {
        return i > 0 && fields_[i - 1].level == fields_[i].level && fields_[i].in_file_name &&
               fields_[i - 1].kind == Field::Kind::words && !open_.cues[i - 1].like_models() &&
               std::ranges::all_of(fields_[i].distinct(),
                                   [](auto value) { return value.size() == 1; });
    }

    // Three seeds of "tea" and "kite" fit a list of three lines by chance.
    [[nodiscard]] bool follows_named_prompts(std::size_t number) const {
        for (std::size_t i = 1; i < number; ++i) {
            const Field& field = fields_[i];
            if (field.kind == Field::Kind::words && field.varies() &&
                !open_.cues[i].like_models() && !open_.cues[i].categories &&
                (field.level == fields_[number].level ||
                 (field.groups.count == fields_[number].groups.count &&
                  !determines(fields_[number].groups, field.groups))))
                return true;
        }
        return false;
    }

    // A category goes with the prompts, and a maker's folder with the models.
    [[nodiscard]] bool is_coarser_than_another(std::size_t i) const {
        const Field& field = fields_[i];
        if (!field.is_named() || !field.varies() || field.in_file_name) return false;
        return std::ranges::any_of(fields_, [&](const Field& finer) {
            const Grid grid(finer.groups, field.groups);
            return finer.kind == Field::Kind::words && finer.level > field.level &&
                   grid.rows >= grid.columns && grid.cells < finer.groups.clips() &&
                   2 * grid.wide_rows <= grid.rows;
        });
    }

    [[nodiscard]] Grid grid_of(std::size_t model, std::size_t prompt) const {
        return {models_.empty() ? fields_[model].groups : model_groups_,
                prompts_.empty() ? fields_[prompt].groups : prompt_groups_};
    }

    [[nodiscard]] double fit(std::size_t model, std::size_t prompt) const {
        const Grid grid = grid_of(model, prompt);
        double fit = 6 * grid.fullness() + (open_.is_usual_layout(model, prompt) ? 1.5 : 0);
        // What the clips tell outranks their names, unless each model was given its own words, or
        // each prompt its own weights.
        if (grid.overlap() > 0 && fields_[prompt].kind == Field::Kind::told_text) fit += 6;
        if (grid.overlap() > 0 && grid.fullness() > 0.6 &&
            fields_[model].kind == Field::Kind::told_model)
            fit += 6;
        // A dozen checkpoints on four prompts are as likely as the reverse, so order counts too.
        const bool far_more_prompts = model < prompt
                                          ? grid.columns > 6 && grid.columns >= 2 * grid.rows
                                          : grid.columns > 16 && grid.columns >= 4 * grid.rows;
        const bool words = fields_[model].varies() && fields_[model].kind == Field::Kind::words &&
                           fields_[prompt].kind == Field::Kind::words &&
                           !open_.cues[prompt].categories;
        return far_more_prompts && words && models_.empty() ? fit + 0.6 : fit;
    }

    // Downloads with random names: one thing varies, and nothing says what it is.
    [[nodiscard]] bool shows_nothing(const Axes& axes) const {
        if (!models_.empty() || !prompts_.empty()) return false;
        const bool no_prompt = fields_[axes.prompt].kind == Field::Kind::folder;
        if (!no_prompt && fields_[axes.model].kind != Field::Kind::folder) return false;
        const Field& only = fields_[no_prompt ? axes.model : axes.prompt];
        return only.level >= 0 && only.groups.count == only.groups.clips() &&
               open_.cues[axes.model].lean >= 0 && !open_.cues[axes.prompt].like_prompts();
    }

    [[nodiscard]] bool is_odd_model(std::size_t model) const {
        const Field& field = fields_[model];
        return field.varies() && field.kind != Field::Kind::told_model &&
               (field.kind == Field::Kind::words ? open_.cues[model].like_prompts()
                                                 : !open_.cues[model].like_models());
    }

    [[nodiscard]] bool is_odd_prompt(std::size_t model, std::size_t prompt) const {
        const Field& field = fields_[prompt];
        const Cues& cues = open_.cues[prompt];
        if (field.kind == Field::Kind::counter) return true;
        if (field.kind == Field::Kind::words || !field.varies()) return cues.like_models();
        if (field.kind == Field::Kind::told_text || cues.whole_list || cues.like_prompts())
            return false;
        // The numbers of "veo_1" and "veo_2" are as likely to count takes.
        const bool after_the_model = model + 1 == prompt && fields_[model].level == field.level &&
                                     fields_[model].kind == Field::Kind::words;
        return !(cues.counts_up || cues.in_list) || field.kind == Field::Kind::keyed ||
               !fields_[model].varies() || (after_the_model && !cues.padded);
    }

    OpenRoles& open_;
    const std::vector<Field>& fields_;
    const std::vector<std::size_t> models_;  // Settled beforehand, like the next three.
    const std::vector<std::size_t> prompts_;
    const Groups model_groups_;
    const Groups prompt_groups_;
};

}  // namespace

Cues::Cues(const FolderFacts& facts, const Field& field) {
    std::vector<std::string_view> names = field.distinct();
    const bool marked = has_marked_folder(facts, field);
    if (field.kind == Field::Kind::words) {
        plain = std::ranges::all_of(names, is_plain_name);
        categories =
            std::ranges::all_of(names, [&](auto name) { return facts.lists.has_category(name); });
        std::erase(names, "");
        const double family = plain ? 0 : mean_over(names, names_a_model_family);
        const double variants = mean_over(names, reads_as_variant);
        const double texts =
            mean_over(names, [&](auto name) { return facts.texts.named(name) != nullptr; });
        const double phrases = mean_over(names, reads_as_prompt);
        // One prompt may well be called "runway" or "base_jump".
        const bool has_family = family >= 0.5 || std::ranges::any_of(names, [](auto name) {
                                    return names_a_model_family(name) == 1;
                                });
        lean = (marked && family < 0.5 ? 8 : 0) + 8 * texts + (phrases >= 0.5 ? 2.2 : 0) -
               (has_family ? 6 * family : 0) - (variants >= 0.5 ? 2.2 : 0);
        return;
    }
    if (marked) lean = 8;
    if (field.kind == Field::Kind::keyed &&
        reads_as_variant(field.key + std::string(names.front())))
        lean = -2.2;
    std::set<std::size_t> numbers;
    for (const std::string_view name : names) {
        if (is_number(name) && prompt_number(name)) numbers.insert(*prompt_number(name));
    }
    if (numbers.size() < 2) return;
    counts_up = *numbers.begin() <= 1 && *numbers.rbegin() <= 2 * numbers.size();
    round = std::ranges::all_of(numbers, [](std::size_t number) { return number % 50 == 0; });
    padded = counts_up && names.front().starts_with("00");
    if (facts.lists.all().empty()) return;
    const std::size_t length = length_of_list(facts, field, false);
    in_list = length > 0;
    whole_list = length == numbers.size() || length_of_list(facts, field, true) > 0;
}

Groups OpenRoles::groups(Role role) const {
    Roles settled;
    settled.reserve(roles.size());
    for (const std::optional<Role> one : roles) settled.push_back(one.value_or(Role::ignore));
    return groups_with(table, settled, role);
}

std::vector<std::size_t> OpenRoles::having(std::optional<Role> role) const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < roles.size(); ++i) {
        if (roles[i] == role) found.push_back(i);
    }
    return found;
}

bool OpenRoles::is_usual_layout(std::size_t model, std::size_t prompt) const {
    const Field& folder = table.fields[model];
    if (folder.level < 0 || folder.in_file_name || !folder.is_named() ||
        !table.fields[prompt].in_file_name || table.fields[prompt].kind != Field::Kind::words ||
        (!table.fields[prompt].varies() && table.fields[prompt].level > 1))
        return false;
    const Field& next = table.fields.at(prompt + 1);
    return next.in_file_name &&
           (next.kind == Field::Kind::number || next.kind == Field::Kind::counter ||
            next.known == Role::seed || is_counting_key(next.key));
}

bool choose_axes(OpenRoles& open) { return AxisChooser(open).choose(); }

}  // namespace clipjury::scan
