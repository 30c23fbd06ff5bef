#include "scan/fields/roles.hpp"

#include <algorithm>
#include <tuple>

#include "core/text.hpp"
#include "scan/fields/axes.hpp"
#include "scan/fields/vocabulary.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

bool all_multiples(const Field& field, std::initializer_list<std::size_t> units) {
    return std::ranges::all_of(field.distinct(), [&](std::string_view value) {
        const std::optional<std::size_t> number = prompt_number(value);
        return value.empty() || (number && std::ranges::any_of(units, [&](std::size_t unit) {
                                     return *number % unit == 0;
                                 }));
    });
}

// Gives the roles of the fields that are left once there is a model and a prompt.
class RemainingFields {
public:
    RemainingFields(const FolderFacts& facts, OpenRoles& open)
        : facts_(facts),
          open_(open),
          fields_(open.table.fields),
          model_(open.having(Role::model).front()),
          prompt_(open.having(Role::prompt).front()) {
        regroup();
    }

    // `fixed` are those whose roles the user gave.
    void settle(const std::set<std::size_t>& fixed) {
        for (const std::size_t i : open_.having(std::nullopt)) {
            const Field& field = fields_[i];
            const bool known_setting = field.kind == Field::Kind::setting && role_of_key(field.key);
            const bool named = field.is_named() && !is_counting_key(field.key);
            if (field.varies() && (named || known_setting || field.kind == Field::Kind::told_model))
                settle_named(i);
        }
        for (const std::size_t i : open_.having(std::nullopt)) {
            if (fields_[i].kind == Field::Kind::setting) settle_unknown_setting(i);
        }
        for (const std::size_t i : open_.having(std::nullopt)) {
            if (fields_[i].kind == Field::Kind::number || is_counting_key(fields_[i].key))
                settle_number(i);
        }
        add_takes(fixed);
    }

private:
    void regroup() {
        models_ = open_.groups(Role::model);
        prompts_ = open_.groups(Role::prompt);
        cells_ = combined(combined(models_, prompts_), open_.groups(Role::tag));
    }

    void give(std::size_t field, Role role, bool sure) {
        open_.roles[field] = role;
        if (!sure) open_.guesses.insert(field);
        if (role == Role::model && fields_[model_].kind == Field::Kind::folder)
            open_.roles[model_] = Role::ignore;
        if (role != Role::seed && role != Role::ignore) regroup();
    }

    // Whether its values come again for other prompts, as a setting's do and a job's number does
    // not.
    [[nodiscard]] bool recurs(const Field& field) const {
        return Grid(field.groups, prompts_.varies() ? prompts_ : models_).wide_rows > 1 ||
               (cells_.count == 1 && field.varies());
    }

    [[nodiscard]] bool has_seed() const {
        return std::ranges::any_of(open_.having(Role::seed),
                                   [&](auto i) { return fields_[i].key != "copy"; });
    }

    [[nodiscard]] bool is_in_name_of(Role role, const Field& field) const {
        return field.level >= 0 && std::ranges::any_of(open_.having(role), [&](std::size_t i) {
                   return fields_[i].level == field.level;
               });
    }

    [[nodiscard]] bool is_category(std::size_t i) const {
        const Field& field = fields_[i];
        if (field.kind != Field::Kind::words || field.in_file_name || open_.cues[i].like_models() ||
            (models_.varies() && determines(field.groups, models_)))
            return false;
        const Grid grid(prompts_, field.groups);
        return (2 * grid.wide_rows <= grid.rows && grid.cells < grid.rows * grid.columns) ||
               open_.cues[i].categories;
    }

