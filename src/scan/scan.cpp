#include "scan/scan.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "core/error.hpp"
#include "core/text.hpp"
#include "media/decode/tags.hpp"
#include "scan/doubts.hpp"
#include "scan/fields/roles.hpp"
#include "scan/fields/vocabulary.hpp"
#include "scan/names.hpp"
#include "scan/prompts/references.hpp"

namespace clipjury {
namespace scan {
namespace {

// "a, b, c ... z (12)".
std::string some_values(std::vector<std::string> values, std::size_t most) {
    constexpr std::size_t longest = 32;
    const std::size_t count = values.size();
    if (count > most)
        values.erase(values.begin() + static_cast<std::ptrdiff_t>(most) - 1, values.end() - 1);
    for (std::string& value : values) {
        const std::u32string whole = to_code_points(printable_line(value));
        value = whole.empty()            ? "(none)"
                : whole.size() > longest ? to_utf8(whole.substr(0, longest / 2)) + "…" +
                                               to_utf8(whole.substr(whole.size() - longest / 2))
                                         : to_utf8(whole);
    }
    if (count <= most) return fmt::format("{}", fmt::join(values, ", "));
    return fmt::format("{} ... {}", fmt::join(values.begin(), values.end() - 1, ", "),
                       values.back());
}

std::string values_of(const Field& field) {
    constexpr std::size_t most = 4;
    std::vector<std::string> values;
    for (const std::string_view value : field.distinct()) values.emplace_back(value);
    std::ranges::sort(values, natural_less);
    return some_values(values, most) +
           (values.size() > most ? fmt::format(" ({})", values.size()) : "");
}

std::string reading_label(const Layout& layout) {
    const auto part = [&](std::string Placement::* member, std::string_view noun) {
        const std::vector<std::string> names = names_in(layout.clips, member);
        return fmt::format("{} ({})", counted(names.size(), noun), some_values(names, 3));
    };
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> takes;
    std::size_t most = 0;
    for (const Placement& placed : layout.clips)
        most = std::max(most, ++takes[{placed.model, placed.prompt}]);
    return fmt::format("{} x {} x {}", part(&Placement::model, "model"),
                       part(&Placement::prompt, "prompt"), counted(most, "seed"));
}

// A field that never varies is left out, because it may vary once more clips have come.
FolderRules rules_for(const FieldTable& table, const Suggestion& suggested, const Roles& roles,
                      FolderRules given) {
    std::erase_if(given.roles, [&](const auto& entry) {
        return std::ranges::count(table.fields, entry.first, &Field::name) == 0;
    });
    for (std::size_t i = 0; i < roles.size(); ++i) {
        const bool chosen = suggested.guesses.contains(i) || roles[i] != suggested.roles[i];
        if (chosen ||
            (table.fields[i].varies() && roles[i] != Role::ignore && given.pattern.empty()))
            given.roles[table.fields[i].name] = roles[i];
    }
    return given;
}

bool clip_order(const Placement& a, const Placement& b) {
    if (a.model != b.model) return natural_less(a.model, b.model);
    if (a.prompt != b.prompt) return natural_less(a.prompt, b.prompt);
    return a.seed != b.seed ? natural_less(a.seed, b.seed) : a.clip->path < b.clip->path;
}

// Of clips that have one model, prompt and seed, only the first stays.
void drop_clashes(ScanResult& result) {
    const auto place = [](const Placement& clip) {
        return std::tie(clip.model, clip.prompt, clip.seed);
    };
    std::ranges::sort(result.clips, clip_order);
    const auto clash = std::ranges::adjacent_find(result.clips, {}, place);
    if (clash == result.clips.end()) return;
    const auto file = [](const Placement& placed) {
        return placed.clip->name + placed.clip->extension;
    };
    result.obstacle = printable_line(fmt::format(
        "{} and {} are both the clip of model {} for prompt {}, with {}. Remove or rename one, or "
        "give a role to a field that tells them apart.",
        file(*clash), file(*std::next(clash)), clash->model, clash->prompt,
        clash->seed.empty() ? "no seed" : "seed " + clash->seed));
    result.clips.erase(std::ranges::unique(result.clips, {}, place).begin(), result.clips.end());
}

// Says what became of every file that is not one of the result's clips.
void account_for_files(const FolderFacts& facts, const std::set<Path>& used, ScanResult& result) {
    std::set<const Found*> placed;
    for (const Placement& one : result.clips) placed.insert(one.clip);
    for (const Found& clip : facts.listing.clips) {
        if (!placed.contains(&clip)) result.unplaced.push_back(clip.path);
    }
    std::ranges::copy(facts.listing.skipped, std::back_inserter(result.skipped));
    std::erase_if(result.skipped, [&](const SkippedFile& file) {
        return used.contains(file.path) || facts.provenances.used.contains(file.path);
    });
    for (SkippedFile& file : result.skipped) {
        const auto fault = facts.lists.faults().find(file.path);
        if (fault == facts.lists.faults().end() || file.reason.contains("UTF-8")) continue;
        file.reason = fault->second.substr(0, fault->second.find_last_not_of('.') + 1);
    }
    std::ranges::sort(result.skipped, {}, &SkippedFile::path);
}

}  // namespace
}  // namespace scan

struct FolderScan::State {
    State(const Path& dir, const std::string& pattern, const ProgressCallback& progress)
        : dir(dir), facts(dir, progress) {
        progress({"Reading the names"});
        if (!facts.listing.clips.empty()) table = scan::build_table(facts, pattern);
    }