    void settle_named(std::size_t i) {
        const Field& field = fields_[i];
        const Cues& cues = open_.cues[i];
        const bool beside_model = is_in_name_of(Role::model, field);
        const bool beside_prompt = is_in_name_of(Role::prompt, field);
        if (determines(models_, field.groups)) {
            const bool names_it = (beside_model && !beside_prompt && fields_[model_].known) ||
                                  (cues.like_models() && fields_[model_].level >= 0);
            return give(i, names_it ? Role::model : Role::ignore, true);
        }
        if (is_category(i)) return give(i, Role::tag, true);
        if (determines(cells_, field.groups)) return give(i, Role::ignore, true);
        const bool told = field.level < 0;
        const auto counts = [&](std::string_view value) {
            return (value.size() <= 1 && field.in_file_name && !beside_model) ||
                   is_counting_key(fold(value.substr(0, value.find_first_of(separators))));
        };
        const bool letters =
            field.kind == Field::Kind::words && std::ranges::all_of(field.distinct(), counts);
        const bool like_ids = !recurs(field) && 2 * field.groups.count > field.groups.clips();
        if (!told && !cues.like_models() && (like_ids || letters)) return;

        const bool splits_weights = fields_[model_].kind == Field::Kind::told_model && !told &&
                                    determines(field.groups, models_);
        const bool stays_full = Grid(combined(models_, field.groups), prompts_).fullness() >=
                                0.75 * Grid(models_, prompts_).fullness();
        const bool sure = stays_full && (told || cues.like_models() || splits_weights ||
                                         (beside_model && !field.in_file_name));
        if (splits_weights && fields_[model_].varies()) open_.roles[model_] = Role::ignore;
        give(i, Role::model, sure);
        for (const std::size_t axis : {model_, prompt_}) {
            if (!sure && fields_[axis].level >= 0 && !fields_[axis].known &&
                !open_.cues[axis].like_models() && !open_.cues[axis].like_prompts())
                open_.guesses.insert(axis);
        }
    }

    // Runs at one seed that differ in some other input are no takes.
    void settle_unknown_setting(std::size_t i) {
        const auto seed = std::ranges::find(fields_, Field::Kind::told_seed, &Field::kind);
        const Groups runs = seed == fields_.end() ? cells_ : combined(cells_, seed->groups);
        const bool compared = recurs(fields_[i]) && !determines(runs, fields_[i].groups);
        give(i, compared ? Role::model : Role::ignore, !compared);
    }

    // A sweep's values are round, as 500 and 1000 are, and follow the model's name or a key.
    [[nodiscard]] bool is_like_setting(std::size_t i) const {
        const Field& field = fields_[i];
        if (field.kind != Field::Kind::number || open_.cues[i].counts_up) return false;
        const std::vector<std::string_view> values = field.distinct();
        const bool small = std::ranges::all_of(values, [](auto value) { return value.size() < 2; });
        const bool whole =
            std::ranges::all_of(values, [](auto v) { return v.empty() || is_number(v); });
        const bool after_model =
            i > 0 && fields_[i - 1].level == field.level &&
            (open_.roles[i - 1] == Role::model ||
             (!open_.roles[i - 1] && fields_[i - 1].kind == Field::Kind::words &&
              !open_.cues[i - 1].plain));
        return !whole ||
               (recurs(field) && (all_multiples(field, {50}) ||
                                  (after_model && (small || all_multiples(field, {4, 5})))));
    }

    // MODEL/CATEGORY/0001 has the shape of MODEL/PROMPT/SEED, and MODEL/bench_7 that of
    // MODEL/PROMPT_SEED.
    [[nodiscard]] bool could_count_prompts(std::size_t i) const {
        constexpr int most_takes = 8;
        const Field& prompt = fields_[prompt_];
        const Cues& cues = open_.cues[i];
        if (prompt.kind != Field::Kind::words || prompt.known || open_.cues[prompt_].like_prompts())
            return false;
        const bool crowded = recurs(fields_[i]) && fields_[i].groups.count > most_takes;
        if (!prompt.varies()) {
            const bool is_word =
                prompt.distinct().front().find_first_of(digits) == std::string::npos;
            // "a/tea_1" is the promised MODEL/PROMPT_SEED, but "a/video_1" names no prompt.
            const bool promised =
                open_.is_usual_layout(model_, prompt_) && !open_.cues[prompt_].plain;
            return !is_word || cues.padded || crowded || prompt.level != fields_[i].level ||
                   (recurs(fields_[i]) && !open_.cues[model_].like_models() && !promised);
        }
        if (i == prompt_ + 1 && open_.is_usual_layout(model_, prompt_)) return false;
        // Words with no cue may be the models' names, or a setting's, and the numbers the prompts.
        const bool has_named_seed = std::ranges::any_of(fields_, [](const Field& field) {
            return field.varies() && (field.key == "seed" || is_counting_key(field.key));
        });
        const bool family = open_.cues[model_].lean < -3;
        if (cues.padded || (cues.counts_up && (has_named_seed || (prompt_ < model_ && !family))))
            return true;
        if (prompt.in_file_name || !fields_[i].in_file_name ||
            is_in_name_of(Role::model, fields_[i]))
            return false;
        const auto has_a_text_for_each = [&](const PromptList& list) {
            return std::ssize(list.entries) == Grid(prompts_, fields_[i].groups).cells;
        };
        return crowded || std::ranges::any_of(facts_.lists.all(), has_a_text_for_each) ||
               (cues.counts_up &&
                (determines(fields_[i].groups, prompts_) || fields_[model_].level == prompt.level));
    }

    // Of two numbers that could be the seed, one is something else.
    [[nodiscard]] bool has_rival_seed(std::size_t i) const {
        for (std::size_t other = 0; other < fields_.size(); ++other) {
            const Field& field = fields_[other];
            const bool free = open_.roles[other].value_or(Role::seed) == Role::seed;
            const bool named_seed = field.key == "seed" || field.kind == Field::Kind::told_seed;
            if (other == i || !free) continue;
            if (other > i && field.kind == Field::Kind::number) return true;
            if (named_seed && !(open_.cues[i].counts_up && fields_[i].in_file_name) &&
                !determines(combined(cells_, field.groups), fields_[i].groups))
                return true;
        }
        return false;
    }

    void settle_number(std::size_t i) {
        const Field& field = fields_[i];
        const bool bare = field.kind == Field::Kind::number;
        if (determines(cells_, field.groups)) {
            const bool last = std::ranges::none_of(
                fields_.begin() + static_cast<std::ptrdiff_t>(i) + 1, fields_.end(),
                [](const Field& later) { return later.kind == Field::Kind::number; });
            const bool is_told = fields_[prompt_].kind == Field::Kind::told_text;
            if (last && !is_told && !has_seed()) give(i, Role::seed, true);
            return;
        }
        if (is_like_setting(i)) return give(i, Role::model, false);
        const bool all_there_is_to_compare =
            !models_.varies() && recurs(field) && !open_.is_usual_layout(model_, prompt_);
        if (bare && could_count_prompts(i)) open_.guesses.insert({i, prompt_});
        const bool doubted =
            all_there_is_to_compare || (bare && recurs(field) && has_rival_seed(i));
        give(i, Role::seed, !doubted && !open_.guesses.contains(i));
    }

    // Whatever else tells apart the clips of one model and prompt is a take.
    void add_takes(const std::set<std::size_t>& fixed) {
        std::vector<std::size_t> left = open_.having(std::nullopt);
        std::ranges::copy(open_.having(Role::ignore), std::back_inserter(left));
        std::ranges::stable_sort(left, {}, [&](std::size_t i) { return fields_[i].kind; });
        Groups places = combined(cells_, open_.groups(Role::seed));
        for (const std::size_t i : left) {
            const Field& field = fields_[i];
            const bool is_a_seed =
                field.kind == Field::Kind::told_seed ||
                (field.varies() && field.level >= 0 &&
                 (field.kind == Field::Kind::counter || field.kind == Field::Kind::date));
            if (fixed.contains(i) || (field.kind == Field::Kind::counter && field.level < 0) ||
                (determines(places, field.groups) && (!is_a_seed || has_seed())))
                continue;
            const bool dated_runs = field.kind == Field::Kind::date && !models_.varies() &&
                                    recurs(field) && !determines(cells_, field.groups);
            give(i, Role::seed, !dated_runs);
            places = combined(places, field.groups);
        }
    }

    const FolderFacts& facts_;
    OpenRoles& open_;
    const std::vector<Field>& fields_;
    const std::size_t model_;  // The first field of each.
    const std::size_t prompt_;
    Groups models_;
    Groups prompts_;
    Groups cells_;
};