    Path dir;
    scan::FolderFacts facts;
    scan::FieldTable table;
};

FolderScan::FolderScan(const Path& dir, const std::string& pattern,
                       const ProgressCallback& progress)
    : state_(std::make_shared<const State>(dir, pattern, progress)) {}

ScanResult FolderScan::read(const FolderRules& rules) const {
    const auto& [dir, facts, table] = *state_;
    ScanResult result;
    if (facts.listing.clips.empty()) {
        result.obstacle = fmt::format(
            "There are no clips in {}. Choose the folder that holds the video files, or the "
            "folders of numbered images.",
            dir.string());
        scan::account_for_files(facts, {}, result);
        return result;
    }
    const scan::Suggestion suggested = scan::suggest_roles(facts, table, rules.roles);
    result.rules = scan::rules_for(table, suggested, suggested.roles, rules);
    for (std::size_t i = 0; i < table.fields.size(); ++i) {
        const scan::Field& field = table.fields[i];
        const bool guessed = suggested.guesses.contains(i);
        if (field.varies() || guessed || suggested.roles[i] != Role::ignore ||
            rules.roles.contains(field.name))
            result.fields.push_back(
                {field.name, scan::values_of(field), suggested.roles[i], guessed});
    }
    scan::Layout layout = scan::lay_out(facts.listing, table, suggested.roles);
    if (layout.clips.empty()) {
        const scan::Found& first = facts.listing.clips.front();
        const std::string example = printable_line(first.name + first.extension);
        result.obstacle =
            rules.pattern.empty()
                ? fmt::format(
                      "Names such as {} do not show a model and a prompt. Arrange the clips as "
                      "MODEL/PROMPT_SEED.mp4, or place them by hand in set-up.",
                      example)
                : fmt::format(
                      "No clip matches the pattern '{}'. It must describe the whole path below the "
                      "folder, such as {}.",
                      printable_line(rules.pattern), example);
        scan::account_for_files(facts, {}, result);
        return result;
    }
    layout.counts_from_zero = rules.count_from_zero;
    result.label = scan::reading_label(layout);
    result.assumptions = layout.assumptions;
    result.settings = layout.settings;
    scan::PromptTexts::Applied applied = facts.texts.apply(layout, result);
    applied.used.merge(scan::find_references(facts.listing, layout, applied.images, result));
    for (const std::vector<std::string>& doubts :
         {table.doubts, scan::doubts_about(layout, facts.provenances), facts.listing.doubts,
          facts.provenances.doubts})
        std::ranges::copy(doubts, std::back_inserter(result.doubts));
    result.clips = std::move(layout.clips);
    scan::drop_clashes(result);
    scan::account_for_files(facts, applied.used, result);
    return result;
}

std::vector<OfferedReading> FolderScan::readings(const FolderRules& rules) const {
    const auto& [dir, facts, table] = *state_;
    std::vector<OfferedReading> offered;
    if (facts.listing.clips.empty()) return offered;
    const scan::Suggestion suggested = scan::suggest_roles(facts, table, rules.roles);
    for (const scan::Roles& roles : scan::possible_roles(table, suggested, rules.roles)) {
        const scan::Layout layout = scan::lay_out(facts.listing, table, roles);
        if (layout.clips.empty()) continue;
        offered.push_back(
            {scan::rules_for(table, suggested, roles, rules), scan::reading_label(layout)});
    }
    if (!offered.empty() && read(rules).could_count_from_zero) {
        OfferedReading shifted = offered.front();
        shifted.rules.count_from_zero = true;
        shifted.label += ", numbered from 0";
        offered.insert(offered.begin() + 1, std::move(shifted));
    }
    return offered;
}

std::vector<Path> FolderScan::lists() const {
    std::vector<Path> files;
    for (const scan::PromptList& list : state_->facts.lists.all()) files.push_back(list.path);
    return files;
}

bool ReadingNotes::has_guess() const { return std::ranges::any_of(fields, &FieldRole::guessed); }

const FieldRole& field_called(const std::vector<FieldRole>& fields, std::string_view name) {
    const auto field = std::ranges::find(fields, scan::name_key(name), [](const FieldRole& one) {
        return scan::name_key(one.name);
    });
    if (field == fields.end()) {
        std::vector<std::string> names(fields.size());
        std::ranges::transform(fields, names.begin(), &FieldRole::name);
        fail("There is no field called {}. The fields are: {}.", name,
             names.empty() ? "none" : join_words(names));
    }
    return *field;
}

FolderRules with_role(FolderRules rules, const std::vector<FieldRole>& fields,
                      std::string_view name, Role role) {
    const FieldRole& field = field_called(fields, name);
    const bool only_one = (field.role == Role::model || field.role == Role::prompt) &&
                          std::ranges::count(fields, field.role, &FieldRole::role) == 1;
    for (auto& [other, had] : rules.roles) {
        if (only_one && had == role && role != Role::ignore) had = field.role;
    }
    rules.roles[field.name] = role;
    return rules;
}

std::vector<Path> clips_in(const Path& dir) {
    std::vector<Path> paths;
    for (const scan::Found& clip : scan::list_folder(dir, ignore_progress).clips)
        paths.push_back(clip.path);
    return paths;
}

bool looks_like_clip(const Path& file) {
    return scan::is_clip_extension(fold(file.extension().string())) || is_animated_png(file);
}

bool looks_like_image(const Path& file) {
    return scan::is_image_extension(fold(file.extension().string())) && !is_animated_png(file);
}

}  // namespace clipjury