// The fields whose roles the other readings may change: the guesses, or else the plainest few.
std::vector<std::size_t> changeable_fields(const FieldTable& table, const Suggestion& suggested,
                                           const std::map<std::string, Role>& given) {
    constexpr std::size_t most = 4;
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < table.fields.size(); ++i) {
        const Field& field = table.fields[i];
        const bool plays_a_part = suggested.roles[i] != Role::ignore && field.known != Role::seed;
        if (!given.contains(field.name) &&
            (suggested.guesses.contains(i) ||
             (plays_a_part && (suggested.guesses.empty() || !field.known))))
            found.push_back(i);
    }
    std::ranges::stable_partition(found, [&](auto i) { return suggested.guesses.contains(i); });
    found.resize(std::min(found.size(), most));
    return found;
}

}  // namespace

Suggestion suggest_roles(const FolderFacts& facts, const FieldTable& table,
                         const std::map<std::string, Role>& given) {
    OpenRoles open{table};
    std::set<std::size_t> fixed;
    for (const Field& field : table.fields) {
        const auto chosen = given.find(field.name);
        if (chosen != given.end()) fixed.insert(open.roles.size());
        // The one checkpoint of "wan/step_500" and "ltx/step_500" is not what is compared.
        const bool settled = field.varies() || field.known == Role::seed || field.level < 0;
        open.roles.push_back(chosen != given.end() ? chosen->second
                             : settled             ? field.known
                                                   : std::nullopt);
        open.cues.emplace_back(facts, field);
    }
    if (!choose_axes(open)) return {Roles(table.fields.size(), Role::ignore)};
    RemainingFields(facts, open).settle(fixed);
    Suggestion suggestion{.guesses = std::move(open.guesses)};
    for (const std::optional<Role> role : open.roles)
        suggestion.roles.push_back(role.value_or(Role::ignore));
    std::erase_if(suggestion.guesses, [&](std::size_t i) { return fixed.contains(i); });
    return suggestion;
}

std::vector<Roles> possible_roles(const FieldTable& table, const Suggestion& suggested,
                                  const std::map<std::string, Role>& given) {
    constexpr std::size_t most_readings = 9;
    std::vector<Roles> tried{suggested.roles};
    for (const std::size_t i : changeable_fields(table, suggested, given)) {
        // A field that does not vary tells no takes apart.
        const Role spare = table.fields[i].varies() ? Role::seed : Role::ignore;
        for (std::size_t from = 0, end = tried.size(); from < end; ++from) {
            for (const Role role : {Role::model, Role::prompt, spare}) {
                if (role == suggested.roles[i]) continue;
                Roles changed = tried[from];
                changed[i] = role;
                tried.push_back(std::move(changed));
            }
        }
    }
    std::multimap<std::tuple<int, int, int>, Roles> ranked;
    std::set<std::pair<std::vector<int>, std::vector<int>>> seen;
    for (Roles& roles : tried) {
        const Groups models = groups_with(table, roles, Role::model);
        const Groups prompts = groups_with(table, roles, Role::prompt);
        const Grid grid(models, prompts);
        int overruled = 0;
        for (std::size_t i = 0; i < roles.size(); ++i) {
            if (roles[i] != suggested.roles[i] && !suggested.guesses.contains(i)) ++overruled;
        }
        const bool first = roles == suggested.roles;
        if ((!first && grid.fullness() <= 0.5) || !seen.emplace(models.of, prompts.of).second)
            continue;
        const int fields_used = static_cast<int>(std::ranges::count(roles, Role::model) +
                                                 std::ranges::count(roles, Role::prompt));
        const int unlike_a_study = (grid.rows < 2 ? 1 : 0) + (grid.columns < 2 ? 1 : 0);
        ranked.emplace(std::tuple(first ? -1 : overruled, unlike_a_study, fields_used),
                       std::move(roles));
    }
    std::vector<Roles> readings;
    for (auto& [rank, roles] : ranked) {
        if (readings.size() < most_readings) readings.push_back(std::move(roles));
    }
    return readings;
}

}  // namespace clipjury::scan
